//! What the banzuke alone can tell, what it cannot, and the download that would bring the rest.

use std::fs;

use serde_json::{Value, json};

use super::{column, following};
use crate::support::*;

const MAEGASHIRA: u32 = 900_009;

/// 202601, 202603 and 202605, without the bouts of some.
fn without_bouts_of(lacking: &[u32]) -> World {
    let world = World::with(&[202601, 202603, 202605]);
    world.ok("--basho 2026");
    drop_bouts(&world, lacking);
    world
}

fn drop_bouts(world: &World, lacking: &[u32]) {
    let is_kept = |line: &&str| !lacking.iter().any(|basho| line.starts_with(&format!("honbasho-{basho}")));
    world.edit(BOUTS, |table| table.split_inclusive('\n').filter(is_kept).collect());
}

fn ranks_only() -> World {
    without_bouts_of(&[202601, 202603, 202605])
}

#[test]
fn the_standings_of_any_day_are_those_that_the_bouts_would_give() {
    let (whole, ranks_only) = (without_bouts_of(&[]), ranks_only());
    for flags in ["--day 7", "--day 15", "--division all"] {
        let standings = |world: &World| {
            let shown = world.ok(&format!("show {flags} --json")).json();
            ["rid", "wins", "hoshitori", "yusho", "awards"].map(|name| column(&shown["standings"], name))
        };
        assert_eq!(standings(&ranks_only), standings(&whole), "{flags}");
    }
}

#[test]
fn every_answer_names_the_download_that_brings_its_bouts() {
    let world = ranks_only();
    for command in ["show", "show --day 3", "show yumeji", "show 900001 --basho latest"] {
        world.ok(command).prints("`sumodata --basho 202605`");
    }
    for command in ["show 900001", "show 900001 900002", "ratings"] {
        world.ok(command).prints("`sumodata --basho 202601..202605`");
    }
    world.ok("show --brief").logs("`sumodata --basho 202605`");
}

#[test]
fn a_report_names_that_download_too() {
    let world = without_bouts_of(&[202603]);
    for which in ["202603", "2026"] {
        world.ok(&format!("report --basho {which} --out report.html"));
        let page = fs::read_to_string(world.folder().join("report.html")).unwrap();
        assert!(page.contains("<code>sumodata --basho 202603</code>"), "{which}");
    }
}

#[test]
fn kinboshi_and_ratings_are_unknown_in_just_the_basho_without_bouts() {
    let shown = without_bouts_of(&[202603]).ok(&format!("show {MAEGASHIRA} --json")).json();
    for name in ["kinboshi", "rating_after"] {
        let is_unknown: Vec<_> = column(&shown["career"], name).iter().map(Value::is_null).collect();
        assert_eq!(is_unknown, [false, true, false], "{name}");
    }
}

#[test]
fn a_career_without_bouts_has_no_count_of_kinboshi_and_no_peak() {
    let world = ranks_only();
    let text = world.ok(&format!("show {MAEGASHIRA}")).stdout;
    assert!(text.contains("Kinboshi  unknown in 3 basho") && !text.contains("peak"), "{text}");
    let shown = world.ok(&format!("show {MAEGASHIRA} --json")).json();
    assert_eq!([&shown["kinboshi"], &shown["rating"], &shown["peak_rating"]], [&Value::Null; 3]);
}

#[test]
fn a_rivalry_without_bouts_has_no_score() {
    let world = ranks_only();
    assert!(!world.ok("show 900001 900002").stdout.contains("0-0"));
    let shown = world.ok("show 900001 900002 --json").json();
    assert_eq!([&shown["wins"], &shown["losses"], &shown["win_chance"]], [&Value::Null; 3]);
}

#[test]
fn a_rating_has_no_change_where_the_bouts_are_not_stored() {
    let listed = without_bouts_of(&[202605]).ok("ratings --top 2 --json").json();
    assert_eq!(column(&listed["ratings"], "change"), vec![Value::Null; 2]);
}

#[test]
fn a_card_has_no_head_to_head_until_an_earlier_basho_has_bouts() {
    let world = following(Progress::after(3), |_| {});
    world.ok("show").prints("H2H since");
    drop_bouts(&world, &[202601]);
    assert!(!world.ok("show").prints("Day 4 card").stdout.contains("H2H"));
    assert_eq!(world.ok("show --json").json()["h2h_since"], json!("202603"));
}
