//! `state/events.jsonl`.

use serde_json::{Value, json};

use crate::support::*;

const FOLLOW: &str = "update --budget 0 --json";
const EVENTS: &str = "state/events.jsonl";

fn ids(events: &Value) -> Vec<&str> {
    events.as_array().unwrap().iter().map(|event| event["id"].as_str().unwrap()).collect()
}

fn written(world: &World) -> Value {
    world.read(EVENTS).lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()).collect()
}

#[test]
fn each_event_is_written_once_when_it_comes_true() {
    let world = World::with(&[202601]);
    let mut all = Vec::new();
    for (progress, expected) in [
        (Progress::ANNOUNCED, "banzuke"),
        (Progress::after(0), "card/1/Makushita card/1/Juryo card/1/Makuuchi"),
        (Progress { morning: true, ..Progress::after(0) }, "results/1/Makushita"),
        (Progress::after(1), "results/1/Juryo results/1/Makuuchi card/2/Juryo card/2/Makuuchi"),
        (Progress::after(1), ""),
    ] {
        world.change(|tournament| tournament.progress = progress);
        let events = world.ok(FOLLOW).json()["events"].clone();
        assert_eq!(ids(&events).join(" ").replace("202601/", ""), expected);
        all.extend(events.as_array().unwrap().clone());
    }
    assert_eq!(written(&world), Value::from(all));
    let fifth = &written(&world)[4];
    let expected = json!({
        "id": "202601/results/1/Makushita", "kind": "results", "basho": "202601", "day": 1,
        "division": "Makushita", "at": fifth["at"].as_str().unwrap(),
    });
    assert_eq!(*fifth, expected);

    world.site().tournaments.push(Tournament { progress: Progress::ANNOUNCED, ..Tournament::small(202603) });
    world.site().tournaments[0].progress = Progress::FINISHED;
    let events = world.ok(FOLLOW).json()["events"].clone();
    assert!(ids(&events).ends_with(&["202601/yusho/Makuuchi", "202601/finished"]));
    assert_eq!(ids(&events).iter().filter(|id| id.contains("finished")).count(), 1);
}

#[test]
fn the_first_update_tells_no_history() {
    let world = World::with(&[202509, 202511, 202601]);
    world.change(|tournament| tournament.progress = Progress::after(13));
    world.ok("--basho 202509");
    world.ok("--basho 202601");
    world.change(|tournament| tournament.progress = Progress { listed: 14, ..Progress::after(14) });
    assert_eq!(
        ids(&world.ok(FOLLOW).json()["events"]),
        ["202601/results/14/Juryo", "202601/results/14/Makuuchi"]
    );
}

#[test]
fn a_kill_or_a_lost_file_neither_repeats_an_event_nor_drops_one() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(1));
    world.ok(FOLLOW);
    let (log, events) = (world.read("state/fetches.json"), world.read(EVENTS));
    world.change(|tournament| tournament.progress = Progress::after(2));
    world.ok(FOLLOW);
    let (whole, expected) = (world.read(EVENTS), written(&world));

    // The tables are written, and the run dies before, during or after the writing of its events.
    for length in [events.len(), events.len() + 30, whole.len()] {
        world.write("state/fetches.json", &log);
        world.write(EVENTS, &whole[..length]);
        world.ok(FOLLOW);
        assert_eq!(ids(&written(&world)), ids(&expected));
    }
    for lost in ["state/fetches.json", EVENTS] {
        world.lose(lost);
        assert_eq!(world.ok(FOLLOW).json()["events"], json!([]));
    }
}

#[test]
fn a_latest_basho_that_was_over_before_the_first_update_is_history() {
    let world = World::scraped();
    world.site().tournaments.push(Tournament::small(202603));
    assert_eq!(world.ok(FOLLOW).json()["events"], json!([]));
    // The next one is news, even if it too is over by the next update.
    world.site().tournaments.push(Tournament::small(202605));
    let events = world.ok(FOLLOW).json()["events"].clone();
    assert!(
        ids(&events).iter().all(|id| id.starts_with("202605")) && ids(&events).contains(&"202605/finished")
    );
}

#[test]
fn no_event_comes_before_its_rows() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(14));
    world.ok(FOLLOW);
    // A killed run has written one bout of day 15, and the pairings are gone.
    let last = world.read(BOUTS).lines().last().unwrap().replace(",14,", ",15,");
    world.edit(BOUTS, |table| format!("{table}{last}\n"));
    world.lose(SCHEDULED);
    world.change(|tournament| tournament.progress = Progress::FINISHED);
    world.site().fail("d=16", Fault::Status(500), 6);
    assert_eq!(world.exits(1, FOLLOW).json()["events"], json!([]));
    let events = world.ok(FOLLOW).json()["events"].clone();
    assert!(
        ids(&events).contains(&"202601/results/15/Makuuchi") && !ids(&events).contains(&"202601/finished")
    );
    assert_eq!(ids(&world.wait(7).ok(FOLLOW).json()["events"]).last(), Some(&"202601/finished"));
}
