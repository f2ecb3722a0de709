//! `records`, `find` and `query`, against what the invented tournaments themselves say.

mod find;
mod gaps;
mod query;
mod records;

use serde_json::Value;

use crate::support::*;

/// Three finished basho of the same men, downloaded before the next is due.
fn season() -> World {
    let world = World::with(&[202601, 202603, 202605]);
    world.at("2026-06-10T12:00").ok("--basho 2026");
    world
}

/// Takes arguments with `|` before each that has spaces in it.
#[track_caller]
fn run(world: &World, code: i32, arguments: &str) -> Ran {
    let mut parts = arguments.split('|');
    world.finish(code, world.command(parts.next().unwrap()).args(parts))
}

#[track_caller]
fn ask(world: &World, arguments: &str) -> Value {
    run(world, 0, &format!("--json {arguments}")).json()
}

/// The named keys of each row, joined with spaces.
#[track_caller]
fn rows(world: &World, arguments: &str, keys: &str) -> Vec<String> {
    let spelled = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let pick = |row: &Value| {
        keys.split(' ').map(|key| spelled(row.get(key).expect(key))).collect::<Vec<_>>().join(" ")
    };
    ask(world, arguments)["rows"].as_array().unwrap().iter().map(pick).collect()
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

fn tournaments(world: &World) -> Vec<Tournament> {
    world.site().tournaments.clone()
}

fn rids_in(tournament: &Tournament, division: &str) -> Vec<u32> {
    tournament.wrestlers.iter().filter(|man| man.division == division).map(|man| man.rid).collect()
}

/// In the newest basho, the two men have each other's places, and so each other's bouts.
fn swap_places(world: &World, one: u32, other: u32) {
    let swapped = |rid: u32| {
        if rid == one {
            other
        } else if rid == other {
            one
        } else {
            rid
        }
    };
    world.change(|tournament| {
        tournament.wrestlers.iter_mut().for_each(|man| man.rid = swapped(man.rid));
        tournament.bouts.iter_mut().for_each(|bout| bout.rids = bout.rids.map(swapped));
    });
}

/// Gives every man this basho of debut.
fn set_debuts(world: &World, basho: u32) {
    let lines = world.rows(RIKISHI).into_iter().map(|man| format!("{},{basho}\n", man["rid"]));
    let others = "shikona_ja,shikona_en,heya,shusshin,birth_date,retired_basho,career_high_rank,as_of_basho";
    world.write(
        RIKISHI,
        format!("{others},rid,debut_basho\n{}", lines.map(|line| ",".repeat(8) + &line).collect::<String>()),
    );
}
