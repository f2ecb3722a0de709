//! One fault blocks nothing else, and is told once.

use crate::support::*;

const UPDATE: &str = "update --log-level WARN";
const FOLLOW: &str = "update --budget 0 --log-level WARN";

fn asked_for(world: &World, part: &str) -> usize {
    world.asked().iter().filter(|path| path.contains(part)).count()
}

#[test]
fn a_broken_past_basho_fails_one_run_rests_and_is_come_back_to() {
    let world = World::with(&[202601]);
    world.at("2026-08-10T12:00").ok("--basho 202601");
    world.site().tournaments.extend([202603, 202605, 202607].map(Tournament::small));
    world.site().fail("b=202603&d=12", Fault::Status(500), 999);
    assert_eq!(world.exits(1, "update --json").logs("HTTP 500").json()["error_kind"], "site_unavailable");
    assert_eq!(world.asked()[1], "Results.aspx?b=202607&d=1");
    assert!(
        world.columns(BASHO, "basho") == ["202601", "202605", "202607"]
            && asked_for(&world, "Rikishi") + asked_for(&world, "b=202601") > 0
    );

    let tries = (1..=14).filter(|_| {
        assert_eq!(world.wait(4).ok(FOLLOW).stderr, "");
        asked_for(&world, "b=202603") > 0
    });
    assert_eq!(tries.collect::<Vec<_>>(), [1, 3, 6, 12]);
    world.ok("status").prints("Results.aspx?b=202603&d=12");
    world.exits(1, "status --strict").logs("1 page is failing");

    world.site().faults.clear();
    world.wait(48).ok(FOLLOW);
    world.ok("status --strict");
    world.assert_equals_fresh_scrape("2026");
}

#[test]
fn a_broken_day_of_a_running_basho_holds_back_no_other_day() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(5));
    world.site().fail("d=3$", Fault::Status(500), 6);
    world.at("2026-01-12T19:00").exits(1, FOLLOW).logs("d=3");
    assert!(world.tables().is_empty());
    world.exits(1, FOLLOW).logs("d=3");
    let mut days = world.columns(BOUTS, "day");
    days.dedup();
    assert_eq!(days, ["1", "2", "4", "5"]);
    world.ok(FOLLOW);
    world.assert_equals_fresh_scrape("202601");
}

#[test]
fn an_unreadable_latest_banzuke_holds_back_its_own_basho_alone() {
    let world = World::scraped();
    world.site().edit("Banzuke", "Makuuchi Banzuke", "Top");
    assert_eq!(world.exits(1, "update --budget 2 --json").json()["error_kind"], "site_changed");
    assert_eq!(world.rows(PROFILES).len(), 2);
}

#[test]
fn robots_txt_that_forbids_profiles_is_told_once_and_leaves_the_budget_to_the_rest() {
    let world = World::scraped_in_time();
    world.site().robots = Some("User-agent: *\nDisallow: /Rikishi".into());
    world.wait(24 * 15).ok("update --budget 3 --log-level WARN").logs("forbids wrestlers' profiles");
    assert_eq!(world.ok("update --budget 5 --log-level WARN").stderr, "");
    assert_eq!((asked_for(&world, "Results"), asked_for(&world, "Rikishi")), (5, 0));
    world.ok("status --strict").prints("forbids wrestlers' profiles");
    assert!(!world.ok("update --dry-run --budget 99").stdout.contains("Rikishi"));

    world.site().robots = None;
    world.ok("update --budget 5");
    assert!(asked_for(&world, "Rikishi") > 0 && !world.ok("status").stdout.contains("forbids"));
}

#[test]
fn profiles_that_all_fail_rest_together_while_results_are_refreshed() {
    let world = World::scraped();
    world.site().fail("Rikishi", Fault::Status(500), 999);
    world.wait(24 * 15).exits(1, "update --budget 12 --attempts 1").logs("3 refreshes in a row have failed");
    assert_eq!((asked_for(&world, "Rikishi"), asked_for(&world, "Results")), (3, 9));
    for _ in 0..12 {
        assert_eq!(world.wait(4).ok(UPDATE).stderr, "");
    }
}

#[test]
fn a_warning_is_logged_when_it_is_new_and_stands_in_status() {
    let world = World::with(&[202601]);
    world.at("2026-02-10T12:00");
    let spoil = |born: &str| (0..3).for_each(|_| world.site().edit("Banzuke", born, "x7.04.2000"));
    spoil("26.04.2000");
    world.ok(FOLLOW).logs("rid 900001's birth date");
    assert_eq!(world.wait(4).ok(FOLLOW).stderr, "");
    world.ok("status --strict").prints("rid 900001's birth date");
    world.site().edits.clear();
    world.ok(FOLLOW);
    assert_eq!(world.ok("status --json").json()["warnings"], serde_json::json!([]));
    spoil("26.04.2000");
    world.ok(FOLLOW).logs("rid 900001's birth date");
}

#[test]
fn catching_up_takes_six_past_basho_a_run_and_the_dry_run_is_its_plan() {
    let world = World::with(&[202501, 202503, 202505, 202507, 202509, 202511, 202601, 202603, 202605]);
    world.ok("--basho 202501");
    for stored in [8, 9, 9] {
        let plan = world.ok("update --budget 0 --dry-run --json").json();
        let url =
            |task: &serde_json::Value| task["url"].as_str().unwrap().rsplit('/').next().unwrap().to_owned();
        world.ok(FOLLOW);
        assert_eq!(world.asked(), plan["follow"].as_array().unwrap().iter().map(url).collect::<Vec<_>>());
        assert_eq!(world.rows(BASHO).len(), stored);
    }
}

#[test]
fn the_dry_run_expects_the_days_that_have_passed() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(5));
    world.at("2026-01-12T19:00").ok(FOLLOW);
    world.change(|tournament| tournament.progress = Progress::after(9));
    let plan = world.wait(4 * 24).ok("update --budget 0 --dry-run").stdout;
    world.ok(FOLLOW);
    assert!(plan.contains("with 6 requests") && world.asked().len() == 6, "{plan}");
    assert!(world.asked().iter().all(|path| plan.contains(&format!("{path} "))), "{plan}");
}

#[test]
fn several_broken_days_hold_back_no_later_one() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(6));
    ["d=2$", "d=3$", "d=4$"].iter().for_each(|day| world.site().fail(day, Fault::Status(500), 99));
    (0..4).for_each(|_| drop(world.exits(1, FOLLOW)));
    assert_eq!(world.columns(BOUTS, "day").last().unwrap(), "6");
}

#[test]
fn a_past_basho_that_robots_txt_forbids_fails_one_run() {
    let world = World::scraped();
    world.site().tournaments.extend([202603, 202605].map(Tournament::small));
    world.site().robots = Some("User-agent: *\nDisallow: /Results.aspx?b=202603".into());
    world.exits(1, FOLLOW).logs("forbids");
    assert_eq!(world.wait(4).ok(FOLLOW).stderr, "");
    world.exits(1, "status --strict").logs("forbids");
}

#[test]
fn a_lost_table_comes_back_from_the_cache() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    world.lose(BOUTS);
    world.ok(FOLLOW);
    assert_eq!(world.asked(), ["Banzuke.aspx"]);
    world.assert_equals_fresh_scrape("2026");
}

#[test]
fn without_the_fetch_log_the_dry_run_takes_the_menu_from_the_cache() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 202601");
    world.lose("state");
    assert!(world.ok("update --dry-run").stdout.contains("Results.aspx?b=202603&d=1 "));
    assert!(!world.path("state").exists());
}
