//! A row of any table, and its place in the sort order.

use std::fmt::{Display, Write};

use csv::StringRecord;

use super::Table;

/// Cells in the order of the table's columns.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row(pub(super) StringRecord);

impl Row {
    pub fn cell(&self, at: usize) -> &str {
        self.0.get(at).unwrap_or_default()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.0.iter()
    }

    pub fn with_cell(&self, at: usize, value: &str) -> Self {
        self.cells().enumerate().map(|(index, cell)| if index == at { value } else { cell }).collect()
    }

    /// Prints each value as a cell.
    pub(super) fn of<const N: usize>(values: [&dyn Display; N]) -> Self {
        let mut text = String::with_capacity(256);
        let ends = values.map(|value| {
            // Writing to a string cannot fail.
            let _ = write!(text, "{value}");
            text.len()
        });
        let mut record = StringRecord::with_capacity(text.len(), N);
        let mut start = 0;
        for end in ends {
            record.push_field(&text[start..end]);
            start = end;
        }
        Self(record)
    }
}

impl<S: AsRef<str>> FromIterator<S> for Row {
    fn from_iter<I: IntoIterator<Item = S>>(cells: I) -> Self {
        Self(cells.into_iter().collect())
    }
}

/// The rows as CSV lines.
pub(super) fn to_csv<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(Vec::new());
    for row in rows {
        // Memory takes every write, and a table's rows all have one length.
        let _ = writer.write_byte_record(row.0.as_byte_record());
    }
    writer.into_inner().unwrap_or_default()
}

/// A key, or its first columns, as bytes that sort as the rows do: numbers as numbers, text by bytes.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(Vec<u8>);

impl Key {
    pub fn of(table: &Table, row: &Row) -> Self {
        let mut key = Self::default();
        key.set(table, row);
        key
    }

    /// The part of the key that all rows from this row's page share.
    pub fn scope_of(table: &Table, row: &Row) -> Self {
        Self::from_cells(table, table.key.iter().take(table.scope).map(|&at| row.cell(at)))
    }

    pub fn from_cells<'a>(table: &Table, cells: impl Iterator<Item = &'a str>) -> Self {
        let mut key = Self::default();
        key.extend(table, cells);
        key
    }

    pub fn set(&mut self, table: &Table, row: &Row) {
        self.0.clear();
        self.extend(table, table.key.iter().map(|&at| row.cell(at)));
    }

    fn extend<'a>(&mut self, table: &Table, cells: impl Iterator<Item = &'a str>) {
        for (&at, cell) in table.key.iter().zip(cells) {
            if table.columns[at].kind.sorts_as_number() {
                // With no leading zeros, a longer number is a larger one.
                self.0.push(cell.len() as u8);
            }
            self.0.extend_from_slice(cell.as_bytes());
            self.0.push(0);
        }
    }

    pub fn is_within(&self, scope: &Self) -> bool {
        self.0.starts_with(&scope.0)
    }
}
