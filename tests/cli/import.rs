//! `sumodata import`. Every row here is invented.

use std::fs::{self, File};

use ring::digest::{SHA256, digest};
use serde_json::{Value, json};

use crate::sample::scraped_sample;
use crate::support::{BANZUKE, BOUTS, CHANGES, DAYS, PROFILES, Progress, RIKISHI, Ran, SCHEDULED, World};

const HEADER: &str = "event_id,event_type,is_regular,basho,day,division,bout_no,east_rid,west_rid,winner_side,\
                      kimarite,east_rank,west_rank,result_type,note,source_url,source_row_index,fetched_at";
const BOUT: &str = "honbasho-202601,honbasho_regular,T,202601,3,Makuuchi,1,11,12,E,yorikiri,M1e,Ms60TD,normal,,\
                    https://sumodb.sumogames.de/Results.aspx?b=202601&d=3,1,2026-01-20T12:00:00+09:00";
const ENTRY: &str = "basho,rid,division,rank,rank_name,rank_no,side,rank_order,highest_rank_so_far,shikona_ja,\
                     shikona_en,heya,height_cm,weight_kg,wins,losses,absences,draws,awards,hoshitori\n\
                     202601,11,Makuuchi,M1e,M,1,E,9,K,猫錦,Nekonishiki,Kumonoue,185,152.5,2,1,0,0,yusho gino_sho,○○●";
const WRESTLER: &str = "rid,shikona_ja,shikona_en,heya,shusshin,birth_date,debut_basho,retired_basho,\
                        career_high_rank,as_of_basho\n11,猫錦,Nekonishiki,Kumonoue,Nowhere,2000-04-26,201803,,K,202601";

#[track_caller]
fn import(world: &World, code: i32, content: impl AsRef<[u8]>, flags: &str) -> Ran {
    fs::write(world.folder().join("in.csv"), content).unwrap();
    world.exits(code, &format!("import in.csv --json {flags}"))
}

fn bouts(rows: &[&str]) -> String {
    format!("{HEADER}\n{}\n", rows.join("\n"))
}

/// A header and one row, with some of its cells replaced.
fn with(sample: &str, changes: &[(&str, &str)]) -> String {
    let (header, row) = sample.trim_end().split_once('\n').unwrap();
    let cells = header.split(',').zip(row.split(',')).map(|(column, cell)| {
        changes.iter().find(|(name, _)| *name == column).map_or(cell.into(), |(_, new)| format!("\"{new}\""))
    });
    format!("{header}\n{}\n", cells.collect::<Vec<String>>().join(","))
}

/// Another bout on the same card.
fn bout(number: u32) -> String {
    BOUT.replace(",1,11,12,", &format!(",{number},{number}1,{number}2,"))
}

fn rejects(ran: &Ran) -> Vec<(u64, String)> {
    let reject =
        |reject: &Value| (reject["row"].as_u64().unwrap(), reject["reason"].as_str().unwrap().into());
    ran.json()["rejects"].as_array().unwrap().iter().map(reject).collect()
}

#[track_caller]
fn assert_rejects(ran: &Ran, expected: &[(u64, &str)]) {
    let found = rejects(ran);
    let fits =
        found.iter().zip(expected).all(|((row, why), (number, text))| row == number && why.contains(text));
    assert!(fits && found.len() == expected.len(), "{found:#?}\nis not\n{expected:#?}");
}

#[test]
fn every_table_comes_out_as_it_went_in_and_a_second_import_changes_nothing() {
    let source = World::with(&[202601, 202603]);
    source.change(|basho| basho.progress = Progress::after(3));
    source.ok("--basho 2026");
    source.ok("update --budget 100");
    let (tables, copy) = (source.tables(), source.twin());
    assert_eq!(tables.len(), 9);
    assert!(!source.rows(SCHEDULED).is_empty() && !source.rows(PROFILES).is_empty());
    for count in ["new", "unchanged"] {
        for (file, content) in &tables {
            let result = import(&copy, 0, content, "--log-level WARN");
            assert_eq!(result.stderr, "");
            let result = result.json();
            let table = result["table"].as_str().unwrap();
            assert!(file.ends_with(&format!("/{table}.csv")), "{file} is not {table}");
            assert_eq!(result["tables"][table][count], source.rows(file).len());
        }
        assert_eq!(copy.tables(), tables);
    }
    assert!(!copy.path(CHANGES).exists());
    assert_eq!(copy.site().requests.len(), 0);
}

#[test]
fn odd_rows_that_a_scrape_or_the_python_program_writes_are_kept_as_they_are() {
    let world = World::with(&[]);
    for (old, new) in [
        ("E,yorikiri,M1e,Ms60TD,normal,", ",hikiwake,M1e,M2w,normal,draw"),
        ("E,yorikiri,M1e,Ms60TD,normal,", ",azukari,M1e,M2w,normal,"),
        ("E,yorikiri,M1e,Ms60TD,normal,", ",fusen,M1e,Y1wYO,fusen,double forfeit"),
        ("12,E,yorikiri,M1e,Ms60TD,normal,", "0,,,M1e,,kyujo,a wrestler is missing"),
        ("11,12,E,yorikiri,M1e,Ms60TD,normal,", "0,0,,,,,unknown,\"the row has 3 cells, not 5\""),
        ("Makuuchi,1,11,12,E,yorikiri,M1e,Ms60TD", "Shinjo,1,11,12,E,'-x,Mz,OB"),
    ] {
        let (world, file) = (world.twin(), bouts(&[&BOUT.replace(old, new)]));
        assert!(file.contains(new));
        import(&world, 0, &file, "");
        assert_eq!(world.read(BOUTS), file);
    }
}

#[test]
fn a_file_as_people_save_it_gives_what_a_clean_one_does() {
    let (second, world) = (bout(2), World::with(&[]));
    let clean = bouts(&[BOUT, &second]);
    let each_line =
        |change: fn(&str) -> String| clean.lines().map(|line| change(line) + "\n").collect::<String>();
    let objects = |line: &str| -> Value { HEADER.split(',').zip(line.split(',')).collect() };
    let typed = json!([objects(BOUT), objects(&second)]).to_string();
    for file in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.trim_end().into(),
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace(',', " , "),
        format!("sep=;\r\n{}", clean.replace(',', ";")),
        format!("[Draft] Bouts, day 3; invented\n\"Saved\non Monday\",,,\n\n{clean}"),
        clean.replace('\n', "\n\n,,,\n \n"),
        clean.replace(HEADER, &HEADER.to_uppercase().replace('_', " ")),
        format!("{}\u{feff}{}", bouts(&[BOUT]), bouts(&[&second])),
        format!("{second}\n{}", bouts(&[BOUT])),
        bouts(&[&second, BOUT, &second]),
        each_line(|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(|line| format!(",{line},,")),
        each_line(|line| format!("\"{}\"", line.replace(',', "\", \""))),
        typed.clone(),
        typed
            .replace("\"3\"", "3")
            .replace("\"202601\"", "2026.01")
            .replace("\"\"", "null")
            .replace("\"T\"", "true"),
    ] {
        let world = world.twin();
        import(&world, 0, &file, "");
        assert_eq!(world.read(BOUTS), clean, "{file}");
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_is_imported_and_kept_like_a_file() {
    let (world, file) = (World::with(&[]), bouts(&[BOUT, "bad,row"]));
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, file.as_bytes()).unwrap();
    drop(writer);
    let ran = world.finish(1, world.command("import /dev/stdin --json").stdin(reader));
    assert_rejects(&ran, &[(3, "too few fields")]);
    assert_eq!(world.read(BOUTS), bouts(&[BOUT]));
    let read =
        |key: &str| fs::read_to_string(world.folder().join(ran.json()[key].as_str().unwrap())).unwrap();
    assert_eq!(read("original"), file);
    assert!(read("rejects_file").contains(",bad,row,"));
}

#[test]
fn a_kept_file_that_was_edited_is_put_back_by_the_next_import() {
    let (world, file) = (World::with(&[]), bouts(&[BOUT]));
    let kept = world.folder().join(import(&world, 0, &file, "").json()["original"].as_str().unwrap());
    for edited in [file.replace("yorikiri", "oshikiri"), format!("{file}\n"), HEADER.into()] {
        fs::write(&kept, edited).unwrap();
        import(&world, 0, &file, "");
        assert_eq!(fs::read_to_string(&kept).unwrap(), file);
    }
}

#[test]
fn values_are_normalised() {
    let (bout, world) = (bouts(&[BOUT]), World::with(&[]));
    for (sample, table, column, spellings, expected) in [
        (&*bout, BOUTS, "basho", &["2026.01", "2026-01", "2026/1", "2026,01", "202601.0", ""][..], "202601"),
        (&bout, BOUTS, "event_id", &["HONBASHO-202601"], "honbasho-202601"),
        (&bout, BOUTS, "is_regular", &["TRUE", "t", ""], "T"),
        (&bout, BOUTS, "day", &["03", "3.0", "\u{a0}3 "], "3"),
        (&bout, BOUTS, "division", &[" makuuchi", "MAKUUCHI\u{200b}"], "Makuuchi"),
        (&bout, BOUTS, "winner_side", &["e", "East"], "E"),
        (&bout, BOUTS, "kimarite", &["Yorikiri "], "yorikiri"),
        (&bout, BOUTS, "kimarite", &["NA", "NULL"], ""),
        (&bout, BOUTS, "east_rank", &["ms1e", "MS1E"], "Ms1e"),
        (&bout, BOUTS, "west_rank", &["sd100td"], "Sd100TD"),
        (&bout, BOUTS, "note", &["=1+1 \r\n twice"], "'=1+1 twice"),
        (
            &bout,
            BOUTS,
            "fetched_at",
            &[
                "2026-01-20 12:00",
                "2026-01-20 12:00:00",
                "2026-01-20T03:00:00.123456+00:00",
                "2026-01-20T12:00:00+0900",
            ],
            "2026-01-20T12:00:00+09:00",
        ),
        (ENTRY, BANZUKE, "weight_kg", &["152,5", "152.50"], "152.5"),
        (ENTRY, BANZUKE, "height_cm", &["185.0"], "185"),
        (ENTRY, BANZUKE, "awards", &["Gino_Sho, yusho"], "yusho gino_sho"),
        (ENTRY, BANZUKE, "rank_no", &[""], "1"),
        (WRESTLER, RIKISHI, "shikona_ja", &["Néko"], "Néko"),
        (WRESTLER, RIKISHI, "debut_basho", &["2018.3"], "201803"),
        (
            WRESTLER,
            RIKISHI,
            "birth_date",
            &["2000/4/26", "26.04.2000", "4/26/2000", "April 26, 2000", "26-Apr-2000", "2000-04-26 00:00:00"],
            "2000-04-26",
        ),
    ] {
        for spelling in spellings {
            let world = world.twin();
            import(&world, 0, with(sample, &[(column, spelling)]), "");
            assert_eq!(world.columns(table, column), [expected], "{spelling}");
        }
    }
}

#[test]
fn a_value_that_is_wrong_or_in_doubt_rejects_its_row() {
    let (bout, world) = (bouts(&[BOUT]), World::with(&[]));
    for (sample, column, value, reason) in [
        (&*bout, "basho", "2026.1", "write 202601 or 202610"),
        (&bout, "basho", "202603", "event_id honbasho-202601 makes it \"202601\""),
        (&bout, "event_id", "hatsu", "expected an event"),
        (&bout, "event_type", "honbasho_playoff", "makes it \"honbasho_regular\""),
        (&bout, "is_regular", "FALSE", "makes it \"T\""),
        (&bout, "day", "16", "makes it \"honbasho-202601-playoff\""),
        (&bout, "day", "17", "a day from 1 to 16"),
        (&bout, "division", "Makuchi", "expected one of: Makuuchi"),
        (&bout, "bout_no", "0", "count from 1"),
        (&bout, "east_rid", "12", "cannot fight himself"),
        (&bout, "east_rid", "12.000", "a whole number"),
        (&bout, "east_rid", "", "east_rid is empty"),
        (&bout, "west_rid", "0", "makes it kyujo"),
        (&bout, "winner_side", "E?", "expected one of E, W"),
        (&bout, "kimarite", "fusen", "makes it \"fusen\""),
        (&bout, "kimarite", "3-2 (4-2)", "a head-to-head"),
        (&bout, "winner_side", "", "write draw in note"),
        (&bout, "kimarite", "#N/A", "a spreadsheet's error"),
        (&bout, "result_type", "playoff", "day 3 makes it \"normal\""),
        (&bout, "fetched_at", "2026-13-20T12:00:00", "expected a time"),
        (ENTRY, "rid", "0", "from 1 up"),
        (ENTRY, "rank", "M2e", "rank M2e makes it \"2\""),
        (ENTRY, "division", "Juryo", "makes it \"Makuuchi\""),
        (ENTRY, "weight_kg", "1,525", "a number such as"),
        (ENTRY, "wins", "15", "come to 16"),
        (ENTRY, "losses", "", "losses is empty"),
        (ENTRY, "awards", "gold", "expected one of: yusho"),
        (ENTRY, "hoshitori", "â—‹â—‹", "garbled"),
        (WRESTLER, "shikona_ja", "??", "garbled"),
        (WRESTLER, "birth_date", "01/02/2000", "write 2000-02-01 or 2000-01-02"),
        (WRESTLER, "birth_date", "26/04/00", "expected a date"),
        (WRESTLER, "birth_date", "36642", "expected a date"),
    ] {
        assert_rejects(&import(&world, 1, with(sample, &[(column, value)]), "--dry-run"), &[(2, reason)]);
    }
}

#[test]
fn good_rows_land_and_bad_ones_are_listed_by_their_spreadsheet_row() {
    let world = World::with(&[]);
    let file = "sep=,\r\nDays\r\n\r\nbasho,day,date,\r\n202601,1,\"2026-01-11\r\n\"\r\n\r\n\r\n202601,2,=NOW()\r\n\
                202601,3\r\n202601,4,,,\r\n202601,5,,why\r\n202601,6,2026-01-16\r\n2026.01,06,2026-01-17\r\n\
                202601,1,2026/1/11\r\n202601,2,2026-01-12\r\n202601,7,\r\n";
    let expected = [
        (7, "date is \"=NOW()\""),
        (8, "too few fields"),
        (9, "too many fields"),
        (10, "column 4 has a value but no name"),
        (11, "row 12 has the same key, 202601/6,"),
        (12, "row 11 has the same key"),
        (14, "row 7 has the same key"),
    ];
    let dry = import(&world, 1, file, "--dry-run");
    dry.logs("row 8: the row has too few fields");
    assert!(!world.path("").exists());

    let ran = import(&world, 1, file, "");
    assert_rejects(&ran, &expected);
    assert_eq!(world.read(DAYS), "basho,day,date\n202601,1,2026-01-11\n202601,7,\n");
    let (result, dry) = (ran.json(), dry.json());
    assert_eq!(["rows", "accepted", "repeated", "rejected"].map(|key| &result[key]), [10, 2, 1, 7]);
    for key in ["table", "rows", "accepted", "repeated", "rejected", "rejects", "tables", "corrections"] {
        assert_eq!(dry[key], result[key], "{key}");
    }

    let hash: String =
        digest(&SHA256, file.as_bytes()).as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(world.read(&format!("raw/imports/{hash}.csv")), file);
    let list = format!("raw/imports/{hash}.rejects.csv");
    assert!(result["error"].as_str().unwrap().contains(&format!("{hash}.rejects.csv")));
    let list = world.read(&list);
    assert_eq!(list.lines().count(), 1 + expected.len());
    assert!(
        list.starts_with("row,reason,basho,day,date,\n7,") && list.contains(",202601,2,'=NOW(),\n8,"),
        "{list}"
    );
}

#[test]
fn json_elements_are_judged_one_by_one() {
    let world = World::with(&[]);
    let file = r#"[7, {"basho": 202601, "day": 2}, {"Date": null, "basho": "202601", "day": 1.0},
        {"basho": 202601, "day": 3, "day": 4, "date": ""}, {"basho": 202601, "day": 5, "date": [1]},
        {"basho": 202601, "day": 6, "date": "", "rain": true}, {"basho": 2026.10, "day": 7, "date": ""}]"#;
    fs::write(world.folder().join("in.json"), file).unwrap();
    let ran = world.exits(1, "import in.json --json");
    assert_rejects(
        &ran,
        &[
            (1, "not an object"),
            (2, "date is missing"),
            (4, "\"day\" is there twice"),
            (5, "a list or an object"),
            (6, "\"rain\" is unknown"),
            (7, "write 202601 or 202610"),
        ],
    );
    assert_eq!(world.read(DAYS), "basho,day,date\n202601,1,\n");
    let kept = ran.json()["original"].as_str().unwrap().to_owned();
    assert!(kept.ends_with(".json"));
    assert_eq!(fs::read_to_string(world.folder().join(kept)).unwrap(), file);
}

#[test]
fn a_file_that_cannot_be_trusted_is_refused_whole() {
    let world = World::with(&[]);
    let noted = |number, note| bout(number).replace("normal,", &format!("normal,{note}"));
    let swapped = HEADER.replace("east_rid,west_rid", "west_rid,east_rid");
    let utf16: Vec<u8> = bouts(&[BOUT]).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        (" \n".into(), "it is empty"),
        (BOUT.into(), "none of its first 100 rows is a header"),
        (
            bouts(&[BOUT]).replace("kimarite", "move"),
            "fact_bout_daily, but kimarite is missing, \"move\" is unknown",
        ),
        ("basho,day,date,Day\n".into(), "\"Day\" is there twice"),
        ("basho,day,division,kimarite\n".into(), "fact_bout_daily, but bout_no is missing. Give its key"),
        ("basho,day,division,bout_no\n".into(), "no column to change is given"),
        (
            "rid,birth_date\n".into(),
            "write birth_date as dim_rikishi.birth_date or dim_rikishi_profile.birth_date",
        ),
        ("SQLite format 3\0\x10".into(), "it is a SQLite database"),
        ("PK\x03\x04\x14\0".into(), "it is an Excel workbook (xlsx)"),
        (bouts(&[BOUT, &swapped, &bout(2)]), "row 3 is another header"),
        (bouts(&[BOUT, &noted(2, "\"open"), &bout(3)]), "a quote in row 3 is never closed"),
        (bouts(&[&noted(2, "\"open"), &noted(3, "shut\"")]), "a quote in row 2 is never closed"),
        ("basho,day,date\n202601,1,\"2026-01-1".into(), "a quote in row 2 is never closed"),
        ("rid,heya\n11,\"Kumo, no\nue\"\n".into(), "if it is closed, take the line break out"),
        ("[]".into(), "no object with a table's columns"),
        (r#"{"rows": []}"#.into(), "not a JSON array"),
        (r#"[{"basho": 202601, "day": 1, "date": null}, {"#.into(), "line 1 column 45"),
    ];
    let others = [b"basho,day,date\n\x94\x92".to_vec(), utf16];
    let texts = texts.map(|(text, problem): (String, _)| (text.into_bytes(), problem));
    for (file, problem) in texts.into_iter().chain(others.map(|file| (file, "\"CSV UTF-8\""))) {
        import(&world, 1, file, "").logs("nothing was imported from in.csv").logs(problem);
    }
    world.exits(1, "import absent.csv").logs("absent.csv: cannot read it");
    File::create(world.folder().join("huge.csv")).unwrap().set_len((512 << 20) + 1).unwrap();
    world.exits(1, "import huge.csv").logs("over the limit of 512 MiB");
    assert!(!world.path("").exists());
}

#[test]
fn columns_that_are_left_out_are_derived_and_wipe_no_note() {
    let world = World::with(&[]);
    let short = "event_id,basho,day,division,bout_no,east_rid,west_rid,winner_side,kimarite,east_rank,west_rank,\
                 result_type,source_row_index\nhonbasho-202601,202601,3,Makuuchi,1,11,12,E,yorikiri,M1e,Ms60TD,normal,1";
    import(&world, 0, short, "");
    assert_eq!(world.read(BOUTS), bouts(&[&BOUT.replace("2026-01-20", "2026-12-01")]));

    import(&world, 0, with(&bouts(&[BOUT]), &[("note", "after a rematch")]), "");
    let before = world.tables();
    import(&world, 0, short, "");
    assert_eq!(world.tables(), before);
    import(&world, 0, short.replace(",E,", ",W,"), "");
    assert_eq!(world.columns(BOUTS, "winner_side note"), ["W "]);
}

#[test]
fn only_a_note_with_the_word_draw_excuses_a_missing_winner() {
    let (bout, world) = (bouts(&[BOUT]), World::with(&[]));
    for (note, code) in [("withdrawn", 1), ("a drawback", 1), ("Draw (injury)", 0), ("drawn", 0)] {
        import(&world, code, with(&bout, &[("winner_side", ""), ("note", note)]), "--dry-run");
    }
}

/// One bout with a note, one banzuke entry and one wrestler.
fn with_a_row_each() -> World {
    let world = World::with(&[]);
    for file in [&with(&bouts(&[BOUT]), &[("note", "rematch")]), ENTRY, WRESTLER] {
        import(&world, 0, file, "");
    }
    world
}

#[test]
fn a_fix_changes_its_cells_and_those_that_follow_from_them() {
    let key = "basho,day,division,bout_no";
    let result = "winner_side kimarite result_type note";
    for (file, table, columns, expected) in [
        (format!("{key},kimarite\n2026.01,3,makuuchi,1,Izori"), BOUTS, result, "E izori normal rematch"),
        (format!("{key},kimarite\n202601,3,Makuuchi,1,fusen"), BOUTS, result, "E fusen fusen "),
        (
            "winner_side;event_id;day;division;bout_no\nwest;honbasho-202601;3;Makuuchi;1".into(),
            BOUTS,
            result,
            "W yorikiri normal ",
        ),
        (
            "basho,rid,fact_banzuke.rank\n202601,11,j2w".into(),
            BANZUKE,
            "division rank rank_name rank_no side wins",
            "Juryo J2w J 2 W 2",
        ),
        ("rid,heya\n11,Umi".into(), RIKISHI, "shikona_en heya as_of_basho", "Nekonishiki Umi 202601"),
        (r#"[{"rid": 11, "heya": "Umi"}]"#.into(), RIKISHI, "shikona_en heya", "Nekonishiki Umi"),
    ] {
        let world = with_a_row_each();
        for count in ["updated", "unchanged"] {
            let ran = import(&world, 0, &file, "").json();
            assert_eq!(ran["tables"][ran["table"].as_str().unwrap()][count], 1, "{file}");
            assert_eq!(ran["warnings"], json!([]));
            assert_eq!(world.columns(table, columns), [expected]);
        }
    }
}

#[test]
fn a_fix_needs_a_stored_row_and_must_leave_it_within_the_rules() {
    let world = with_a_row_each();
    let before = world.tables();
    let file = "basho,day,division,bout_no,east_rid,kimarite\n202601,3,Makuuchi,1,12,izori\n\
                202601,3,Makuuchi,2,21,izori\n,3,Makuuchi,1,11,izori";
    let expected = [
        (2, "cannot fight himself"),
        (3, "fact_bout_daily has no row honbasho-202601/3/Makuuchi/2 to change"),
        (4, "basho or day is empty"),
    ];
    assert_rejects(&import(&world, 1, file, ""), &expected);
    assert_rejects(&import(&world, 1, "basho,rid,side\n202601,11,W", ""), &[(2, "rank M1e makes it \"E\"")]);
    assert_eq!(world.tables(), before);
}

#[test]
fn only_a_whole_row_moves_a_bout_onto_another() {
    let world = World::with(&[]);
    import(&world, 0, bouts(&[&bout(2), &bout(3)]), "");
    let (before, fix) =
        (world.tables(), "basho,day,division,bout_no,fact_bout_daily.east_rid,west_rid\n202601,3,Makuuchi,2");
    for rids in ["31,32", "32,31"] {
        let ran = import(&world, 1, format!("{fix},{rids}"), "");
        assert_rejects(&ran, &[(2, "meet in honbasho-202601/3/Makuuchi/3 already")]);
    }
    assert_eq!(world.tables(), before);
    import(&world, 0, format!("{fix},22,21"), "");
    import(&world, 0, format!("{fix},21,22"), "");
    import(&world, 0, bouts(&[&bout(3).replace(",3,31,", ",2,31,")]), "")
        .logs("another row has taken their key");
    assert_eq!(world.columns(BOUTS, "bout_no east_rid"), ["2 31"]);
}

#[test]
fn json_fixes_may_each_change_other_columns_and_the_table_may_be_unsorted() {
    let world = World::with(&[]);
    import(&world, 0, bouts(&[&bout(2), &bout(3)]), "");
    fs::write(world.path(BOUTS), bouts(&[&bout(3), &bout(2)])).unwrap();
    let key = r#""basho": 202601, "day": 3, "division": "Makuuchi", "bout_no""#;
    import(
        &world,
        0,
        format!(r#"[{{{key}: 2, "kimarite": "izori"}}, {{{key}: 3, "winner_side": "W"}}]"#),
        "",
    );
    assert_eq!(world.columns(BOUTS, "bout_no winner_side kimarite"), ["2 E izori", "3 W yorikiri"]);
}

#[test]
fn an_unknown_kimarite_and_a_cleared_cell_are_taken_with_a_warning() {
    let world = with_a_row_each();
    let file = "basho,day,division,bout_no,kimarite,note\n202601,3,Makuuchi,1,yorikri,";
    import(&world, 0, file, "")
        .logs("row 2: kimarite \"yorikri\" is not in the list, and is taken as it is. Is it yorikiri?")
        .logs("row 2: an empty note clears the stored value");
    assert_eq!(world.columns(BOUTS, "kimarite note"), ["yorikri "]);
    assert_eq!(import(&world, 0, file, "").json()["warnings"], json!([]));
}

#[test]
fn a_strip_with_an_unknown_mark_is_taken_with_a_warning() {
    let world = with_a_row_each();
    import(&world, 0, "basho,rid,hoshitori\n202601,11,○●o", "")
        .logs("row 2: hoshitori \"○●o\" has an unknown mark");
    assert_eq!(world.columns(BANZUKE, "hoshitori"), ["○●o"]);
    assert_eq!(import(&world, 0, "basho,rid,hoshitori\n202601,11,○●–", "").json()["warnings"], json!([]));
}

#[test]
fn a_correction_is_logged_once_and_a_dry_run_only_counts_it() {
    let world = World::scraped();
    let (table, old) = (world.read(BOUTS), world.columns(BOUTS, "kimarite").remove(0));
    let file = with(&bouts(&[table.lines().nth(1).unwrap()]), &[("kimarite", "Izori")]);
    let runs = world.read("state/runs.jsonl");
    assert_eq!(import(&world, 0, &file, "--dry-run").json()["corrections"], 1);
    assert_eq!((world.read(BOUTS), world.read("state/runs.jsonl")), (table, runs));

    for updated in [1, 0] {
        assert_eq!(import(&world, 0, &file, "").json()["tables"]["fact_bout_daily"]["updated"], updated);
        assert_eq!(world.columns(CHANGES, "column old new"), [format!("kimarite {old} izori")]);
    }
    assert!(world.read("state/runs.jsonl").contains("import in.csv"));
}

#[test]
fn the_example_in_the_docs_corrects_the_sample() {
    let example =
        include_str!("../../docs/import.md").split("```csv\n").nth(1).unwrap().split("```").next().unwrap();
    let world = scraped_sample();
    import(&world, 0, example, "");
    assert_eq!(world.columns(CHANGES, "key column new"), ["honbasho-202602/1/Juryo/1 kimarite izori"]);
}
