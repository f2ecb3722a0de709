//! Which days of a stored basho need a request, given its newest banzuke.

use std::collections::{BTreeMap, BTreeSet};

use crate::audit::Audit;
use crate::commands::shared::Copies;
use crate::model::{Banzuke, BashoData, Bout, Day, Fetched, Page};
use crate::refresh::HeldBasho;
use crate::store::Check;

/// A pairing that has no result this many days after the basho is left to the refresh budget.
const DAYS_TO_ABANDON: i64 = 3;

/// A stored basho that is to be followed.
pub struct Followed {
    pub held: HeldBasho,
    pub bouts: Vec<Bout>,
    /// Listed days that have no date yet.
    pub undated: BTreeSet<Day>,
    pub checks: BTreeMap<Day, Check>,
}

/// What a listed day calls for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    /// The stored rows stand.
    Nothing,
    /// The cached page is settled, so reading it costs no request.
    Cache,
    /// The rows are all there, but may have been corrected. This can wait for a later run.
    Confirm,
    Fetch,
}

impl Followed {
    /// The days not to read, so that at most `most_days` cost a request unless more are incomplete.
    pub fn days_to_skip(&self, banzuke: &Banzuke, copies: &Copies, most_days: usize) -> BTreeSet<Day> {
        let audit = Audit::of(&BashoData {
            info: Some(banzuke.info.clone()),
            days: banzuke.days.iter().map(|&day| (day, None)).collect(),
            entries: banzuke.entries().cloned().collect(),
            bouts: self.bouts.clone(),
            ..BashoData::empty(self.held.basho)
        });
        let is_listed =
            |day: &Day| banzuke.days.contains(day) || day.is_playoff() && self.held.cards.contains_key(day);
        let need = |day| (day, self.need(day, banzuke, copies, audit.disputes.get(&day)));
        let needs: Vec<(Day, Need)> = Day::all().filter(is_listed).map(need).collect();
        let with = |wanted| needs.iter().filter(move |&&(_, need)| need == wanted).map(|&(day, _)| day);
        let spare = most_days.saturating_sub(with(Need::Fetch).count());
        with(Need::Nothing).chain(with(Need::Confirm).skip(spare)).collect()
    }

    fn need(&self, day: Day, banzuke: &Banzuke, copies: &Copies, dispute: Option<&String>) -> Need {
        let (held, over_by) = (&self.held, banzuke.info.over_by());
        let check = self.checks.get(&day);
        let rows_fetched_at = held.fetched.get(&Page::Results(held.basho, day)).copied();
        let checked_at = check.and_then(|check| check.at).or(rows_fetched_at);
        let days_past_end = checked_at.map_or(i64::MIN, |at| (at.date_in_japan() - over_by).num_days());
        let is_disputed = dispute.is_some() && dispute != check.and_then(|check| check.evidence.as_ref());
        let is_unfought = held.unfought.contains(&day);
        let is_whole = held.cards.contains_key(&day) && !is_unfought && !self.undated.contains(&day);

        let copy = copies.days.get(&day);
        let settled = copy.and_then(|copy| {
            let Fetched { content, origin } = copy.as_ref().ok()?;
            content.as_ref().filter(|page| page.is_settled(origin.fetched_at, over_by)).map(|_| origin)
        });
        if let Some(origin) = settled {
            // Rows later than the cached page were imported, and last until the page is next fetched.
            let stands = is_whole && !is_disputed && rows_fetched_at > Some(origin.fetched_at);
            if stands { Need::Nothing } else { Need::Cache }
        } else if is_unfought
            && !is_disputed
            && banzuke.info.is_finished()
            && days_past_end >= DAYS_TO_ABANDON
        {
            Need::Nothing
        } else if !is_whole || is_disputed && copy.is_some() {
            Need::Fetch
        } else if copy.is_some() || is_disputed || day.is_playoff() && days_past_end < 1 {
            // No strip vouches for a playoff, which fills in division by division.
            Need::Confirm
        } else {
            Need::Nothing
        }
    }
}
