use std::collections::BTreeSet;

use chrono::TimeDelta;

use super::{days_ago, fail, outline, page, survey, update};
use crate::audit::Cause;
use crate::model::{Day, Division, Rank, Rikishi, Shikona, Status, Text};
use crate::store::FetchLog;
use crate::store::StoredProfile;
use crate::sync::plan::Planner;
use crate::sync::plan::survey::{BashoOutline, DayMismatch, Survey, WrestlerOutline, Wrestlers};

fn finished(basho: &str, age: i64) -> BashoOutline {
    outline(basho, Status::Finished, age)
}

/// `age` is that of his profile.
fn wrestler(division: Option<Division>, age: Option<i64>) -> WrestlerOutline {
    wrestler_of("Yumeji", division, age)
}

/// His profile has him in Yumeji.
fn wrestler_of(heya: &str, division: Option<Division>, age: Option<i64>) -> WrestlerOutline {
    let (name, heya) = (Text::new("Neko"), Text::new(heya));
    let profile = |age| StoredProfile {
        full_name: name.clone(),
        heya_history: Text::new("Yumeji"),
        retired: None,
        fetched_at: Some(days_ago(age)),
    };
    let (profile, shikona) = (age.map(profile), Shikona { ja: name.clone(), en: name });
    let facts = Rikishi { shikona, heya, career_high: Rank::new("Y"), ..Rikishi::default() };
    WrestlerOutline::of(&facts, division, profile.as_ref())
}

/// They get the rids 1, 2, 3 ...
fn numbered(wrestlers: impl IntoIterator<Item = WrestlerOutline>) -> Wrestlers {
    (1..).map(|rid: u32| rid.to_string().parse().unwrap()).zip(wrestlers).collect()
}

fn lines(survey: &Survey, wrestlers: &Wrestlers, log: &FetchLog, days_later: i64) -> Vec<String> {
    let planner = Planner { now: days_ago(-days_later), ..update(log) };
    let queue = planner.refresh_queue(survey, wrestlers, &BTreeSet::new(), true);
    queue.iter().map(|one| format!("{} {}", one.page, one.task().reason)).collect()
}

#[test]
fn a_fingerprint_matches_the_one_in_an_older_fetch_log() {
    assert_eq!(wrestler(None, None).fingerprint(), "4831675fa622484e");
}

#[test]
fn changes_come_first_then_the_overdue_then_the_rest_and_the_kinds_take_turns() {
    let (mut mismatched, mut log) = (finished("202001", 30), FetchLog::default());
    mismatched.audit.report(Cause::BadRows, None, Some(Day::LAST), "a difference".into());
    log.page_mut(page("Results.aspx?b=202001&d=15")).note_check(days_ago(30), true);
    let wrestlers = numbered([
        wrestler(None, None),
        wrestler(Some(Division::Jonokuchi), None),
        wrestler(Some(Division::Makuuchi), Some(20)),
        wrestler(Some(Division::Juryo), Some(21)),
        wrestler(Some(Division::Juryo), None),
        wrestler(Some(Division::Makuuchi), Some(0)),
        wrestler_of("Tsukimi", Some(Division::Jonidan), Some(2)),
    ]);
    let survey =
        survey([mismatched, finished("201001", -400), finished("202609", 25), finished("202611", 15)]);
    let expected = [
        "Results.aspx?b=202001&d=15 changed: the banzuke disagrees with the stored bouts",
        "Rikishi.aspx?r=7 changed: his name, stable or retirement has changed on the banzuke",
        "Rikishi.aspx?r=5 overdue: never checked",
        "Banzuke.aspx?b=202609 overdue: last checked 25 days ago",
        "Results.aspx?b=202611&d=15 overdue: last checked 15 days ago",
        "Rikishi.aspx?r=4 overdue: last checked 21 days ago",
        "Banzuke.aspx?b=201001 overdue: its last check is dated in the future",
        "Results.aspx?b=201001&d=15 overdue: its last check is dated in the future",
        "Rikishi.aspx?r=2 routine: never checked",
        "Results.aspx?b=202609&d=15 routine: last checked 25 days ago",
        "Banzuke.aspx?b=202611 routine: last checked 15 days ago",
        "Rikishi.aspx?r=1 routine: never checked",
        "Banzuke.aspx?b=202001 routine: last checked 30 days ago",
        "Rikishi.aspx?r=3 routine: last checked 20 days ago",
    ];
    assert_eq!(lines(&survey, &wrestlers, &log, 0), expected);
}

#[test]
fn a_mismatch_that_outlasts_a_fetch_comes_back_ever_later_unless_the_site_contradicts_itself() {
    for (cause, expected) in [(Cause::OutdatedPage, &[1, 3, 7, 15, 31][..]), (Cause::Contradiction, &[])] {
        let (mut old, mut log, day) =
            (finished("202001", 0), FetchLog::default(), page("Results.aspx?b=202001&d=15"));
        old.audit.report(cause, None, Some(Day::LAST), "a difference".into());
        log.page_mut(day).mismatch =
            DayMismatch::on(Day::LAST, &old.audit).map(|mismatch| mismatch.fingerprint);
        log.page_mut(day).note_check(days_ago(0), true);
        let survey = survey([old, finished("202611", 0)]);
        let fetches = (0..60).filter(|&later| {
            let queue = lines(&survey, &numbered([]), &log, later);
            let is_due =
                queue.iter().any(|line| line.starts_with(&day.to_string()) && !line.contains("routine"));
            is_due.then(|| log.page_mut(day).note_check(days_ago(-later), false)).is_some()
        });
        assert_eq!(fetches.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn with_all_history_neither_kind_starves_even_at_two_requests_a_day() {
    let years = (1990..=2026).map(|year| finished(&format!("{year}01"), 0));
    let mut survey = survey(years);
    let last = *survey.0.keys().last().unwrap();
    survey.0.get_mut(&last).unwrap().listed = Day::all().collect();
    let wrestlers = numbered((0..300).map(|at| wrestler((at < 70).then_some(Division::Makuuchi), None)));
    let (mut log, mut pages) = (FetchLog::default(), BTreeSet::new());
    for day in Day::all() {
        log.page_mut(page(&format!("Results.aspx?b={last}&d={day}"))).note_check(days_ago(0), true);
    }
    for later in (1..=30).flat_map(|day| [day, day]) {
        let next = page(lines(&survey, &wrestlers, &log, later)[0].split(' ').next().unwrap());
        log.page_mut(next).note_check(days_ago(-later), false);
        log.refreshes += 1;
        pages.insert(next);
    }
    assert_eq!(pages.iter().filter(|page| page.to_string().contains(&format!("{last}&d="))).count(), 16);
    assert!(pages.iter().any(|page| page.basho().is_none()));
}

#[test]
fn a_page_that_keeps_failing_or_is_unknown_rests() {
    let (wrestlers, profile) =
        (numbered([wrestler(Some(Division::Makuuchi), None)]), page("Rikishi.aspx?r=1"));
    let rest = |log: &FetchLog| (0..100).find(|&day| !lines(&survey([]), &wrestlers, log, day).is_empty());
    for (failures, days) in [(1, 0), (2, 1), (4, 1), (6, 4), (99, 64)] {
        let mut log = FetchLog::default();
        fail(&mut log, profile, failures);
        assert_eq!(rest(&log), Some(days), "{failures} failures");
    }
    let mut log = FetchLog::default();
    log.page_mut(profile).found_missing_at = Some(days_ago(0));
    assert_eq!(rest(&log), Some(64));
    log.page_mut(profile).found_missing_at = Some(days_ago(-400));
    assert_eq!(rest(&log), Some(0));
}

#[test]
fn the_budget_follows_the_hour_in_japan_and_stops_at_24_a_day() {
    let at = |hour: i64| days_ago(0).plus(TimeDelta::hours(hour - 12));
    let budget = |log: &FetchLog, hour| Planner { now: at(hour), ..update(log) }.default_budget();
    let mut log = FetchLog::default();
    assert_eq!(
        (0..24).map(|hour| budget(&log, hour).to_string()).collect::<String>(),
        "225555222211111122222222"
    );
    log.note_spending(21, at(2));
    assert_eq!(budget(&log, 3), 3);
    log.note_spending(3, at(3));
    assert_eq!([4, 26, 27].map(|hour| budget(&log, hour)), [0, 0, 5]);
}
