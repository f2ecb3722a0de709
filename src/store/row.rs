//! A row of any table.

use std::fmt::{Display, Write};
use std::ops::Range;

/// How many bytes are searched for commas at once.
const BLOCK: usize = u64::BITS as usize;

/// Cells in the order of the table's columns.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row {
    /// Each cell with a comma after it, so that most rows are read and written with one copy.
    text: String,
    /// Where each cell's comma is.
    ends: Vec<usize>,
}

impl Row {
    #[inline(always)]
    pub fn cell(&self, at: usize) -> &str {
        self.text.get(self.span(at)).unwrap_or_default()
    }

    /// Quicker than `cell`, which has to see that it cuts no character in two.
    #[inline(always)]
    pub(super) fn bytes(&self, at: usize) -> &[u8] {
        self.text.as_bytes().get(self.span(at)).unwrap_or_default()
    }

    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| self.text.get(std::mem::replace(&mut start, end + 1)..end).unwrap_or_default())
    }

    /// Whether `other` has the same cell in this position.
    #[inline(always)]
    pub fn agrees_at(&self, at: usize, other: &Self) -> bool {
        // Most cells are settled by their length or last byte, with no call to `memcmp`.
        let (one, other) = (self.bytes(at), other.bytes(at));
        one.len() == other.len() && one.last() == other.last() && (one.len() < 2 || one == other)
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
        let starts_with_a_value = self.text.starts_with(|first: char| first.is_ascii_alphanumeric());
        !starts_with_a_value && self.cells().all(|cell| cell.trim_start().is_empty())
    }

    /// Prints each value as a cell.
    pub(super) fn of<const N: usize>(values: [&dyn Display; N]) -> Self {
        let mut row = Self::with_room_for(N);
        values.into_iter().for_each(|value| row.print(value));
        row
    }

    fn with_room_for(cells: usize) -> Self {
        Self { text: String::with_capacity(cells * 12), ends: Vec::with_capacity(cells) }
    }

    /// Unlike `clone`, this uses the memory that the row has.
    pub fn copy_from(&mut self, other: &Self) {
        self.text.clone_from(&other.text);
        self.ends.clone_from(&other.ends);
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    #[inline]
    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.end_cell();
    }

    /// Appends a value as a cell.
    pub fn print(&mut self, value: &dyn Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{value}");
        self.end_cell();
    }

    /// Appends a run of another row's cells, with one copy.
    pub(super) fn extend_from(&mut self, other: &Self, cells: Range<usize>) {
        let start = other.start_of(cells.start);
        let (ends, offset) = (other.ends.get(cells).unwrap_or_default(), self.text.len());
        self.text.push_str(ends.last().and_then(|&end| other.text.get(start..=end)).unwrap_or_default());
        self.ends.extend(ends.iter().map(|end| end - start + offset));
    }

    #[inline(always)]
    fn span(&self, at: usize) -> Range<usize> {
        match self.ends.get(at) {
            Some(&end) => self.start_of(at)..end,
            None => 0..0,
        }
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
    pub fn write(&self, out: &mut Vec<u8>) {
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

/// Looks at a block of bytes at a time: cells are too short for a call to `memchr` each.
fn find_commas(line: &[u8], found: &mut Vec<usize>) {
    let (blocks, rest) = line.as_chunks();
    let mut last_block = [0; BLOCK];
    last_block[..rest.len()].copy_from_slice(rest);
    for (index, block) in blocks.iter().chain([&last_block]).enumerate() {
        let mut commas = comma_bits(block);
        found.extend((0..commas.count_ones()).map(|_| {
            let at = index * BLOCK + commas.trailing_zeros() as usize;
            commas &= commas - 1;
            at
        }));
    }
}

/// A bit for each byte, the first byte's lowest, which is set for a comma.
fn comma_bits(block: &[u8; BLOCK]) -> u64 {
    /// Multiplying eight bytes of 0 or 1 by this lines them up as the bits of the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags: [u8; BLOCK] = std::array::from_fn(|at| u8::from(block[at] == b','));
    let (words, _) = flags.as_chunks();
    words.iter().rfold(0, |bits, &word| bits << 8 | u64::from_le_bytes(word).wrapping_mul(GATHER) >> 56)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_split_at_every_comma_wherever_in_a_block_it_falls() {
        for length in 0..3 * BLOCK {
            for line in [",".repeat(length), format!("{},猫-,,x", "a".repeat(length))] {
                let mut row = Row::default();
                row.set_line(&line);
                assert!(row.cells().eq(line.split(',')), "{line}");
            }
        }
    }

    #[test]
    fn cells_agree_only_if_every_byte_does() {
        let cells = ["", "a", "b", "ab", "bb", "ba", "abc", "aac"];
        for (one, other) in cells.into_iter().flat_map(|one| cells.map(|other| (one, other))) {
            let agree = Row::from_iter(["x", one]).agrees_at(1, &Row::from_iter(["long", other]));
            assert_eq!(agree, one == other, "{one} {other}");
        }
    }
}
