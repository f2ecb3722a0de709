//! `sumodata status`, and the run log behind it.

use serde_json::json;

use crate::support::*;

#[test]
fn it_shows_what_is_held_without_a_request() {
    let world = World::with(&[202509, 202511, 202601, 202603, 202605]);
    world.change(|tournament| tournament.progress = Progress::after(4));
    world.ok("--basho 202509");
    world.ok("--basho 202603..202605");
    world.site().edit("d=16", "uwatenage", "kotenage");
    world.ok("--basho 202509 --raw-cache refresh");

    let text = world.ok("status");
    text.prints("3, from 202509 to 202605").prints("202511..202601").prints("202605, complete to day 4");
    text.prints("kimarite \"uwatenage\" → \"kotenage\"").prints("0 of 43 active wrestlers have a profile");
    let status = world.ok("status --json").json();
    assert_eq!(world.site().requests.len(), 0);
    assert_eq!(status["gaps"], json!(["202511", "202601"]));
    let run = &status["last_run"];
    assert_eq!(
        json!([run["command"], run["outcome"], run["requests"]]),
        json!(["--basho 202509 --raw-cache refresh", "ok", 18])
    );
    assert_eq!(
        run["tables"]["fact_bout_daily"],
        json!({"new": 0, "updated": 1, "unchanged": 269, "removed": 0, "total": 613})
    );
}

#[test]
fn failures_count_until_a_run_that_asks_the_site_succeeds() {
    let world = World::scraped();
    world.site().fail("aspx", Fault::Status(503), 6);
    world.exits(1, "update");
    world.exits(1, "update");
    world.ok("--basho 202601 --offline");
    world.ok("--basho 202601");
    assert_eq!(world.exits(1, "status --json").logs("HTTP 503").json()["failures_in_a_row"], 2);
    world.ok("update");
    assert_eq!(world.ok("status --json").json()["last_error"], json!(null));
}

#[test]
fn a_success_must_be_recent() {
    World::with(&[]).exits(1, "status").logs("no run has asked the site yet");
    let world = World::scraped();
    world.wait(47).ok("status");
    world.exits(1, "status --max-age 12");
    world.wait(1).ok("--basho 202601 --offline");
    world.exits(1, "status").logs("no run has succeeded since");
}

#[test]
fn damaged_state_files_do_not_stop_a_run() {
    let world = World::scraped();
    world.edit("state/runs.jsonl", |log| log + "{\"command\":\"upd");
    world.write("state/fetches.json", "{");
    world.ok("update --budget 0").logs("fetches.json is damaged");
    assert_eq!(world.ok("status --json").json()["last_run"]["command"], "update --budget 0");
}

#[test]
fn errors_in_the_tables_stay_visible() {
    let world = World::scraped();
    world.ok("status").prints("no errors");
    world.edit(BOUTS, |table| table.replacen(",E,", ",W,", 1));
    world.ok("status").prints("errors in 1 basho, the newest being 202601");
}

#[test]
fn strict_fails_whenever_verify_does() {
    for table in [BOUTS, SHIKONA, RIKISHI] {
        let world = World::scraped_in_time();
        world.ok("status --strict");
        world.edit(table, |table| format!("{table}{}\n", table.lines().last().unwrap()));
        let errors = world.exits(1, "verify --json").json()["errors"].clone();
        assert_eq!(world.ok("status --json").json()["errors"], errors);
        assert!(!world.exits(1, "status --strict").logs("sumodata verify").stdout.contains("no errors"));
    }
}

#[test]
fn strict_fails_when_a_running_basho_is_more_than_two_days_behind() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(5));
    world.at("2026-01-15T12:00").ok("update --budget 0");
    world.ok("status --strict");
    world.at("2026-01-15T20:00").ok("status");
    world.exits(1, "status --strict").logs("3 days behind the calendar");
}

#[test]
fn strict_fails_when_the_calendar_has_a_basho_that_the_site_never_announces() {
    let world = World::scraped_in_time();
    world.at("2026-03-07T12:00").ok("update --budget 0");
    world.ok("status --strict");
    world.wait(24).exits(1, "status --strict").logs("202603 should have been announced");
    assert_eq!(world.ok("status --json").json()["unannounced"], "202603");
}

#[test]
fn max_failures_sits_out_a_short_outage() {
    let world = World::scraped();
    world.site().fail("aspx", Fault::Status(503), 99);
    for code in [0, 0, 1] {
        world.exits(1, "update");
        world.exits(code, "status --max-failures 3");
    }
}

#[test]
fn the_scrape_and_status_say_that_a_basho_is_partial() {
    let world = World::with(&[202601]);
    world.site().edit("Banzuke", "d=7\"", "\"");
    world.ok("--basho 202601").logs("the basho is partial: 248 of 268 bouts").logs("but 1 basho is partial");
    world.ok("status").prints("1 basho is partial, the newest being 202601");
    assert_eq!(world.ok("status --json").json()["partial"], json!(["202601"]));
}

#[test]
fn a_stray_row_under_a_later_date_is_not_the_newest_basho() {
    let world = World::scraped_in_time();
    world.edit(BANZUKE, |table| {
        format!("{table}{}\n", table.lines().last().unwrap().replacen("202601", "207105", 1))
    });
    let status = world.ok("status --json").json();
    assert_eq!(
        (&status["refresh"]["active_wrestlers"], &status["basho"][1]),
        (&43.into(), &serde_json::Value::Null)
    );
}
