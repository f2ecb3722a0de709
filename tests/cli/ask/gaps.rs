//! What an answer says of what the tables lack.

use super::*;

#[track_caller]
fn notes(world: &World, question: &str) -> String {
    let notes = ask(world, question)["notes"].clone();
    notes.as_array().unwrap().iter().map(|note| note.as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

fn ranks_only() -> World {
    let world = World::with(&[202601, 202603, 202605]);
    world.at("2026-06-10T12:00").ok("--basho 2026 --bouts off");
    world
}

#[test]
fn an_answer_that_lacks_nothing_has_no_notes() {
    let world = season();
    for question in ["records wins", "records kinboshi", "find basho --start 1-0", "find bouts --by kimarite"]
    {
        assert_eq!(notes(&world, &format!("{question} --basho 2026")), "", "{question}");
    }
}

#[test]
fn an_answer_from_few_basho_names_the_download_of_history() {
    let world = season();
    assert!(notes(&world, "records titles").contains("`sumodata --basho 1958..latest --bouts off"));
    assert!(notes(&world, "find bouts").contains("`sumodata --basho 1958..latest --only-missing`"));
}

#[test]
fn with_csv_the_notes_are_logged() {
    season().ok("records titles --csv").logs("The tables lack");
}

#[test]
fn the_banzuke_alone_gives_the_same_answers_where_it_can() {
    let (whole, ranks_only) = (season(), ranks_only());
    for question in ["records titles", "records streak", "records youngest", "find basho --start 3-1"] {
        assert_eq!(ask(&ranks_only, question), ask(&whole, question), "{question}");
    }
}

#[test]
fn what_needs_bouts_names_their_download() {
    let world = ranks_only();
    for question in
        ["records kinboshi", "records rating", "find bouts", "query|SELECT * FROM fact_bout_daily"]
    {
        assert_eq!(ask(&world, question)["rows"], serde_json::json!([]), "{question}");
        assert!(
            notes(&world, question).contains("`sumodata --basho 202601..202605 --only-missing`"),
            "{question}"
        );
    }
}

#[test]
fn a_basho_that_was_left_half_way_is_named() {
    let world = World::with(&[202601, 202603]);
    world.site().tournaments[0].progress = Progress::after(7);
    world.ok("--basho 2026");
    assert!(notes(&world, "records wins").contains("The last days are not stored in 202601"));
}

#[test]
fn the_first_three_tables_answer_on_bouts_and_say_that_the_banzuke_is_missing() {
    let world = season();
    let question = "find bouts 猫錦 --vs ozeki";
    let with_all = rows(&world, question, "basho day opponent_shikona_ja outcome");
    world.lose(&[SCHEDULED, BANZUKE, RIKISHI, BASHO, DAYS].join(" "));
    assert_eq!(rows(&world, question, "basho day opponent_shikona_ja outcome"), with_all);
    assert!(notes(&world, "records wins").contains("The banzuke is not stored in 3 basho"));
}

#[test]
fn with_nothing_stored_a_question_is_an_error_and_not_an_empty_answer() {
    let world = World::with(&[]);
    for question in ["records", "find basho", "find bouts takokaze", "query|SELECT count(*) FROM careers"] {
        run(&world, 1, question).logs("holds no basho");
    }
}

#[test]
fn a_tie_without_its_playoff_is_named_when_playoffs_are_asked_for() {
    let (world, question) = (World::with(&[202601]), "find bouts --rank makuuchi --basho 202601 --day 16");
    world.ok("--basho 202601 --playoff off");
    assert!(notes(&world, question).contains("A tie for the title has no stored playoff in 202601"));
    assert_eq!(notes(&world, "find bouts --basho 202601 --day 15"), "");
    world.ok("--basho 202601");
    assert_eq!(notes(&world, question), "");
}

#[test]
fn a_missing_neighbour_is_named_if_the_answer_turns_on_it() {
    let world = World::with(&[202603]);
    world.at("2026-06-10T12:00").ok("--basho 202603");
    let lacking = |options: &str| notes(&world, &format!("find basho --basho 202603 {options}"));
    assert!(lacking("--next juryo").starts_with("The tables lack 202605;"));
    assert!(lacking("--by next").starts_with("The tables lack 202605;"));
    assert!(lacking("--where prev_rank='J1e'").starts_with("The tables lack 202601;"));
    assert_eq!(lacking("--yusho"), "");
}

#[test]
fn a_statement_on_the_stored_bouts_is_told_of_missing_days() {
    let world = season();
    world.edit(BOUTS, |table| {
        let kept = table.lines().filter(|line| !line.contains(",202603,4,"));
        kept.flat_map(|line| [line, "\n"]).collect()
    });
    assert!(notes(&world, "query|SELECT count(*) FROM bouts").contains("Bouts are missing in 202603"));
}

#[test]
fn a_debut_in_sanyaku_is_pointed_to_promotions() {
    let world = season();
    assert!(notes(&world, "find basho --rank ozeki --debut").contains("use --next"));
    assert!(!notes(&world, "find basho --rank makuuchi --debut").contains("use --next"));
}
