//! What the site takes back, and what it publishes late.

use crate::support::*;

const FOLLOW: &str = "update --budget 0 --log-level WARN";

#[test]
fn a_withdrawn_playoff_goes_only_with_force() {
    let world = World::scraped();
    world.change(|tournament| drop(tournament.bouts.pop()));
    world.ok("--basho 202601 --raw-cache refresh").logs("no longer lists day 16");
    assert_eq!(world.ok(FOLLOW).stderr, "");
    world.ok("--basho 202601 --force --playoff off");
    assert_eq!(world.rows(BOUTS).len(), 270);
    world.ok("--basho 202601 --force").logs("were removed: 1");
    assert_eq!(world.columns(CHANGES, "key column"), ["honbasho-202601-playoff/16/Makuuchi/1 *"]);
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_cancelled_basho_goes_on_update_and_its_wrestlers_fall_back() {
    let world = World::with(&[202511, 202601, 202603]);
    // He is on the oldest banzuke and the newest, and another man is on the newest alone.
    world.site().tournaments[1].wrestlers.pop();
    world.change(|tournament| {
        tournament.progress = Progress::after(0);
        tournament.wrestler_mut(900_001).ja = "新猫".into();
        let mut newcomer = tournament.wrestlers.last().unwrap().clone();
        newcomer.rid = 900_099;
        tournament.wrestlers.push(newcomer);
    });
    world.ok("--basho 2025..latest");
    world.site().tournaments.pop();
    world.ok(FOLLOW).logs("the site has withdrawn 202603");
    assert!(world.columns(CHANGES, "table key column").contains(&"dim_basho 202603 *".into()));
    world.assert_equals_fresh_scrape("2025..latest");
    assert_eq!(world.ok(FOLLOW).stderr, "");
    world.ok("--basho 2025..latest --offline --force");
    world.assert_equals_fresh_scrape("2025..latest");
    assert!(world.path("raw/withdrawn/honbasho-202603/banzuke.html").exists());
}

#[test]
fn the_run_that_removes_a_banzuke_takes_the_men_of_the_one_before_as_active() {
    let world = World::with(&[202511, 202601, 202603]);
    world.change(|tournament| tournament.progress = Progress::after(0));
    world.ok("--basho 2025..latest");
    world.site().tournaments.pop();
    assert_eq!(world.ok("update --budget 1 --json").json()["refresh"][0]["reason"], "overdue: never checked");
}

#[test]
fn a_basho_with_fought_bouts_goes_only_with_force() {
    let world = World::with(&[202601, 202603]);
    world.change(|tournament| tournament.progress = Progress::after(2));
    world.ok("--basho 2026");
    let before = world.tables();
    world.site().tournaments.pop();
    world.ok(FOLLOW).logs("does not list 202603");
    assert_eq!(world.ok(FOLLOW).stderr, "");
    world.ok("--basho 202603");
    assert!(world.tables() == before);
    world.ok("--basho 202603 --force --raw-cache refresh").logs("withdrawn");
    world.assert_equals_fresh_scrape("2026");
}

#[test]
fn a_man_who_is_taken_off_his_only_banzuke_leaves_the_wrestler_tables() {
    let world = World::scraped();
    world.change(|tournament| drop(tournament.wrestlers.pop()));
    world.ok(FOLLOW);
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_listed_but_empty_playoff_breaks_no_rebuild_and_costs_no_more_requests() {
    let world = World::with(&[202601]);
    world.site().fail("d=16", Fault::Instead("/Results.aspx?b=202602&d=1".into()), 9);
    world.ok("--basho 202601").logs("listed, but empty");
    world.ok(FOLLOW);
    assert_eq!(world.asked(), ["Banzuke.aspx"]);
    let before = world.tables();
    for lost in ["fact dim state", "raw/honbasho-202601/playoff.html"] {
        world.lose(lost);
        world.ok("--basho 202601 --offline --force");
        assert_eq!(world.tables()[BOUTS], before[BOUTS]);
    }
}

#[test]
fn a_refreshed_last_day_leads_to_its_playoff() {
    let world = World::with(&[202601, 202603]);
    let playoff = world.site().tournaments[0].bouts.pop().unwrap();
    world.ok("--basho 2026");
    world.site().tournaments[0].bouts.push(playoff);
    world.site().edit("Banzuke.aspx?b=202601", "d=16", "none");
    world.ok("update --budget 100");
    world.assert_equals_fresh_scrape("2026");
}

#[test]
fn a_reissued_rank_is_a_warning_and_a_reason_to_fetch() {
    let world = World::scraped();
    world.change(|tournament| tournament.wrestler_mut(900_003).rank = "O2e".into());
    world.ok(FOLLOW).logs("the rank \"O1e\"");
    world.ok("verify").prints("0 errors, 16 warnings");
    assert_eq!(world.ok("update --budget 16 --log-level WARN").stderr, "");
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn kimarite_that_come_late_are_fetched() {
    let world = World::with(&[202601]);
    let whole = world.site().tournaments[0].clone();
    world.change(|tournament| {
        let card = tournament.bouts.iter_mut().filter(|bout| (bout.day, bout.division) == (9, "Makuuchi"));
        card.for_each(|bout| bout.kimarite.clear());
    });
    world.ok(FOLLOW).logs("day 9, Makuuchi has winners but no kimarite");
    world.ok("status").prints("no kimarite");
    world.change(|tournament| *tournament = whole);
    world.wait(25).ok("update --budget 3");
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_cancelled_basho_goes_even_if_the_next_banzuke_came_first() {
    let world = World::with(&[202601, 202603, 202605]);
    (1..3).for_each(|at| world.site().tournaments[at].progress = Progress::after(0));
    world.ok("--basho 2026");
    world.site().tournaments.remove(1);
    world.ok(FOLLOW).logs("the site has withdrawn 202603");
    world.assert_equals_fresh_scrape("2026");
}

#[test]
fn pairings_go_when_their_page_becomes_empty() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(7));
    world.ok(FOLLOW);
    world.site().fail("d=8", Fault::Instead("/Results.aspx?b=202601&d=9".into()), 9);
    world.ok(FOLLOW);
    assert_eq!(world.rows(SCHEDULED), []);
}

#[test]
fn a_cached_last_day_does_not_keep_a_withdrawn_playoff_listed() {
    let world = World::with(&[202601]);
    world.at("2026-01-25T12:00").ok(FOLLOW);
    world.change(|tournament| drop(tournament.bouts.pop()));
    world.ok(FOLLOW).logs("no longer lists day 16");
    world.ok("--basho 202601 --force");
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn an_old_cache_that_comes_back_brings_back_no_withdrawn_bout() {
    let world = World::scraped();
    let old_files = files_under(&world.path("raw"));
    let old: Vec<_> = old_files.iter().map(|file| (file, std::fs::read(file).unwrap())).collect();
    world.change(|tournament| tournament.bouts.retain(|bout| bout.day < 16 && bout.division != "Mae-zumo"));
    world.ok("--basho 202601 --force --raw-cache refresh");
    old.iter().for_each(|(file, content)| std::fs::write(file, content).unwrap());
    world.exits(1, "--basho 202601 --offline --force");
    world.ok(FOLLOW);
    world.assert_equals_fresh_scrape("202601");
}
