//! `sumodata forecast`. After changing a layout or a constant, rewrite the snapshots with `INSTA_UPDATE=always`.

mod banzuke;
mod stakes;

use std::collections::BTreeSet;

use insta::assert_snapshot;
use scraper::{ElementRef, Html, Selector};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::support::*;

const OZEKI: u32 = 900_003;

/// 202511 and 202601 are over, and 202603 has come this far.
fn following(progress: Progress, change: impl FnOnce(&mut [Tournament])) -> World {
    let world = World::with(&[202511, 202601, 202603]);
    world.change(|tournament| tournament.progress = progress);
    change(&mut world.site().tournaments);
    world.ok("--basho 2025..2026");
    world
}

/// He forfeits on that day, and fights no more.
fn withdraw(tournament: &mut Tournament, rid: u32, day: u32) {
    tournament.bouts.retain(|bout| !(bout.rids.contains(&rid) && (day + 1..=15).contains(&bout.day)));
    let forfeit =
        tournament.bouts.iter_mut().find(|bout| bout.day == day && bout.rids.contains(&rid)).unwrap();
    (forfeit.east_wins, forfeit.kimarite) = (forfeit.rids[1] == rid, "fusen".into());
}

/// The first of the two wins their bout.
fn beat(tournament: &mut Tournament, winner: u32, loser: u32) {
    let is_theirs = |bout: &&mut Bout| bout.rids.contains(&winner) && bout.rids.contains(&loser);
    tournament.bouts.iter_mut().filter(is_theirs).for_each(|bout| bout.east_wins = bout.rids[0] == winner);
}

/// He wins every bout, and the title with no playoff.
fn sweep(tournament: &mut Tournament, rid: u32) {
    tournament.bouts.retain(|bout| bout.day <= 15);
    for other in 900_001..=900_016 {
        if other != rid {
            beat(tournament, rid, other);
        }
        tournament.wrestler_mut(other).awards = if other == rid { " Y" } else { "" }.into();
    }
}

fn report(world: &World) -> Html {
    world.ok("report --out report.html");
    Html::parse_document(&std::fs::read_to_string(world.folder().join("report.html")).unwrap())
}

fn select<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).unwrap()).collect()
}

fn report_text(world: &World, selector: &str) -> String {
    select(report(world).root_element(), selector).iter().flat_map(ElementRef::text).collect()
}

fn forecast(world: &World, flags: &str) -> Value {
    world.ok(&format!("forecast --json {flags}")).json()
}

fn men(forecast: &Value) -> impl Iterator<Item = &Value> + Clone {
    forecast["wrestlers"].as_array().unwrap().iter()
}

fn man(forecast: &Value, rid: u32) -> &Value {
    men(forecast).find(|man| man["rid"] == rid).unwrap()
}

fn number(man: &Value, key: &str) -> f64 {
    man[key].as_f64().unwrap()
}

fn text(world: &World, flags: &str) -> String {
    let text = world.ok(&format!("forecast {flags}")).stdout;
    assert!(world.asked().is_empty() && text.lines().all(|line| line.width() <= 80), "{text}");
    text
}

/// Gives a man's retirement in `dim_rikishi`.
fn retire(world: &World, rid: u32, basho: u32) {
    world.edit(RIKISHI, |table| {
        let column = table.split(',').position(|name| name == "retired_basho").unwrap();
        let line = table.lines().find(|line| line.starts_with(&rid.to_string())).unwrap();
        let mut cells: Vec<String> = line.split(',').map(Into::into).collect();
        cells[column] = basho.to_string();
        table.replace(line, &cells.join(","))
    });
}

#[test]
fn the_text_leads_with_the_race_and_ends_the_basho_with_the_next_banzuke() {
    let world = following(Progress::FINISHED, |basho| withdraw(&mut basho[1], OZEKI, 3));
    assert_snapshot!("running", text(&world, "--day 10"));
    assert_snapshot!("finished", text(&world, ""));
    assert!(text(&world, "--day 10 --top 2").len() < text(&world, "--day 10").len());
    assert_eq!(forecast(&world, "--day 10 --top 2"), forecast(&world, "--day 10"));
}

#[test]
fn a_past_day_gives_what_it_gave_that_evening() {
    // Each withdrawal is on the card of the day after one of the evenings.
    let withdrawals = |basho: &mut [Tournament]| {
        for (rid, day) in [(900_016, 1), (900_009, 6), (900_020, 15)] {
            withdraw(&mut basho[2], rid, day);
        }
    };
    let later = following(Progress::FINISHED, withdrawals);
    later.site().tournaments.push(Tournament::small(202605));
    later.ok("--basho 202605");
    retire(&later, 900_009, 202603);
    for day in [0, 5, 14] {
        let then = following(Progress::after(day), withdrawals);
        let flags = format!("--basho 202603 --day {day} --division all");
        assert_eq!(forecast(&later, &flags), forecast(&then, &flags), "day {day}");
        assert_eq!(text(&later, &format!("--basho 202603 --day {day}")), text(&then, ""), "day {day}");
    }
}

#[test]
fn the_number_of_threads_changes_no_digit() {
    let world = World::scraped();
    let on = |threads| {
        let mut command = world.command("forecast --json --day 3 --division all");
        world.finish(0, command.env("RAYON_NUM_THREADS", threads)).stdout
    };
    assert_eq!(on("1"), on("3"));
}

#[test]
fn chances_add_up_and_are_exact_only_for_what_is_decided() {
    let world = following(Progress::FINISHED, |_| {});
    for day in [0, 6, 12, 14, 15] {
        let all = forecast(&world, &format!("--day {day} --division all"));
        for (division, bouts) in [("Makuuchi", 15.0), ("Juryo", 15.0), ("Makushita", 7.0)] {
            let men = men(&all).filter(|man| man["division"] == division);
            let titles: Vec<f64> = men.clone().map(|man| number(man, "yusho_chance")).collect();
            assert!((titles.iter().sum::<f64>() - 1.0).abs() < 1e-4 && titles.iter().rev().is_sorted());
            let lead = men.clone().map(|man| number(man, "wins")).fold(0.0, f64::max);
            for man in men {
                let (wins, most) = (number(man, "wins"), bouts - number(man, "losses"));
                let kachikoshi = number(man, "kachikoshi_chance");
                assert_eq!(
                    (kachikoshi == 1.0, kachikoshi == 0.0),
                    (2.0 * wins > bouts, 2.0 * most < bouts),
                    "{man}"
                );
                assert!((wins..=most).contains(&number(man, "expected_wins")), "{man}");
                assert_eq!(man["can_win_yusho"], number(man, "yusho_chance") > 0.0, "{man}");
                assert!(man["can_win_yusho"] == false || most >= lead, "{man}");
                assert!(day == 15 || man["can_win_yusho"] == true || most <= lead + 1.0, "{man}");
                assert_eq!(man["makuuchi_chance"].is_null(), division == "Makushita");
            }
        }
        let in_makuuchi: f64 = men(&all).filter_map(|man| man["makuuchi_chance"].as_f64()).sum();
        assert!((in_makuuchi - 16.0).abs() < 0.01, "day {day}: {in_makuuchi}");
        assert_eq!(all["banzuke"].is_null(), day < 15);
    }
}

#[test]
fn a_man_who_is_out_wins_no_more_but_is_not_ruled_out() {
    let world = following(Progress::after(4), |basho| withdraw(&mut basho[2], OZEKI, 3));
    let now = forecast(&world, "");
    let ozeki = man(&now, OZEKI);
    assert_eq!((&ozeki["out"], number(ozeki, "expected_wins")), (&json!(true), number(ozeki, "wins")));
    assert!((1e-9..1e-4).contains(&number(ozeki, "kachikoshi_chance")));
    assert_eq!(man(&forecast(&world, "--day 2"), OZEKI)["out"], false);
}

#[test]
fn a_day_with_only_its_card_is_not_said_to_be_over() {
    let world = following(Progress::after(12), |_| {});
    assert_eq!(forecast(&world, "--day 13")["day"], 12);
    world.ok("forecast --day 13").prints("after day 12");
}

#[test]
fn a_tie_is_played_off_until_its_playoff_is_stored() {
    let no_awards =
        |basho: &mut [Tournament]| basho[2].wrestlers.iter_mut().for_each(|man| man.awards.clear());
    let world = following(Progress::after(15), no_awards);
    let tied = forecast(&world, "");
    assert_eq!(men(&tied).filter(|man| (0.1..0.9).contains(&number(man, "yusho_chance"))).count(), 2);
    world.change(|tournament| tournament.progress = Progress::FINISHED);
    world.wait(1).ok("--basho 202603 --force");
    let champion = world.site().tournaments[2].bouts.last().unwrap().rids[1];
    assert_eq!(man(&forecast(&world, ""), champion)["yusho_chance"], 1.0);
}

#[test]
fn a_stake_needs_the_basho_just_before() {
    let world = following(Progress::after(2), |basho| withdraw(&mut basho[1], OZEKI, 3));
    let now = forecast(&world, "");
    let ozeki = man(&now, OZEKI);
    assert_eq!(json!([ozeki["stake"], ozeki["stake_wins"], now["notes"]]), json!(["kadoban", 8, []]));
    assert_eq!(ozeki["stake_chance"], ozeki["kachikoshi_chance"]);

    withdraw(&mut world.site().tournaments[0], OZEKI, 3);
    let with_gap = world.twin();
    with_gap.ok("--basho 202511");
    with_gap.ok("--basho 202603");
    assert!(men(&forecast(&with_gap, "")).all(|man| man["stake"].is_null() && man["stake_chance"].is_null()));
    with_gap.ok("forecast").prints("are not both stored");
}

#[test]
fn a_retired_man_leaves_the_banzuke_and_another_takes_his_place() {
    let world = World::scraped();
    retire(&world, 900_001, 202601);
    let after = forecast(&world, "");
    let banzuke = after["banzuke"].as_array().unwrap();
    assert!(banzuke.len() == 16 && banzuke.iter().all(|man| man["rid"] != 900_001));
    assert_eq!(json!([banzuke[0]["rank"], banzuke[0]["current_rank"]]), json!(["Y1e", "Y1w"]));
    assert_eq!(man(&after, 900_001)["makuuchi_chance"], 0.0);
    assert_eq!(man(&forecast(&world, "--day 14"), 900_001)["makuuchi_chance"], 1.0);
}

#[test]
fn the_specs_three_tables_give_the_race_and_say_what_they_lack() {
    let world = World::scraped();
    world.lose(&[BANZUKE, SCHEDULED, RIKISHI, PROFILES, BASHO, DAYS, "state"].join(" "));
    let midway = forecast(&world, "--day 7");
    assert_eq!(men(&midway).filter(|man| number(man, "wins") + number(man, "losses") == 7.0).count(), 16);
    assert!(forecast(&world, "")["banzuke"].is_null());
    world.ok("forecast").prints("Champion").prints("The next banzuke cannot be told");

    world.edit(BOUTS, |table| {
        table.split_inclusive('\n').filter(|line| !line.contains(",202601,4,")).collect()
    });
    assert!(men(&forecast(&world, "--day 7")).all(|man| man["wins"].is_null()));
    world.ok("forecast --day 7").prints("Some results of Makuuchi, Juryo are not stored");
}

#[test]
fn a_banzuke_alone_is_forecast_but_has_no_day_and_nothing_to_score() {
    let world = World::with(&[202601]);
    world.exits(1, "forecast").logs("sumodata");
    world.change(|tournament| tournament.progress = Progress::ANNOUNCED);
    world.ok("--basho 202601");
    let eve = forecast(&world, "");
    assert_eq!(json!([eve["day"], eve["key_bouts"], eve["wrestlers"][0]["rank"]]), json!([0, [], "Y1e"]));
    world.exits(1, "forecast --day 1").logs("not stored");
    world.exits(1, "forecast --backtest 2026").logs("all fifteen days");
    world.exits(2, "forecast --backtest 2026 --day 3");
}

#[test]
fn the_backtest_scores_the_forecasts_that_the_command_gives() {
    let world = following(Progress::FINISHED, |_| {});
    let end = forecast(&world, "--basho 202601");
    let mut error = 0.0;
    for day in [0, 5, 10, 13] {
        for then in men(&forecast(&world, &format!("--basho 202601 --day {day}"))) {
            let wins = number(man(&end, number(then, "rid") as u32), "wins");
            error += (number(then, "expected_wins") - wins).abs() / 64.0;
        }
    }
    // The invented banzuke is the same in every basho.
    let exact =
        end["banzuke"].as_array().unwrap().iter().filter(|man| man["rank"] == man["current_rank"]).count();

    let scored = forecast(&world, "--backtest 202601");
    assert!((number(&scored["forecast"], "wins_error") - error).abs() < 1e-9);
    assert_eq!(scored["forecast"]["banzuke_exact"], exact as f64);
    assert!(forecast(&world, "--backtest latest")["forecast"]["banzuke_points"].is_null());
    assert!(text(&world, "--backtest 2026").contains("202601 to 202603: 2 basho"));
}

#[test]
fn show_gives_the_same_chances_and_stakes() {
    let world = following(Progress::after(6), |basho| withdraw(&mut basho[1], OZEKI, 3));
    let (now, shown) = (forecast(&world, ""), world.ok("show --json").json());
    for row in shown["standings"].as_array().unwrap() {
        for key in ["yusho_chance", "stake", "stake_wins", "stake_chance"] {
            assert_eq!(row[key], man(&now, number(row, "rid") as u32)[key], "{key}");
        }
    }
    let favourite = &now["wrestlers"][0];
    let percent = 100.0 * number(favourite, "yusho_chance");
    let named = format!("{} {percent:.0}%", favourite["shikona_en"].as_str().unwrap());
    world.ok("show").prints(&format!("  {percent:.0}%\n")).prints("8 wins to stay ozeki");
    world.ok("show --brief").prints(&format!("\nFavourite: {named}.\n"));
    assert!(!world.ok("show --brief --basho 202601").stdout.contains("Favourite"));
}

#[test]
fn when_the_two_leaders_meet_on_the_last_day_a_man_behind_them_is_out_of_the_race() {
    let [east, west, behind] = [900_001, 900_016, 900_005];
    let contenders = |listed| {
        let world = following(Progress { listed, ..Progress::after(14) }, |basho| {
            [east, west, behind].into_iter().for_each(|rid| sweep(&mut basho[2], rid));
            [900_002, 900_003].into_iter().for_each(|rid| beat(&mut basho[2], rid, behind));
        });
        let now = forecast(&world, "");
        assert_eq!([east, west, behind].map(|rid| number(man(&now, rid), "wins")), [13.0, 13.0, 12.0]);
        [east, west, behind].map(|rid| man(&now, rid)["can_win_yusho"] == true)
    };
    assert_eq!((contenders(14), contenders(15)), ([true, true, true], [true, true, false]));
}

#[test]
fn the_text_leaves_out_a_key_bout_that_moves_the_title_by_under_a_point() {
    let world = following(Progress::FINISHED, |_| {});
    let mut left_out = 0;
    for day in 8..=14 {
        let in_json = forecast(&world, &format!("--day {day}"))["key_bouts"].as_array().unwrap().len();
        let text = text(&world, &format!("--day {day}"));
        let in_text = text.lines().filter(|line| line.trim_start().starts_with(&format!("{} ", day + 1)));
        left_out += in_json.min(5) - in_text.count();
    }
    assert!(left_out > 0);
}

#[test]
fn the_backtest_names_all_the_constants_that_were_fitted_on_its_years() {
    let world = World::with(&[201001, 201601, 201901, 202601]);
    for (basho, expected) in [
        (201001, vec!["rating", "race"]),
        (201601, vec!["rating"]),
        (201901, vec!["rating", "banzuke"]),
        (202601, vec![]),
    ] {
        world.ok(&format!("--basho {basho}"));
        let scored = forecast(&world, &format!("--backtest {basho}"));
        let named: Vec<_> =
            scored["overlaps"].as_array().unwrap().iter().map(|it| &it["constants"]).collect();
        assert_eq!(json!([scored["overlaps_fit"], named]), json!([!expected.is_empty(), expected]));
    }
}

#[test]
fn a_man_has_one_colour_of_his_own_in_every_chart_of_the_report() {
    let page = report(&following(Progress::after(9), |_| {}));
    let mut men_and_colours = BTreeSet::new();
    for (drawn, name, coloured) in
        [(".prospect", "text", None), (".contender", "text", None), (".favourites li", "b", Some(".bar"))]
    {
        let men = select(page.root_element(), drawn);
        assert_eq!(men.len(), 6, "{drawn}");
        for man in men {
            let name = select(man, name)[0].text().next().unwrap().trim();
            let class = coloured.map_or(man, |part| select(man, part)[0]).attr("class").unwrap();
            men_and_colours.insert((name, class.rsplit(' ').next().unwrap()));
        }
    }
    let (men, colours): (BTreeSet<_>, BTreeSet<_>) = men_and_colours.iter().copied().unzip();
    assert_eq!([men.len(), colours.len()], [men_and_colours.len(); 2], "{men_and_colours:?}");
}
