//! Years, ranges and `latest`.

use crate::support::*;

const SIX: [u32; 6] = [202509, 202511, 202601, 202603, 202605, 202607];

#[test]
fn the_menu_says_which_basho_exist_and_its_page_is_not_fetched_twice() {
    for (which, expected) in
        [("latest", "202607"), ("2025", "202509 202511"), ("2025-11..2026.02", "202511 202601")]
    {
        let world = World::with(&SIX);
        world.ok(&format!("--basho {which}"));
        let held = world.columns(BASHO, "basho");
        assert_eq!(held.join(" "), expected);
        assert_eq!(world.asked()[0], "Banzuke.aspx");
        assert_eq!(world.asked().len(), 17 * held.len() + usize::from(which != "latest"));
    }
}

#[test]
fn a_range_with_no_basho_is_a_warning_online_and_an_error_offline() {
    let world = World::with(&SIX);
    world.ok("--basho 2024").logs("no basho in 202401..202412");
    world.exits(1, "--basho 2024 --offline").logs("has no basho");
    assert!(world.tables().is_empty());
}

#[test]
fn a_failed_basho_is_passed_over_and_the_same_command_resumes() {
    let world = World::with(&SIX);
    world.site().fail("b=202511&d=14", Fault::Status(500), 3);
    world.exits(1, "--basho 2025..2026").logs("could not read 202511");
    assert_eq!(world.rows(BASHO).len(), 5);
    world.ok("--basho 2025..2026");
    assert_eq!(world.asked().len(), 1 + 3);
    world.assert_equals_fresh_scrape("2025..2026");
}

#[test]
fn three_failures_in_a_row_stop_a_range_with_the_finished_basho_written() {
    let world = World::with(&SIX);
    ["202511", "202601", "202603"].iter().for_each(|basho| world.site().fail(basho, Fault::Status(503), 1));
    world.exits(1, "--basho 2025..2026 --attempts 1").logs("stopping before 202605");
    assert_eq!(world.asked().last().unwrap(), "Banzuke.aspx?b=202603");
    assert_eq!(world.columns(BASHO, "basho"), ["202509"]);
}

#[test]
fn a_long_range_is_saved_as_it_goes() {
    let world = World::with(&SIX);
    let mut run = world.start_until("--basho 2025..2026 --delay 10", "b=202603&d=1$");
    assert_eq!(world.columns(BASHO, "basho"), ["202509", "202511"]);
    run.kill();
}

#[test]
fn offline_force_rebuilds_the_tables_from_the_cache() {
    let world = World::with(&SIX);
    world.ok("--basho 2025");
    let before = world.tables();
    ["fact", "dim", "state"].iter().for_each(|folder| std::fs::remove_dir_all(world.path(folder)).unwrap());
    world.wait(100).ok("--basho 2000..2030 --offline --force");
    assert!(world.tables() == before && world.site().requests.is_empty());
}

#[test]
fn a_wrestler_counts_once_however_many_batches_save_him() {
    let world = World::with(&SIX);
    let result = world.ok("--basho 2025..2026 --delay 10 --json").json();
    let expected = serde_json::json!({"new": 43, "updated": 0, "unchanged": 0, "removed": 0, "total": 43});
    assert_eq!([&result["tables"]["dim_rikishi"], &result["tables"]["dim_rikishi_current"]], [&expected; 2]);
}
