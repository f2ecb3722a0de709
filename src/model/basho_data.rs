//! All that is known of one basho, whether it was read from the tables, from pages, or from both.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::{Basho, BashoInfo, Bout, Day, Entry, Page, Pairing, Rid, Status, Timestamp};

/// From the tables, rows are in key order: entries by rid, and bouts by day, card name and number.
#[derive(Debug, Clone)]
pub struct BashoData {
    pub basho: Basho,
    /// `None` if only the Python program or an import has written the basho.
    pub info: Option<BashoInfo>,
    /// The column `ranks_only` of `dim_basho`. Ask [`Self::is_ranks_only`].
    pub is_marked_ranks_only: bool,
    /// The days that the day table lists, with their dates.
    pub days: BTreeMap<Day, Option<NaiveDate>>,
    pub entries: Vec<Entry>,
    pub bouts: Vec<Bout>,
    pub scheduled: Vec<Pairing>,
    /// The latest `fetched_at` of each page's rows.
    pub fetched: BTreeMap<Page, Timestamp>,
    pub flaws: Vec<Flaw>,
}

/// A stored row that is wrong whatever the site says.
#[derive(Debug, Clone)]
pub struct Flaw {
    pub basho: Option<Basho>,
    pub rid: Option<Rid>,
    pub day: Option<Day>,
    pub message: String,
}

impl BashoData {
    pub fn empty(basho: Basho) -> Self {
        Self {
            basho,
            info: None,
            is_marked_ranks_only: false,
            days: BTreeMap::new(),
            entries: Vec::new(),
            bouts: Vec::new(),
            scheduled: Vec::new(),
            fetched: BTreeMap::new(),
            flaws: Vec::new(),
        }
    }

    pub fn status(&self) -> Option<Status> {
        self.info.as_ref().map(|info| info.status)
    }

    /// A wrestler's entry, provided that the entries are in key order.
    pub fn entry(&self, rid: Rid) -> Option<&Entry> {
        self.entries.get(self.entries.binary_search_by_key(&rid, |entry| entry.rid).ok()?)
    }

    pub fn is_finished(&self) -> bool {
        self.status() == Some(Status::Finished)
    }

    /// Whether the user chose to download its banzuke alone, so that its lack of bouts is no fault.
    pub fn is_ranks_only(&self) -> bool {
        self.is_marked_ranks_only && self.pairings().next().is_none()
    }

    /// Whether it was announced and nothing shows a bout fought. A later banzuke can have marked it finished.
    pub fn is_unfought(&self) -> bool {
        let has_fought = |entry: &Entry| {
            entry.strip.last_bout().is_some() || entry.record.is_some_and(|record| record.wins > 0)
        };
        let is_announced = !self.entries.is_empty() || self.status() == Some(Status::Announced);
        is_announced && self.bouts.is_empty() && !self.entries.iter().any(has_fought)
    }

    /// The last day on which any strip shows a bout.
    pub fn last_fought_day(&self) -> Option<Day> {
        self.entries.iter().filter_map(|entry| entry.strip.last_bout()).max()
    }

    /// Who meets whom, fought or not.
    pub fn pairings(&self) -> impl Iterator<Item = &Pairing> {
        self.bouts.iter().map(|bout| &bout.pairing).chain(&self.scheduled)
    }

    pub fn bouts_on(&self, day: Day) -> impl Iterator<Item = &Bout> {
        self.bouts.iter().filter(move |bout| bout.pairing.day == day)
    }

    /// Whether the day still has a pairing without a result.
    pub fn has_unfought(&self, day: Day) -> bool {
        self.scheduled.iter().any(|pairing| pairing.day == day)
    }
}
