//! Reads the tables side by side, holding one basho at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use super::cursor::{Cursor, Unsorted, in_key_order};
use super::tables::{BANZUKE, BASHO, BASHO_DAYS, BOUTS, SCHEDULED, cells};
use super::{DataDir, Row, StoreError, Table, decode};
use crate::model::{Basho, BashoData, Bout, Event, Flaw, Page, RowTimes, Text, Timestamp};

impl Table {
    fn flaw(&self, row: &Row, problem: &str) -> Flaw {
        let cell = |name| self.cell(row, name);
        Flaw {
            basho: cell("basho").and_then(|basho| basho.parse().ok()),
            rid: cell("rid").and_then(|rid| rid.parse().ok()),
            day: cell("day").and_then(|day| day.parse().ok()),
            message: format!("{} {}: {problem}", self.name, Text::new(&self.describe_key(row))),
        }
    }

    /// The flaw of a row that repeats the key of another.
    pub fn duplicate(&self, row: &Row) -> Flaw {
        self.flaw(row, "duplicate key")
    }
}

impl DataDir {
    /// What `digest` makes of each basho that is `wanted`, oldest first.
    pub fn by_basho<T>(
        &self,
        wanted: impl Fn(Basho) -> bool,
        digest: impl Fn(BashoData) -> T,
    ) -> Result<Vec<T>, StoreError> {
        self.fold_basho(wanted, Vec::new, |digests, data| {
            digests.push(digest(data));
            Ok(())
        })
    }

    /// Every basho that has a row in a table that is keyed by basho or event.
    pub fn stored_basho(&self) -> Result<BTreeSet<Basho>, StoreError> {
        let seen = Mutex::new(BTreeSet::new());
        let note = |basho| {
            seen.lock().unwrap_or_else(PoisonError::into_inner).insert(basho);
            false
        };
        self.by_basho(note, drop)?;
        Ok(seen.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Adds each basho that is `wanted` to a state, oldest first. If a table turns out to be unsorted,
    /// the state is dropped and the reading begins again with a new one.
    pub fn fold_basho<S, E: From<StoreError>>(
        &self,
        wanted: impl Fn(Basho) -> bool,
        mut start: impl FnMut() -> S,
        mut add: impl FnMut(&mut S, BashoData) -> Result<(), E>,
    ) -> Result<S, E> {
        in_key_order(|unsorted| {
            let (mut tables, mut state) = (Tables::open(self, unsorted)?, start());
            while let Some(basho) = tables.next_basho() {
                let is_wanted = wanted(basho);
                let data = tables.take(basho, is_wanted)?;
                if is_wanted && let Err(error) = add(&mut state, data) {
                    return Ok(Err(error));
                }
            }
            Ok(Ok(state))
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
        [&self.info, &self.days, &self.entries, &self.bouts, &self.scheduled]
            .iter()
            .filter_map(|groups| groups.basho)
            .min()
    }

    /// Moves past the basho, and decodes its rows if asked to.
    fn take(&mut self, basho: Basho, decodes: bool) -> Result<BashoData, StoreError> {
        let (bouts, entries) = rayon::join(
            || {
                self.bouts
                    .take(basho, decodes, |row| decode::bout(row).filter(|bout| fits_event(row, basho, bout)))
            },
            || self.entries.take(basho, decodes, decode::entry),
        );
        let (bouts, entries) = (bouts?, entries?);
        let info = self.info.take(basho, decodes, decode::basho_info)?;
        let days = self.days.take(basho, decodes, decode::listed_day)?;
        let scheduled = self.scheduled.take(basho, decodes, decode::scheduled)?;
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

/// A table whose first column names a basho, or an event of one.
struct Groups {
    table: &'static Table,
    cursor: Cursor,
    /// The basho of the cursor's row.
    basho: Option<Basho>,
}

struct Group<T> {
    values: Vec<T>,
    stamps: Vec<(Page, Timestamp)>,
    flaws: Vec<Flaw>,
}

impl Groups {
    fn open(dir: &DataDir, table: &'static Table, unsorted: &Unsorted) -> Result<Self, StoreError> {
        let mut groups = Self { table, cursor: Cursor::open(dir, table, unsorted)?, basho: None };
        groups.find_basho()?;
        Ok(groups)
    }

    /// Passes over the rows of events that are no basho's.
    fn find_basho(&mut self) -> Result<(), StoreError> {
        self.basho = None;
        while let Some(first) = self.cursor.row().and_then(|row| row.cells().next()) {
            self.basho = first.parse().map(|event: Event| event.basho).or_else(|_| first.parse()).ok();
            if self.basho.is_some() {
                break;
            }
            self.cursor.advance()?;
        }
        Ok(())
    }

    fn take<T>(
        &mut self,
        basho: Basho,
        decodes: bool,
        decode: impl Fn(&Row) -> Option<T>,
    ) -> Result<Group<T>, StoreError> {
        let mut group = Group { values: Vec::new(), stamps: Vec::new(), flaws: Vec::new() };
        let (stamp, day) = (self.table.stamp(), self.table.position("day"));
        let mut last_stamp = (None, String::new());
        while self.basho == Some(basho) {
            if let Some(row) = self.cursor.row().filter(|_| decodes) {
                if self.cursor.is_duplicate() {
                    group.flaws.push(self.table.duplicate(row));
                }
                match decode(row) {
                    Some(value) => group.values.push(value),
                    None => group.flaws.push(self.table.flaw(row, "its columns do not fit together")),
                }
                // A page's rows mostly share one time, which is slow to parse.
                let (day, time) =
                    (day.and_then(|at| row.cell(at).parse().ok()), stamp.map_or("", |at| row.cell(at)));
                if (day, time) != (last_stamp.0, &last_stamp.1) {
                    let page = day.map_or(Page::Banzuke(basho), |day| Page::Results(basho, day));
                    group.stamps.extend(time.parse().ok().map(|time| (page, time)));
                    last_stamp = (day, time.into());
                }
            }
            self.cursor.advance()?;
            self.find_basho()?;
        }
        Ok(group)
    }
}
