//! After `cp -r`, unzip or `git clone`, with or without `state/`, no older page beats a newer row.

use crate::support::*;

const LOSSES: [&str; 2] = ["", "state"];

#[test]
fn a_correction_outlasts_a_copy() {
    for (lost, cause) in LOSSES.into_iter().zip(["is older than a copy", "the fetch log does not know it"]) {
        let world = World::scraped();
        world.change(|tournament| {
            let bout = tournament.top_bout(6);
            tournament.bouts[bout].kimarite = "izori".into();
        });
        world.wait(24).ok("--basho 202601 --raw-cache off");
        let corrected = world.tables();
        world.lose(lost);
        world.wait(24).reset_file_times();
        world.exits(1, "--basho 202601 --offline").logs(cause);
        world.ok("update --offline");
        assert!(world.tables() == corrected);
        world.ok("--basho 202601");
        assert!(world.asked() == ["Results.aspx?b=202601&d=6"] && world.tables() == corrected, "{lost}");
    }
}

#[test]
fn offline_only_force_takes_an_unknown_file_that_differs() {
    let world = World::scraped();
    world.edit("raw/honbasho-202601/results_d06.html", |page| page.replacen("yorikiri", "izori", 1));
    world.exits(1, "--basho 202601 --offline").logs("--offline --force");
    world.ok("--basho 202601 --offline --force");
    assert!(world.read(BOUTS).contains("izori"));
}

#[test]
fn a_rebuild_never_turns_a_finished_basho_back_into_a_running_one() {
    for (lost, cause) in LOSSES.into_iter().zip(["is older than a copy", "is behind the stored rows"]) {
        let world = World::with(&[202601]);
        world.change(|tournament| tournament.progress = Progress::after(7));
        world.at("2026-01-14T19:00").ok("--basho 202601");
        world.change(|tournament| tournament.progress = Progress::FINISHED);
        world.wait(24 * 30).ok("--basho 202601 --raw-cache off");
        let finished = world.tables();
        world.lose(lost);
        world.wait(24).reset_file_times();
        world.exits(1, "--basho 1757..latest --offline --force").logs(cause);
        assert!(world.tables() == finished, "{lost}");
    }
}

#[test]
fn a_copy_costs_no_request_and_the_log_dates_its_pages() {
    let world = World::scraped();
    let before = world.tables();
    world.wait(24).reset_file_times();
    world.lose("fact dim");
    world.ok("--basho 202601");
    assert!(world.tables() == before && world.site().requests.is_empty());
    world.lose("state");
    world.ok("--basho 202601 --force");
    assert!(world.tables() == before && world.site().requests.is_empty());
}

#[test]
fn an_unknown_file_changes_no_fact_of_a_wrestler() {
    let world = World::scraped();
    world.site().edit(
        "Banzuke",
        "2018.03, , 181 cm 160 kg, Y' href='Rikishi.aspx?r=900001'>Neko",
        "2018.03, 2026.03, 181 cm 160 kg, Y' href='Rikishi.aspx?r=900001'>Neko",
    );
    world.ok("--basho 202601 --raw-cache off");
    world.lose("state");
    world.wait(24).reset_file_times();
    world.exits(1, "--basho 202601 --offline");
    world.ok("--basho 202601 --force");
    assert_eq!(world.columns(RIKISHI, "retired_basho")[0], "202603");
}

#[test]
fn a_fetch_dated_in_the_future_is_due() {
    let world = World::scraped();
    world.at("2026-06-01T12:00").ok("--basho 202601");
    assert_eq!(world.asked().len(), 17);
}

#[test]
fn only_missing_fills_the_gaps_and_the_errors_of_tables_that_were_handed_over() {
    let world = World::with(&[202509, 202511, 202601, 202603]);
    world.ok("--basho 202511..latest");
    world.lose("raw state");
    world.edit(BOUTS, |table| {
        table.split_inclusive('\n').filter(|line| !line.contains("b=202601&d=6,")).collect()
    });
    let result = world.ok("--basho 2025..latest --only-missing --json").json();
    let outcomes: Vec<_> =
        result["basho"].as_array().unwrap().iter().map(|one| one["outcome"].clone()).collect();
    assert_eq!(outcomes, ["written", "already_stored", "written", "already_stored"]);
    assert_eq!(world.asked().len(), 1 + 2 * 17);
    world.assert_equals_fresh_scrape("2025..latest");
}
