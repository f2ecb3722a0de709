//! Which basho `update` follows.

use std::collections::BTreeSet;

use super::page::{Cached, Held, PageFacts, Step};
use super::planner::Planner;
use super::survey::{BashoOutline, DayMismatch, Survey};
use crate::audit::Cause;
use crate::model::{Basho, BashoInfo, Day, Page};

/// About a hundred requests.
const PAST_BASHO_IN_A_RUN: usize = 6;
/// Without the log, a gap among the menu's last so many basho is taken for a catch-up that was cut short.
const RECENT_BASHO: usize = 12;

impl Planner<'_> {
    /// The basho after which `update` leaves no gap. Gaps before it are the user's choice.
    pub fn follows_after(&self, survey: &Survey, menu: &BTreeSet<Basho>) -> Option<Basho> {
        let mut stored = survey.stored().filter(|outline| menu.contains(&outline.basho));
        let newest = stored.next_back().map(|outline| outline.basho);
        let oldest = stored.find(|outline| outline.has_banzuke).map(|outline| outline.basho);
        let start = match oldest {
            Some(oldest) if !self.log.is_complete => {
                newest.min(menu.iter().copied().nth_back(RECENT_BASHO).max(Some(oldest)))
            }
            _ => newest.or(menu.last().copied()),
        };
        // Tables that were put back to an earlier state are caught up from there.
        self.log.follows_after.min(newest).or(start)
    }

    /// The stored basho that following has no reason to look at: finished, long past, and with no page that is due.
    pub fn history(&self, stored: &[BashoInfo]) -> BTreeSet<Basho> {
        let due =
            self.log.pages.iter().filter(|(_, record)| record.failure.is_some() || record.awaits_merge());
        let due: BTreeSet<Basho> = due.filter_map(|(page, _)| page.basho()).collect();
        let past =
            stored.iter().rev().skip(RECENT_BASHO).filter(|info| info.is_finished()).map(|info| info.basho);
        past.filter(|basho| {
            Some(*basho) < self.log.follows_after && self.log.menu.contains(basho) && !due.contains(basho)
        })
        .collect()
    }

    /// The latest basho, then the past ones that are missing, incomplete or to be forced, oldest first.
    pub fn basho_to_follow(&self, survey: &Survey, menu: &BTreeSet<Basho>) -> Vec<Basho> {
        let follows_after = self.follows_after(survey, menu);
        let stored: BTreeSet<Basho> = survey.stored().map(|outline| outline.basho).collect();
        let outline = |basho| survey.0.get(&basho).filter(|_| stored.contains(&basho));
        let is_wanted = |&basho: &Basho| match outline(basho) {
            Some(outline) => self.is_incomplete(outline) && !self.is_resting(Page::Banzuke(basho)),
            None => Some(basho) > follows_after,
        };
        // A past basho is first stored whole or not at all, so one resting page holds it all back.
        let can_be_read = |&basho: &Basho| {
            self.is_offline
                || outline(basho).is_some_and(|outline| outline.has_banzuke)
                || !Page::all_of(basho).any(|page| self.is_resting(page))
        };
        let mut past = menu.iter().copied();
        let latest = past.next_back();
        let (to_force, past): (Vec<Basho>, Vec<Basho>) =
            past.partition(|&basho| Page::all_of(basho).any(|page| self.is_to_force(page)));
        let most = if self.is_offline { usize::MAX } else { PAST_BASHO_IN_A_RUN };
        let past = past.into_iter().filter(is_wanted).filter(can_be_read).take(most);
        latest.into_iter().chain(past.chain(to_force).collect::<BTreeSet<_>>()).collect()
    }

    /// For a day without rows: whether its page failed, or the table has lost its bouts.
    fn is_missing(&self, outline: &BashoOutline, day: Day) -> bool {
        let page = Page::Results(outline.basho, day);
        let is_new_error = |mismatch: DayMismatch| {
            mismatch.cause == Cause::BadRows && !self.survived_refetch(&mismatch, page)
        };
        self.log.page(page).failure.is_some()
            || DayMismatch::on(day, &outline.audit).is_some_and(is_new_error)
    }

    /// A basho can be marked finished while its last bouts are being fought, or while a page of it fails.
    fn is_incomplete(&self, outline: &BashoOutline) -> bool {
        let awaits_merge = |page| self.log.page(page).awaits_merge() && !self.is_resting(page);
        let awaits_day = |&day| {
            let page = Page::Results(outline.basho, day);
            let held = if awaits_merge(page) {
                return true;
            } else if outline.open_days.contains(&day) {
                Held::Open
            } else if !outline.fought_days.contains(&day) && self.is_missing(outline, day) {
                Held::Nothing
            } else {
                return false;
            };
            let facts = PageFacts {
                page,
                held,
                rows_fetched_at: outline.fetched.get(&page).copied(),
                date: None,
                ended_on: outline.info.as_ref().map(BashoInfo::over_by),
                is_stored_finished: true,
                is_current: false,
                may_be_unpublished: false,
                cached: Cached::No,
            };
            matches!(self.step(&facts), Step::Fetch(_))
        };
        !outline.is_finished()
            || !outline.has_banzuke
            || awaits_merge(Page::Banzuke(outline.basho))
            || !outline.is_ranks_only && outline.listed.iter().any(awaits_day)
    }
}
