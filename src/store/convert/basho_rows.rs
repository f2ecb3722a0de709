//! Gathers one basho's rows from the tables into a `BashoData`.

use super::decode;
use crate::model::{Basho, BashoData, Bout, Day, Event, Flaw, Page, Pairing, Text};
use crate::store::tables::{BANZUKE, BASHO, BASHO_DAYS, BOUTS, SCHEDULED, cells};
use crate::store::{Col, Row, Table};

pub struct BashoRows {
    data: BashoData,
    /// The page and the time of the last row. A page's rows mostly share one time, which is slow to parse.
    last_time: (Page, String),
}

impl BashoRows {
    /// The tables that a `BashoData` is made from.
    pub const TABLES: [&Table; 5] = [&BOUTS, &BANZUKE, &SCHEDULED, &BASHO_DAYS, &BASHO];

    pub fn new(basho: Basho) -> Self {
        Self { data: BashoData::empty(basho), last_time: (Page::Banzuke(basho), String::new()) }
    }

    pub(in crate::store) fn reserve(&mut self, bouts: usize, entries: usize) {
        self.data.bouts.reserve(bouts);
        self.data.entries.reserve(entries);
    }

    /// Rows may come in any order. Those of other tables are passed over.
    pub fn add(&mut self, table: &Table, row: &Row) {
        if self.try_add(table, row).is_none() {
            self.data.flaws.push(table.flaw(row, "its columns do not fit together"));
        }
    }

    fn try_add(&mut self, table: &Table, row: &Row) -> Option<()> {
        let basho = self.data.basho;
        if *table == BOUTS {
            let bout = decode::bout(row).filter(|bout| fits_event(row, basho, bout))?;
            cells!(BOUTS, row => fetched_at);
            self.note_time(Page::Results(basho, bout.pairing.day), fetched_at);
            self.data.bouts.push(bout);
        } else if *table == BANZUKE {
            self.data.entries.push(decode::entry(row)?);
            cells!(BANZUKE, row => fetched_at);
            self.note_time(Page::Banzuke(basho), fetched_at);
        } else if *table == SCHEDULED {
            let pairing = decode::scheduled(row)?;
            cells!(SCHEDULED, row => fetched_at);
            self.note_time(Page::Results(basho, pairing.day), fetched_at);
            self.data.scheduled.push(pairing);
        } else if *table == BASHO_DAYS {
            let (day, date) = decode::listed_day(row)?;
            if self.data.days.insert(day, date).is_some() {
                self.data.flaws.push(table.duplicate(row));
            }
        } else if *table == BASHO {
            cells!(BASHO, row => ranks_only);
            self.data.is_marked_ranks_only = ranks_only == "1";
            if self.data.info.replace(decode::basho_info(row)?).is_some() {
                self.data.flaws.push(table.duplicate(row));
            }
        }
        Some(())
    }

    fn note_time(&mut self, page: Page, time: &str) {
        if (page, time) != (self.last_time.0, &self.last_time.1) {
            self.last_time = (page, time.into());
            if let Ok(time) = time.parse() {
                let latest = self.data.fetched.entry(page).or_insert(time);
                *latest = time.max(*latest);
            }
        }
    }

    /// Puts the rows in key order, and notes those that repeat a key.
    pub fn finish(self) -> BashoData {
        let mut data = self.data;
        let basho = data.basho;
        data.entries.sort_by_key(|entry| entry.rid);
        data.bouts.sort_by(|one, other| place(&one.pairing).cmp(&place(&other.pairing)));
        data.scheduled.sort_by(|one, other| place(one).cmp(&place(other)));

        for rid in repeated(data.entries.iter().map(|entry| entry.rid)) {
            let message = format!("{} {basho}/{rid}: {DUPLICATE}", BANZUKE.name);
            data.flaws.push(Flaw { basho: Some(basho), rid: Some(rid), day: None, message });
        }
        let fought =
            repeated(data.bouts.iter().map(|bout| place(&bout.pairing))).map(|place| (&BOUTS, place));
        let unfought = repeated(data.scheduled.iter().map(place)).map(|place| (&SCHEDULED, place));
        for (table, (day, card, number)) in fought.chain(unfought) {
            let message =
                format!("{} {}/{day}/{card}/{number}: {DUPLICATE}", table.name, Event::of(basho, day));
            data.flaws.push(Flaw { basho: Some(basho), rid: None, day: Some(day), message });
        }
        data
    }
}

const DUPLICATE: &str = "duplicate key";

fn place(pairing: &Pairing) -> (Day, &str, u32) {
    (pairing.day, &pairing.card, pairing.number)
}

/// Each key that equals the one before it.
fn repeated<K: PartialEq>(keys: impl Iterator<Item = K> + Clone) -> impl Iterator<Item = K> {
    keys.clone().zip(keys.skip(1)).filter(|(one, next)| one == next).map(|(key, _)| key)
}

/// Whether a bout's row gives its event the same way in all five columns that tell it.
fn fits_event(row: &Row, basho: Basho, bout: &Bout) -> bool {
    let event = Event::of(basho, bout.pairing.day);
    cells!(BOUTS, row => event_id, event_type, is_regular, basho);
    event_id.ends_with("-playoff") == event.is_playoff
        && (event_type, is_regular) == (event.event_type(), event.regular_flag())
        && event_id.get("honbasho-".len()..).is_some_and(|rest| basho.len() == 6 && rest.starts_with(basho))
}

impl Table {
    fn flaw(&self, row: &Row, problem: &str) -> Flaw {
        Flaw {
            basho: self.value(row, Col::basho),
            rid: self.value(row, Col::rid),
            day: self.value(row, Col::day),
            message: format!("{} {}: {problem}", self.name, Text::new(&self.describe_key(row))),
        }
    }

    /// The flaw of a row that repeats the key of another.
    pub fn duplicate(&self, row: &Row) -> Flaw {
        self.flaw(row, DUPLICATE)
    }
}
