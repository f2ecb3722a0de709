//! 120 days of `update` against a site that lives: two basho, an outage, a rename and a correction.

use std::collections::BTreeMap;

use chrono::{NaiveDate, NaiveDateTime, TimeDelta, Timelike};

use crate::support::*;

const DAYS: i64 = 120;
const RENAMED: u32 = 900_050;
const SEKITORI: u32 = 70;

fn time(month: u32, day: u32, hour: u32) -> NaiveDateTime {
    NaiveDate::from_ymd_opt(2026, month, day).unwrap().and_hms_opt(hour, 0, 0).unwrap()
}

/// The site's life. Banzuke come out 13 days before day 1, and the first two cards two days before.
struct Life {
    tournaments: Vec<Tournament>,
    outage: std::ops::Range<NaiveDateTime>,
    correction: NaiveDateTime,
    rename: NaiveDateTime,
}

impl Life {
    fn new() -> Self {
        let tournaments =
            [202601, 202603, 202605].map(|basho| Tournament::invent(basho, [42, 28, 30])).into();
        Self {
            tournaments,
            outage: time(5, 11, 0)..time(5, 18, 0),
            correction: time(3, 15, 9),
            rename: time(3, 2, 13),
        }
    }

    fn show(&self, world: &World, now: NaiveDateTime) {
        let mut published = Vec::new();
        for tournament in
            self.tournaments.iter().filter(|tournament| (tournament.start - now.date()).num_days() <= 13)
        {
            let mut tournament = tournament.clone();
            let (today, hour) = ((now.date() - tournament.start).num_days() + 1, now.hour());
            let fought = if hour >= 18 { today } else { today - 1 };
            let listed = if today < -1 { 0 } else { (today + i64::from(hour >= 12)).max(2) };
            tournament.progress = match fought {
                15.. => Progress::FINISHED,
                _ => Progress {
                    listed: listed.min(15) as u32,
                    fought: fought.max(0) as u32,
                    morning: today > 0 && (12..18).contains(&hour),
                },
            };
            if tournament.basho == 202603 && now >= self.correction {
                let bout = tournament.top_bout(3);
                tournament.bouts[bout].east_wins ^= true;
            }
            if tournament.basho >= 202603 && now >= self.rename {
                let wrestler = tournament.wrestler_mut(RENAMED);
                (wrestler.ja, wrestler.en) = ("新名".into(), "Shinmei".into());
            }
            published.push(tournament);
        }
        let mut site = world.site();
        site.tournaments = published;
        site.faults =
            self.outage.contains(&now).then(|| ("aspx".into(), Fault::Status(503), 99)).into_iter().collect();
        drop(site);
        world.at(&now.format("%Y-%m-%dT%H:%M").to_string());
    }

    /// The most that following the site may cost, outside the catching up after the outage.
    fn request_limit(&self, now: NaiveDateTime) -> usize {
        let is_near =
            |tournament: &Tournament| (-2..=16).contains(&(now.date() - tournament.start).num_days());
        if self.tournaments.iter().any(is_near) { 4 } else { 1 }
    }
}

#[test]
fn four_hourly_runs_keep_the_tables_right_within_their_limits() {
    let (life, world, start) = (Life::new(), World::with(&[]), time(2, 1, 1));
    life.show(&world, start - TimeDelta::hours(1));
    world.ok("update --budget 0");
    let mut checks: BTreeMap<String, Vec<NaiveDateTime>> = BTreeMap::new();
    let (mut spending, mut followed, mut outage_requests, mut robots) = (Vec::new(), Vec::new(), 0, 0);

    for now in (0..DAYS * 6).map(|run| start + TimeDelta::hours(4 * run)) {
        life.show(&world, now);
        let is_down = life.outage.contains(&now);
        let result = world.exits(i32::from(is_down), "update --json --log-level WARN");
        let asked = world.asked();
        robots += world.site().requests.len() - asked.len();
        if is_down {
            outage_requests += asked.len();
            continue;
        }
        assert_eq!(
            result
                .stderr
                .lines()
                .find(|_| !(life.correction..life.correction + TimeDelta::hours(4)).contains(&now)),
            None,
            "{now}"
        );
        let spent = result.json()["refresh"].as_array().unwrap().len();
        let budget = [(2..6, 5), (10..16, 1)]
            .into_iter()
            .find(|(hours, _)| hours.contains(&now.hour()))
            .map_or(2, |(_, budget)| budget);
        let is_catching_up = life.outage.contains(&(now - TimeDelta::hours(4)));
        assert!(
            spent <= budget && (is_catching_up || asked.len() - spent <= life.request_limit(now)),
            "{now}: {asked:?}"
        );
        spending.push(spent);
        followed.push(asked.len() - spent);
        asked.into_iter().for_each(|page| checks.entry(page).or_default().push(now));

        if (life.rename..life.rename + TimeDelta::hours(4)).contains(&now) {
            assert!(
                [CURRENT, RIKISHI, SHIKONA, BANZUKE].iter().all(|table| world.read(table).contains("新名"))
            );
            assert!(world.read(PROFILES).contains("Shinmei Taro"));
        }
    }

    assert!(spending.windows(7).all(|day| day.iter().sum::<usize>() <= 24));
    let corrections = world.rows(CHANGES);
    let flip = corrections.iter().find(|row| row["column"] == "winner_side").unwrap();
    let logged_at = NaiveDateTime::parse_from_str(&flip["changed_at"], "%Y-%m-%dT%H:%M:%S%z").unwrap();
    assert!(
        flip["key"] == "honbasho-202603/3/Makuuchi/1" && logged_at - life.correction <= TimeDelta::hours(48)
    );
    for rid in (0..SEKITORI).map(|place| 900_001 + place) {
        let times =
            [&[start][..], &checks[&format!("Rikishi.aspx?r={rid}")], &[start + TimeDelta::days(DAYS)]]
                .concat();
        for gap in times.windows(2).filter(|gap| !(gap[0]..gap[1]).contains(&life.outage.start)) {
            assert!(gap[1] - gap[0] <= TimeDelta::days(30), "rid {rid}: {gap:?}");
        }
    }
    world.ok("status");
    world.ok("verify");
    world.assert_equals_fresh_scrape("2026");
    let sum = |counts: &[usize]| counts.iter().sum::<usize>();
    let counts = [sum(&followed), sum(&spending), outage_requests, robots];
    println!("follow, refresh, outage, robots.txt: {counts:?}");
    let manual = include_str!("../../docs/update.md");
    assert!(
        counts.iter().all(|count| manual.contains(&format!("| {count} |"))),
        "docs/update.md should give {counts:?}"
    );
}

#[test]
fn a_run_once_a_day_costs_at_most_four_requests_at_any_hour() {
    let life = Life::new();
    // The site changes at 0, 12 and 18 o'clock, so these hours stand for all.
    for (hour, keeps_cache) in
        [(0, true), (11, true), (12, true), (17, true), (18, true), (23, true), (12, false), (23, false)]
    {
        let world = World::with(&[]);
        life.show(&world, time(3, 3, hour));
        world.ok("update --budget 0");
        for now in (4..=27).map(|day| time(3, day, hour)) {
            if !keeps_cache {
                std::fs::remove_dir_all(world.path("raw")).unwrap();
            }
            life.show(&world, now);
            let spent = world.ok("update --json").json()["refresh"].as_array().unwrap().len();
            assert!(world.asked().len() - spent <= life.request_limit(now), "{now}: {:?}", world.asked());
        }
        world.assert_equals_fresh_scrape("202603");
    }
}
