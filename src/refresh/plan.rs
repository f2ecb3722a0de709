//! The order in which pages deserve a request.

use std::cmp::Reverse;

use chrono::TimeDelta;
use serde::Serialize;

use super::survey::{HeldBasho, Survey, Wrestler};
use crate::model::{Basho, Division, Page, Timestamp};
use crate::store::{Check, History};

const OVERDUE: TimeDelta = TimeDelta::days(21);
/// Ages stop growing here, and a page never checked starts here.
const OLDEST: TimeDelta = TimeDelta::days(3650);
/// How long a page that the site does not have, or that keeps failing, is left alone at most.
const LONGEST_REST: TimeDelta = TimeDelta::days(64);
/// More than any difference in rank, so that the active come first among pages of one age.
const ACTIVE_WEIGHT: i64 = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Task {
    pub page: Page,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Changed,
    Overdue,
    Routine,
}

/// A page that could be checked.
struct Candidate<'a> {
    page: Page,
    check: Option<&'a Check>,
    /// `None` if it was never checked.
    age: Option<TimeDelta>,
    /// What a cheap check shows to have changed.
    change: Option<&'static str>,
    can_be_overdue: bool,
    weight: i64,
}

/// Every page worth a request, most deserving first. Routine checks wait until a page is `min_age` old.
pub fn plan(survey: &Survey, history: &History, now: Timestamp, min_age: TimeDelta) -> Vec<Task> {
    let mut candidates = candidates(survey, history, now);
    candidates.retain(|candidate| {
        let is_recent = candidate.tier() == Tier::Routine && candidate.age.is_some_and(|age| age < min_age);
        !is_recent && !candidate.is_resting(now)
    });
    candidates.sort_by_key(|candidate| (candidate.tier(), Reverse(candidate.urgency()), candidate.page));
    candidates.iter().map(|candidate| Task { page: candidate.page, reason: candidate.reason() }).collect()
}

fn candidates<'a>(survey: &Survey, history: &'a History, now: Timestamp) -> Vec<Candidate<'a>> {
    // Without a history, the time on a page's rows is the last check known.
    let candidate = |page, rows_fetched: Option<Timestamp>, weight| {
        let check = history.pages.get(&page);
        let age =
            check.and_then(|check| check.at).or(rows_fetched).map(|at| now.since(at).max(TimeDelta::zero()));
        Candidate { page, check, age, change: None, can_be_overdue: false, weight }
    };
    let evidence = |page| history.pages.get(&page).and_then(|check| check.evidence.as_ref());
    let finished = survey.basho.values().rev().filter(|held| held.is_finished());
    let last_two: Vec<Basho> = finished.map(|held| held.basho).take(2).collect();

    let mut candidates = Vec::new();
    for held @ HeldBasho { basho, .. } in survey.basho.values().filter(|held| held.info.is_some()) {
        let is_recent = last_two.contains(basho) || !held.is_finished();
        let of_basho = |page| {
            candidate(page, held.fetched.get(&page).copied(), if is_recent { ACTIVE_WEIGHT } else { 1 })
        };
        candidates
            .push(Candidate { can_be_overdue: last_two.contains(basho), ..of_basho(Page::Banzuke(*basho)) });
        for &day in &held.listed {
            let page = Page::Results(*basho, day);
            let is_new_dispute =
                held.disputes.get(&day).is_some_and(|dispute| Some(dispute) != evidence(page));
            let change = is_new_dispute.then_some("the banzuke's strips disagree with the stored bouts");
            candidates.push(Candidate { change, ..of_basho(page) });
        }
    }
    for (&rid, wrestler) in &survey.wrestlers {
        let page = Page::Rikishi(rid);
        let has_changed =
            evidence(page).map_or_else(|| wrestler.profile_differs(), |seen| *seen != wrestler.evidence());
        let mut profile = Candidate {
            change: has_changed.then_some("his name, stable or retirement has changed on the banzuke"),
            can_be_overdue: wrestler.is_sekitori(),
            ..candidate(
                page,
                wrestler.profile.as_ref().and_then(|profile| profile.fetched_at),
                weight(wrestler),
            )
        };
        // A row that is gone from the table must be fetched again, whatever the history says.
        profile.age = profile.age.filter(|_| wrestler.profile.is_some());
        candidates.push(profile);
    }
    candidates
}

/// By his division if he is active, and by his career high if not.
fn weight(wrestler: &Wrestler) -> i64 {
    let by_rank = match wrestler.division.or(wrestler.facts.career_high.parts().map(|parts| parts.division)) {
        Some(Division::Makuuchi) => 3,
        Some(Division::Juryo) => 2,
        _ => 1,
    };
    if wrestler.division.is_some() { by_rank * ACTIVE_WEIGHT } else { by_rank }
}

impl Candidate<'_> {
    fn tier(&self) -> Tier {
        if self.change.is_some() {
            Tier::Changed
        } else if self.can_be_overdue && self.age.is_none_or(|age| age >= OVERDUE) {
            Tier::Overdue
        } else {
            Tier::Routine
        }
    }

    /// Age × weight ÷ (1 + unchanged checks, up to 3). A check resets the age, so no page starves.
    fn urgency(&self) -> i64 {
        let age = self.age.map_or(OLDEST, |age| age.min(OLDEST - TimeDelta::days(1))).num_seconds();
        match self.tier() {
            // Bouts matter more than profiles.
            Tier::Changed => i64::from(matches!(self.page, Page::Results(..))),
            Tier::Overdue => age * 100 + self.weight,
            Tier::Routine => {
                age * self.weight / (1 + i64::from(self.check.map_or(0, |check| check.unchanged).min(3)))
            }
        }
    }

    /// After a second failure a page rests for 1, 2, 4 ... days, so that it cannot eat every budget.
    fn is_resting(&self, now: Timestamp) -> bool {
        let Some(&Check { failed: Some((at, failures)), unknown, .. }) = self.check else { return false };
        let rest = match failures {
            _ if unknown => LONGEST_REST,
            0 | 1 => return false,
            _ => TimeDelta::days(1 << (failures - 2).min(16)).min(LONGEST_REST),
        };
        now.since(at) < rest
    }

    fn reason(&self) -> String {
        let last_check = match self.age.map(|age| age.num_days()) {
            None => "never checked".into(),
            Some(1) => "last checked 1 day ago".into(),
            Some(days) => format!("last checked {days} days ago"),
        };
        match self.change {
            Some(change) => format!("changed: {change}"),
            None if self.tier() == Tier::Overdue => format!("overdue: {last_check}"),
            None => format!("routine: {last_check}"),
        }
    }
}

/// How well the refreshes keep up.
#[derive(Debug, Serialize)]
pub struct Coverage {
    pub active_wrestlers: usize,
    pub active_profiles: usize,
    pub profiles: usize,
    /// Banzuke and results pages of the basho held.
    pub pages: usize,
    pub pages_checked_within_a_year: usize,
    /// Pages that a cheap check shows to have changed.
    pub changed: usize,
    pub overdue: usize,
}

pub fn coverage(survey: &Survey, history: &History, now: Timestamp) -> Coverage {
    let candidates = candidates(survey, history, now);
    let in_tier = |tier| candidates.iter().filter(|candidate| candidate.tier() == tier).count();
    let pages = || candidates.iter().filter(|candidate| candidate.page.basho().is_some());
    let active = || survey.wrestlers.values().filter(|wrestler| wrestler.division.is_some());
    Coverage {
        active_wrestlers: active().count(),
        active_profiles: active().filter(|wrestler| wrestler.profile.is_some()).count(),
        profiles: survey.wrestlers.values().filter(|wrestler| wrestler.profile.is_some()).count(),
        pages: pages().count(),
        pages_checked_within_a_year: pages()
            .filter(|page| page.age.is_some_and(|age| age.num_days() < 365))
            .count(),
        changed: in_tier(Tier::Changed),
        overdue: in_tier(Tier::Overdue),
    }
}
