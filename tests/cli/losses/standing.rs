//! Nothing sticks: what stands as thin or behind has a way out, and so has an error of the site's own.

use serde_json::json;

use super::FOLLOW;
use crate::support::*;

const FORCE: &str = "update --budget 0 --force";
const REPAIR: &str = "--basho 202601 --force --raw-cache refresh";

/// An announced basho whose three unranked men have left, and which has since been fought.
fn without_its_unranked_men() -> World {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(0));
    world.at("2026-01-05T12:00").ok(FOLLOW);
    world.change(|tournament| {
        tournament.wrestlers.truncate(40);
        tournament.bouts.retain(|bout| bout.division != "Mae-zumo");
        tournament.progress = Progress::FINISHED;
    });
    world.at("2026-02-01T12:00").ok(FOLLOW).logs("unranked men whom the page lacks are kept: 3");
    world
}

#[test]
fn unranked_men_who_leave_hold_back_nobodys_results() {
    let world = without_its_unranked_men();
    assert_eq!(world.columns(BASHO, "status"), ["finished"]);
    assert_eq!(world.rows(BANZUKE).len(), 43);
    world.assert_rebuilds();
}

#[test]
fn a_thin_page_is_told_once_even_if_a_rebuild_comes_between() {
    let world = without_its_unranked_men();
    world.lose("fact dim");
    for command in ["--basho 202601 --offline --force --log-level WARN", FOLLOW] {
        assert_eq!(world.ok(command).stderr, "");
    }
}

#[test]
fn a_forced_update_takes_what_stands() {
    let world = without_its_unranked_men();
    assert_eq!(world.ok("status --json").json()["standing"].as_array().unwrap().len(), 1);
    world.ok(FORCE);
    world.assert_equals_fresh_scrape("202601");
    assert_eq!(world.ok("status --json").json()["standing"], json!([]));
}

#[test]
fn a_forced_update_forces_no_page_that_did_not_stand() {
    let world = World::scraped();
    world.change(|tournament| tournament.wrestlers.truncate(40));
    world.ok(FORCE).logs("are kept");
    assert_eq!(world.rows(BANZUKE).len(), 43);
}

#[test]
fn a_forced_update_asks_only_for_the_pages_that_stand() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    world.site().tournaments[0].bouts.retain(|bout| (bout.day, bout.division) != (6, "Juryo"));
    world.ok("update --budget 200").logs("is behind");
    let plan = world.ok(&format!("{FORCE} --dry-run --json")).json();
    assert_eq!(plan["follow"][1]["reason"], "it stands as thin or behind");
    world.ok(FORCE);
    assert_eq!(world.asked(), ["Banzuke.aspx", "Results.aspx?b=202601&d=6"]);
    world.assert_equals_fresh_scrape("2026");
}

#[test]
fn a_forced_update_takes_a_withdrawn_playoff_even_without_a_cache() {
    let world = World::scraped();
    world.change(|tournament| drop(tournament.bouts.pop()));
    world.ok(FOLLOW).logs("no longer lists day 16");
    world.lose("raw");
    world.ok(FORCE);
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_forced_update_takes_a_thin_profile() {
    let world = World::scraped();
    world.ok("update --budget 1");
    for value in ["Kumonoue", "2018.03", "April 2, 2000"] {
        world.site().edit("r=900001", &format!("class=\"val\">{value}"), "class=\"val\">unknown");
    }
    world.ok("update --budget 200");
    world.ok(FORCE);
    assert_eq!(world.columns(PROFILES, "rid birth_date")[0], "900001 ");
}

#[test]
fn one_mans_record_is_one_correction() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.bouts.retain(|bout| bout.division != "Mae-zumo"));
    world.ok(FOLLOW);
    world.change(|tournament| {
        let man = tournament.wrestler_mut(900_042);
        (man.division, man.short_rank, man.rank) = ("Banzuke-gai", "Bg".into(), "Bg".into());
    });
    world.ok(FOLLOW).logs("record of rid 900042");
    world.assert_equals_fresh_scrape("202601");
}

/// The site's day 7 lacks its last bout, which the strips show.
fn with_a_gap_of_the_sites() -> World {
    let world = World::with(&[202601]);
    let mut lacking = world.site().tournaments[0].clone();
    let last = lacking.bouts.iter().rposition(|bout| bout.day == 7).unwrap();
    lacking.bouts.remove(last);
    world.site().fail("d=7$", Fault::Body(lacking.results_page(7, &[202601])), usize::MAX);
    world.ok("--basho 202601");
    world
}

#[test]
fn a_bout_that_is_still_missing_when_fetched_again_is_the_sites_gap() {
    for command in [REPAIR, "update --budget 5"] {
        let world = with_a_gap_of_the_sites();
        world.exits(1, "verify");
        world.wait(48).ok(command);
        world.ok("verify").prints("said the same when fetched again");
    }
}

#[test]
fn the_sites_gap_excuses_no_row_that_is_lost_later() {
    let world = with_a_gap_of_the_sites();
    world.ok(REPAIR);
    world.edit(BOUTS, |table| {
        table.split_inclusive('\n').filter(|line| !line.contains(",7,Juryo,8,")).collect()
    });
    world.exits(1, "verify");
}

#[test]
fn a_rebuild_brings_back_no_bout_that_thin_copies_removed_one_by_one() {
    let world = World::scraped();
    world.change(|tournament| {
        tournament
            .bouts
            .iter_mut()
            .filter(|bout| bout.day == 6)
            .for_each(|bout| bout.kimarite = "&nbsp;".into())
    });
    for _ in 0..3 {
        world.change(|tournament| drop(tournament.bouts.remove(tournament.top_bout(6))));
        world.wait(48).ok("update --budget 200");
    }
    assert_eq!(world.rows(BOUTS).len(), 270 - 3);
    world.assert_rebuilds();
}
