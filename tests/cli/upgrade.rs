//! A data directory of format version 1, as `fixtures/version-1` has it.

use std::fs;
use std::path::Path;

use crate::support::*;

/// The directory after a `git clone`, half an hour after its last run, and the site as it was then.
fn version_1() -> World {
    let world = World::with(&[202602, 202604]);
    world.change(|tournament| tournament.progress = Progress::after(2));
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/version-1");
    for file in files_under(&fixture) {
        world.write(file.strip_prefix(&fixture).unwrap().to_str().unwrap(), fs::read(&file).unwrap());
    }
    world.at("2026-04-10T03:30").reset_file_times();
    world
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
