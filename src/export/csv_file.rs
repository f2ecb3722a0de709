//! Writes one table as CSV, in the form of the stored ones.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;

use csv::ByteRecord;

use super::failure::Failure;
use super::feed::{self, Batch, Wanted};
use super::source::{Selection, Source};
use crate::analysis::{Career, Column, Kimarite, Matchup, Row, Value};

/// Fills the file at `path`, and returns the number of rows.
pub fn write(selection: Selection, source: Source, path: &Path) -> Result<u64, Failure> {
    let writer = csv::WriterBuilder::new().buffer_capacity(1 << 18).from_writer(File::create(path)?);
    let mut file = CsvFile { writer, rows: 0 };
    match source {
        Source::Matchups => file.fill(selection, Wanted::Matchups, Matchup::COLUMNS)?,
        Source::Careers => file.fill(selection, Wanted::Careers, Career::COLUMNS)?,
        Source::Kimarite => {
            file.start(Kimarite::COLUMNS)?;
            file.append(Kimarite::all())?;
        }
        Source::Stored(table) => {
            file.writer.write_record(table.column_names())?;
            feed::stored(selection, table, |rows| {
                file.rows += rows.len() as u64;
                rows.iter().try_for_each(|row| file.writer.write_record(row.cells())).map_err(Failure::from)
            })?;
        }
    }
    file.writer.flush()?;
    Ok(file.rows)
}

struct CsvFile {
    writer: csv::Writer<File>,
    rows: u64,
}

impl CsvFile {
    fn fill(&mut self, selection: Selection, wanted: Wanted, columns: &[Column]) -> Result<(), Failure> {
        feed::worked_out(selection, wanted, |batch| match batch {
            Batch::Start => self.start(columns),
            // Only the wanted one has rows.
            Batch::Basho { matchups, careers } => self.append(&matchups).and_then(|()| self.append(&careers)),
        })
    }

    /// Leaves the header alone in the file.
    fn start(&mut self, columns: &[Column]) -> Result<(), Failure> {
        self.writer.flush()?;
        let mut file = self.writer.get_ref();
        file.set_len(0)?;
        file.rewind()?;
        self.rows = 0;
        Ok(self.writer.write_record(columns.iter().map(|column| column.name))?)
    }

    fn append(&mut self, rows: &[impl Row]) -> Result<(), Failure> {
        let (mut record, mut digits, mut printed) = (ByteRecord::new(), itoa::Buffer::new(), Vec::new());
        for row in rows {
            record.clear();
            for value in row.values() {
                // Most cells are of the first three kinds, which are much quicker without `Display`.
                match value {
                    Value::Null => record.push_field(b""),
                    Value::Text(text) => record.push_field(text.as_bytes()),
                    Value::Integer(number) => record.push_field(digits.format(number).as_bytes()),
                    other => {
                        printed.clear();
                        write!(printed, "{other}")?;
                        record.push_field(&printed);
                    }
                }
            }
            self.writer.write_byte_record(&record)?;
            self.rows += 1;
        }
        Ok(())
    }
}
