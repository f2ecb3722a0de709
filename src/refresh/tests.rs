use std::collections::{BTreeMap, BTreeSet};

use chrono::TimeDelta;

use super::{HeldBasho, Survey, Wrestler, default_budget, plan};
use crate::model::{BashoInfo, Day, Division, Origin, Page, Rank, Rikishi, Shikona, Status, Text, Timestamp};
use crate::store::{History, ProfileDigest};

fn days_ago(days: i64) -> Timestamp {
    "2026-12-01T12:00:00+09:00".parse::<Timestamp>().unwrap().plus(TimeDelta::days(-days))
}

/// A finished basho of one day, fetched this many days ago.
fn held(basho: &str, age: i64) -> HeldBasho {
    let (basho, none) = (basho.parse().unwrap(), Text::default);
    HeldBasho {
        basho,
        info: Some(BashoInfo {
            basho,
            name: none(),
            city: none(),
            venue: none(),
            start: None,
            end: None,
            status: Status::Finished,
        }),
        errors: 0,
        listed: [Day::LAST].into(),
        unfought: BTreeSet::new(),
        cards: BTreeMap::new(),
        divisions: BTreeMap::new(),
        through_day: None,
        disputes: BTreeMap::new(),
        fetched: [Page::Banzuke(basho), Page::Results(basho, Day::LAST)]
            .map(|page| (page, days_ago(age)))
            .into(),
    }
}

/// `age` is that of his profile.
fn wrestler(division: Option<Division>, age: Option<i64>) -> Wrestler {
    let (name, heya) = (Text::new("Neko"), Text::new("Yumeji"));
    let profile = |age| ProfileDigest {
        full_name: name.clone(),
        heya_history: heya.clone(),
        retired: None,
        fetched_at: Some(days_ago(age)),
    };
    let (profile, shikona) = (age.map(profile), Shikona { ja: name.clone(), en: name });
    Wrestler {
        facts: Rikishi { shikona, heya, career_high: Rank::new("Y"), ..Rikishi::default() },
        division,
        profile,
    }
}

/// The wrestlers get the rids 1, 2, 3 ...
fn survey(basho: Vec<HeldBasho>, wrestlers: Vec<Wrestler>) -> Survey {
    let rids = (1..).map(|rid: u32| rid.to_string().parse().unwrap());
    Survey {
        basho: basho.into_iter().map(|held| (held.basho, held)).collect(),
        wrestlers: rids.zip(wrestlers).collect(),
    }
}

fn lines(survey: &Survey, history: &History, now: Timestamp) -> Vec<String> {
    plan(survey, history, now, TimeDelta::days(1))
        .iter()
        .map(|task| format!("{} {}", task.page, task.reason))
        .collect()
}

fn check(history: &mut History, page: Page, at: Timestamp, evidence: Option<String>) {
    history.note_check(Origin { page, fetched_at: at, cached: false }, false, evidence);
}

#[test]
fn changes_come_first_then_the_overdue_then_the_rest() {
    let mut disputed = held("202001", 30);
    disputed.disputes.insert(Day::LAST, "difference".into());
    let mut moved = wrestler(Some(Division::Jonidan), Some(2));
    moved.facts.heya = Text::new("Tsukimi");
    let wrestlers = vec![
        wrestler(None, None),
        wrestler(Some(Division::Jonokuchi), None),
        wrestler(Some(Division::Makuuchi), Some(20)),
        wrestler(Some(Division::Juryo), Some(21)),
        wrestler(Some(Division::Juryo), None),
        wrestler(Some(Division::Makuuchi), Some(0)),
        moved,
    ];
    let survey = survey(vec![disputed, held("202609", 25), held("202611", 0)], wrestlers);
    let expected = [
        "Results.aspx?b=202001&d=15 changed: the banzuke's strips disagree with the stored bouts",
        "Rikishi.aspx?r=7 changed: his name, stable or retirement has changed on the banzuke",
        "Rikishi.aspx?r=5 overdue: never checked",
        "Banzuke.aspx?b=202609 overdue: last checked 25 days ago",
        "Rikishi.aspx?r=4 overdue: last checked 21 days ago",
        "Rikishi.aspx?r=2 routine: never checked",
        "Rikishi.aspx?r=1 routine: never checked",
        "Rikishi.aspx?r=3 routine: last checked 20 days ago",
        "Results.aspx?b=202609&d=15 routine: last checked 25 days ago",
        "Banzuke.aspx?b=202001 routine: last checked 30 days ago",
    ];
    assert_eq!(lines(&survey, &History::default(), days_ago(0)), expected);
}

#[test]
fn a_difference_that_survived_a_fetch_is_no_reason_again_but_a_new_one_is() {
    let mut survey = survey(vec![held("202001", 0)], vec![wrestler(None, Some(0))]);
    let (basho, rid, mut history) = ("202001".parse().unwrap(), "1".parse().unwrap(), History::default());
    for round in ["first", "second"] {
        survey.basho.get_mut(&basho).unwrap().disputes.insert(Day::LAST, round.into());
        survey.wrestlers.get_mut(&rid).unwrap().facts.shikona.en = Text::new(round);
        assert_eq!(lines(&survey, &history, days_ago(0)).len(), 2);
        check(&mut history, Page::Results(basho, Day::LAST), days_ago(0), Some(round.into()));
        check(&mut history, Page::Rikishi(rid), days_ago(0), Some(survey.wrestlers[&rid].evidence()));
        assert_eq!(lines(&survey, &history, days_ago(0)), [""; 0]);
    }
}

#[test]
fn nothing_starves() {
    let mut wrestlers: Vec<_> = (0..10).map(|_| wrestler(Some(Division::Makuuchi), Some(5))).collect();
    wrestlers.extend((0..10).map(|_| wrestler(None, Some(5))));
    let survey = survey(["200001", "202609", "202611"].map(|basho| held(basho, 5)).into(), wrestlers);
    let (mut history, mut second_year) = (History::default(), BTreeSet::new());
    for day in 0..730 {
        let page = plan(&survey, &history, days_ago(-day), TimeDelta::days(1))[0].page;
        check(&mut history, page, days_ago(-day), None);
        second_year.extend((day >= 365).then_some(page));
    }
    assert_eq!(second_year.len(), 20 + 3 * 2);
}

#[test]
fn a_page_that_keeps_failing_or_is_unknown_rests() {
    let survey = survey(Vec::new(), vec![wrestler(Some(Division::Makuuchi), None)]);
    for (failures, unknown, rest) in
        [(1, false, 0), (2, false, 1), (4, false, 4), (99, false, 64), (1, true, 64)]
    {
        let mut history = History::default();
        (0..failures)
            .for_each(|_| history.note_failure(Page::Rikishi("1".parse().unwrap()), unknown, days_ago(0)));
        assert_eq!((0..100).find(|&day| !lines(&survey, &history, days_ago(-day)).is_empty()), Some(rest));
    }
}

#[test]
fn the_budget_follows_the_hour_in_japan_and_stops_at_24_a_day() {
    let at = |hour: i64| days_ago(0).plus(TimeDelta::hours(hour - 12));
    let by_hour: String =
        (0..24).map(|hour| default_budget(&History::default(), at(hour)).to_string()).collect();
    assert_eq!(by_hour, "225555222211111122222222");
    let mut history = History::default();
    history.note_spending(21, at(2));
    assert_eq!(default_budget(&history, at(3)), 3);
    history.note_spending(3, at(3));
    assert_eq!([at(4), at(26), at(27)].map(|now| default_budget(&history, now)), [0, 0, 5]);
}
