//! `sumodata update`.

use std::fs;

use crate::support::*;

const FOLLOW: &str = "update --budget 0";

/// 202601, followed up to the evening of day 5.
fn on_day_5() -> World {
    let world = World::with(&[202511, 202601]);
    world.change(|tournament| tournament.progress = Progress::after(5));
    world.at("2026-01-12T19:00").ok(FOLLOW);
    world
}

fn days_asked(world: &World) -> Vec<String> {
    let mut days: Vec<_> =
        world.asked().iter().filter_map(|path| Some(path.split_once("&d=")?.1.to_owned())).collect();
    days.sort();
    days
}

fn profiles_asked(world: &World) -> Vec<String> {
    world.asked().iter().filter_map(|path| Some(path.split_once("?r=")?.1.to_owned())).collect()
}

#[test]
fn it_starts_with_the_latest_basho_and_catches_up_after_any_outage() {
    let world = on_day_5();
    assert_eq!(world.columns(BASHO, "basho status"), ["202601 running"]);
    world.change(|tournament| tournament.progress = Progress::FINISHED);
    world.site().tournaments.extend([202603, 202605].map(Tournament::small));
    world.at("2026-06-01T12:00").ok(FOLLOW);
    world.assert_equals_fresh_scrape("2026");
    world.ok(FOLLOW);
    assert_eq!(world.asked(), ["Banzuke.aspx"]);
}

#[test]
fn a_new_basho_that_fails_is_never_skipped() {
    let world = World::scraped();
    world.site().tournaments.extend([202603, 202605].map(Tournament::small));
    world.site().fail("b=202603&d=2", Fault::Status(500), 3);
    world.exits(1, FOLLOW);
    world.ok(FOLLOW);
    world.assert_equals_fresh_scrape("2026");
}

#[test]
fn a_confirmation_waits_when_new_cards_take_the_four_requests() {
    let world = on_day_5();
    world.change(|tournament| tournament.progress = Progress { listed: 8, ..Progress::after(6) });
    world.wait(24).ok(FOLLOW);
    assert_eq!(days_asked(&world), ["6", "7", "8"]);
    world.wait(4).ok(FOLLOW);
    assert_eq!(days_asked(&world), ["5", "7", "8"]);
}

#[test]
fn a_revised_card_leaves_no_stale_row() {
    let world = on_day_5();
    world.change(|tournament| {
        for day in [6, 5] {
            tournament.bouts.remove(tournament.top_bout(day) + 7);
        }
    });
    world.ok(FOLLOW);
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_card_is_followed_by_the_pages_status_and_not_by_the_calendar() {
    let world = on_day_5();
    for _ in 0..3 {
        world.wait(24 * 30).ok(FOLLOW);
        assert!(days_asked(&world).contains(&"6".into()));
    }
    world.change(|tournament| tournament.progress = Progress::FINISHED);
    world.ok(FOLLOW);
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_bout_that_never_gets_a_result_is_not_asked_for_on_every_run() {
    let world = World::with(&[202601]);
    for image in ["kuro", "shiro"] {
        world.site().edit("d=16", &format!("<img src=\"img/hoshi_{image}.gif\">"), "");
    }
    world.site().edit("d=16", "uwatenage", "");
    world.at("2026-01-23T12:00").ok(FOLLOW);
    for expected in [&["16"][..], &["16"], &[]] {
        world.wait(24).ok(FOLLOW);
        assert_eq!(days_asked(&world), expected);
    }
    assert_eq!(world.rows(SCHEDULED).len(), 1);
}

#[test]
fn a_page_that_would_remove_a_division_is_refused_and_not_cached() {
    let world = on_day_5();
    let (before, whole) = (world.tables(), world.site().tournaments[1].clone());
    world.change(|tournament| tournament.bouts.retain(|bout| (bout.day, bout.division) != (5, "Juryo")));
    world
        .wait(6)
        .exits(1, FOLLOW)
        .logs("d=5 is behind the stored rows: it would remove every stored bout of Juryo");
    world.change(|tournament| {
        *tournament = whole.clone();
        tournament.wrestlers.retain(|wrestler| wrestler.division != "Makushita");
        tournament.bouts.retain(|bout| bout.division != "Makushita");
    });
    world.exits(1, FOLLOW).logs("would remove 8 stored wrestlers");
    assert!(world.tables() == before && world.read("raw/honbasho-202601/banzuke.html").contains("Makushita"));
    world.change(|tournament| *tournament = whole);
    world.ok(FOLLOW);
}

#[test]
fn without_a_cache_only_days_that_disagree_with_the_strips_are_fetched() {
    let world = on_day_5();
    world.change(|tournament| {
        let bout = tournament.top_bout(2);
        tournament.bouts[bout].east_wins ^= true;
    });
    world.site().edit("Banzuke", "<br />○", "<br />□");
    for expected in [&["1", "2", "6"][..], &["6"]] {
        fs::remove_dir_all(world.path("raw")).unwrap();
        world.ok(FOLLOW);
        assert_eq!(days_asked(&world), expected);
    }
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn without_a_cache_a_playoff_is_fetched_until_its_day_has_ended() {
    let world = World::with(&[202601]);
    world.at("2026-01-22T17:00").ok(FOLLOW);
    for expected in [&["16"][..], &["16"], &[]] {
        fs::remove_dir_all(world.path("raw")).unwrap();
        world.wait(4).ok(FOLLOW);
        assert_eq!(days_asked(&world), expected);
    }
}

#[test]
fn a_corrected_winner_is_first_in_the_budget_and_reaches_the_change_log() {
    let world = World::scraped();
    world.change(|tournament| {
        let bout = tournament.top_bout(2);
        tournament.bouts[bout].east_wins ^= true;
    });
    world.ok("update --budget 1");
    assert_eq!(world.asked(), ["Banzuke.aspx", "Results.aspx?b=202601&d=2"]);
    assert!(
        world.columns(CHANGES, "key column").contains(&"honbasho-202601/2/Makuuchi/1 winner_side".into())
    );
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn the_sites_own_contradiction_is_no_reason_to_fetch() {
    let world = World::with(&[202601]);
    world.site().edit("Banzuke", "<br />○", "<br />●");
    world.ok("--basho 202601");
    world.ok("update --budget 3");
    assert_eq!(days_asked(&world), [""; 0]);
}

#[test]
fn a_large_budget_loads_every_active_profile_first() {
    let world = World::scraped();
    world.ok("update --budget 43");
    assert_eq!((world.asked().len(), world.rows(PROFILES).len()), (44, 43));
    let columns = "rid full_name birth_date heya_history debut_basho career_wins source_url";
    let expected = "900001 Nekonishiki Taro 2000-04-02 Kumonoue 201803  https://sumodb.sumogames.de/Rikishi.aspx?r=900001";
    assert_eq!(world.columns(PROFILES, columns)[0], expected);

    let profiles = world.read(PROFILES);
    fs::remove_file(world.path(PROFILES)).unwrap();
    world.ok("update --offline");
    assert!(world.read(PROFILES) == profiles && world.path("raw/rikishi/r900043.html").exists());
}

#[test]
fn a_renamed_wrestlers_profile_is_next() {
    let world = World::scraped();
    world.ok("update --budget 43");
    world.change(|tournament| tournament.wrestler_mut(900_040).en = "Shinmei".into());
    world.wait(25).ok("update");
    assert_eq!(profiles_asked(&world), ["900040"]);
    assert_eq!(world.columns(PROFILES, "full_name")[39], "Shinmei Taro");
}

#[test]
fn an_unknown_rid_is_not_asked_for_again() {
    let world = World::scraped();
    world.site().fail("r=900001", Fault::Instead("/Rikishi.aspx?r=1".into()), 9);
    world.ok("update --budget 1").logs("no such page");
    world.wait(48).ok("update --budget 100");
    assert_eq!((profiles_asked(&world).len(), world.rows(PROFILES).len()), (42, 42));
}

#[test]
fn retries_count_against_the_budget_and_three_failures_end_it() {
    let world = World::scraped();
    world.site().fail("Rikishi", Fault::Status(503), 99);
    world.ok("update --budget 4");
    assert_eq!(profiles_asked(&world), ["900001", "900001", "900001", "900002"]);
    world.exits(1, "update --budget 50 --attempts 1").logs("refreshes in a row have failed");
    assert_eq!(profiles_asked(&world).len(), 3);
    world.exits(1, "status").logs("503");
}

#[test]
fn a_dry_run_prints_the_plan_that_the_next_run_follows_and_changes_nothing() {
    let world = on_day_5();
    let state = || (world.tables(), world.read("state/runs.jsonl"), world.read("state/fetches.json"));
    let before = state();
    world
        .ok("update --dry-run")
        .prints("Results.aspx?b=202601&d=6")
        .prints("budget of 2 requests")
        .prints("overdue: never checked");
    let plan = world.ok("update --dry-run --json").json();
    assert!(world.site().requests.is_empty() && state() == before);
    assert_eq!(world.ok("update --json").json()["refresh"], plan["refresh"]);

    let empty = world.twin();
    empty.ok("update --dry-run");
    assert!(!empty.path("").exists());
}

#[test]
fn an_empty_page_for_a_stored_profile_is_a_failure_and_not_an_unknown_rid() {
    let world = World::scraped();
    world.ok("update --budget 1");
    world.site().fail("r=900001", Fault::Instead("/Rikishi.aspx?r=1".into()), 3);
    world.ok("update --budget 100").logs("although his profile is stored");
    world.ok("update --budget 100");
    assert!(profiles_asked(&world).contains(&"900001".into()));
}

#[test]
fn a_kill_during_the_budget_loses_neither_the_pages_nor_the_count() {
    let world = World::scraped();
    world.start_until("update --budget 40", "r=900031").kill();
    assert_eq!(world.wait(1).ok("update --json").json()["budget"], 0);
    world.ok("update --budget 1");
    assert_eq!((profiles_asked(&world), world.rows(PROFILES).len()), (vec!["900031".into()], 31));
}

#[test]
fn imported_rows_outlast_updates_and_block_none() {
    let world = on_day_5();
    let table = world.read(BOUTS);
    let (header, row) = (table.lines().next().unwrap(), table.lines().nth(1).unwrap());
    let extra = "honbasho-202601,honbasho_regular,T,202601,1,Mae-zumo,1,1,2,E,oshidashi,Mz,Mz,normal,,,99,";
    let cells: Vec<_> =
        row.split(',').enumerate().map(|(at, cell)| if at == 10 { "izori" } else { cell }).collect();
    fs::write(world.folder().join("rows.csv"), [header, &cells.join(","), extra].join("\n")).unwrap();
    world.ok("import rows.csv");
    assert_eq!(world.wait(1).ok("update --budget 0 --log-level WARN").stderr, "");
    assert_eq!(days_asked(&world), ["5", "6"]);
    assert!(world.read(BOUTS).contains("izori") && world.read(BOUTS).contains(",1,Mae-zumo,"));
    let fixed = world.read(BOUTS);
    assert_eq!(
        (world.ok("update --budget 100 --log-level WARN").stderr, world.read(BOUTS)),
        (String::new(), fixed)
    );
}

#[test]
fn a_basho_with_only_a_row_in_dim_basho_is_not_held() {
    let world = World::scraped();
    world.site().tournaments.extend([202603, 202605].map(Tournament::small));
    world.edit(BASHO, |table| table + "202603,,,,,,finished,,\n");
    world.ok(FOLLOW);
    world.assert_equals_fresh_scrape("2026");
}

#[test]
fn it_mends_the_latest_basho_from_the_cache_and_finds_a_playoff_that_only_a_day_links() {
    let world = World::with(&[202601]);
    world.site().edit("Banzuke", "d=16", "none");
    world.ok("--basho 202601 --playoff off");
    world.edit(BOUTS, |table| table.replacen("yorikiri", "outdated", 1));
    world.ok(FOLLOW);
    assert_eq!(days_asked(&world), ["16"]);
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn a_wrestler_who_leaves_a_running_banzuke_is_warned_of() {
    let world = on_day_5();
    world.change(|tournament| drop(tournament.wrestlers.pop()));
    world.ok(FOLLOW).logs("were removed: 1, such as 202601/900043");
}
