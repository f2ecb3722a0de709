//! `--bouts off`: basho that have their banzuke alone.

use serde_json::json;

use crate::support::*;

fn ranks_only() -> World {
    let world = World::with(&[202601, 202603, 202605]);
    world.at("2026-06-20T12:00").ok("--basho 2026 --bouts off");
    world
}

#[test]
fn each_basho_costs_one_request_and_is_marked() {
    let world = ranks_only();
    assert_eq!(world.asked(), ["Banzuke.aspx", "Banzuke.aspx?b=202601", "Banzuke.aspx?b=202603"]);
    assert_eq!((world.columns(BASHO, "ranks_only").concat(), world.rows(BOUTS).len()), ("111".into(), 0));
}

#[test]
fn it_is_no_fault_and_status_counts_them() {
    let world = ranks_only();
    world.ok("verify").prints("0 errors, 0 warnings");
    assert_eq!(
        world.ok("status --strict --json").json()["ranks_only"],
        json!(["202601", "202603", "202605"])
    );
}

#[test]
fn an_update_asks_for_the_days_of_the_newest_alone() {
    let world = ranks_only();
    world.wait(48).ok("update --budget 200");
    assert!(world.asked().iter().all(|page| !page.starts_with("Results") || page.contains("202605")));
    assert_eq!(world.columns(BASHO, "ranks_only").concat(), "110");
}

#[test]
fn a_download_without_the_flag_completes_them() {
    for flags in ["", "--only-missing"] {
        let world = ranks_only();
        world.ok(&format!("--basho 2026 {flags}"));
        world.assert_equals_fresh_scrape("2026");
        world.assert_rebuilds();
    }
}

#[test]
fn a_rebuild_keeps_them_as_they_are() {
    for lost in ["", "state"] {
        let world = ranks_only();
        world.ok("--basho 202603");
        world.lose(lost);
        world.assert_rebuilds();
    }
}

#[test]
fn stored_bouts_are_left_as_they_are() {
    let world = World::scraped();
    let before = world.tables();
    world.change(|tournament| tournament.bouts.retain(|bout| bout.day < 16));
    world.ok("--basho 202601 --bouts off --force --raw-cache refresh");
    assert_eq!(world.tables()[BOUTS], before[BOUTS]);
}

#[test]
fn a_basho_that_has_lost_its_bouts_does_not_become_ranks_only() {
    let world = World::scraped();
    world.lose(BOUTS);
    world.ok("--basho 202601 --bouts off");
    world.exits(1, "verify");
}

#[test]
fn an_imported_bout_ends_it() {
    let (world, whole) = (ranks_only(), World::scraped());
    world.import(&whole.read(BOUTS));
    assert_eq!(world.columns(BASHO, "ranks_only").concat(), "011");
}
