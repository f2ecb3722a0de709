//! What one page of a basho calls for: nothing, its cached file, or a request.

use chrono::{Days, NaiveDate};

use super::planner::{Goal, Planner};
use crate::model::{Page, RowTimes, Timestamp};
use crate::sync::compare::Effect;
use crate::sync::content::Content;

/// Most corrections come within this time of a basho's end.
const BANZUKE_SETTLES: Days = Days::new(14);
/// A result or a day that has not come this long after the basho is left to the refresh budget.
const NO_LONGER_AWAITED: Days = Days::new(3);

#[derive(Debug, Clone)]
pub struct PageFacts {
    pub page: Page,
    pub rows: Rows,
    pub row_times: Option<RowTimes>,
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

/// What the tables hold of a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    None,
    /// Some pairings have no result yet.
    Open,
    Complete,
}

#[derive(Debug, Clone)]
pub enum Cached {
    No,
    Damaged,
    File(CachedFacts),
}

#[derive(Debug, Clone, Copy)]
pub struct CachedFacts {
    pub fetched_at: Timestamp,
    /// Whether the fetch log vouches for that time. Otherwise it is the file's, which a copy resets.
    pub is_logged: bool,
    /// From this date on, a fetch gives the page in its final form, corrections apart.
    pub settles_on: Option<NaiveDate>,
    pub effect: Effect,
    /// Whether it is the last day, and links to a playoff that a banzuke fetched in this run does not.
    pub links_unlisted_playoff: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// The stored rows stand.
    Keep,
    UseCache,
    /// The file agrees with the stored rows, but may be older: it can fill empty cells and no more.
    FillFromCache,
    Fetch(&'static str),
    /// The rows are all there, but may have been corrected since. This request can wait for a later run.
    Confirm,
    /// Offline, the page is not cached, and the site may not have had it.
    AssumeUnpublished,
    /// Offline, the page is needed, and its file is missing, damaged or outdated.
    Fail,
}

/// `ended_on` is the last day of the page's basho, if that is finished.
pub fn settles_on(content: &Content, ended_on: Option<NaiveDate>) -> Option<NaiveDate> {
    match content {
        Content::Banzuke(banzuke) if banzuke.info.is_finished() => {
            banzuke.info.over_by().checked_add_days(BANZUKE_SETTLES)
        }
        Content::Results(results) if results.unfought.is_empty() => {
            results.date.filter(|_| !results.day.is_playoff()).or(ended_on)?.succ_opt()
        }
        Content::Empty => ended_on?.checked_add_days(NO_LONGER_AWAITED),
        _ => None,
    }
}

impl Planner<'_> {
    pub fn step(&self, facts: &PageFacts) -> Step {
        let file = if let Cached::File(file) = facts.cached { Some(file) } else { None };
        let from_cache = file.and_then(|file| self.use_of(file, facts));
        let is_settled = file.is_some_and(|file| self.is_settled(file));
        let is_banzuke = matches!(facts.page, Page::Banzuke(_));
        let needs_every_page = self.goal != Goal::Update || is_banzuke;

        let may_have_lost_playoff = file.is_some_and(|file| file.links_unlisted_playoff)
            && !self.log.page(facts.page).links_playoff_alone
            && !self.is_resting(facts.page);

        match from_cache {
            _ if may_have_lost_playoff => Step::Fetch("its playoff may have been withdrawn"),
            Some(step) if is_settled || self.is_offline => step,
            // An imported row outlasts updates until its page comes up in the refresh budget.
            _ if self.is_offline && !needs_every_page && facts.rows == Rows::Complete => Step::Keep,
            _ if self.is_offline && matches!(facts.cached, Cached::No) && facts.may_be_unpublished => {
                Step::AssumeUnpublished
            }
            _ if self.is_offline => Step::Fail,
            _ if is_banzuke && facts.rows == Rows::None => Step::Fetch("the basho is not stored"),
            _ if is_banzuke => Step::Fetch("the basho may have moved on"),
            _ if needs_every_page => Step::Fetch("no settled copy is cached"),
            _ if !facts.is_current && self.is_resting(facts.page) => Step::Keep,
            _ => self.step_of_stored_day(facts, is_settled),
        }
    }

    /// What `update` does about a day that the cache cannot answer for.
    fn step_of_stored_day(&self, facts: &PageFacts, cache_is_settled: bool) -> Step {
        let checked_on = self.checked_at(facts.page, facts.row_times.map(|times| times.last));
        let checked_on = checked_on.map(Timestamp::date_in_japan);
        // The site can run behind the calendar, so a late check counts only if the basho was finished by then.
        let was_checked_after_end = |days| {
            let date = facts.ended_on.and_then(|end| end.checked_add_days(days));
            facts.is_stored_finished && date.is_some_and(|date| checked_on >= Some(date))
        };
        let has_failed = self.log.page(facts.page).failure.is_some();
        let is_playoff = matches!(facts.page, Page::Results(_, day) if day.is_playoff());
        match facts.rows {
            Rows::Open if was_checked_after_end(NO_LONGER_AWAITED) && !has_failed => Step::Keep,
            Rows::Open => Step::Fetch("its bouts are not all in"),
            Rows::None
                if facts.may_be_unpublished && was_checked_after_end(NO_LONGER_AWAITED) && !has_failed =>
            {
                Step::Keep
            }
            Rows::None => Step::Fetch("the day is not stored"),
            Rows::Complete if cache_is_settled => Step::Keep,
            Rows::Complete if !matches!(facts.cached, Cached::No) => Step::Confirm,
            // The strips vouch for a day, but not for a playoff, which fills in division by division.
            Rows::Complete if is_playoff && !was_checked_after_end(Days::new(1)) => Step::Confirm,
            Rows::Complete => Step::Keep,
        }
    }

    fn is_settled(&self, file: CachedFacts) -> bool {
        !self.is_future(file.fetched_at)
            && file.settles_on.is_some_and(|date| file.fetched_at.date_in_japan() >= date)
    }

    /// Older never beats newer: `None` if the file differs from stored rows that may be newer than it.
    fn use_of(&self, file: CachedFacts, facts: &PageFacts) -> Option<Step> {
        match file.effect {
            Effect::FillsGap => Some(Step::UseCache),
            _ if self.is_as_new_as_rows(file, facts) => Some(Step::UseCache),
            Effect::Nothing => Some(Step::FillFromCache),
            Effect::Adds | Effect::Changes | Effect::Reverts => None,
        }
    }

    fn is_as_new_as_rows(&self, file: CachedFacts, facts: &PageFacts) -> bool {
        let is_no_older = facts.row_times.is_none_or(|times| times.last <= file.fetched_at);
        let record = self.log.page(facts.page);
        let was_replaced = record.cached.as_ref().is_some_and(|last| last.fetched_at > file.fetched_at);
        match file.effect {
            _ if record.cache_is_behind || file.is_logged && was_replaced => false,
            // A withdrawn bout leaves no time behind. If the tables once had this file's rows and now lack some,
            // they may be newer than the log, as when `state/` comes back from a backup.
            Effect::Adds if !self.is_offline && record.checked_at >= Some(file.fetched_at) => false,
            _ if file.is_logged => is_no_older,
            // After `cp -r` every file looks new. Online, a fetch settles it.
            _ if !self.is_offline => false,
            Effect::Adds => true,
            Effect::Changes => is_no_older && !self.may_undo_correction(file, facts),
            Effect::FillsGap | Effect::Nothing | Effect::Reverts => false,
        }
    }

    /// Offline, an unknown file's time is all there is to go by, but it is not believed against a correction.
    fn may_undo_correction(&self, file: CachedFacts, facts: &PageFacts) -> bool {
        let Some(times) = facts.row_times else { return false };
        // A corrected row is later than its neighbours. So are many rows of a running basho's banzuke.
        let is_running_banzuke = matches!(facts.page, Page::Banzuke(_)) && !facts.is_stored_finished;
        let has_later_row = times.first < times.last && !is_running_banzuke;
        // A withdrawn bout renumbers its whole page, which only the log could tell from a first fetch.
        let is_log_lost = self.log.page(facts.page).checked_at.is_none();
        has_later_row || is_log_lost && facts.is_stored_finished && times.last < file.fetched_at
    }
}
