//! Divides a table into sections, one for each basho or event, so that a basho is read or replaced alone.
//! A table of wrestlers is one section.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::io::{self, BufRead, Read};
use std::ops::Range;

use super::reader::{ReadError, Reader};
use crate::model::{Basho, Event};
use crate::store::schema::row::to_csv;
use crate::store::{Col, Row, Table};

const BLOCK_BYTES: u64 = 1 << 16;

/// By the cell that their rows start with. That is also their order in the file.
pub(in crate::store) type Sections = BTreeMap<String, Section>;

pub(in crate::store) struct Section {
    pub lines: Lines,
    pub rows: u64,
}

pub(in crate::store) enum Lines {
    InFile(Range<u64>),
    InMemory(Vec<u8>),
}

impl Section {
    pub fn of(rows: impl IntoIterator<Item = impl Borrow<Row>>) -> Self {
        let mut count = 0;
        let mut lines = to_csv(rows.into_iter().inspect(|_| count += 1));
        lines.shrink_to_fit();
        Self { lines: Lines::InMemory(lines), rows: count }
    }
}

/// The name of the section whose rows start with this cell.
pub(in crate::store) fn name_of<'a>(table: &Table, first_cell: &'a str) -> &'a str {
    if table.is_by_basho() { first_cell } else { "" }
}

/// The sections that hold a basho's rows, or without one, all the wrestlers'.
pub(in crate::store) fn section_names(table: &Table, basho: Option<Basho>) -> Vec<String> {
    match basho {
        Some(basho) if table.find(Col::event_id).is_some() => {
            [false, true].map(|is_playoff| Event { basho, is_playoff }.to_string()).into()
        }
        Some(basho) => vec![basho.to_string()],
        None => vec![String::new()],
    }
}

pub(in crate::store) fn header(table: &Table) -> Vec<u8> {
    to_csv([Row::from_iter(table.column_names())])
}

/// Finds the sections by the first cell of each line. `None` unless the file is laid out as it is written here.
pub(in crate::store) fn find(table: &Table, mut file: impl BufRead) -> io::Result<Option<Sections>> {
    let (mut sections, mut block) = (Sections::new(), Vec::new());
    let mut start = file.read_until(b'\n', &mut block)? as u64;
    if block != header(table) {
        return Ok(None);
    }
    while read_block(&mut file, &mut block)? {
        let mut rest = block.as_slice();
        while !rest.is_empty() {
            let Some(first_cell) = first_cell(table, rest) else { return Ok(None) };
            let name = name_of(table, first_cell);
            let (length, rows) = leading_rows(rest, name);
            if rows == 0 || sections.last_key_value().is_some_and(|(last, _)| last.as_str() > name) {
                return Ok(None);
            }
            // A section can have begun in the block before.
            let begun = Section { lines: Lines::InFile(start..start), rows: 0 };
            let section = sections.entry(name.into()).or_insert(begun);
            (rest, start) = (&rest[length..], start + length as u64);
            section.rows += rows;
            if let Lines::InFile(bytes) = &mut section.lines {
                bytes.end = start;
            }
        }
    }
    Ok(Some(sections))
}

/// Reads the next few hundred lines, which is far quicker than one at a time. Returns false at the end.
fn read_block(file: &mut impl BufRead, block: &mut Vec<u8>) -> io::Result<bool> {
    block.clear();
    file.take(BLOCK_BYTES).read_to_end(block)?;
    file.read_until(b'\n', block)?;
    Ok(!block.is_empty())
}

/// The length and the number of the first lines, as far as each is one row of the section of this name.
fn leading_rows(lines: &[u8], name: &str) -> (usize, u64) {
    let prefix = if name.is_empty() { String::new() } else { format!("{name},") };
    let first_odd_byte = memchr::memchr2(b'\r', b'"', lines).unwrap_or(lines.len());
    let (mut length, mut rows) = (0, 0);
    for end in memchr::memchr_iter(b'\n', lines) {
        let line = &lines[length..end];
        let is_of_section =
            line.starts_with(prefix.as_bytes()) && line.first().is_some_and(u8::is_ascii_alphanumeric);
        if !is_of_section || end > first_odd_byte && !is_one_row(line) {
            break;
        }
        (length, rows) = (end + 1, rows + 1);
    }
    (length, rows)
}

/// `None` if it is not a plain value of the first column.
fn first_cell<'a>(table: &Table, line: &'a [u8]) -> Option<&'a str> {
    let cell = str::from_utf8(&line[..memchr::memchr(b',', line)?]).ok()?;
    table.is_tidy(0, cell).then_some(cell)
}

/// Whether the line has no carriage return, and leaves no quote open.
fn is_one_row(line: &[u8]) -> bool {
    !line.contains(&b'\r') && memchr::memchr_iter(b'"', line).count().is_multiple_of(2)
}

/// Sorts the rows of a file that was saved in any other way into sections in memory.
pub(in crate::store) fn gather(table: &'static Table, file: impl Read) -> Result<Sections, ReadError> {
    let mut reader = Reader::of_file(table, file)?;
    let mut gathered: BTreeMap<String, (csv::Writer<Vec<u8>>, u64)> = BTreeMap::new();
    let mut row = Row::default();
    while reader.read(&mut row)? {
        let name = name_of(table, row.cell(0)).to_owned();
        let (lines, rows) = gathered.entry(name).or_insert_with(|| (csv::Writer::from_writer(Vec::new()), 0));
        // Memory takes every write.
        let _ = lines.write_byte_record(row.0.as_byte_record());
        *rows += 1;
    }
    let sections = gathered.into_iter().map(|(name, (lines, rows))| {
        (name, Section { lines: Lines::InMemory(lines.into_inner().unwrap_or_default()), rows })
    });
    Ok(sections.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::tables::BASHO_DAYS;

    /// The name, the bytes after the header and the number of rows of each section.
    fn found(lines: &str) -> Option<Vec<(String, Range<u64>, u64)>> {
        let header = header(&BASHO_DAYS);
        let start = header.len() as u64;
        let describe = |(name, Section { lines, rows })| match lines {
            Lines::InFile(bytes) => (name, bytes.start - start..bytes.end - start, rows),
            Lines::InMemory(_) => unreachable!(),
        };
        let sections = find(&BASHO_DAYS, header.as_slice().chain(lines.as_bytes())).unwrap()?;
        Some(sections.into_iter().map(describe).collect())
    }

    #[test]
    fn a_section_may_span_blocks_and_an_odd_line_is_noticed_in_any() {
        let long = "202601,1,\n".repeat(20_000);
        let expected = vec![("202601".into(), 0..200_000, 20_000), ("202603".into(), 200_000..200_012, 1)];
        assert_eq!(found(&format!("{long}202603,\"1\",\n")), Some(expected));
        for odd in ["\n", "202601,1,\r\n", "202601,\"1,\n", "202511,1,\n", "\"202601\",1,\n"] {
            assert_eq!(found(&format!("{long}{odd}{long}")), None, "{odd:?}");
        }
        assert_eq!(found(&format!("{long}202601,1,")), None);
    }
}
