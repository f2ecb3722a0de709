//! Reads the tables side by side, holding a few basho at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::mpsc;

use super::cursor::{Unsorted, in_key_order};
use super::groups::Groups;
use super::tables::{BANZUKE, BASHO, BASHO_DAYS, BOUTS, SCHEDULED, cells};
use super::{DataDir, Row, StoreError, decode};
use crate::model::{Basho, BashoData, Bout, Event, Page, RowTimes, Timestamp};

/// How many decoded basho may wait for the fold.
const READ_AHEAD: usize = 3;

impl DataDir {
    /// What `digest` makes of each basho that is `wanted`, oldest first.
    pub fn by_basho<T>(
        &self,
        wanted: impl Fn(Basho) -> bool + Sync,
        digest: impl Fn(BashoData) -> T,
    ) -> Result<Vec<T>, StoreError> {
        self.fold_basho(wanted, Vec::new, |digests, data| {
            digests.push(digest(data));
            Ok(())
        })
    }

    /// Every basho that has a row in a table that is keyed by basho or event.
    pub fn stored_basho(&self) -> Result<BTreeSet<Basho>, StoreError> {
        in_key_order(|unsorted| {
            let (mut tables, mut seen) = (Tables::open(self, unsorted)?, BTreeSet::new());
            while let Some(basho) = tables.next_basho() {
                seen.insert(basho);
                tables.skip(basho)?;
            }
            Ok(seen)
        })
    }

    /// Adds each basho that is `wanted` to a state, oldest first. If a table turns out to be unsorted,
    /// the state is dropped and the reading begins again with a new one.
    ///
    /// Other threads read ahead, so `wanted` is asked of each basho, in order, some time before `add` gets it.
    pub fn fold_basho<S, E: From<StoreError>>(
        &self,
        wanted: impl Fn(Basho) -> bool + Sync,
        mut start: impl FnMut() -> S,
        mut add: impl FnMut(&mut S, BashoData) -> Result<(), E>,
    ) -> Result<S, E> {
        // A thread for each large table. The common pool will not do: the caller may be its only thread.
        let readers = (rayon::ThreadPoolBuilder::new().num_threads(2).build()).map_err(|error| {
            StoreError::io("start a thread to read", self.root())(io::Error::other(error))
        })?;
        in_key_order(|unsorted| {
            let (mut tables, mut state) = (Tables::open(self, unsorted)?, start());
            let (sender, decoded) = mpsc::sync_channel(READ_AHEAD);
            let wanted = &wanted;
            readers.in_place_scope(|scope| {
                scope.spawn(move |_| {
                    // This ends early when the fold does, as it does at the first error.
                    while let Some(next) = tables.next_wanted(wanted).transpose()
                        && sender.send(next).is_ok()
                    {}
                });
                for data in decoded {
                    if let Err(error) = add(&mut state, data?) {
                        return Ok(Err(error));
                    }
                }
                Ok(Ok(state))
            })
        })?
    }
}

struct Tables {
    info: Groups,
    days: Groups,
    entries: Groups,
    bouts: Groups,
    scheduled: Groups,
}

impl Tables {
    fn open(dir: &DataDir, unsorted: &Unsorted) -> Result<Self, StoreError> {
        let open = |table| Groups::open(dir, table, unsorted);
        Ok(Self {
            info: open(&BASHO)?,
            days: open(&BASHO_DAYS)?,
            entries: open(&BANZUKE)?,
            bouts: open(&BOUTS)?,
            scheduled: open(&SCHEDULED)?,
        })
    }

    fn next_basho(&self) -> Option<Basho> {
        let all = [&self.info, &self.days, &self.entries, &self.bouts, &self.scheduled];
        all.into_iter().filter_map(Groups::basho).min()
    }

    fn next_wanted(&mut self, wanted: impl Fn(Basho) -> bool) -> Result<Option<BashoData>, StoreError> {
        while let Some(basho) = self.next_basho() {
            if wanted(basho) {
                return self.take(basho).map(Some);
            }
            self.skip(basho)?;
        }
        Ok(None)
    }

    fn skip(&mut self, basho: Basho) -> Result<(), StoreError> {
        let all = [&mut self.bouts, &mut self.entries, &mut self.info, &mut self.days, &mut self.scheduled];
        all.into_iter().try_for_each(|groups| groups.skip(basho))
    }

    fn take(&mut self, basho: Basho) -> Result<BashoData, StoreError> {
        let (bouts, entries) = rayon::join(
            || self.bouts.take(basho, |row| decode::bout(row).filter(|bout| fits_event(row, basho, bout))),
            || self.entries.take(basho, decode::entry),
        );
        let (bouts, entries) = (bouts?, entries?);
        let info = self.info.take(basho, decode::basho_info)?;
        let days = self.days.take(basho, decode::listed_day)?;
        let scheduled = self.scheduled.take(basho, decode::scheduled)?;
        Ok(BashoData {
            basho,
            info: info.values.into_iter().next(),
            days: days.values.into_iter().collect(),
            entries: entries.values,
            bouts: bouts.values,
            scheduled: scheduled.values,
            fetched: spans([entries.stamps, bouts.stamps, scheduled.stamps].into_iter().flatten()),
            flaws: [info.flaws, days.flaws, entries.flaws, bouts.flaws, scheduled.flaws].concat(),
        })
    }
}

/// Whether a bout's row gives its event the same way in all five columns that tell it.
fn fits_event(row: &Row, basho: Basho, bout: &Bout) -> bool {
    let event = Event::of(basho, bout.pairing.day);
    cells!(BOUTS, row => event_id, event_type, is_regular, basho);
    event_id.ends_with("-playoff") == event.is_playoff
        && (event_type, is_regular) == (event.event_type(), event.regular_flag())
        && event_id.get("honbasho-".len()..).is_some_and(|rest| basho.len() == 6 && rest.starts_with(basho))
}

fn spans(stamps: impl Iterator<Item = (Page, Timestamp)>) -> BTreeMap<Page, RowTimes> {
    let mut spans = BTreeMap::new();
    for (page, at) in stamps {
        let times = spans.entry(page).or_insert(RowTimes { first: at, last: at });
        *times = RowTimes { first: times.first.min(at), last: times.last.max(at) };
    }
    spans
}
