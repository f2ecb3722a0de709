//! A row of any table.

use std::borrow::Borrow;
use std::fmt::{Display, Write};

use csv::StringRecord;

/// How many cells to make room for when their number is not known.
const USUAL_CELLS: usize = 24;

/// Cells in the order of the table's columns.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row(pub(in crate::store) StringRecord);

impl Row {
    #[inline]
    pub fn cell(&self, at: usize) -> &str {
        self.0.get(at).unwrap_or_default()
    }

    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.0.iter()
    }

    pub fn with_cell(&self, at: usize, value: &str) -> Self {
        self.0.iter().enumerate().map(|(other, cell)| if other == at { value } else { cell }).collect()
    }

    /// The row as CSV, with no line break.
    pub fn to_line(&self) -> String {
        String::from_utf8_lossy(&to_csv([self])).trim_end_matches('\n').into()
    }

    pub fn from_line(line: &str) -> Self {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(line.as_bytes());
        Self(reader.into_records().flatten().next().unwrap_or_default())
    }

    /// Prints each value as a cell.
    pub(in crate::store) fn of<const N: usize>(values: [&dyn Display; N]) -> Self {
        let (mut row, mut cell) = (Self::with_room_for(N), String::with_capacity(64));
        for value in values {
            cell.clear();
            // Writing to a string cannot fail.
            let _ = write!(cell, "{value}");
            row.0.push_field(&cell);
        }
        row
    }

    fn with_room_for(cells: usize) -> Self {
        Self(StringRecord::with_capacity(cells * 12, cells))
    }
}

impl<S: AsRef<str>> FromIterator<S> for Row {
    fn from_iter<I: IntoIterator<Item = S>>(cells: I) -> Self {
        let cells = cells.into_iter();
        let mut row = Self::with_room_for(cells.size_hint().1.unwrap_or(USUAL_CELLS));
        row.0.extend(cells);
        row
    }
}

/// The rows as CSV lines.
pub(in crate::store) fn to_csv(rows: impl IntoIterator<Item = impl Borrow<Row>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    // Memory takes every write.
    rows.into_iter().for_each(|row| _ = writer.write_byte_record(row.borrow().0.as_byte_record()));
    writer.into_inner().unwrap_or_default()
}
