//! Every command gives the same account of a basho, on each of its days.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use scraper::{ElementRef, Html, Selector};
use serde_json::Value;

use crate::support::*;

const DIVISIONS: [&str; 3] = ["Makuuchi", "Juryo", "Makushita"];

/// What one command says. A man is known by his romanised name.
#[derive(Debug, Default, PartialEq)]
struct Told {
    /// Wins and losses.
    records: BTreeMap<String, (u64, u64)>,
    /// The sekitori who are out, each with the day since which he is.
    out_since: BTreeMap<String, u64>,
    champions: BTreeSet<String>,
    is_over: bool,
}

/// Random winners, two withdrawals and a return. A tie has a playoff of two, or else no champion.
fn invent(seed: u64) -> Tournament {
    let (mut tournament, mut random) = (Tournament::small(202601), Random(seed));
    tournament.bouts.retain(|bout| bout.day < 16);
    tournament.wrestlers.iter_mut().for_each(|wrestler| wrestler.awards.clear());
    let favourite_wins = 50 + 15 * (seed as usize % 4);
    for bout in &mut tournament.bouts {
        bout.east_wins = (random.below(100) < favourite_wins) == (bout.rids[0] < bout.rids[1]);
    }
    for days_out in [3, 15] {
        let (rid, day) = (900_001 + random.below(32) as u32, 1 + random.below(12) as u32);
        tournament
            .bouts
            .retain(|bout| !bout.rids.contains(&rid) || !(day + 1..day + days_out).contains(&bout.day));
        for bout in tournament.bouts.iter_mut().filter(|bout| bout.day == day && bout.rids.contains(&rid)) {
            (bout.east_wins, bout.kimarite) = (bout.rids[1] == rid, "fusen".into());
        }
    }
    for division in DIVISIONS {
        let leaders = tournament.leaders(division);
        if let [east, west] = leaders[..] {
            let (rids, kimarite) = ([east, west], "yorikiri".into());
            tournament.bouts.push(Bout { day: 16, division, rids, east_wins: true, kimarite });
        }
        if leaders.len() <= 2 && seed.is_multiple_of(2) {
            tournament.wrestler_mut(leaders[0]).awards = " Y".into();
        }
    }
    tournament
}

fn told_by_show(world: &World, flags: &str) -> Told {
    let shown = world.ok(&format!("show --division all --json {flags}")).json();
    let mut told = Told { is_over: shown["status"] == "finished", ..Told::default() };
    for man in shown["standings"].as_array().unwrap() {
        let name = man["shikona_en"].as_str().unwrap().to_owned();
        if let Some(day) =
            man["out_since"].as_u64().filter(|_| man["division"] != "Makushita" && !told.is_over)
        {
            told.out_since.insert(name.clone(), day);
        }
        if man["yusho"] == 1 {
            told.champions.insert(name.clone());
        }
        told.records.insert(name, (man["wins"].as_u64().unwrap(), man["losses"].as_u64().unwrap()));
    }
    told
}

fn told_by_report(world: &World) -> Told {
    world.ok("report --basho latest --out report.html");
    let page = Html::parse_document(&fs::read_to_string(world.folder().join("report.html")).unwrap());
    let texts = |within: ElementRef, selector| -> Vec<String> {
        within.select(&Selector::parse(selector).unwrap()).map(|element| element.text().collect()).collect()
    };
    let mut told = Told {
        is_over: texts(page.root_element(), "#kimarite .notice, #today").is_empty(),
        ..Told::default()
    };
    for man in page.select(&Selector::parse(".row > div").unwrap()) {
        let (name, record) = (texts(man, "b").remove(0), texts(man, "strong").remove(0));
        if texts(man, ".awards em").contains(&"Champion".into()) {
            told.champions.insert(name.clone());
        }
        let (wins, losses) = record.split_once('-').unwrap();
        told.records.insert(name, (wins.parse().unwrap(), losses.parse().unwrap()));
    }
    for sentence in texts(page.root_element(), ".today .aside").concat().split('.') {
        if let Some((name, day)) = sentence.trim().split_once(" has been out since day ") {
            told.out_since.insert(name.into(), day.parse().unwrap());
        }
    }
    told
}

fn assert_export_agrees(world: &World, shown: &Told) {
    let table = |name| {
        world.ok(&format!("export --basho latest --table {name} --out data/export.csv"));
        world.rows("export.csv")
    };
    let champions = table("careers").into_iter().filter(|row| row["yusho"] == "1");
    assert_eq!(champions.map(|row| row["shikona_en"].clone()).collect::<BTreeSet<_>>(), shown.champions);

    // Each man's last fought row, with its result added, is his record.
    let mut records: BTreeMap<_, _> = shown.records.keys().map(|name| (name.clone(), (0, 0))).collect();
    for row in
        table("matchups").iter().filter(|row| row["in_record"] == "1" && row["result_type"] != "scheduled")
    {
        for (side, letter) in [("east", "E"), ("west", "W")] {
            let before = |column| row[&format!("{side}_{column}_before")].parse::<u64>().unwrap();
            let won = u64::from(row["winner_side"] == letter);
            records.insert(
                row[&format!("{side}_shikona_en")].clone(),
                (before("wins") + won, before("losses") + 1 - won),
            );
        }
    }
    assert_eq!(records, shown.records);
}

fn assert_events_agree(world: &World) {
    let shown = world.ok("show --division all --json").json();
    let lines = fs::read_to_string(world.path("state/events.jsonl")).unwrap_or_default();
    let events: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let of_kind = |kind: &'static str| events.iter().filter(move |event| event["kind"] == kind);
    assert_eq!(of_kind("finished").count(), usize::from(shown["status"] == "finished"));
    let titles: BTreeSet<_> = shown["titles"].as_array().unwrap().iter().map(title).collect();
    assert_eq!(of_kind("yusho").map(title).collect::<BTreeSet<_>>(), titles);
}

/// Its division, and the day that decided it.
fn title(title: &Value) -> String {
    format!("{} {}", title["division"], title["day"])
}

fn assert_site_agrees(tournament: &Tournament, shown: &Told) {
    for man in tournament.wrestlers.iter().filter(|man| DIVISIONS.contains(&man.division)) {
        let (wins, losses) = tournament.record(man.rid);
        assert_eq!(shown.records[&man.en], (wins as u64, losses as u64), "{}", man.en);
    }
    let whole = Tournament { progress: Progress::FINISHED, ..tournament.clone() };
    let decided =
        DIVISIONS.map(|division| whole.leaders(division)).into_iter().filter(|leaders| leaders.len() <= 2);
    let champions: BTreeSet<_> = decided.map(|leaders| whole.wrestler(leaders[0]).en.clone()).collect();
    assert!(shown.champions.is_subset(&champions), "{shown:?}");
    let is_all_fought = tournament.bouts.iter().all(|bout| tournament.is_fought(bout));
    assert!(!is_all_fought || shown.champions == champions, "{shown:?}");
    assert_eq!(shown.is_over, is_all_fought && champions.len() == DIVISIONS.len());
}

#[test]
fn show_report_export_and_the_events_agree_on_every_day() {
    for seed in 0..4 {
        let world = World::with(&[202601]);
        world.change(|tournament| *tournament = invent(seed));
        let mut evenings = Vec::new();
        for day in 1..=16 {
            let morning = Progress { morning: true, ..Progress::after(day - 1) };
            for progress in
                [morning, Progress::after(day)].into_iter().filter(|it| !it.morning || day % 6 == 1)
            {
                println!("seed {seed}, day {day}, morning: {}", progress.morning);
                world.change(|tournament| tournament.progress = progress);
                world.at(&format!(
                    "2026-01-{:02}T{}:00",
                    7 + day.min(15),
                    if progress.morning { 13 } else { 3 + day.max(15) }
                ));
                world.ok("update --budget 0");
                let shown = told_by_show(&world, "");
                assert_site_agrees(&world.site().tournaments[0], &shown);
                assert_eq!(told_by_report(&world), shown);
                assert_export_agrees(&world, &shown);
                assert_events_agree(&world);
                if !progress.morning && day < 15 {
                    evenings.push((day, shown));
                }
            }
        }
        for (day, then) in evenings {
            assert_eq!(told_by_show(&world, &format!("--day {day}")), then, "seed {seed}, day {day}");
        }
    }
}

#[test]
fn a_stray_row_under_a_later_date_changes_no_answer() {
    let commands = [
        "show",
        "show 900001",
        "show yumeji",
        "ratings",
        "ratings --backtest latest",
        "verify --basho latest",
    ];
    for table in [BOUTS, BANZUKE, BASHO, DAYS, SHIKONA] {
        let world = World::scraped();
        let answers = || commands.map(|command| world.ok(&format!("{command} --json")).json());
        let expected = answers();
        world.edit(table, |rows| {
            format!(
                "{rows}{}\n",
                rows.lines().nth(20).or(rows.lines().last()).unwrap().replace("202601", "206201")
            )
        });
        assert_eq!(answers(), expected, "{table}");
        assert_eq!(world.ok("report --out r.html --json").json()["basho"][0], "202601", "{table}");
        assert_eq!(world.ok("export --basho latest --out m.csv --json").json()["rows"], 270, "{table}");
    }
}

#[test]
fn a_streak_takes_missing_days_from_the_strips_or_is_empty() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    let streaks = || {
        world.ok("export --basho 202603 --out data/export.csv");
        let rows = world.rows("export.csv").into_iter().filter(|row| row["day"] == "15");
        rows.map(|row| row["east_streak_before"].clone()).collect::<Vec<_>>()
    };
    let expected = streaks();
    world.edit(BOUTS, |table| {
        table.split_inclusive('\n').filter(|line| !line.contains(",202603,14,")).collect()
    });
    assert_eq!(streaks(), expected);
    world.edit(BANZUKE, |table| table.replace(['○', '●', '□', '■', '–'], ""));
    assert_eq!(streaks(), vec![""; expected.len()]);
}

/// A finished basho in which the user has given day 6's top bout to the other man, and that man's rid and wins.
fn with_a_fixed_winner() -> (World, u32, usize) {
    let world = World::scraped();
    let tournament = world.site().tournaments[0].clone();
    let bout = &tournament.bouts[tournament.top_bout(6)];
    let (side, rid) = if bout.east_wins { ("W", bout.rids[1]) } else { ("E", bout.rids[0]) };
    world
        .import(&format!("event_id,day,division,bout_no,winner_side\nhonbasho-202601,6,Makuuchi,1,{side}\n"));
    (world, rid, tournament.record(rid).0 + 1)
}

#[test]
fn a_fixed_winner_moves_the_record_in_every_answer() {
    let (world, rid, wins) = with_a_fixed_winner();
    let shown = told_by_show(&world, "");
    let name = world.site().tournaments[0].wrestler(rid).en.clone();
    assert_eq!(shown.records[&name].0, wins as u64);
    assert_eq!(told_by_report(&world).records, shown.records);
    assert_export_agrees(&world, &shown);
    assert_eq!(world.ok(&format!("show {rid} --json")).json()["career"][0]["wins"], wins);
}

#[test]
fn the_report_and_verify_still_compare_a_fix_with_the_stored_banzuke() {
    let (world, ..) = with_a_fixed_winner();
    let verified = world.ok("verify --json").json();
    assert_eq!(verified["warnings"], 2);
    assert_eq!(world.ok("report --out r.html --json").json()["warnings"], 2);
}
