//! CSV as spreadsheets and people save it.

use std::io::Read;

use csv::StringRecord;

use super::header::{Header, names_column};
use super::record::{FileRecord, Normaliser, Visit};
use crate::model::{digits, is_blank, spells};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many filled rows the header is looked for in.
const HEADER_WITHIN: usize = 100;

#[derive(Clone, Copy)]
pub struct Delimited<'a> {
    text: &'a str,
    separator: u8,
}

impl<'a> Delimited<'a> {
    /// Finds the separator and the row that come nearest to spelling a table's header.
    pub fn open(text: &'a str) -> Result<(Header, Self), String> {
        let text = text.get(separator_hint(text)..).unwrap_or_default();
        let mut candidates = Vec::new();
        for file in SEPARATORS.map(|separator| Self { text, separator }) {
            for line in lines(text, file.separator).take(HEADER_WITHIN) {
                let Some(header) = Header::nearest(&line.cells) else { continue };
                if header.fits() {
                    return Ok((header.accepted()?, file));
                }
                candidates.push((header, file));
            }
        }
        let (header, file) =
            candidates.into_iter().min_by_key(|(header, _)| header.distance()).ok_or(format!(
                "none of its first {HEADER_WITHIN} rows is a header. Add a row of column names, \
             such as `basho,day,date`, with commas, semicolons or tabs between them"
            ))?;
        Ok((header.accepted()?, file))
    }

    /// Visits every row but blank ones, headers and titles.
    pub fn each_record(self, header: &Header, visit: Visit) -> Result<(), String> {
        let mut is_above_header = true;
        for line in lines(self.text, self.separator) {
            let CsvLine { number, cells, .. } = &line;
            if line.is_cut_off || self.swallows_rows(cells, header) {
                let or = if line.is_cut_off {
                    ""
                } else {
                    "; or if it is closed, take the line break out of its cell"
                };
                return Err(format!(
                    "a quote in row {number} is never closed, so the rows from there on cannot be told apart. \
                     Close it or remove it{or}"
                ));
            }
            match as_header(cells, header) {
                Some(found) if found.fits() && found.places() == header.places() => is_above_header = false,
                _ if is_above_header && is_title(cells, header) => {}
                Some(_) => {
                    return Err(format!(
                        "row {number} is another header, with other columns or another order. \
                         Give each part a file of its own"
                    ));
                }
                None => {
                    let (number, flaw) = (*number, misfit(cells, header));
                    visit(FileRecord { number, cells: line.cells, given: header.given, flaw })?;
                }
            }
        }
        Ok(())
    }

    /// A cell may have several lines, unless it holds a whole row's separators or puts its row out of shape.
    fn swallows_rows(self, cells: &StringRecord, header: &Header) -> bool {
        let separators = |cell: &str| cell.bytes().filter(|&byte| byte == self.separator).count();
        let rows_worth = header.known().saturating_sub(1);
        let is_misshapen = || !is_title(cells, header) && misfit(cells, header).is_some();
        let has_lines = |text: &str| memchr::memchr2(b'\r', b'\n', text.as_bytes()).is_some();
        has_lines(cells.as_slice())
            && cells.iter().any(|cell| has_lines(cell) && (separators(cell) >= rows_worth || is_misshapen()))
    }
}

/// The length of a first line such as `sep=;`, which Excel obeys and does not show. 0 if there is none.
fn separator_hint(text: &str) -> usize {
    let (first, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
    let is_hint = first.contains('=') && spells(first, "sep");
    if is_hint { first.len() + if rest.starts_with("\r\n") { 2 } else { 1 } } else { 0 }
}

/// Reads a row as a header of the same table, if it names the key's last column and another.
fn as_header(cells: &StringRecord, header: &Header) -> Option<Header> {
    let table = header.table;
    let at = *table.key.last()?;
    // Nearly every row has a number in that column, which spares it the search.
    if header.arrange(cells).nth(at).and_then(digits::<u32>).is_some() {
        return None;
    }
    let column = table.column_names().nth(at)?;
    let found =
        cells.iter().any(|cell| names_column(cell, table, column)).then(|| Header::against(table, cells));
    found.filter(|found| found.known() >= 2)
}

/// Sorting a sheet can leave rows above its header. Unlike titles, they are mostly filled, or have a key.
fn is_title(cells: &StringRecord, header: &Header) -> bool {
    let filled = |cells: &StringRecord| cells.iter().filter(|cell| !is_blank(cell)).count();
    let is_mostly_filled = cells.len() >= header.known() && filled(cells) * 2 > filled(&header.names);
    let has_key = || Normaliser::new(header).read(cells).0.gap_in_key().is_none();
    !(is_mostly_filled || filled(cells) > 1 && has_key())
}

/// Why a row's cells do not line up with the header's names.
fn misfit(cells: &StringRecord, header: &Header) -> Option<String> {
    let (found, expected) = (cells.len(), header.names.len());
    if found == expected && header.known() == expected {
        return None;
    }
    let needed = header.places().iter().flatten().max().map_or(0, |last| last + 1);
    if found < needed {
        return Some(format!("the row has too few fields: {found}, where the header has {needed}"));
    }
    if found > expected {
        return Some(format!(
            "the row has too many fields: {found}, where the header has {expected}; \
             a value with the separator in it needs quotes"
        ));
    }
    let unnamed =
        header.names.iter().zip(cells).position(|(name, cell)| is_blank(name) && !is_blank(cell))?;
    Some(format!("column {} has a value but no name in the header; delete that column", unnamed + 1))
}

/// A row that is not blank.
struct CsvLine {
    number: u32,
    cells: StringRecord,
    /// Whether the file ends inside its quotes.
    is_cut_off: bool,
}

/// The rows, numbered as in a spreadsheet: a blank line counts, and a line break in a cell does not.
fn lines(text: &str, separator: u8) -> impl Iterator<Item = CsvLine> {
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
        Some(CsvLine { number, cells, is_cut_off: last_end > text.len() + 1 })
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
