//! Runs for promotion and injury leave, from the tables to each place that shows a stake.

use super::*;

const NEEDS: &str = "12 wins and the title for yokozuna";

/// The ozeki won 202601. In 202603 he ends at 12-3, and wins a playoff.
fn on_a_run(progress: Progress) -> World {
    following(progress, |basho| sweep(&mut basho[1], OZEKI))
}

fn next_rank(forecast: &Value, rid: u32) -> &str {
    let mut banzuke = forecast["banzuke"].as_array().unwrap().iter();
    banzuke.find(|man| man["rid"] == rid).unwrap()["rank"].as_str().unwrap()
}

#[test]
fn the_chance_of_a_yokozuna_run_is_that_of_both_the_wins_and_the_title() {
    let world = on_a_run(Progress::FINISHED);
    let midway = forecast(&world, "--day 10");
    let ozeki = man(&midway, OZEKI);
    assert_eq!(json!([ozeki["stake"], ozeki["stake_wins"]]), json!(["yokozuna_run", 12]));
    // At 8-2 he may take the title with 11 wins.
    assert!((0.1..number(ozeki, "yusho_chance") - 0.01).contains(&number(ozeki, "stake_chance")), "{ozeki}");
}

#[test]
fn a_yokozuna_run_that_is_met_promotes() {
    let after = forecast(&on_a_run(Progress::FINISHED), "");
    assert_eq!(json!([man(&after, OZEKI)["stake_chance"], after["notes"]]), json!([1.0, []]));
    assert_eq!(next_rank(&after, OZEKI), "Y2e");
}

#[test]
fn a_yokozuna_run_is_shown_wherever_stakes_are() {
    let world = on_a_run(Progress::after(10));
    for command in ["forecast", "show", "show --brief"] {
        world.ok(command).prints("At stake").prints(NEEDS);
    }
    assert!(report_text(&world, ".stakes").contains(NEEDS));
}

#[test]
fn a_note_names_the_man_whose_promotion_hangs_on_an_unknown_champion() {
    let world = following(Progress::after(15), |basho| {
        sweep(&mut basho[1], OZEKI);
        basho[2].wrestlers.iter_mut().for_each(|man| man.awards.clear());
    });
    let (tied, note) = (forecast(&world, ""), "Mochimaru is promoted only if he is the champion");
    assert!(tied["notes"][0].as_str().unwrap().starts_with(note), "{}", tied["notes"]);
    assert_eq!(next_rank(&tied, OZEKI), "O1e");
    assert!(report_text(&world, "#race .notice").contains(note));
    world.ok("show").prints(note);
}

#[test]
fn an_ozeki_run_is_not_called_missed_while_the_title_can_make_up_a_win() {
    const SEKIWAKE: u32 = 900_005;
    // He wins 10, 10 and 12, with his losses in the last basho against its last three men.
    let world = following(Progress::FINISHED, |all| {
        for (basho, losses) in all.iter_mut().zip([5, 5, 3]) {
            sweep(basho, SEKIWAKE);
            (0..losses).for_each(|last| beat(basho, 900_016 - last, SEKIWAKE));
        }
    });
    let after = forecast(&world, "");
    assert_eq!(json!([man(&after, SEKIWAKE)["stake_wins"], man(&after, SEKIWAKE)["wins"]]), json!([13, 12]));
    assert!(next_rank(&after, SEKIWAKE).starts_with('O'));
    world.ok("show --brief").prints("13 wins to make ozeki: made up by the title");
    let evenings: String = (1..15).map(|day| world.ok(&format!("show --brief --day {day}")).stdout).collect();
    assert!(evenings.contains("ozeki: needs title") && !evenings.contains("missed"), "{evenings}");
}

/// Three basho of a year. The ozeki withdraws from the first, and misses the second.
fn hurt_in(year: u32) -> World {
    let world = World::with(&[1, 3, 5].map(|month| year * 100 + month));
    withdraw(&mut world.site().tournaments[0], OZEKI, 3);
    world.site().tournaments[1].bouts.retain(|bout| !bout.rids.contains(&OZEKI));
    world.ok(&format!("--basho {year}"));
    world
}

#[test]
fn an_ozeki_on_injury_leave_has_no_stake_keeps_his_rank_and_is_kadoban_again() {
    let world = hurt_in(2003);
    for day in [0, 7, 15] {
        assert!(man(&forecast(&world, &format!("--basho 200303 --day {day}")), OZEKI)["stake"].is_null());
    }
    assert_eq!(next_rank(&forecast(&world, "--basho 200303"), OZEKI), "O1w");
    assert_eq!(man(&forecast(&world, "--basho 200305"), OZEKI)["stake"], "kadoban");
}

#[test]
fn there_is_no_injury_leave_after_2003() {
    let after = forecast(&hurt_in(2004), "--basho 200403");
    assert_eq!(man(&after, OZEKI)["stake_chance"], 0.0);
    assert!(next_rank(&after, OZEKI).starts_with('S'));
}
