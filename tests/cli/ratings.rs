//! `sumodata ratings`.

use std::fs;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::support::*;

fn two_basho() -> World {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    world
}

fn listed(world: &World, flags: &str) -> Vec<Value> {
    world.ok(&format!("ratings --json {flags}")).json()["ratings"].as_array().unwrap().clone()
}

fn number(value: &Value, key: &str) -> f64 {
    value[key].as_f64().unwrap()
}

#[test]
fn the_newest_basho_is_listed_from_the_best_down_with_what_its_bouts_have_changed() {
    let world = two_basho();
    let result = world.ok("ratings --json").json();
    assert_eq!(json!([result["basho"], result["day"]]), json!(["202603", 16]));
    assert_eq!((result["ratings"].as_array().unwrap().len(), world.site().requests.len()), (20, 0));

    let eve = World::with(&[202601, 202603]);
    eve.change(|tournament| tournament.progress = Progress::ANNOUNCED);
    eve.ok("--basho 2026");
    let (now, before) = (listed(&world, "--top 99"), listed(&eve, "--top 99"));
    assert_eq!(now.len(), 40);
    assert!(now.is_sorted_by(|one, next| number(one, "rating") >= number(next, "rating")));
    for man in &now {
        let earlier = before.iter().find(|earlier| earlier["rid"] == man["rid"]).unwrap();
        assert!((number(earlier, "rating") + number(man, "change") - number(man, "rating")).abs() < 0.16);
        assert!(number(man, "deviation") > 0.0);
    }
}

#[test]
fn a_man_who_missed_the_basho_is_marked_and_has_no_change() {
    let world = World::with(&[202601, 202603]);
    world.change(|tournament| tournament.bouts.retain(|bout| !bout.rids.contains(&900_002)));
    world.ok("--basho 2026");
    let absent = listed(&world, "--top 99").into_iter().find(|man| man["rid"] == 900_002).unwrap();
    assert_eq!(json!([absent["change"], absent["out_since"]]), json!([0.0, 1]));
    world.ok("ratings --top 99").prints(" 0  absent\n");
}

#[test]
fn a_heading_speaks_of_playoffs_only_where_there_was_one() {
    let world = World::scraped();
    world.ok("ratings --division Juryo").prints("Juryo ratings in 202601, after day 15");
    assert!(!world.ok("show --day 16 --division Juryo").prints("After day 15").stdout.contains("Playoff"));
}

#[test]
fn a_later_basho_changes_no_earlier_rating() {
    assert_eq!(listed(&two_basho(), "--basho 202601"), listed(&World::scraped(), "--basho latest"));
}

#[test]
fn the_text_lines_up_and_a_division_may_be_in_any_case() {
    let world = World::scraped();
    let text =
        world.ok("ratings --top 40").prints("in 202601, after the playoffs").prints("猫錦").stdout.clone();
    let widths: Vec<_> = text
        .lines()
        .filter(|line| line.starts_with("  "))
        .map(|line| line.trim_end_matches("  out since day 15").width())
        .collect();
    assert_eq!(widths, [widths[0]; 41]);
    assert!(text.lines().all(|line| line.width() <= 80));

    let juryo = listed(&world, "--division jURYO --top 3");
    assert_eq!(juryo.iter().map(|man| &man["division"]).collect::<Vec<_>>(), ["Juryo"; 3]);
}

#[test]
fn a_banzuke_alone_gives_ratings_but_nothing_to_score() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::ANNOUNCED);
    world.at("2026-01-02T12:00").ok("--basho 202601");
    world.ok("ratings").prints("before any stored bout");
    assert_eq!(listed(&world, "--top 1")[0]["rank"], "Y1e");
    world.exits(1, "ratings --backtest latest").logs("no fought bout");
}

#[test]
fn the_three_tables_of_the_specification_are_enough() {
    let world = two_basho();
    for table in
        world.tables().into_keys().filter(|table| ![BOUTS, SHIKONA, CURRENT].contains(&table.as_str()))
    {
        fs::remove_file(world.path(&table)).unwrap();
    }
    assert_eq!(listed(&world, "--top 99").len(), 40);
    world.ok("ratings").prints("猫錦");
    let scores = world.ok("ratings --backtest 2026 --json").json();
    assert!(number(&scores["rating"], "log_loss") < number(&scores["coin"], "log_loss"));
}

#[test]
fn a_backtest_scores_the_bouts_won_in_the_ring_in_the_chosen_basho() {
    let world = two_basho();
    let scores = world.ok("ratings --backtest 202603 --json").json();
    let is_scored = |row: &&Row| row["basho"] == "202603" && row["result_type"] != "fusen";
    assert_eq!(scores["bouts"], world.rows(BOUTS).iter().filter(is_scored).count());
    assert_eq!(scores, world.ok("ratings --backtest latest --json").json());
    assert_eq!(scores["coin"], json!({ "log_loss": std::f64::consts::LN_2, "brier": 0.25, "accuracy": 0.5 }));
    for predictor in ["rating", "elo", "rank"] {
        assert!(number(&scores[predictor], "brier") < 0.25 && number(&scores[predictor], "accuracy") > 0.5);
    }
    let juryo = &scores["divisions"][1];
    assert_eq!(json!([juryo["division"], juryo["bouts"]]), json!(["Juryo", 119]));
}

#[test]
fn a_backtest_says_when_it_overlaps_the_fit() {
    let world = World::with(&[201911, 202001]);
    world.ok("--basho 2019..2020");
    for (which, overlaps) in [("2019..2020", true), ("2020", false)] {
        let text = world.ok(&format!("ratings --backtest {which}")).stdout;
        assert_eq!(text.contains("overlap"), overlaps);
        assert!(text.lines().all(|line| line.width() <= 80));
        assert_eq!(world.ok(&format!("ratings --backtest {which} --json")).json()["overlaps_fit"], overlaps);
    }
}

#[test]
fn what_is_not_held_is_an_error_with_a_next_step() {
    let world = World::with(&[202601]);
    world.exits(1, "ratings").logs("holds no basho").logs("`sumodata --basho latest`");
    world.exits(1, "ratings --backtest 2026").logs("`sumodata --basho 202601..202612`");
    world.ok("--basho 202601");
    world.exits(1, "ratings --basho 202603").logs("`sumodata --basho 202603`");
    world.exits(1, "ratings --division Jonidan").logs("leave out --division");
    assert_eq!(world.exits(1, "ratings --backtest 2025 --json").json()["error_kind"], "local");
}

#[test]
fn flags_that_make_no_sense_are_usage_errors() {
    let world = World::with(&[]);
    for flags in ["--basho 202601", "--division Juryo", "--top 20"] {
        world.exits(2, &format!("ratings --backtest 2026 {flags}")).logs("cannot be used with");
    }
    for flags in ["--top 0", "--top -1", "--basho 2026", "--division sumo", "--backtest soon"] {
        world.exits(2, &format!("ratings {flags}")).logs("expected");
    }
}
