//! Which format and which rows are written, and that the formats agree.

use std::fs::{self, File};
use std::io::read_to_string;

use chrono::{Days, NaiveDate};
use rusqlite::Connection;
use scraper::{ElementRef, Html, Selector};
use serde_json::json;

use super::{export, files, query, with_bouts};
use crate::support::{BANZUKE, BOUTS, DAYS, Progress, RIKISHI, World};

/// Two finished basho and a running one.
fn season() -> World {
    let world = World::with(&[202601, 202603, 202605]);
    world.change(|running| running.progress = Progress::after(4));
    world.ok("--basho 2026");
    world
}

fn csv_text(world: &World, arguments: &str) -> String {
    world.ok(&format!("export --out out.csv {arguments}"));
    fs::read_to_string(world.folder().join("out.csv")).unwrap()
}

/// The header and the rows, in the form that `query` gives.
fn csv_lines(world: &World, arguments: &str) -> Vec<String> {
    let text = csv_text(world, arguments);
    let show = |row: csv::StringRecord| {
        row.iter().map(|cell| if cell.is_empty() { "~" } else { cell }).collect::<Vec<_>>().join(" ")
    };
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(Result::unwrap).map(show).collect()
}

fn sqlite_lines(database: &Connection, table: &str, filter: &str) -> Vec<String> {
    let header = query(database, &format!("SELECT name FROM pragma_table_info('{table}')")).join(" ");
    [vec![header], query(database, &format!("SELECT * FROM {table} {filter} ORDER BY rowid"))].concat()
}

/// The XML of the first sheet or the second.
fn sheet(world: &World, number: u32) -> String {
    let mut workbook = zip::ZipArchive::new(File::open(world.folder().join("out.xlsx")).unwrap()).unwrap();
    read_to_string(workbook.by_name(&format!("xl/worksheets/sheet{number}.xml")).unwrap()).unwrap()
}

/// The header and the rows, in the form that `query` gives.
fn sheet_lines(xml: &str) -> Vec<String> {
    let show = |cell: ElementRef| {
        let text: String = cell.text().collect();
        // Of the numbers, only dates have a style.
        if cell.attr("t").is_none() && cell.attr("s").is_some() {
            return (NaiveDate::from_ymd_opt(1899, 12, 30).unwrap() + Days::new(text.parse().unwrap()))
                .to_string();
        }
        text
    };
    let column = |cell: ElementRef| {
        let letters = cell.attr("r").unwrap().bytes().filter(u8::is_ascii_uppercase);
        letters.fold(0, |number, letter| number * 26 + usize::from(letter - b'A') + 1) - 1
    };
    let (document, rows) = (Html::parse_fragment(xml), Selector::parse("row").unwrap());
    let width = document.select(&rows).next().unwrap().child_elements().count();
    let line = |row: ElementRef| {
        let mut cells = vec!["~".to_owned(); width];
        row.child_elements().for_each(|cell| cells[column(cell)] = show(cell));
        cells.join(" ")
    };
    document.select(&rows).map(line).collect()
}

/// Asserts that the three formats have the same cells, and returns the lines of `matchups` and `careers`.
fn agreed_lines(world: &World) -> [Vec<String>; 2] {
    let database = export(world);
    world.ok("export --out out.xlsx");
    [("matchups", 1), ("careers", 2)].map(|(table, number)| {
        let lines = csv_lines(world, &format!("--table {table}"));
        assert_eq!(sqlite_lines(&database, table, ""), lines);
        assert_eq!(sheet_lines(&sheet(world, number)), lines);
        lines
    })
}

#[test]
fn the_formats_agree_cell_for_cell_however_the_tables_are_sorted() {
    let world = season();
    world.edit(BANZUKE, |table| {
        table.replace(",Tsukimi,", ",\"=1+1, \"\"<b>\"\"\",").replace(",Yumeji,", ",007,")
    });
    world.edit(DAYS, |table| table.replace("2026-01-08", "1899-01-08"));
    let sorted = agreed_lines(&world);
    for cell in [" '=1+1, \"<b>\" ", " 007 ", " 1899-01-08 ", " 2026-01-09 ", " scheduled "] {
        assert!(sorted[0].iter().any(|line| line.contains(cell)), "{cell}");
    }
    assert_eq!(csv_lines(&world, ""), sorted[0]);
    assert_eq!(csv_lines(&world, "--table KIMARITE"), sqlite_lines(&export(&world), "kimarite", ""));

    // The first bout is met last, when earlier basho have been written.
    let first = world.read(BOUTS).lines().nth(1).unwrap().to_owned() + "\n";
    world.edit(BOUTS, |table| table.replace(&first, "") + &first);
    assert_eq!(agreed_lines(&world), sorted);
    assert_eq!(files(&world), ["data", "out.csv", "out.xlsx", "sumo.sqlite"]);
}

#[test]
fn rikishi_bouts_as_csv_has_the_columns_and_rows_of_the_view() {
    let world = season();
    // A card can lack a rank that the banzuke has.
    world.edit(crate::support::BOUTS, |table| table.replacen(",Y1e,", ",,", 1));
    let database = export(&world);
    let header = query(&database, "SELECT name FROM pragma_table_info('rikishi_bouts')").join(" ");
    let mut view = [vec![header], query(&database, "SELECT * FROM rikishi_bouts")].concat();
    let mut csv = csv_lines(&world, "--table rikishi_bouts");
    view.sort();
    csv.sort();
    assert_eq!(csv, view);
}

#[test]
fn a_sheet_has_a_frozen_header_and_real_numbers_and_dates() {
    let world = World::scraped();
    let summary = world.ok("export --out out.xlsx --json").json();
    assert_eq!(
        (&summary["format"], &summary["tables"]),
        (&json!("xlsx"), &json!({"careers": 43, "matchups": 270}))
    );
    let xml = sheet(&world, 1);
    for part in [r#"ySplit="1""#, r#"state="frozen""#, r#"<c r="B2"><v>202601</v>"#, "<v>46030</v>"] {
        assert!(xml.contains(part), "{part}");
    }
}

#[test]
fn a_stored_table_comes_out_as_it_is_stored() {
    let world = season();
    for (file, content) in world.tables() {
        assert_eq!(csv_text(&world, &format!("--table {}", file.split(['/', '.']).nth(1).unwrap())), content);
    }
    assert_eq!(csv_lines(&world, "--table dim_rikishi_profile").len(), 1);
    assert_eq!(csv_text(&world, "--table dim_rikishi --basho 202601"), world.read(RIKISHI));
}

#[test]
fn basho_limits_the_rows_and_changes_none() {
    let world = season();
    let whole = export(&world);
    for (which, filter) in [("202603", "= 202603"), ("latest", "= 202605"), ("202603..latest", ">= 202603")] {
        world.ok(&format!("export --out part.sqlite --basho {which}"));
        world.ok(&format!("export --out out.xlsx --basho {which}"));
        let part = Connection::open(world.folder().join("part.sqlite")).unwrap();
        let expected = |table| sqlite_lines(&whole, table, &format!("WHERE basho {filter}"));
        for table in ["matchups", "careers", "fact_bout_daily", "dim_basho"] {
            assert_eq!(sqlite_lines(&part, table, ""), expected(table));
            assert_eq!(csv_lines(&world, &format!("--basho {which} --table {table}")), expected(table));
        }
        assert_eq!(sheet_lines(&sheet(&world, 1)), expected("matchups"));
    }
    for out in ["no.csv", "no.xlsx", "no.sqlite"] {
        world.exits(1, &format!("export --out {out} --basho 1999")).logs("holds no basho for 199901..199912");
        World::with(&[]).exits(1, &format!("export --out {out} --basho latest")).logs("holds no basho");
        assert!(!world.folder().join(out).exists());
    }
}

#[test]
fn the_extension_chooses_the_format() {
    let world = World::scraped();
    for (out, start) in [
        ("a.CSV", "event_id,"),
        ("a.Xlsx", "PK"),
        ("a.db", "SQLite"),
        ("csv", "SQLite"),
        ("a.csv.1", "SQLite"),
    ] {
        world.ok(&format!("export --out {out}"));
        assert!(fs::read(world.folder().join(out)).unwrap().starts_with(start.as_bytes()), "{out}");
    }
}

#[test]
fn what_cannot_be_written_is_a_usage_error_with_a_next_step() {
    let world = World::scraped();
    for (arguments, advice) in [
        ("a.parquet", "--out sumo.csv"),
        ("a.JSON", "--out sumo.csv"),
        ("a.csv.gz", "compress"),
        ("a.xls", "--out sumo.xlsx"),
        ("a.html", "sumodata report"),
        ("a.sqlite --table careers", "--out sumo.csv"),
        ("a.xlsx --table careers", "--out sumo.csv"),
        ("a.csv --table carers", "matchups, careers, rikishi_bouts, kimarite"),
    ] {
        world.exits(2, &format!("export --out {arguments}")).logs(advice);
    }
    assert_eq!(files(&world), ["data"]);
}

#[test]
fn text_that_no_cell_holds_is_refused() {
    let world = with_bouts(&[&format!("1,{},1,1,2,E,normal", "x".repeat(40_000))]);
    world.exits(1, "export --out out.xlsx").logs("a value of division is longer").logs("--out sumo.csv");
    assert_eq!(files(&world), ["data"]);
}

#[test]
fn only_a_file_of_the_kind_being_written_is_replaced() {
    let world = World::scraped();
    let path = |name| world.folder().join(name);
    for (out, content) in [
        ("analysis.py", "my work\n"),
        ("notes.db", "my work\n"),
        ("notes.xlsx", "my work\n"),
        ("database.csv", "SQLite format 3\0 and its pages"),
        ("workbook.sqlite", "PK\x03\x04 and its sheets"),
    ] {
        fs::write(path(out), content).unwrap();
        world.exits(1, &format!("export --out {out}")).logs("would be replaced").logs("another name");
        assert_eq!(fs::read_to_string(path(out)).unwrap(), content);

        // First over an empty file, such as `mktemp` makes, and then over the export.
        fs::write(path(out), "").unwrap();
        world.ok(&format!("export --out {out}"));
        world.ok(&format!("export --out {out}"));
    }
}

#[test]
fn a_formula_typed_into_a_stored_table_comes_out_as_text() {
    let world = World::scraped();
    let stored = world.read(BANZUKE);
    for formula in ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1+1"] {
        world.write(BANZUKE, stored.replace(",Tsukimi,", &format!(",{formula},")));
        let as_text = stored.replace(",Tsukimi,", &format!(",'{},", formula.trim()));
        assert_eq!(csv_text(&world, "--table fact_banzuke"), as_text);
    }
}

#[test]
fn a_stray_row_of_a_later_basho_is_not_the_latest() {
    let world = World::scraped();
    let expected = csv_text(&world, "--basho 202601 --table fact_bout_daily");
    world.edit(BOUTS, |table| {
        format!("{table}{}\n", table.lines().nth(1).unwrap().replace("202601", "206201"))
    });
    assert_eq!(csv_text(&world, "--basho latest --table fact_bout_daily"), expected);
}
