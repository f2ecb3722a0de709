//! A row's place in the sort order.

use super::{Row, Table};

/// A key, or its first columns, as bytes that sort as the rows do: numbers as numbers, text by bytes.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(Vec<u8>);

impl Table {
    /// Whether `one` sorts before `other`. Quick if they have the same key, as most rows that meet do.
    pub(super) fn precedes(&self, one: &Row, other: &Row) -> bool {
        !self.same_key(one, other) && Key::of(self, one) < Key::of(self, other)
    }
}

impl Key {
    pub fn of(table: &Table, row: &Row) -> Self {
        let mut key = Self::empty();
        key.set(table, row);
        key
    }

    /// The part of the key that all rows from this row's page share.
    pub fn scope_of(table: &Table, row: &Row) -> Self {
        Self::from_cells(table, table.key.iter().take(table.scope).map(|&at| row.cell(at)))
    }

    /// The key's first cell alone: the row's basho, event or wrestler.
    pub fn group_of(table: &Table, row: &Row) -> Self {
        Self::from_cells(table, row.cells().take(1))
    }

    pub fn from_cells<'a>(table: &Table, cells: impl Iterator<Item = &'a str>) -> Self {
        let mut key = Self::empty();
        key.extend(table, cells.map(str::as_bytes));
        key
    }

    fn empty() -> Self {
        Self(Vec::with_capacity(48))
    }

    /// Sorts after every key, since neither UTF-8 nor a number's length has this byte.
    pub fn past_all() -> Self {
        Self(vec![0xff])
    }

    pub fn set(&mut self, table: &Table, row: &Row) {
        self.0.clear();
        self.extend(table, table.key.iter().map(|&at| row.bytes(at)));
    }

    fn extend<'a>(&mut self, table: &Table, cells: impl Iterator<Item = &'a [u8]>) {
        for (&at, cell) in table.key.iter().zip(cells) {
            if table.columns[at].kind.sorts_as_number() {
                // With no leading zeros, a longer number is a larger one.
                self.0.push(cell.len() as u8);
            }
            self.0.extend_from_slice(cell);
            self.0.push(0);
        }
    }

    pub fn is_within(&self, scope: &Self) -> bool {
        self.0.starts_with(&scope.0)
    }
}
