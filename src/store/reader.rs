//! Reads a stored table row by row, as people may have saved it, and refuses what it cannot understand.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::PathBuf;

use super::lines::{LineError, Lines};
use super::{DataDir, Row, StoreError, Table, open_if_present};
use crate::sys::file_version::Version;

const NOT_UTF_8: &str = "the text is not UTF-8 (in Excel, save as \"CSV UTF-8\")";

pub(super) struct Reader {
    table: &'static Table,
    path: PathBuf,
    version: Option<Version>,
    lines: Lines,
    /// Where each of the table's columns is in the file, if the file has another order.
    places: Option<Vec<usize>>,
    /// How many columns the file has. It may lack those that were appended to the table.
    width: usize,
    /// Where the row last read begins, or the file's length after the last.
    offset: u64,
    /// Whether the header is the table's own, and no line has been blank.
    is_tidy: bool,
}

impl Reader {
    /// `None` if the table does not exist.
    pub fn open(dir: &DataDir, table: &'static Table) -> Result<Option<Self>, StoreError> {
        let path = dir.table_path(table);
        let Some(file) = open_if_present(&path)? else { return Ok(None) };
        let (version, lines) = (Version::of(file.metadata()).ok(), Lines::new(file));
        let mut reader =
            Self { table, path, version, lines, places: None, width: 0, offset: 0, is_tidy: true };
        reader.read_header()?;
        Ok(Some(reader))
    }

    pub fn version(&self) -> Option<Version> {
        self.version
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Whether the bytes read so far are just what writing their rows would give.
    pub fn is_verbatim(&self) -> bool {
        self.is_tidy && self.lines.is_verbatim()
    }

    /// Reads the next row into `row`, and returns false at the end.
    pub fn read(&mut self, row: &mut Row) -> Result<bool, StoreError> {
        if !self.read_line(row)? {
            return Ok(false);
        }
        let (found, expected) = (row.width(), self.width);
        if found != expected {
            return Err(self.refuse(format!("the row has {found} fields, not {expected}")));
        }
        // Such a quote swallows the rows below it, and in the last column leaves the count right.
        if self.lines.was_parsed() && row.cell(expected - 1).contains('\n') {
            return Err(self.refuse("a quote is never closed".into()));
        }
        (found..self.table.columns.len()).for_each(|_| row.push(""));
        if let Some(places) = &self.places {
            *row = places.iter().map(|&at| row.cell(at)).collect();
        }
        self.table.check(row).map_err(|problem| self.refuse(problem))?;
        Ok(true)
    }

    /// Passes over rows that plainly start with this cell, without checking them, and counts them.
    pub fn skip(&mut self, first_cell: &str) -> u64 {
        if self.places.is_some() || first_cell.contains(',') {
            return 0;
        }
        self.lines.skip(format!("{first_cell},").as_bytes())
    }

    /// Makes the row at this offset the next.
    pub fn jump_to(&mut self, offset: u64) -> Result<(), StoreError> {
        self.lines.jump_to(offset).map_err(StoreError::io("read", &self.path))
    }

    /// Reads the next line that is not blank.
    fn read_line(&mut self, row: &mut Row) -> Result<bool, StoreError> {
        loop {
            self.offset = self.lines.position();
            let found = self.lines.read(row).map_err(|error| match error {
                LineError::Io(error) => StoreError::io("read", &self.path)(error),
                LineError::NotUtf8 => self.refuse(NOT_UTF_8.into()),
            })?;
            if !found || !row.is_blank() {
                return Ok(found);
            }
            self.is_tidy = false;
        }
    }

    fn read_header(&mut self) -> Result<(), StoreError> {
        let mut header = Row::default();
        if !self.read_line(&mut header)? {
            return Err(self.refuse("the file is empty, without even a header".into()));
        }
        let names: Vec<String> = header.cells().map(|name| name.trim().to_ascii_lowercase()).collect();
        let wanted: Vec<&str> = self.table.column_names().collect();
        let place = |name: &str| names.iter().position(|found| found == name);
        // A column that the file lacks is read from the empty cell after its last.
        let places: Vec<usize> = wanted.iter().map(|name| place(name).unwrap_or(names.len())).collect();
        let mut required = self.table.columns.iter().filter(|column| !column.is_appended);
        let problem = if let Some(name) = names.iter().find(|name| !wanted.contains(&name.as_str())) {
            match name {
                name if name.contains('\0') => NOT_UTF_8.into(),
                name if name.contains([';', '\t']) => "the columns are not separated by commas".into(),
                name => format!(
                    "the header has the unknown column {:?}",
                    name.chars().take(60).collect::<String>()
                ),
            }
        } else if let Some(column) = required.find(|column| place(column.name).is_none()) {
            format!("the header lacks the column {}", column.name)
        } else if names.iter().enumerate().any(|(at, name)| place(name) != Some(at)) {
            "the header names a column twice".into()
        } else {
            self.width = names.len();
            self.is_tidy &= header.cells().eq(wanted);
            self.places = (!places.is_sorted()).then_some(places);
            return Ok(());
        };
        Err(self.refuse(problem))
    }

    fn refuse(&self, problem: String) -> StoreError {
        StoreError::Unreadable { path: self.path.clone(), line: self.line(), problem }
    }

    /// The current row's line, which is counted only for an error.
    fn line(&self) -> u64 {
        let bytes = File::open(&self.path)
            .into_iter()
            .flat_map(|file| BufReader::new(file).bytes().map_while(Result::ok));
        let before_row =
            (0..).zip(bytes).take_while(|&(at, byte)| at < self.offset || matches!(byte, b'\r' | b'\n'));
        1 + before_row.filter(|&(_, byte)| byte == b'\n').count() as u64
    }
}

impl DataDir {
    /// Visits a table's rows in the file's order. A table that does not exist has none.
    pub fn each_row<E: From<StoreError>>(
        &self,
        table: &'static Table,
        mut visit: impl FnMut(&Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut row = Row::default();
        if let Some(mut reader) = Reader::open(self, table)? {
            while reader.read(&mut row)? {
                visit(&row)?;
            }
        }
        Ok(())
    }
}
