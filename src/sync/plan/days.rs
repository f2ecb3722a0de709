//! What a basho's days call for when they are looked at together.

use std::collections::BTreeSet;

use chrono::Days;

use super::page::Rows;
use super::planner::{Goal, Planner};
use crate::audit::Audit;
use crate::model::{BashoData, Day, Page};
use crate::sync::survey::Doubt;

/// With the banzuke, this makes the four requests that a daily update of the latest basho may cost.
const DAYS_IN_AN_UPDATE: usize = 3;

/// A basho whose days have each had their step.
pub struct FirstLook<'a> {
    pub data: &'a BashoData,
    pub is_latest: bool,
    pub days: Vec<Day>,
    /// Those whose step was `Confirm`.
    pub to_confirm: Vec<Day>,
    /// The pages that the run has asked the site for.
    pub asked: &'a BTreeSet<Page>,
}

impl Planner<'_> {
    /// The complete days that are worth a request all the same, as far as the run can afford them.
    pub fn second_looks(&self, look: FirstLook) -> Vec<(Day, &'static str)> {
        let FirstLook { data, is_latest, days, to_confirm, asked } = look;
        let (page, is_update) = (|day| Page::Results(data.basho, day), self.goal == Goal::Update);
        let (fetched, others): (Vec<Day>, Vec<Day>) =
            days.into_iter().partition(|&day| asked.contains(&page(day)));
        // An update leaves the doubts about a finished basho to its refresh budget.
        let follows_doubts = asked.contains(&Page::Banzuke(data.basho)) && !(is_update && data.is_finished());
        let audit = (follows_doubts && !others.is_empty()).then(|| Audit::of(data));
        let reason = |day| {
            let doubt = audit.as_ref().and_then(|audit| Doubt::about(day, audit));
            if doubt.is_some_and(|doubt| !self.was_seen(&doubt, page(day))) {
                Some((day, "the banzuke disagrees with the stored bouts"))
            } else {
                to_confirm.contains(&day).then_some((day, "it was last fetched before its day had ended"))
            }
        };
        let spare =
            if is_update && is_latest { DAYS_IN_AN_UPDATE.saturating_sub(fetched.len()) } else { usize::MAX };
        others.into_iter().filter_map(reason).take(spare).collect()
    }

    /// A dry run cannot see the day table, so it expects one more day for each that has passed.
    pub fn expected_days(&self, data: &BashoData) -> Vec<Day> {
        let (banzuke, today) = (Page::Banzuke(data.basho), self.now.date_in_japan());
        let checked_at = self.checked_at(banzuke, data.fetched.get(&banzuke).map(|times| times.last));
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

pub fn rows_of(data: &BashoData, day: Day) -> Rows {
    if data.has_unfought(day) {
        Rows::Open
    } else if data.bouts_on(day).next().is_some() {
        Rows::Complete
    } else {
        Rows::None
    }
}

/// Format version 1 cached no empty frame, so all that is left of an empty playoff is its listed day.
pub fn may_be_unpublished(data: &BashoData, day: Day) -> bool {
    let last_fought = data.last_fought_day();
    if day.is_playoff() && data.is_finished() {
        data.days.contains_key(&day) && rows_of(data, day) == Rows::None
    } else {
        Some(day) > last_fought && (!data.is_finished() || last_fought.is_some())
    }
}
