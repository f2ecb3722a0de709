//! Data directories of the released formats, as `fixtures/version-1` to `fixtures/version-3` have them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::*;

/// The directory after a `git clone`, half an hour after its last run, and the site as it was then.
fn version_1() -> World {
    let world = World::with(&[202602, 202604]);
    world.change(|tournament| tournament.progress = Progress::after(2));
    world.take_files_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/version-1"));
    world.at("2026-04-10T03:30").reset_file_times();
    world
}

/// The same for the sample, into which three fixes and a colleague's later row were imported.
fn version_2() -> World {
    let world = World::with(&[202602]);
    world.take_files_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/version-2"));
    world.at("2026-03-22T12:00").reset_file_times();
    world
}

/// The same with four fixes, and a day that had lost its kimarite.
fn version_3() -> World {
    let world = World::with(&[202602]);
    world.take_files_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/version-3"));
    world.at("2026-03-23T12:00").reset_file_times();
    world
}

/// The values of the columns that every release has had.
fn released_values(world: &World) -> BTreeMap<String, Vec<Row>> {
    let mut tables = world.values();
    tables.values_mut().flatten().for_each(|row| _ = row.remove("ranks_only"));
    tables
}

#[test]
fn version_3_opens_whole_with_its_fixes_standing() {
    for (lost, command) in [
        ("", "update --budget 0"),
        ("", "--basho 202602 --force --raw-cache refresh"),
        ("fact dim", "--basho 202602 --offline --force"),
        ("fact dim raw state/fetches.json", "--basho 202602"),
    ] {
        let world = version_3();
        let (tables, fixes) = (released_values(&world), world.ok("status --json").json()["fixes"].clone());
        world.lose(lost);
        assert_eq!(world.ok(&format!("{command} --log-level WARN")).stderr, "");
        assert_same_tables(released_values(&world), tables);
        assert_eq!(world.rows(FIXES).len(), fixes.as_array().unwrap().len(), "{command}");
    }
}

#[test]
fn a_fix_of_version_3_comes_to_know_its_men_and_its_banzuke() {
    let world = version_3();
    world.ok("update --budget 0");
    let bout = &world.columns(BOUTS, "east_rid west_rid")[0];
    assert_eq!(
        world.columns(FIXES, "east_rid west_rid as_of_basho")[..3],
        ["  202602", "  ", &format!("{bout} ")]
    );
}

#[test]
fn with_the_tables_put_aside_the_cache_tells_whose_bout_a_fix_of_version_3_is() {
    let world = version_3();
    world.lose("fact dim");
    world.change(|tournament| tournament.bouts[8..16].rotate_left(1));
    world.ok("--basho 202602 --raw-cache refresh");
    assert!(world.columns(BOUTS, "day division bout_no kimarite").contains(&"1 Juryo 8 izori".into()));
}

#[test]
fn a_thin_page_of_version_3_stands() {
    let standing = version_3().ok("status --json").json()["standing"].clone();
    assert_eq!(standing, serde_json::json!(["https://sumodb.sumogames.de/Results.aspx?b=202602&d=4"]));
}

#[test]
fn version_2_opens_whole_and_its_imported_edits_become_fixes() {
    let edits = [
        "dim_rikishi 900003 heya Hoshizora Umi",
        "fact_banzuke 202602/900002 weight_kg 171 199",
        "fact_bout_daily honbasho-202602/1/Juryo/1 kimarite uwatenage izori",
    ];
    // Without the cache, only the change log tells what the site said, and that leaves out `dim_rikishi`.
    for (lost, expected) in [("", &edits[..]), ("raw", &edits[1..])] {
        let world = version_2();
        let before = released_values(&world);
        world.lose(lost);
        world.ok("verify");
        world.ok("update --budget 0 --log-level WARN").logs("that you imported earlier");
        assert_eq!(world.columns(FIXES, "table key column site_value value"), expected);
        assert!(world.asked() == ["Banzuke.aspx"] && (released_values(&world) == before) == lost.is_empty());
        assert!(!world.path("state/events.jsonl").exists());

        assert_eq!(world.ok("--basho 202602 --force --raw-cache refresh --log-level WARN").stderr, "");
        assert!(world.read(BOUTS).contains("izori") && !world.read(BOUTS).contains("sabaori"));
        assert_eq!(world.columns(BANZUKE, "weight_kg")[1], "199");
    }
}

#[test]
fn it_opens_with_the_same_rows_no_needless_request_and_no_correction() {
    let world = version_1();
    let (mut tables, entries) = (world.tables(), world.rows(BANZUKE));
    world.ok("verify");
    assert_eq!(world.ok("status --strict --json").json()["last_run"]["command"], "update --budget 1");
    assert_eq!(world.ok("update --budget 0 --log-level WARN").stderr, "");
    assert_eq!(world.asked(), ["Banzuke.aspx", "Results.aspx?b=202604&d=3"]);
    for flags in ["", "--force", "--force --offline"] {
        assert_eq!(world.ok(&format!("--basho 202602 --log-level WARN {flags}")).stderr, "");
        assert_eq!(world.site().requests.len(), 0);
    }

    let mut now = world.rows(BANZUKE);
    assert!(now.iter_mut().all(|row| row.remove("shusshin").unwrap() == "Nowhere") && now == entries);
    tables.insert(BANZUKE.into(), world.read(BANZUKE));
    let with_ranks_only = tables[BASHO].replace('\n', ",0\n").replacen(",0\n", ",ranks_only\n", 1);
    tables.insert(BASHO.into(), with_ranks_only);
    assert!(
        world.tables() == tables
            && !world.path(CHANGES).exists()
            && !world.path("state/events.jsonl").exists()
    );
}

#[test]
fn the_fetch_log_takes_over_the_refresh_history() {
    let world = version_1();
    world.edit("state/refresh.json", |history| history.replacen(",1]", ",22]", 1));
    assert_eq!(world.ok("update --json").json()["budget"], 1);
    assert!(world.path("state/fetches.json").exists() && !world.path("state/refresh.json").exists());
    assert_eq!(world.ok("update --json").json()["budget"], 0);
}

#[test]
fn a_table_without_an_appended_column_imports_and_wipes_nothing() {
    let world = version_1();
    fs::copy(world.path(BANZUKE), world.folder().join("old.csv")).unwrap();
    world.ok("--basho 202602 --offline");
    let filled = world.columns(BANZUKE, "basho shusshin");
    assert_eq!([&filled[0], &filled[43]], ["202602 Nowhere", "202604 "]);
    assert_eq!(world.ok("import old.csv --json").json()["tables"]["fact_banzuke"]["unchanged"], 86);
    assert_eq!(world.columns(BANZUKE, "basho shusshin"), filled);
}

#[test]
fn an_old_copy_that_version_2_imported_becomes_no_fix() {
    let world = version_2();
    world.edit(BASHO, |table| table.replace(",finished,", ",running,"));
    world.ok("update --budget 0");
    assert_eq!(world.columns(BASHO, "status"), ["finished"]);
}

#[test]
fn an_earlier_banzuke_that_version_2_cached_in_a_failed_run_is_not_forced_on_the_tables() {
    let world = World::scraped();
    let (tables, failed_run) = (world.tables(), world.twin());
    world.change(|tournament| tournament.progress = Progress::after(5));
    failed_run.wait(1).ok("--basho 202601");
    world.write("raw/honbasho-202601/banzuke.html", failed_run.read("raw/honbasho-202601/banzuke.html"));
    let log = |world: &World| serde_json::from_str::<Value>(&world.read("state/fetches.json")).unwrap();
    let (mut ours, page) = (log(&world), "Banzuke.aspx?b=202601");
    ours["pages"][page]["cached"] = log(&failed_run)["pages"][page]["cached"].take();
    world.write("state/fetches.json", ours.to_string());
    world.wait(2).exits(1, "--basho 202601 --offline --force").logs("is behind the stored rows");
    assert!(world.tables() == tables);
}
