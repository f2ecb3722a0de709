//! The order in which older pages get the refresh budget.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use chrono::TimeDelta;
use serde::Serialize;

use super::planner::{Goal, ONE_SITTING, Planner, Task};
use super::survey::{BashoOutline, DayMismatch, Survey, WrestlerOutline, Wrestlers};
use crate::audit::Cause;
use crate::model::{Day, Division, Page, Rid, Timestamp, counted};
use crate::store::fetch_log::{FetchLog, PageKind};

/// For the profiles of active Makuuchi and Juryo wrestlers, and the last two finished banzuke.
const OVERDUE: TimeDelta = TimeDelta::days(21);
/// For the days of the last finished basho, which leaves them over two weeks to get their turn in a month.
const DAY_OVERDUE: TimeDelta = TimeDelta::days(14);
/// Ages stop growing here, and a page never checked starts here.
const OLDEST: TimeDelta = TimeDelta::days(3650);
/// More than any difference in rank, so that the active come first among pages of one age.
const ACTIVE_WEIGHT: i64 = 4;
/// Within a priority, every third page is a profile.
const TURNS: u64 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// A cheap check shows that the page has changed.
    Changed,
    Overdue,
    Routine,
}

/// A page that could be checked.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub page: Page,
    priority: Priority,
    /// Why, if it is more than its age.
    cause: Option<&'static str>,
    /// `None` if it was never checked.
    age: Option<TimeDelta>,
    weight: i64,
}

impl Planner<'_> {
    /// Every page worth a request that the run has not `asked` for yet, the most deserving first.
    ///
    /// The default budget is a ceiling, and is not spent on a routine page that was checked today. A budget
    /// that the user gives is spent whole, and goes to active wrestlers without a profile before any routine page.
    pub fn refresh_queue(
        &self,
        survey: &Survey,
        wrestlers: &Wrestlers,
        asked: &BTreeSet<Page>,
        is_default_budget: bool,
    ) -> VecDeque<Candidate> {
        let mut candidates = self.candidates(survey, wrestlers, !is_default_budget);
        candidates.retain(|one| {
            let was_checked_today = one.age.is_some_and(|age| age < TimeDelta::days(1));
            let can_wait = is_default_budget && one.priority == Priority::Routine && was_checked_today;
            !can_wait
                && !asked.contains(&one.page)
                && !self.is_resting(one.page)
                && !self.is_kind_resting(PageKind::of(one.page))
        });
        candidates.sort_by_cached_key(|one| (one.priority, Reverse(self.urgency(one)), one.page));

        let mut queue = VecDeque::with_capacity(candidates.len());
        for priority in candidates.chunk_by(|one, next| one.priority == next.priority) {
            let (mut profiles, mut others): (VecDeque<&Candidate>, VecDeque<_>) =
                priority.iter().partition(|one| PageKind::of(one.page) == PageKind::Profile);
            for _ in priority {
                // The count goes on from run to run, so that a budget of one request is shared too.
                let is_profiles_turn =
                    self.log.refreshes.wrapping_add(queue.len() as u64) % TURNS == TURNS - 1;
                let next = if is_profiles_turn { profiles.pop_front() } else { None };
                let next = next.or_else(|| others.pop_front()).or_else(|| profiles.pop_front());
                queue.extend(next);
            }
        }
        queue
    }

    fn candidates(&self, survey: &Survey, wrestlers: &Wrestlers, hurries_profiles: bool) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        let mut later_finished = 0;
        for outline in survey.stored().rev().filter(|outline| outline.info.is_some()) {
            let weight = if later_finished < 2 { ACTIVE_WEIGHT } else { 1 };
            let overdue =
                |after, among_last| (outline.is_finished() && later_finished < among_last).then_some(after);
            let candidate =
                |page, overdue| self.candidate(page, outline.fetched.get(&page).copied(), overdue, weight);
            candidates.push(candidate(Page::Banzuke(outline.basho), overdue(OVERDUE, 2)));
            for &day in outline.listed.iter().filter(|_| !outline.is_ranks_only) {
                let page = candidate(Page::Results(outline.basho, day), overdue(DAY_OVERDUE, 1));
                candidates.push(self.with_mismatch(page, outline, day));
            }
            later_finished += usize::from(outline.is_finished());
        }
        candidates.extend(wrestlers.iter().map(|(&rid, one)| self.profile(rid, one, hurries_profiles)));
        candidates
    }

    fn candidate(
        &self,
        page: Page,
        rows_at: Option<Timestamp>,
        overdue: Option<TimeDelta>,
        weight: i64,
    ) -> Candidate {
        let record = self.log.page(page);
        let age = self.checked_at(page, rows_at).map(|at| self.now.since(at).max(TimeDelta::zero()));
        if record.has_old_rid {
            return Candidate {
                age,
                weight,
                ..Candidate::changed(page, "it names a man by a rid that has changed")
            };
        }
        let cause = if record.failure.is_some() {
            Some("its last request failed")
        } else if record.checked_at.or(rows_at).is_some_and(|at| self.is_future(at)) {
            Some("its last check is dated in the future")
        } else {
            None
        };
        let is_overdue =
            cause.is_some() || overdue.is_some_and(|overdue| age.is_none_or(|age| age >= overdue));
        Candidate {
            page,
            priority: if is_overdue { Priority::Overdue } else { Priority::Routine },
            cause,
            age,
            weight,
        }
    }

    fn with_mismatch(&self, candidate: Candidate, outline: &BashoOutline, day: Day) -> Candidate {
        let mismatch =
            DayMismatch::on(day, &outline.audit).filter(|_| candidate.priority != Priority::Changed);
        let Some(mismatch) = mismatch else { return candidate };
        let checked_at = |page| self.checked_at(page, outline.fetched.get(&page).copied());
        let day_at = checked_at(candidate.page).map(|at| at.plus(ONE_SITTING));
        let is_logged = self.log.page(candidate.page).checked_at.is_some();
        // The log has every mismatch that a fetch left. Without it, only a later banzuke can have brought a new one.
        let may_be_new = is_logged || checked_at(Page::Banzuke(outline.basho)) > day_at;
        let cause = Some(match mismatch.cause {
            Cause::OutdatedPage => {
                "a rank differs from the banzuke's, a row cannot be read, or a card has no kimarite"
            }
            _ => "the banzuke disagrees with the stored bouts",
        });
        // What the site should mend is looked at again after 1, 2, 4 ... days.
        let wait = TimeDelta::days(1 << self.log.page(candidate.page).unchanged.min(12));
        if may_be_new && !self.survived_refetch(&mismatch, candidate.page) {
            Candidate { priority: Priority::Changed, cause, ..candidate }
        } else if mismatch.cause != Cause::Contradiction && candidate.age.is_none_or(|age| age >= wait) {
            Candidate { priority: Priority::Overdue, cause, ..candidate }
        } else {
            candidate
        }
    }

    fn profile(&self, rid: Rid, wrestler: &WrestlerOutline, is_hurried: bool) -> Candidate {
        let (page, is_active) = (Page::Rikishi(rid), wrestler.division.is_some());
        let fetched_at = wrestler.profile.as_ref().and_then(|profile| profile.fetched_at);
        let mut candidate =
            self.candidate(page, fetched_at, wrestler.is_sekitori().then_some(OVERDUE), weight(wrestler));
        let has_changed = match &self.log.page(page).mismatch {
            Some(seen) => *seen != wrestler.fingerprint(),
            // A retired man's profile has his last name, which an older banzuke need not have.
            None => is_active && wrestler.profile_differs,
        };
        if wrestler.profile.is_none() {
            // A row that is gone from the table must be fetched again, whatever the log says.
            candidate.age = None;
            if wrestler.is_sekitori() || is_active && is_hurried {
                candidate.priority = Priority::Overdue;
            }
        } else if has_changed {
            candidate.priority = Priority::Changed;
            candidate.cause = Some("his name, stable or retirement has changed on the banzuke");
        }
        candidate
    }

    /// Within a priority, the greater goes first.
    fn urgency(&self, candidate: &Candidate) -> (bool, i64, i64) {
        let age = candidate.age.map_or(OLDEST, |age| age.min(OLDEST - TimeDelta::days(1))).num_seconds();
        let is_active_or_recent = candidate.weight >= ACTIVE_WEIGHT;
        match candidate.priority {
            Priority::Changed => (false, 0, candidate.weight),
            Priority::Overdue => (is_active_or_recent, age, candidate.weight),
            // A check resets the age, so no page starves.
            Priority::Routine => {
                let checks_without_change = i64::from(self.log.page(candidate.page).unchanged.min(3));
                (false, age * candidate.weight / (1 + checks_without_change), 0)
            }
        }
    }
}

/// By his division if he is active, and by his career high if not.
fn weight(wrestler: &WrestlerOutline) -> i64 {
    let by_rank = match wrestler.division.or(wrestler.highest_division) {
        Some(Division::Makuuchi) => 3,
        Some(Division::Juryo) => 2,
        _ => 1,
    };
    if wrestler.division.is_some() { by_rank * ACTIVE_WEIGHT } else { by_rank }
}

impl Candidate {
    pub fn changed(page: Page, cause: &'static str) -> Self {
        Self { page, priority: Priority::Changed, cause: Some(cause), age: None, weight: 1 }
    }

    pub fn task(&self) -> Task {
        let priority = match self.priority {
            Priority::Changed => "changed",
            Priority::Overdue => "overdue",
            Priority::Routine => "routine",
        };
        let reason = match (self.cause, self.age) {
            (Some(cause), _) => format!("{priority}: {cause}"),
            (None, Some(age)) => {
                format!("{priority}: last checked {} ago", counted(age.num_days(), "day", "days"))
            }
            (None, None) => format!("{priority}: never checked"),
        };
        Task::new(self.page, reason)
    }
}

/// How well the refreshes keep up.
#[derive(Debug, Serialize)]
pub struct Coverage {
    pub active_wrestlers: usize,
    pub active_profiles: usize,
    pub profiles: usize,
    /// Banzuke and results pages of the stored basho.
    pub pages: usize,
    pub pages_checked_within_a_year: usize,
    /// Pages that a cheap check shows to have changed.
    pub changed: usize,
    pub overdue: usize,
}

pub fn coverage(survey: &Survey, wrestlers: &Wrestlers, log: &FetchLog, now: Timestamp) -> Coverage {
    let candidates = Planner { goal: Goal::Update { force: false }, is_offline: false, log, now }
        .candidates(survey, wrestlers, false);
    let count_of = |priority| candidates.iter().filter(|candidate| candidate.priority == priority).count();
    let pages = || candidates.iter().filter(|candidate| candidate.page.basho().is_some());
    let active = || wrestlers.values().filter(|wrestler| wrestler.division.is_some());
    Coverage {
        active_wrestlers: active().count(),
        active_profiles: active().filter(|wrestler| wrestler.profile.is_some()).count(),
        profiles: wrestlers.values().filter(|wrestler| wrestler.profile.is_some()).count(),
        pages: pages().count(),
        pages_checked_within_a_year: pages()
            .filter(|page| page.age.is_some_and(|age| age.num_days() < 365))
            .count(),
        changed: count_of(Priority::Changed),
        overdue: count_of(Priority::Overdue),
    }
}
