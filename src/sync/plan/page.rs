//! What one page of a basho calls for, once its cached file has been offered to the merge.

use chrono::{Days, NaiveDate};

use super::planner::{Planner, STANDS};
use crate::model::{Day, Page, Timestamp};

/// Most corrections come within this time of a basho's end.
const BANZUKE_SETTLES: Days = Days::new(14);
/// A result or a day that has not come this long after the basho is left to the refresh budget.
const NO_LONGER_AWAITED: Days = Days::new(3);

#[derive(Debug, Clone)]
pub struct PageFacts {
    pub page: Page,
    pub held: Held,
    /// The latest time of the page's rows in the tables.
    pub rows_fetched_at: Option<Timestamp>,
    /// The date of a day.
    pub date: Option<NaiveDate>,
    /// The basho's last day, once it is finished.
    pub ended_on: Option<NaiveDate>,
    /// Whether the tables hold the basho's final banzuke, after which rows change only by correction.
    pub is_stored_finished: bool,
    /// Whether it is the latest basho and not finished, so that following it is the run's main job.
    pub is_current: bool,
    /// Whether the site may have had no such page yet, as for a day that no strip has reached.
    pub may_be_unpublished: bool,
    pub cached: Cached,
}

/// What the tables and the cached file together hold of a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Held {
    Nothing,
    /// Some pairings have no result yet.
    Open,
    Complete,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cached {
    No,
    /// It is damaged, superseded or behind, or differs and is not in the fetch log.
    Unusable,
    /// It was merged, and is dated so.
    Merged(Timestamp),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// What is held stands.
    Keep,
    Fetch(&'static str),
    /// The rows are all there, but may have been corrected since. This request can wait for a later run.
    Confirm,
    /// Offline, the page is not cached, and the site may not have had it.
    AssumeUnpublished,
    /// Offline, the page is needed, and has no file that can be used.
    Fail,
}

impl PageFacts {
    /// From this date on, a fetch gives the page in its final form, corrections apart.
    fn settles_on(&self) -> Option<NaiveDate> {
        match (self.page.day(), self.held) {
            (None, Held::Complete) => self.ended_on?.checked_add_days(BANZUKE_SETTLES),
            (Some(_), Held::Complete) => self.date.or(self.ended_on)?.succ_opt(),
            (Some(_), Held::Nothing) => self.ended_on?.checked_add_days(NO_LONGER_AWAITED),
            _ => None,
        }
    }
}

impl Planner<'_> {
    pub fn step(&self, facts: &PageFacts) -> Step {
        let is_banzuke = facts.page.day().is_none();
        let needs_every_page = !self.goal.is_update() || is_banzuke;
        match facts.cached {
            _ if self.is_to_force(facts.page) => Step::Fetch(STANDS),
            Cached::Merged(at) if self.is_offline || self.is_settled(facts, at) => Step::Keep,
            _ if self.is_offline && !needs_every_page && facts.held == Held::Complete => Step::Keep,
            Cached::No if self.is_offline && facts.may_be_unpublished => Step::AssumeUnpublished,
            _ if self.is_offline => Step::Fail,
            _ if is_banzuke && facts.held == Held::Nothing => Step::Fetch("the basho is not stored"),
            _ if is_banzuke => Step::Fetch("the basho may have moved on"),
            _ if needs_every_page => Step::Fetch("no settled copy is cached"),
            _ if !facts.is_current && self.is_resting(facts.page) => Step::Keep,
            _ => self.step_of_followed_day(facts),
        }
    }

    /// What `update` does about a day that the cache cannot answer for.
    fn step_of_followed_day(&self, facts: &PageFacts) -> Step {
        let record = self.log.page(facts.page);
        let checked_at = self.checked_at(facts.page, facts.rows_fetched_at);
        // The site can run behind the calendar, so a late check counts only if the basho was finished by then.
        let was_checked_after_end = |days| {
            let date = facts.ended_on.and_then(|end| end.checked_add_days(days));
            facts.is_stored_finished
                && date.is_some_and(|date| checked_at.map(Timestamp::date_in_japan) >= Some(date))
        };
        let is_awaited =
            !was_checked_after_end(NO_LONGER_AWAITED) || record.failure.is_some() || record.awaits_merge();
        // As after `--raw-cache off`.
        let was_settled_without_file = record.checked_at > record.cached_at()
            && record.checked_at.is_some_and(|at| self.is_settled(facts, at));
        match facts.held {
            Held::Open if is_awaited => Step::Fetch("its bouts are not all in"),
            Held::Nothing if is_awaited || !facts.may_be_unpublished => Step::Fetch("the day is not stored"),
            Held::Open | Held::Nothing => Step::Keep,
            Held::Complete if was_settled_without_file => Step::Keep,
            Held::Complete if facts.cached != Cached::No || record.awaits_merge() => Step::Confirm,
            // The strips vouch for a day, but not for a playoff, which fills in division by division.
            Held::Complete
                if facts.page.day() == Some(Day::PLAYOFF) && !was_checked_after_end(Days::new(1)) =>
            {
                Step::Confirm
            }
            Held::Complete => Step::Keep,
        }
    }

    fn is_settled(&self, facts: &PageFacts, fetched_at: Timestamp) -> bool {
        !self.is_future(fetched_at)
            && facts.settles_on().is_some_and(|date| fetched_at.date_in_japan() >= date)
    }
}
