//! What every part of the plan is decided from, and the rules on time and failure that they share.

use chrono::TimeDelta;
use serde::Serialize;

use super::survey::DayMismatch;
use crate::model::{Day, Page, SITE, Timestamp};
use crate::store::fetch_log::{FetchLog, PageKind};

/// After this many, the site or a whole kind of its pages is taken to be down.
pub const FAILURES_IN_A_ROW: u32 = 3;
/// Also how long a page that the site does not have is left alone.
const LONGEST_REST: TimeDelta = TimeDelta::days(64);
/// How far two machines' clocks may differ before a time counts as in the future.
const CLOCK_SLACK: TimeDelta = TimeDelta::days(1);
/// A banzuke and a day that were fetched within this time of each other show the same state of the site.
pub(super) const ONE_SITTING: TimeDelta = TimeDelta::hours(1);
/// The reason for each request of `update --force`.
pub const STANDS: &str = "it stands as thin or behind";
const MOST_REFRESHES_IN_A_DAY: u32 = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Every page of the basho, from the cache where that may be trusted.
    Scrape { force: bool, playoff: bool, bouts: bool },
    /// Only the pages that the tables lack, or that may have changed. `force` adds those that stand as thin or behind.
    Update { force: bool },
}

impl Goal {
    /// Whether a stored row goes when its page no longer has it.
    pub fn removes_rows(self) -> bool {
        self.is_update() || self.is_forced()
    }

    pub fn is_update(self) -> bool {
        matches!(self, Self::Update { .. })
    }

    /// Whether every page is taken as it is.
    pub fn is_forced(self) -> bool {
        matches!(self, Self::Scrape { force: true, .. })
    }

    pub fn is_ranks_only(self) -> bool {
        matches!(self, Self::Scrape { bouts: false, .. })
    }

    pub fn includes(self, day: Day) -> bool {
        match self {
            Self::Scrape { playoff, bouts, .. } => bouts && (playoff || !day.is_playoff()),
            Self::Update { .. } => true,
        }
    }
}

/// A request to make, and why.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Task {
    pub url: String,
    pub reason: String,
}

impl Task {
    pub fn new(page: Page, reason: impl Into<String>) -> Self {
        Self { url: page.url(), reason: reason.into() }
    }

    pub fn latest_banzuke() -> Self {
        let reason = "the latest banzuke, and any new day or basho that it shows".into();
        Self { url: format!("{SITE}/{}", Page::LATEST_BANZUKE), reason }
    }
}

/// What an update may spend on older pages.
#[derive(Clone, Copy)]
pub struct Budget {
    pub requests: u32,
    pub is_default: bool,
}

#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub goal: Goal,
    pub is_offline: bool,
    pub log: &'a FetchLog,
    pub now: Timestamp,
}

impl Planner<'_> {
    /// Whether this is an `update --force`, and the page is one that it is for.
    pub fn is_to_force(&self, page: Page) -> bool {
        self.goal == Goal::Update { force: true } && !self.is_offline && self.log.page(page).stands
    }

    /// Whether a fetch of the page is taken as it is, whatever it lacks.
    pub fn is_forced(&self, page: Page) -> bool {
        self.goal.is_forced() || self.is_to_force(page)
    }

    /// Such a time comes from a wrong clock. Believing it would leave a page unchecked until then.
    pub fn is_future(&self, at: Timestamp) -> bool {
        at.since(self.now) > CLOCK_SLACK
    }

    /// When a page was last checked. Without the log, the time on its rows is the last check known.
    pub fn checked_at(&self, page: Page, rows_fetched_at: Option<Timestamp>) -> Option<Timestamp> {
        self.log.page(page).checked_at.or(rows_fetched_at).filter(|&at| !self.is_future(at))
    }

    pub(super) fn is_resting(&self, page: Page) -> bool {
        let record = self.log.page(page);
        record.failure.as_ref().is_some_and(|failure| self.rests(failure.last_at, rest_after(failure.count)))
            || record.found_missing_at.is_some_and(|at| self.rests(at, LONGEST_REST))
    }

    /// When every profile fails, as after a redesign, the profiles rest together and not one by one.
    pub fn is_kind_resting(&self, kind: PageKind) -> bool {
        let failure = self.log.kinds.get(&kind).and_then(|record| record.failure.as_ref());
        failure.is_some_and(|failure| {
            let rest = rest_after((failure.count.saturating_add(2)).saturating_sub(FAILURES_IN_A_ROW));
            self.rests(failure.last_at, rest.min(TimeDelta::days(7)))
        })
    }

    fn rests(&self, since: Timestamp, rest: TimeDelta) -> bool {
        !rest.is_zero() && !self.is_future(since) && self.now.since(since) < rest
    }

    /// Whether the day had this same mismatch after it was last fetched.
    pub(super) fn survived_refetch(&self, mismatch: &DayMismatch, day: Page) -> bool {
        self.log.page(day).mismatch.as_ref() == Some(&mismatch.fingerprint)
    }

    /// Whether a mismatch that a new fetch of its day has left is the site's own: the fetch before left it
    /// too, and the banzuke is no older than that one.
    pub fn is_the_sites(&self, mismatch: &DayMismatch, day: Page, banzuke_at: Option<Timestamp>) -> bool {
        self.survived_refetch(mismatch, day)
            && banzuke_at.map(|at| at.plus(ONE_SITTING)) >= self.log.page(day).checked_at
    }

    /// `given` is the user's number of requests, in place of the default one.
    pub fn budget(&self, given: Option<u32>) -> Budget {
        let requests = if self.is_offline { 0 } else { given.unwrap_or_else(|| self.default_budget()) };
        Budget { requests, is_default: given.is_none() }
    }

    /// More while Japan sleeps, and less during the bouts, when the site is busiest.
    pub(super) fn default_budget(&self) -> u32 {
        let by_hour = match self.now.hour_in_japan() {
            2..6 => 5,
            10..16 => 1,
            _ => 2,
        };
        MOST_REFRESHES_IN_A_DAY.saturating_sub(self.log.spent_in_last_day(self.now)).min(by_hour)
    }
}

/// Nothing after one failure, then 6 hours, 12 hours, a day and so on.
fn rest_after(failures: u32) -> TimeDelta {
    match failures.checked_sub(2) {
        Some(doublings) => TimeDelta::hours(6 << doublings.min(16)).min(LONGEST_REST),
        None => TimeDelta::zero(),
    }
}
