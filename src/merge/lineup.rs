//! Sets one table's incoming rows against the stored ones, and decides what becomes of each.

use std::cmp::Ordering;

use super::emptied::{emptied_cells, is_unranked_man};
use super::{Mode, twins};
use crate::store::tables::{BOUTS, SCHEDULED};
use crate::store::{Col, Row, Table};

pub struct Lineup<'a> {
    pub table: &'static Table,
    /// In key order, as `incoming` is.
    pub stored: &'a [Row],
    /// For each stored row.
    pub outcomes: Vec<RowOutcome>,
    pub incoming: Vec<Row>,
    /// For each incoming row: whether it goes into the table.
    is_taken: Vec<bool>,
    mode: Mode,
}

/// What becomes of a stored row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowOutcome {
    Stays,
    /// The incoming row at this position takes its place.
    Becomes(usize),
    /// The page lacks it, and it stays all the same.
    Stray,
    Removed,
    /// It was a pairing, and is now among the bouts.
    Fought,
}

impl<'a> Lineup<'a> {
    pub fn new(table: &'static Table, stored: &'a [Row], mut incoming: Vec<Row>, mode: Mode) -> Self {
        table.sort(&mut incoming);
        let mut outcomes: Vec<_> =
            stored.iter().map(|row| without_twin(table, row, &incoming, mode)).collect();
        let twins = twins::find(table, stored, &incoming, mode != Mode::Partial);
        let take = |(at, (new, twin)): (usize, (&Row, Option<usize>))| {
            let Some(twin) = twin else { return mode != Mode::AddOnly || !has_key_of(table, stored, new) };
            let is_taken = replaces(table, &stored[twin], new, mode);
            outcomes[twin] = if is_taken { RowOutcome::Becomes(at) } else { RowOutcome::Stays };
            is_taken
        };
        let is_taken = incoming.iter().zip(twins).enumerate().map(take).collect();
        Self { table, stored, outcomes, incoming, is_taken, mode }
    }

    /// Each stored row, with what becomes of it.
    pub fn stored_rows(&self) -> impl Iterator<Item = (&'a Row, RowOutcome)> {
        self.stored.iter().zip(self.outcomes.iter().copied())
    }

    /// The next version of the stored row at this position. `None` if it goes, or gives way to another bout.
    pub fn successor(&self, at: usize) -> Option<&Row> {
        let old = self.stored.get(at)?;
        match self.outcomes[at] {
            RowOutcome::Stays | RowOutcome::Stray => Some(old),
            RowOutcome::Becomes(new) => {
                Some(&self.incoming[new]).filter(|new| twins::are_about_the_same(self.table, old, new))
            }
            RowOutcome::Removed | RowOutcome::Fought => None,
        }
    }

    /// The rows that the table will have, in key order. A thin page empties no cell, and drops no unranked man.
    pub fn rows(&self, is_thin: bool) -> Vec<Row> {
        let mut incoming: Vec<_> = self
            .incoming
            .iter()
            .zip(&self.is_taken)
            .map(|(row, is_taken)| is_taken.then(|| row.clone()))
            .collect();
        let mut rows = Vec::new();
        for (old, outcome) in self.stored_rows() {
            match outcome {
                RowOutcome::Stays | RowOutcome::Stray => rows.push(old.clone()),
                RowOutcome::Removed if is_thin && is_unranked_man(self.table, old) => rows.push(old.clone()),
                RowOutcome::Becomes(at) => {
                    rows.extend(incoming[at].take().map(|new| next_version(self.table, old, new, is_thin)));
                }
                RowOutcome::Removed | RowOutcome::Fought => {}
            }
        }
        rows.extend(incoming.into_iter().flatten());
        self.table.sort(&mut rows);
        rows
    }
}

/// `rows` are in key order.
fn has_key_of(table: &Table, rows: &[Row], row: &Row) -> bool {
    rows.binary_search_by(|other| table.compare(other, row)).is_ok()
}

/// What becomes of a stored row if no incoming row is its twin.
fn without_twin(table: &Table, row: &Row, incoming: &[Row], mode: Mode) -> RowOutcome {
    match mode {
        Mode::AddOnly => RowOutcome::Stays,
        // A page says nothing of the wrestlers whom it does not name.
        _ if !table.is_by_basho() && mode != Mode::Withdraw && !has_key_of(table, incoming, row) => {
            RowOutcome::Stays
        }
        Mode::Partial | Mode::Upsert if has_key_of(table, incoming, row) => RowOutcome::Removed,
        Mode::Partial => RowOutcome::Stays,
        Mode::Upsert if *table != SCHEDULED => RowOutcome::Stray,
        Mode::Upsert | Mode::Replace | Mode::Force | Mode::Withdraw => RowOutcome::Removed,
    }
}

/// Older never beats newer, and a later banzuke is the newer one whenever it was fetched.
fn replaces(table: &Table, old: &Row, new: &Row, mode: Mode) -> bool {
    match table.as_of(new).cmp(&table.as_of(old)) {
        Ordering::Greater => true,
        Ordering::Less => mode == Mode::Withdraw,
        Ordering::Equal => mode != Mode::AddOnly,
    }
}

/// A row keeps its time unless a value changes. A first value in an appended column is no change.
fn next_version(table: &Table, old: &Row, mut new: Row, is_thin: bool) -> Row {
    if is_thin {
        for at in emptied_cells(table, old, &new) {
            new = new.with_cell(at, old.cell(at));
        }
    }
    if let Some(at) = table.find(Col::ranks_only) {
        new = new.with_cell(at, old.cell(at));
    }
    let is_same =
        table.differences(old, &new).all(|(at, column)| column.is_appended && old.cell(at).is_empty());
    match table.time_column() {
        Some(at) if is_same && !old.cell(at).is_empty() => new.with_cell(at, old.cell(at)),
        _ => new,
    }
}

/// A bout is among the fought or among the scheduled, never both.
pub fn settle_pairings(lineups: &mut [Lineup]) {
    let [bouts, pairings] = lineups else { return };
    if *bouts.table != BOUTS || *pairings.table != SCHEDULED {
        return;
    }
    for (pairing, outcome) in pairings.stored.iter().zip(&mut pairings.outcomes) {
        let is_left_over = *outcome == RowOutcome::Removed || pairings.mode == Mode::AddOnly;
        let mut fought = bouts.incoming.iter().zip(&bouts.is_taken).filter(|&(_, &is_taken)| is_taken);
        if is_left_over && fought.any(|(bout, _)| is_result_of(bout, pairing)) {
            *outcome = RowOutcome::Fought;
        }
    }
    for (bout, outcome) in bouts.stored.iter().zip(&mut bouts.outcomes) {
        for (pairing, is_taken) in pairings.incoming.iter().zip(&mut pairings.is_taken) {
            match outcome {
                RowOutcome::Stays if is_result_of(bout, pairing) => *is_taken = false,
                RowOutcome::Stray if is_result_of(bout, pairing) => *outcome = RowOutcome::Removed,
                _ => {}
            }
        }
    }
}

/// Whether the bout has the pairing's place, or its two men.
pub fn is_result_of(bout: &Row, pairing: &Row) -> bool {
    BOUTS.key_of(bout) == SCHEDULED.key_of(pairing)
        || twins::wrestlers_if_unique(&BOUTS, bout)
            .is_some_and(|rids| Some(rids) == twins::wrestlers(&SCHEDULED, pairing))
}
