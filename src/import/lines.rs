//! The rows of a CSV file, numbered as in a spreadsheet: a blank line counts, and a line break in a cell does not.

use std::io::Read;

use crate::model::is_blank;
use csv::StringRecord;

/// A row that is not blank.
pub struct Line {
    pub number: u32,
    pub cells: StringRecord,
    /// Whether the file ends inside its quotes.
    pub is_cut_off: bool,
}

pub fn lines(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    // Only a row whose quote is never closed takes in the second of these line breaks.
    let input = text.as_bytes().chain(&b"\n\n"[..]);
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(input);
    let (mut records, mut number, mut last_end) = (reader.into_records(), 1, 0_usize);
    let rows = std::iter::from_fn(move || {
        // Text in memory cannot fail to be read.
        let cells = records.next()?.ok()?;
        number += line_breaks_at(text.as_bytes().get(last_end.saturating_sub(1)..).unwrap_or_default());
        last_end = records.reader().position().byte() as usize;
        Some(Line { number, cells, is_cut_off: last_end > text.len() + 1 })
    });
    rows.filter(|line| line.is_cut_off || !is_blank(line.cells.as_slice()))
}

/// The reader passes over blank lines without counting them. CRLF is one break.
fn line_breaks_at(text: &[u8]) -> u32 {
    let gap = &text[..text.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count()];
    (gap.len() - gap.windows(2).filter(|pair| pair == b"\r\n").count()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_have_the_numbers_that_a_spreadsheet_shows() {
        let text = "\n\ra,1\r\n\r\n\"b\r\n\r\n\",2\n,\n\nc,3\r\rd,\"4";
        let found: Vec<_> = lines(text, b',').map(|line| (line.number, line.is_cut_off)).collect();
        assert_eq!(found, [(3, false), (5, false), (8, false), (10, true)]);
    }
}
