//! A basho as the site has it, by the stored rows and the pages that a run has merged so far.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;

use super::intake::{Expectation, MergedPage};
use crate::merge::{Merged, site_data};
use crate::model::{Banzuke, Basho, BashoData, BashoInfo, Day, Page, Results};
use crate::store::{BashoRows, StoreError, Transaction};
use crate::sync::page::content::{Origin, PageCopy};
use crate::sync::plan::{Cached, Held, PageFacts};

pub struct BashoDraft {
    /// The user's fixes are in neither of these, so that they cause no request and no warning.
    pub stored: BashoData,
    pub data: BashoData,
    /// Each is merged with the stored rows alone, so a page's later copy takes an earlier one's place.
    pub pages: BTreeMap<Page, MergedPage>,
    /// Whether the basho is to be ranks only, unless it has a bout.
    pub is_ranks_only: bool,
}

impl BashoDraft {
    pub fn read(tables: &mut Transaction, basho: Basho) -> Result<Self, StoreError> {
        let slices = BashoRows::TABLES.map(|table| tables.slice(table, Page::all_of(basho).collect()));
        let stored = site_data(basho, &slices.into_iter().collect::<Result<Vec<_>, _>>()?);
        Ok(Self {
            data: stored.clone(),
            is_ranks_only: stored.is_ranks_only(),
            stored,
            pages: BTreeMap::new(),
        })
    }

    pub fn basho(&self) -> Basho {
        self.data.basho
    }

    pub fn add(&mut self, page: MergedPage) {
        let copy = &page.copy;
        self.show(copy.page, &page.merged);
        if let Some(Results { day, date, .. }) = copy.content.results() {
            let known = self.data.days.entry(*day).or_default();
            *known = if copy.origin.is_newest() { date.or(*known) } else { known.or(*date) };
        }
        self.pages.insert(copy.page, page);
    }

    /// Puts a page's merged rows into `data`.
    pub fn show(&mut self, page: Page, merged: &Merged) {
        let (data, day) = (&mut self.data, page.day());
        let new = site_data(data.basho, merged.swaps.iter().map(|swap| &swap.slice));
        if let Some(day) = day {
            data.bouts.retain(|bout| bout.pairing.day != day);
            let place = data.bouts.partition_point(|bout| bout.pairing.day < day);
            data.bouts.splice(place..place, new.bouts);
            data.scheduled.retain(|pairing| pairing.day != day);
            data.scheduled.extend(new.scheduled);
        } else if new.info.is_some() {
            (data.info, data.entries) = (new.info, new.entries);
        }
        data.flaws.retain(|flaw| flaw.day != day);
        data.flaws.extend(new.flaws);
    }

    /// The basho's last day, once it is finished.
    fn ended_on(&self) -> Option<NaiveDate> {
        self.data.info.as_ref().filter(|info| info.is_finished()).map(BashoInfo::over_by)
    }

    pub fn copies(&self) -> impl Iterator<Item = &PageCopy> {
        self.pages.values().map(|page| &page.copy)
    }

    pub fn banzuke(&self) -> Option<(&Banzuke, &PageCopy)> {
        self.copies().find_map(|copy| Some((copy.content.banzuke()?, copy)))
    }

    pub fn is_banzuke_fetched(&self) -> bool {
        self.banzuke().is_some_and(|(_, copy)| copy.origin == Origin::Site)
    }

    /// Where the answer came from that the site has no such basho.
    pub fn absent_by(&self) -> Option<Origin> {
        let copy = &self.pages.get(&Page::Banzuke(self.basho()))?.copy;
        copy.content.is_empty().then_some(copy.origin)
    }

    /// What the plan needs to know of a page.
    pub fn facts(&self, page: Page, is_latest: bool, cached: Cached) -> PageFacts {
        let Self { stored, data, .. } = self;
        let held = match page.day() {
            Some(day) if data.has_unfought(day) => Held::Open,
            Some(day) if data.bouts_on(day).next().is_some() => Held::Complete,
            None if !data.entries.is_empty() => Held::Complete,
            _ => Held::Nothing,
        };
        PageFacts {
            page,
            held,
            rows_fetched_at: stored.fetched.get(&page).copied(),
            date: page.day().filter(|day| !day.is_playoff()).and_then(|day| *data.days.get(&day)?),
            ended_on: self.ended_on(),
            is_stored_finished: !stored.entries.is_empty() && stored.is_finished(),
            is_current: is_latest && !data.is_finished(),
            may_be_unpublished: held != Held::Complete
                && page.day().is_some_and(|day| may_be_unpublished(data, day)),
            cached,
        }
    }

    pub fn expectation(&self, page: Page) -> Expectation {
        let stored = &self.stored;
        let rows_fetched_at = stored.fetched.get(&page).copied();
        let Some(day) = page.day() else {
            let days = stored.bouts.iter().map(|bout| bout.pairing.day).filter(|day| !day.is_playoff());
            let (has_rows, fought_days) = (!stored.entries.is_empty(), BTreeSet::from_iter(days));
            return Expectation { has_rows, rows_fetched_at, fought_days, ..Expectation::default() };
        };
        let is_fought = Some(day) <= self.data.last_fought_day();
        // The dates of old basho are less sure than their results.
        let info = self.data.info.as_ref().filter(|info| info.basho >= Basho::FIRST_WITHOUT_GAPS);
        Expectation {
            dates: info.and_then(|info| Some(info.start?..=info.end?)),
            has_rows: stored.bouts_on(day).next().is_some() || stored.has_unfought(day),
            rows_fetched_at,
            exists_since: is_fought.then(|| format!("the banzuke's strips reach day {day}")),
            may_stay_empty: self.data.is_finished(),
            fought_days: BTreeSet::new(),
        }
    }
}

/// No strip covers a playoff. If the tables list one already and have no bout of it, going on loses nothing.
fn may_be_unpublished(data: &BashoData, day: Day) -> bool {
    let last_fought = data.last_fought_day();
    if day.is_playoff() && data.is_finished() {
        data.days.contains_key(&day) && !data.has_unfought(day)
    } else {
        Some(day) > last_fought && (!data.is_finished() || last_fought.is_some())
    }
}
