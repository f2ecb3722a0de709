//! The rows of a CSV file, numbered as in a spreadsheet: a blank line counts, and a line break in a cell does not.

use std::collections::VecDeque;
use std::io::{self, Read};

use csv::StringRecord;

use super::spelling::is_blank;

/// A row that is not blank.
pub struct Line {
    pub number: u32,
    pub cells: StringRecord,
    /// Whether the file ends inside its quotes.
    pub is_cut_off: bool,
}

pub fn lines(text: impl Read, separator: u8) -> impl Iterator<Item = io::Result<Line>> {
    // With this line break at the end, only a quote that is never closed makes a row run out of input.
    let input = Tap { input: text.chain(&b"\n"[..]), recent: VecDeque::new(), offset: 0, has_run_out: false };
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(input);
    let (mut number, mut cells) = (1, StringRecord::new());
    let mut next = move || {
        while reader.read_record(&mut cells)? {
            let end = reader.position().byte();
            let tap = reader.get_mut();
            number += tap.line_breaks();
            tap.forget_row(end);
            if tap.has_run_out || !is_blank(cells.as_slice()) {
                return Ok(Some(Line { number, cells: snug_copy(&cells), is_cut_off: tap.has_run_out }));
            }
        }
        Ok(None)
    };
    std::iter::from_fn(move || next().transpose())
}

/// A clone would take as much memory as the longest row so far.
fn snug_copy(cells: &StringRecord) -> StringRecord {
    let mut copy = StringRecord::with_capacity(cells.as_slice().len(), cells.len());
    copy.extend(cells);
    copy
}

/// Keeps what the CSV reader has just read, since that passes over blank lines without counting them.
struct Tap<R> {
    input: R,
    /// From the line break that ended the last row.
    recent: VecDeque<u8>,
    /// Where `recent` starts in the input.
    offset: u64,
    has_run_out: bool,
}

impl<R> Tap<R> {
    /// How many lie between the last row and the one just read. CRLF is one.
    fn line_breaks(&self) -> u32 {
        let gap = self.recent.iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        let pairs = gap.clone().zip(gap.clone().skip(1)).filter(|&pair| pair == (&b'\r', &b'\n'));
        (gap.count() - pairs.count()) as u32
    }

    /// `end` is just past the row's line break.
    fn forget_row(&mut self, end: u64) {
        let length = (end.saturating_sub(self.offset + 1) as usize).min(self.recent.len());
        self.recent.drain(..length);
        self.offset += length as u64;
    }
}

impl<R: Read> Read for Tap<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.recent.extend(&buffer[..length]);
        self.has_run_out = length == 0;
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_keep_their_numbers_however_the_text_is_cut_into_pieces() {
        let text = "\n\ra,1\r\n\r\n\"b\r\n\r\n\",2\n,\n\nc,3\r\rd,\"4";
        for cut in 0..=text.len() {
            let (first, rest) = text.as_bytes().split_at(cut);
            let found: Vec<_> = lines(first.chain(rest), b',')
                .map(|line| line.map(|line| (line.number, line.is_cut_off)).unwrap())
                .collect();
            assert_eq!(found, [(3, false), (5, false), (8, false), (10, true)], "cut at {cut}");
        }
    }
}
