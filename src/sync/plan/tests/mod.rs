mod basho;
mod page;
mod queue;

use chrono::TimeDelta;

use super::{Goal, Planner};
use crate::audit::Audit;
use crate::model::{
    BashoData, BashoInfo, Day, Division, Entry, Page, Rank, Shikona, Status, Strip, Text, Timestamp,
};
use crate::store::fetch_log::{FailureStreak, FetchLog};
use crate::sync::plan::survey::{BashoOutline, Survey};

fn days_ago(days: i64) -> Timestamp {
    "2026-12-01T12:00:00+09:00".parse::<Timestamp>().unwrap().plus(TimeDelta::days(-days))
}

fn update(log: &FetchLog) -> Planner<'_> {
    Planner { goal: Goal::Update { force: false }, is_offline: false, log, now: days_ago(0) }
}

fn page(link: &str) -> Page {
    link.parse().unwrap()
}

fn fail(log: &mut FetchLog, page: Page, times: u32) {
    for _ in 0..times {
        FailureStreak::add(&mut log.page_mut(page).failure, "HTTP 500".into(), days_ago(0));
    }
}

/// An invented basho of one wrestler and one listed day, fetched this many days ago, with no findings.
fn outline(basho: &str, status: Status, age: i64) -> BashoOutline {
    let (basho, none) = (basho.parse().unwrap(), Text::default);
    let entry = Entry {
        rid: "1".parse().unwrap(),
        division: Division::Makuuchi,
        rank: Rank::new("Y1e"),
        order: None,
        highest_so_far: none(),
        shikona: Shikona::default(),
        heya: none(),
        shusshin: none(),
        height_cm: None,
        weight_kg: None,
        record: None,
        awards: Vec::new(),
        strip: Strip::default(),
    };
    let data = BashoData {
        info: Some(BashoInfo {
            basho,
            name: none(),
            city: none(),
            venue: none(),
            start: None,
            end: None,
            status,
        }),
        days: [(Day::LAST, None)].into(),
        entries: vec![entry],
        fetched: [Page::Banzuke(basho), Page::Results(basho, Day::LAST)]
            .map(|page| (page, days_ago(age)))
            .into(),
        ..BashoData::empty(basho)
    };
    BashoOutline::of(&data, Audit { findings: Vec::new(), ..Audit::of(&data) })
}

fn survey(outlines: impl IntoIterator<Item = BashoOutline>) -> Survey {
    Survey(outlines.into_iter().map(|outline| (outline.basho, outline)).collect())
}
