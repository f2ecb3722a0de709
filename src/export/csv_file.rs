//! Writes one table as CSV, in the form of the stored ones.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use super::failure::Failure;
use super::feed::{self, Batch, Wanted};
use super::source::{Selection, Source};
use crate::analysis::{Career, Kimarite, Matchup, Tabular, Value};
use crate::store::{self, Column};

/// Fills the file at `path`, and returns the number of rows.
pub fn write(selection: Selection, source: Source, path: &Path) -> Result<u64, Failure> {
    let out = BufWriter::with_capacity(1 << 18, File::create(path)?);
    let mut file = CsvFile { out, line: Vec::new(), rows: 0 };
    match source {
        Source::Matchups => file.fill(selection, Wanted::Matchups, Matchup::COLUMNS)?,
        Source::Careers => file.fill(selection, Wanted::Careers, Career::COLUMNS)?,
        Source::Kimarite => {
            file.start(names(Kimarite::COLUMNS))?;
            file.append(Kimarite::all())?;
        }
        Source::Stored(table) => {
            file.start(table.column_names())?;
            selection.each_row(table, |row| file.add(row).map_err(Failure::from))?;
        }
    }
    file.out.flush()?;
    Ok(file.rows)
}

fn names(columns: &[Column]) -> impl Iterator<Item = &'static str> {
    columns.iter().map(|column| column.name)
}

struct CsvFile {
    out: BufWriter<File>,
    line: Vec<u8>,
    rows: u64,
}

impl CsvFile {
    fn fill(&mut self, selection: Selection, wanted: Wanted, columns: &[Column]) -> Result<(), Failure> {
        feed::worked_out(selection, wanted, |batch| {
            let written = match batch {
                Batch::Start => self.start(names(columns)),
                // Only the wanted one has rows.
                Batch::Basho { matchups, careers } => {
                    self.append(&matchups).and_then(|()| self.append(&careers))
                }
            };
            written.map_err(Failure::from)
        })
    }

    /// Leaves the header alone in the file.
    fn start(&mut self, names: impl Iterator<Item = &'static str>) -> io::Result<()> {
        self.out.rewind()?;
        self.out.get_ref().set_len(0)?;
        self.rows = 0;
        self.write_line(&names.collect())
    }

    fn append(&mut self, rows: &[impl Tabular]) -> io::Result<()> {
        let (mut cells, mut digits) = (store::Row::default(), itoa::Buffer::new());
        for row in rows {
            cells.clear();
            for value in row.values() {
                // Most cells are of the first three kinds, which are much quicker without `Display`.
                match value {
                    Value::Null => cells.push(""),
                    Value::Text(text) => cells.push(&text),
                    Value::Integer(number) => cells.push(digits.format(number)),
                    other => cells.print(&other),
                }
            }
            self.add(&cells)?;
        }
        Ok(())
    }

    fn add(&mut self, row: &store::Row) -> io::Result<()> {
        self.rows += 1;
        self.write_line(row)
    }

    fn write_line(&mut self, row: &store::Row) -> io::Result<()> {
        self.line.clear();
        row.write(&mut self.line);
        self.out.write_all(&self.line)
    }
}
