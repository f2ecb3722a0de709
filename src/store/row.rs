//! A row of any table.

use std::fmt::{Display, Write};
use std::ops::Range;

/// Cells in the order of the table's columns.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row {
    /// Each cell with a comma after it, so that most rows are read and written with one copy.
    text: String,
    /// Where each cell's comma is.
    ends: Vec<usize>,
}

impl Row {
    #[inline]
    pub fn cell(&self, at: usize) -> &str {
        self.ends.get(at).and_then(|&end| self.text.get(self.start_of(at)..end)).unwrap_or_default()
    }

    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| self.text.get(std::mem::replace(&mut start, end + 1)..end).unwrap_or_default())
    }

    pub fn with_cell(&self, at: usize, value: &str) -> Self {
        let mut row = Self::with_room_for(self.width());
        row.extend_from(self, 0..at);
        row.push(value);
        row.extend_from(self, at + 1..self.width());
        row
    }

    pub(super) fn width(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cells().all(|cell| cell.trim_start().is_empty())
    }

    /// Prints each value as a cell.
    pub(super) fn of<const N: usize>(values: [&dyn Display; N]) -> Self {
        let mut row = Self::with_room_for(N);
        for value in values {
            // Writing to a string cannot fail.
            let _ = write!(row.text, "{value}");
            row.end_cell();
        }
        row
    }

    fn with_room_for(cells: usize) -> Self {
        Self { text: String::with_capacity(cells * 12), ends: Vec::with_capacity(cells) }
    }

    /// Unlike `clone`, this uses the memory that the row has.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.text.clone_from(&other.text);
        self.ends.clone_from(&other.ends);
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.end_cell();
    }

    /// Appends a run of another row's cells, with one copy.
    pub(super) fn extend_from(&mut self, other: &Self, cells: Range<usize>) {
        let start = other.start_of(cells.start);
        let (ends, offset) = (other.ends.get(cells).unwrap_or_default(), self.text.len());
        self.text.push_str(ends.last().and_then(|&end| other.text.get(start..=end)).unwrap_or_default());
        self.ends.extend(ends.iter().map(|end| end - start + offset));
    }

    #[inline]
    fn start_of(&self, at: usize) -> usize {
        at.checked_sub(1).and_then(|before| self.ends.get(before)).map_or(0, |end| end + 1)
    }

    #[inline]
    fn end_cell(&mut self) {
        self.ends.push(self.text.len());
        self.text.push(',');
    }

    /// Takes the cells of a line that has no quotes.
    pub(super) fn set_line(&mut self, line: &str) {
        self.clear();
        self.text.push_str(line);
        find_commas(line.as_bytes(), &mut self.ends);
        self.end_cell();
    }

    /// Appends the row as a CSV line.
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let text = self.text.as_bytes();
        let is_plain = memchr::memchr3(b'"', b'\n', b'\r', text).is_none()
            && memchr::memchr_iter(b',', text).count() == self.width();
        if let Some(line) = text.strip_suffix(b",").filter(|_| is_plain) {
            out.extend_from_slice(line);
            out.push(b'\n');
        } else {
            // Memory takes every write.
            let _ =
                csv::WriterBuilder::new().buffer_capacity(256).from_writer(out).write_record(self.cells());
        }
    }
}

/// Looks at eight bytes at a time: cells are too short for a call to `memchr` each.
fn find_commas(line: &[u8], found: &mut Vec<usize>) {
    const COMMAS: u64 = u64::from_le_bytes([b','; 8]);
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    let (words, rest) = line.as_chunks();
    for (index, &word) in words.iter().enumerate() {
        let difference = u64::from_le_bytes(word) ^ COMMAS;
        // The top bit of each byte in which no bit differs.
        let mut commas = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
        while commas != 0 {
            found.push(index * 8 + commas.trailing_zeros() as usize / 8);
            commas &= commas - 1;
        }
    }
    found.extend((words.len() * 8..).zip(rest).filter(|&(_, &byte)| byte == b',').map(|(at, _)| at));
}

impl<S: AsRef<str>> FromIterator<S> for Row {
    fn from_iter<I: IntoIterator<Item = S>>(cells: I) -> Self {
        let cells = cells.into_iter();
        let mut row = Self::with_room_for(cells.size_hint().0);
        cells.for_each(|cell| row.push(cell.as_ref()));
        row
    }
}

/// The rows as CSV lines.
pub(super) fn to_csv<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<u8> {
    let mut lines = Vec::new();
    rows.into_iter().for_each(|row| row.write(&mut lines));
    lines
}
