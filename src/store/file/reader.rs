//! Reads a table's CSV row by row, as people may have saved it, and refuses what it cannot understand.

use std::io::{self, Read};

use crate::store::{Row, Table};

const NOT_UTF_8: &str = "the text is not UTF-8 (in Excel, save as \"CSV UTF-8\")";

pub(in crate::store) struct Reader<R> {
    table: &'static Table,
    csv: csv::Reader<R>,
    /// How many columns the file has. It may lack those that were appended to the table.
    width: usize,
    /// Where each of the table's columns is in the file, unless that has them all in their order.
    places: Option<Vec<usize>>,
    /// Where the row last read begins.
    offset: u64,
}

pub(in crate::store) enum ReadError {
    Io(io::Error),
    /// What is wrong with the row that begins at this byte.
    BadRow {
        offset: u64,
        problem: String,
    },
}

impl<R: Read> Reader<R> {
    /// For lines without a header, whose columns are the table's.
    pub fn of_lines(table: &'static Table, lines: R) -> Self {
        let csv = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(lines);
        Self { table, csv, width: table.columns.len(), places: None, offset: 0 }
    }

    pub fn of_file(table: &'static Table, file: R) -> Result<Self, ReadError> {
        let (mut reader, mut header) = (Self::of_lines(table, file), Row::default());
        if !reader.read_line(&mut header)? {
            return Err(reader.refuse("the file is empty, without even a header".into()));
        }
        let names: Vec<String> = header.cells().map(|name| name.trim().to_ascii_lowercase()).collect();
        reader.places = Some(places(table, &names).map_err(|problem| reader.refuse(problem))?);
        reader.width = names.len();
        Ok(reader)
    }

    /// Reads the next row into `row`, and returns false at the end.
    pub fn read(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        if !self.read_line(row)? {
            return Ok(false);
        }
        let (found, expected) = (row.0.len(), self.width);
        if found != expected {
            return Err(self.refuse(format!("the row has {found} fields, not {expected}")));
        }
        if let Some(places) = &self.places {
            // Such a quote swallows the rows below it, and in the last column leaves the count right.
            if row.cell(expected - 1).contains('\n') {
                return Err(self.refuse("a quote is never closed".into()));
            }
            *row = places.iter().map(|&at| row.cell(at)).collect();
        }
        self.table.tidy(row).map_err(|problem| self.refuse(problem))?;
        Ok(true)
    }

    /// `visit` can refuse a row, by saying what is wrong with it.
    pub fn visit_all(mut self, mut visit: impl FnMut(&Row) -> Result<(), String>) -> Result<(), ReadError> {
        let mut row = Row::default();
        while self.read(&mut row)? {
            visit(&row).map_err(|problem| self.refuse(problem))?;
        }
        Ok(())
    }

    /// The error for the row last read.
    fn refuse(&self, problem: String) -> ReadError {
        ReadError::BadRow { offset: self.offset, problem }
    }

    /// Reads the next line that is not blank.
    fn read_line(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        loop {
            self.offset = self.csv.position().byte();
            let found = self.csv.read_record(&mut row.0).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => ReadError::Io(error),
                _ => self.refuse(NOT_UTF_8.into()),
            })?;
            if !found || !row.0.as_slice().trim_start().is_empty() {
                return Ok(found);
            }
        }
    }
}

/// Where each of the table's columns is among `names`. One that the file lacks is past their end.
fn places(table: &Table, names: &[String]) -> Result<Vec<usize>, String> {
    let place = |name: &str| names.iter().position(|found| found == name);
    let mut required = table.columns.iter().filter(|column| !column.is_appended);
    if let Some(name) = names.iter().find(|name| table.position(name).is_none()) {
        Err(match name {
            name if name.contains('\0') => NOT_UTF_8.into(),
            name if name.contains([';', '\t']) => "the columns are not separated by commas".into(),
            name => {
                format!("the header has the unknown column {:?}", name.chars().take(60).collect::<String>())
            }
        })
    } else if let Some(column) = required.find(|column| place(column.name).is_none()) {
        Err(format!("the header lacks the column {}", column.name))
    } else if names.iter().enumerate().any(|(at, name)| place(name) != Some(at)) {
        Err("the header names a column twice".into())
    } else {
        Ok(table.column_names().map(|name| place(name).unwrap_or(names.len())).collect())
    }
}
