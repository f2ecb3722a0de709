//! `sumodata export`, and its SQLite file.

mod formats;

use std::fs;

use rusqlite::types::Value;
use rusqlite::{Connection, StatementStatus};

use crate::sample::scraped_sample;
use crate::support::{BANZUKE, BASHO, BOUTS, CURRENT, DAYS, PROFILES, RIKISHI, SCHEDULED, SHIKONA, World};

const EXPORT: &str = "export --out sumo.sqlite";

fn export(world: &World) -> Connection {
    assert_eq!(world.ok(&format!("{EXPORT} --log-level WARN")).stderr, "");
    Connection::open(world.folder().join("sumo.sqlite")).unwrap()
}

/// Each row's values joined with spaces, and `~` for NULL.
fn query(database: &Connection, sql: &str) -> Vec<String> {
    let mut statement = database.prepare(sql).unwrap();
    let columns = statement.column_count();
    let show = |value| match value {
        Value::Null => "~".into(),
        Value::Integer(number) => number.to_string(),
        Value::Real(number) => number.to_string(),
        Value::Text(text) => text,
        Value::Blob(_) => panic!("a blob in {sql}"),
    };
    let rows = statement.query_map([], |row| {
        Ok((0..columns).map(|at| show(row.get(at).unwrap())).collect::<Vec<_>>().join(" "))
    });
    rows.unwrap().map(Result::unwrap).collect()
}

/// What the working directory holds, hidden files too.
fn files(world: &World) -> Vec<String> {
    let entries = fs::read_dir(world.folder()).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A data directory with these bouts alone, each `day,division,bout_no,east,west,winner_side,result_type`.
fn with_bouts(bouts: &[&str]) -> World {
    let line = |bout: &&str| {
        let is_playoff = bout.starts_with("16,");
        let event =
            if is_playoff { "-playoff,202601,honbasho_playoff,F" } else { ",202601,honbasho_regular,T" };
        format!("{bout},honbasho-202601{event},,,,,,,\n")
    };
    let header = "day,division,bout_no,east_rid,west_rid,winner_side,result_type,event_id,basho,event_type,\
                  is_regular,kimarite,east_rank,west_rank,note,source_url,source_row_index,fetched_at\n";
    let world = World::with(&[]);
    world.write(BOUTS, header.to_owned() + &bouts.iter().map(line).collect::<String>());
    world
}

#[test]
fn every_cell_of_every_table_arrives() {
    let world = World::with(&[202601, 202603]);
    world.change(|running| running.progress = crate::support::Progress::after(4));
    world.ok("--basho 2026");
    world.write(
        PROFILES,
        "rid,full_name,real_name,birth_date,death_date,shusshin_detail,university,heya_history,\
         shikona_history,debut_basho,retired_basho,career_high_rank,career_wins,career_losses,\
         career_absences,source_url,fetched_at\n\
         900001,'); DROP TABLE dim_basho; --,007,2000-04-02,,\"a, \"\"b\"\"\",'=1+1,1e3,,201803,,Y,9,6,0,,\n",
    );
    let before = world.tables();
    let summary = world.ok(&format!("{EXPORT} --json")).json();
    let database = export(&world);

    assert_eq!(summary["tables"].as_object().unwrap().len(), before.len() + 3);
    let count = |table| summary["tables"][table].as_u64().unwrap() as usize;
    assert_eq!(count("matchups"), count("fact_bout_daily") + count("fact_bout_scheduled"));
    assert_eq!(count("careers"), count("fact_banzuke"));
    let mut total = count("matchups") + count("careers") + count("kimarite");
    for (file, content) in &before {
        let table = file.split(['/', '.']).nth(1).unwrap();
        let mut reader = csv::Reader::from_reader(content.as_bytes());
        let columns = query(&database, &format!("SELECT name FROM pragma_table_info('{table}')"));
        assert_eq!(reader.headers().unwrap(), &columns);
        let show = |row: csv::StringRecord| {
            row.iter().map(|cell| if cell.is_empty() { "~" } else { cell }).collect::<Vec<_>>().join(" ")
        };
        let rows: Vec<String> = reader.records().map(Result::unwrap).map(show).collect();
        assert!(!rows.is_empty(), "{table}");
        assert_eq!(query(&database, &format!("SELECT * FROM {table} ORDER BY rowid")), rows, "{table}");
        assert_eq!(summary["tables"][table], rows.len());
        total += rows.len();
    }
    assert_eq!((&summary["rows"], &summary["out"]), (&total.into(), &"sumo.sqlite".into()));
    assert_eq!(query(&database, "PRAGMA integrity_check"), ["ok"]);
    assert_eq!(world.tables(), before);
    assert_eq!(files(&world), ["data", "sumo.sqlite"]);
}

#[test]
fn columns_have_real_types_and_tables_have_keys() {
    let world = scraped_sample();
    world.edit(BANZUKE, |table| table.replacen(",Tsukimi,", ",123,", 1));
    let database = export(&world);
    let types = "SELECT typeof(basho), typeof(rid), typeof(weight_kg), typeof(heya), typeof(fetched_at) \
                 FROM fact_banzuke WHERE heya = '123'";
    assert_eq!(query(&database, types), ["integer integer real text text"]);
    let key = "SELECT name FROM pragma_table_info('fact_bout_daily') WHERE pk ORDER BY pk";
    assert_eq!(query(&database, key), ["event_id", "day", "division", "bout_no"]);
    for (source, rows) in
        [("dim_basho", "1"), ("fact_banzuke", "43"), ("bouts", "270"), ("rikishi_bouts", "540")]
    {
        for basho in ["202602", "'202602'"] {
            assert_eq!(
                query(&database, &format!("SELECT count(*) FROM {source} WHERE basho = {basho}")),
                [rows]
            );
        }
    }
}

#[test]
fn bouts_carry_the_date_the_winner_and_the_names_of_their_own_basho() {
    let world = World::with(&[202601, 202603]);
    world.change(|later| {
        let renamed = later.wrestler_mut(900_001);
        (renamed.ja, renamed.en) = ("改名山".into(), "Kaimeiyama".into());
    });
    world.ok("--basho 2026");
    let mut expected = Vec::new();
    for tournament in &world.site().tournaments {
        for bout in &tournament.bouts {
            let [east, west] = bout.rids.map(|rid| tournament.wrestler(rid));
            let (date, winner) = (tournament.date(bout.day), if bout.east_wins { east } else { west });
            expected.push(format!("{date} {} {} {} {} {}", east.ja, east.en, west.ja, west.en, winner.rid));
        }
    }
    expected.sort();
    let sql = "SELECT date, east_shikona_ja, east_shikona_en, west_shikona_ja, west_shikona_en, winner_rid \
               FROM bouts ORDER BY 1, 2, 3, 4, 5, 6";
    assert_eq!(query(&export(&world), sql), expected);
}

#[test]
fn the_first_three_tables_are_enough_for_the_views() {
    let world = scraped_sample();
    for table in [SCHEDULED, BANZUKE, RIKISHI, BASHO, DAYS] {
        fs::remove_file(world.path(table)).unwrap();
    }
    let database = export(&world);
    let sql = "SELECT count(*), count(date), count(east_shikona_en), count(east_shikona_ja), \
               count(west_shikona_ja) FROM bouts";
    // The one Mae-zumo bout has no names there.
    assert_eq!(query(&database, sql), ["270 0 0 269 269"]);
    let sql = "SELECT shikona_ja, count(*) FROM rikishi_bouts WHERE rid = 900001 AND in_record";
    assert_eq!(query(&database, sql), ["猫錦 15"]);
}

#[test]
fn the_record_before_a_bout_is_the_strip_up_to_that_day() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    let sql = "SELECT day, wins_before, losses_before, coalesce(hoshitori, '') \
               FROM rikishi_bouts JOIN fact_banzuke USING (basho, rid)";
    let rows = query(&export(&world), sql);
    assert_eq!(rows.len(), 2 * world.rows(BOUTS).len());
    for row in rows {
        let (day, strip) = (row.split(' ').next().unwrap(), row.rsplit(' ').next().unwrap());
        let earlier: String = strip.chars().take(day.parse::<usize>().unwrap() - 1).collect();
        let [wins, losses] = [['○', '□'], ['●', '■']].map(|marks| earlier.matches(marks).count());
        assert_eq!(row, format!("{day} {wins} {losses} {strip}"));
    }
}

#[test]
fn odd_bouts_count_as_they_do_in_a_record() {
    // A bout, then wrestler 1's outcome, wins before, losses before and in_record, then the winner.
    let cases = [
        ("1,Mae-zumo,1,1,2,E,normal", "win 0 0 0", "1"),
        ("1,Mae-zumo,2,1,2,W,normal", "loss 0 0 0", "2"),
        ("1,Juryo,3,1,2,,kyujo", "no_bout 0 0 1", "~"),
        ("2,Juryo,1,1,2,E,normal", "win 0 0 1", "1"),
        ("2,Juryo,2,1,3,W,normal", "loss 0 0 1", "3"),
        ("3,Makuuchi,1,1,2,E,fusen", "win 1 1 1", "1"),
        ("4,Makushita,1,1,2,W,fusen", "loss 2 1 1", "2"),
        ("5,Sandanme,1,1,2,,fusen", "loss 2 2 1", "~"),
        ("6,Juryo,1,1,2,,normal", "draw 2 3 1", "~"),
        ("7,Juryo,1,1,2,,kyujo", "no_bout 2 3 1", "~"),
        ("8,Jonidan,1,1,0,E,kyujo", "win 2 3 1", "1"),
        ("9,Jonokuchi,1,1,0,W,fusen", "loss 3 3 1", "~"),
        ("10,Juryo,1,1,2,,unknown", "unknown 3 4 1", "~"),
        ("11,Juryo,1,1,2,E,unknown", "unknown ~ ~ 1", "~"),
        ("12,Juryo,1,1,2,W,", "unknown ~ ~ 1", "~"),
        ("13,Juryo,1,1,,,kyujo", "no_bout ~ ~ 1", "~"),
        ("14,Banzuke-gai,1,1,2,E,normal", "win ~ ~ 0", "1"),
        ("15,Juryo,1,1,2,E,normal", "win ~ ~ 1", "1"),
        ("16,Juryo,1,1,2,E,playoff", "win ~ ~ 0", "1"),
        ("16,Juryo,2,1,2,W,playoff", "loss ~ ~ 0", "2"),
    ];
    let mirror = |bout: &str| {
        let mut cells: Vec<&str> = bout.split(',').collect();
        cells.swap(3, 4);
        cells[5] = [("E", "W"), ("W", "E")].into_iter().find(|swap| swap.0 == cells[5]).unwrap_or_default().1;
        cells.join(",")
    };
    let (east, west) = (cases.map(|case| case.0), cases.map(|case| mirror(case.0)));
    for (side, bouts) in [("E", east), ("W", west.each_ref().map(String::as_str))] {
        let world = with_bouts(&bouts);
        let database = export(&world);
        let sql = format!(
            "SELECT outcome, wins_before, losses_before, in_record FROM rikishi_bouts \
             WHERE rid = 1 AND side = '{side}' ORDER BY day, bout_no"
        );
        assert_eq!(query(&database, &sql), cases.map(|case| case.1));
        assert_eq!(
            query(&database, "SELECT winner_rid FROM bouts ORDER BY day, bout_no"),
            cases.map(|case| case.2)
        );
        let sql =
            "SELECT rid, opponent_rid, outcome FROM rikishi_bouts WHERE day IN (5, 8, 13) ORDER BY day, rid";
        assert_eq!(query(&database, sql), ["1 2 loss", "2 1 loss", "1 0 win", "1 ~ no_bout"]);
    }
}

#[test]
fn a_record_is_null_once_an_earlier_day_is_missing() {
    let world = with_bouts(&["1,Juryo,1,1,2,E,normal", "2,Juryo,1,1,2,E,normal", "4,Juryo,1,1,2,E,normal"]);
    let sql = "SELECT day, wins_before, losses_before FROM rikishi_bouts WHERE rid = 1 ORDER BY day";
    assert_eq!(query(&export(&world), sql), ["1 0 0", "2 1 0", "4 ~ ~"]);
}

#[test]
fn one_wrestler_or_one_basho_costs_the_same_however_many_others_are_held() {
    let steps = |basho: &[u32]| {
        let world = World::with(basho);
        for (later, tournament) in (0..).zip(&mut world.site().tournaments) {
            tournament.wrestlers.iter_mut().for_each(|wrestler| wrestler.rid += later * 100);
            tournament.bouts.iter_mut().flat_map(|bout| &mut bout.rids).for_each(|rid| *rid += later * 100);
        }
        world.ok("--basho 2026");
        let database = export(&world);
        [
            "bouts WHERE basho = 202601",
            "bouts WHERE east_rid = 900001 OR west_rid = 900001",
            "rikishi_bouts WHERE basho = 202601",
            "rikishi_bouts WHERE rid = 900001",
            "rikishi_bouts WHERE opponent_rid = 900001",
            "matchups WHERE basho = 202601",
            "matchups WHERE east_rid = 900001 OR west_rid = 900001",
        ]
        .map(|source| {
            let mut statement = database.prepare(&format!("SELECT * FROM {source}")).unwrap();
            assert!(statement.query_map([], |_| Ok(())).unwrap().count() >= 15);
            (source, statement.get_status(StatementStatus::VmStep))
        })
    };
    let (few, many) = (steps(&[202601, 202603]), steps(&[202601, 202603, 202605, 202607, 202609, 202611]));
    for ((source, few), (_, many)) in few.into_iter().zip(many) {
        assert!(many < few + few / 10, "{source}: {few} steps, then {many}");
    }
}

#[test]
fn all_of_rikishi_bouts_takes_at_most_four_times_the_steps_of_bouts() {
    let database = export(&scraped_sample());
    let [bouts, corners] = ["bouts", "rikishi_bouts"].map(|view| {
        let mut statement = database.prepare(&format!("SELECT * FROM {view}")).unwrap();
        assert!(statement.query_map([], |_| Ok(())).unwrap().count() >= 270);
        statement.get_status(StatementStatus::VmStep)
    });
    assert!(corners <= 4 * bouts, "{corners} steps against {bouts}");
}

#[test]
fn a_second_export_replaces_the_first_whole_even_while_a_writer_has_the_lock() {
    let world = scraped_sample();
    export(&world).execute_batch("DELETE FROM careers; ANALYZE").unwrap();
    world.edit(BASHO, |table| table.replace("Nowhere", "Elsewhere"));
    let lock = fs::File::open(world.path("state/lock")).unwrap();
    lock.lock().unwrap();
    let database = export(&world);
    assert_eq!(query(&database, "SELECT city FROM dim_basho"), ["Elsewhere"]);
    assert_ne!(query(&database, "SELECT count(*) FROM careers"), ["0"]);
}

#[test]
fn a_file_with_the_users_own_tables_views_or_sheets_is_not_replaced() {
    let world = scraped_sample();
    export(&world).execute_batch("CREATE TABLE picks (rid); CREATE VIEW mine AS SELECT 1").unwrap();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for name in ["matchups", "careers", "Q&A"] {
        workbook.add_worksheet().set_name(name).unwrap();
    }
    workbook.save(world.folder().join("sumo.xlsx")).unwrap();

    for (out, added) in [("sumo.sqlite", r#"holds "picks", "mine","#), ("sumo.xlsx", r#"holds "Q&A","#)] {
        let (path, command) = (world.folder().join(out), format!("export --out {out}"));
        let old = fs::read(&path).unwrap();
        world.exits(1, &command).logs(added);
        assert!(fs::read(&path).unwrap() == old);

        // A file that was cut short has nothing to lose.
        fs::write(&path, &old[..50]).unwrap();
        world.ok(&command);
    }
}

#[test]
fn a_damaged_table_is_named_and_the_old_file_stays() {
    let world = scraped_sample();
    world.ok(EXPORT);
    let exported = || fs::read(world.folder().join("sumo.sqlite")).unwrap();
    let old = exported();
    for (file, message) in [
        (BOUTS, "fact_bout_daily holds the key honbasho-202602/1/Juryo/1 more than once"),
        (SHIKONA, "dim_shikona_by_basho holds the key 202602/900001 more than once"),
        (CURRENT, "dim_rikishi_current holds the key 900001 more than once"),
        (DAYS, "dim_basho_day holds the key 202602/1 more than once"),
        (BASHO, "dim_basho holds the key 202602 more than once"),
    ] {
        let sound = world.read(file);
        world.write(file, format!("{sound}{}\n", sound.lines().nth(1).unwrap()));
        world.exits(1, EXPORT).logs(message).logs("`sumodata verify`");
        world.exits(1, "verify");
        world.write(file, sound);
    }
    world.edit(DAYS, |table| table.replace("2026-02-09", "2/9/2026"));
    world.exits(1, EXPORT).logs("dim_basho_day.csv, line 3");
    assert!(exported() == old);
    assert_eq!(files(&world), ["data", "sumo.sqlite"]);
}

#[test]
fn no_data_is_an_error_and_writes_nothing() {
    let missing = World::with(&[]);
    missing.exits(1, EXPORT).logs("holds no basho; check --data-dir");
    assert_eq!(files(&missing), [""; 0]);
    let header_only = with_bouts(&[]);
    assert_eq!(header_only.exits(1, &format!("{EXPORT} --json")).logs("holds no basho").json()["ok"], false);
    assert_eq!(files(&header_only), ["data"]);
}

#[test]
fn the_data_directorys_own_files_are_never_the_output() {
    let world = scraped_sample();
    let before = world.tables();
    for out in [
        "data/fact/fact_bout_daily.csv",
        "data/dim/dim_rikishi_profile.csv",
        "data/dim/new.sqlite",
        "data/raw/honbasho-202602/new.sqlite",
        "data/state/changes.csv",
        "./absent/../data/fact/fact_banzuke.csv",
    ] {
        world.exits(1, &format!("export --out {out}")).logs("is sumodata's own");
    }
    for out in ["data", ".", "new/"] {
        world.exits(1, &format!("export --out {out}")).logs("not a regular file");
    }
    assert_eq!(world.tables(), before);
    assert_eq!(files(&world), ["data"]);
    for out in ["data/facts.sqlite", "data/fact/../sumo.sqlite", "new/folder/sumo.sqlite"] {
        world.ok(&format!("export --out {out}"));
        assert!(fs::read(world.folder().join(out)).unwrap().starts_with(b"SQLite format 3"), "{out}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_no_way_into_the_tables() {
    use std::os::unix::fs::symlink;
    let world = scraped_sample();
    let (before, beside) = (world.tables(), |name| world.folder().join(name));
    symlink(world.path(BOUTS), beside("file")).unwrap();
    symlink(world.path("dim"), beside("folder")).unwrap();
    fs::rename(world.path(BASHO), beside("moved.csv")).unwrap();
    symlink(beside("moved.csv"), world.path(BASHO)).unwrap();
    for out in ["file", "folder/dim_rikishi.csv", "folder/../state/lock", "moved.csv"] {
        world.exits(1, &format!("export --out {out}")).logs("is sumodata's own");
    }
    assert_eq!(world.tables(), before);
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_not_replaced() {
    let world = scraped_sample();
    let link = world.folder().join("sumo.csv");
    std::os::unix::fs::symlink(world.folder().join("unmounted/sumo.csv"), &link).unwrap();
    world.exits(1, "export --out sumo.csv").logs("link");
    assert!(link.is_symlink());
}

#[test]
fn a_file_with_an_unfinished_write_is_not_replaced() {
    let world = scraped_sample();
    for (write, log) in [
        ("BEGIN; DELETE FROM dim_basho", "sumo.sqlite-journal"),
        ("PRAGMA journal_mode = WAL; DELETE FROM dim_basho", "sumo.sqlite-wal"),
    ] {
        let in_use = export(&world);
        in_use.execute_batch(write).unwrap();
        world.exits(1, EXPORT).logs(log).logs("close the program");
    }
    assert_eq!(query(&export(&world), "SELECT count(*) FROM dim_basho"), ["1"]);
}
