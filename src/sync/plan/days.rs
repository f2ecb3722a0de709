//! Which day of a basho is to be asked for next.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use chrono::Days;

use super::page::{PageFacts, Step};
use super::planner::Planner;
use super::survey::DayMismatch;
use crate::audit::Audit;
use crate::model::{BashoData, Day, Page};

/// With the banzuke, this makes the four requests that a daily update of the latest basho may cost.
const DAYS_IN_AN_UPDATE: usize = 3;

/// A basho whose banzuke and cached days have been merged.
pub struct BashoFacts<'a> {
    pub data: &'a BashoData,
    pub is_latest: bool,
    /// The wanted days that have had no step yet.
    pub days: Vec<PageFacts>,
    pub day_to_ask_about_playoff: Option<Day>,
    /// The pages that the run has asked the site for.
    pub asked: &'a BTreeSet<Page>,
}

impl Planner<'_> {
    /// The days that are needed come first. Complete days follow, as far as the run can afford them.
    pub fn next_step(&self, basho: &BashoFacts) -> Option<(Page, Step)> {
        let steps = || basho.days.iter().map(|facts| (facts.page, self.step_among(facts, basho)));
        let needed = steps().find(|(_, step)| !matches!(step, Step::Keep | Step::Confirm));
        let (data, is_update) = (basho.data, self.goal.is_update());
        let days_asked = Page::days_of(data.basho).filter(|page| basho.asked.contains(page)).count();
        if needed.is_some() || is_update && basho.is_latest && days_asked >= DAYS_IN_AN_UPDATE {
            return needed;
        }
        // An update leaves the mismatches of a finished basho to its refresh budget.
        let follows_mismatches =
            basho.asked.contains(&Page::Banzuke(data.basho)) && !(is_update && data.is_finished());
        let audit = LazyCell::new(|| Audit::of(data));
        steps().find_map(|(page, step)| {
            let mismatch =
                page.day().filter(|_| follows_mismatches).and_then(|day| DayMismatch::on(day, &audit));
            if mismatch.is_some_and(|mismatch| !self.survived_refetch(&mismatch, page)) {
                Some((page, Step::Fetch("the banzuke disagrees with the stored bouts")))
            } else {
                (step == Step::Confirm).then_some((page, Step::Fetch("its stored bouts may not be final")))
            }
        })
    }

    fn step_among(&self, facts: &PageFacts, basho: &BashoFacts) -> Step {
        if facts.page.day() == basho.day_to_ask_about_playoff && !self.is_resting(facts.page) {
            Step::Fetch("its playoff may be withdrawn")
        } else {
            self.step(facts)
        }
    }

    /// A dry run cannot see the day table, so it expects one more day for each that has passed.
    pub fn expected_days(&self, data: &BashoData) -> Vec<Day> {
        let (banzuke, today) = (Page::Banzuke(data.basho), self.now.date_in_japan());
        let checked_at = self.checked_at(banzuke, data.fetched.get(&banzuke).copied());
        let passed = checked_at.map_or(0, |at| (today - at.date_in_japan()).num_days());
        let listed = data.days.keys().last().map_or(0, |last| last.number());
        let is_expected = |&day: &Day| match &data.info {
            Some(info) if info.is_finished() => false,
            Some(info) => {
                info.date_of(day) <= today.checked_add_days(Days::new(1))
                    && day.number() as i64 <= listed as i64 + passed
            }
            None => true,
        };
        Day::all().filter(is_expected).collect()
    }
}
