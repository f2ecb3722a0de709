//! Reads a stored table row by row, as people may have saved it, and refuses what it cannot understand.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::PathBuf;

use super::disk::ends_with_line_break;
use super::row::to_csv;
use super::{DataDir, Row, StoreError, Table, open_if_present};

pub(super) struct Reader {
    table: &'static Table,
    path: PathBuf,
    csv: csv::Reader<File>,
    /// Where each of the table's columns is in the file, if the file has another order.
    places: Option<Vec<usize>>,
    /// How many columns the file has. It may lack those that were appended to the table.
    width: usize,
    /// Where the row last read begins, or the file's length after the last.
    offset: u64,
    verbatim: bool,
}

impl Reader {
    /// `None` if the table does not exist.
    pub fn open(dir: &DataDir, table: &'static Table) -> Result<Option<Self>, StoreError> {
        let path = dir.table_path(table);
        let Some(mut file) = open_if_present(&path)? else { return Ok(None) };
        let verbatim = has_standard_ends(&mut file, table).map_err(StoreError::io("read", &path))?;
        let csv = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(1 << 16)
            .from_reader(file);
        let mut reader = Self { table, path, csv, places: None, width: 0, offset: 0, verbatim };
        reader.read_header()?;
        Ok(Some(reader))
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Whether the bytes read so far are just what writing their rows would give.
    pub fn is_verbatim(&self) -> bool {
        self.verbatim
    }

    /// Reads the next row into `row`, and returns false at the end.
    pub fn read(&mut self, row: &mut Row) -> Result<bool, StoreError> {
        if !self.read_line(row)? {
            return Ok(false);
        }
        let (found, expected) = (row.0.len(), self.width);
        if found != expected {
            return Err(self.refuse(format!("the row has {found} fields, not {expected}")));
        }
        // Such a quote swallows the rows below it, and in the last column leaves the count right.
        if row.cell(expected - 1).contains('\n') {
            return Err(self.refuse("a quote is never closed".into()));
        }
        (found..self.table.columns.len()).for_each(|_| row.0.push_field(""));
        if let Some(places) = &self.places {
            *row = places.iter().map(|&at| row.cell(at)).collect();
        }
        self.table.check(row).map_err(|problem| self.refuse(problem))?;
        Ok(true)
    }

    /// Reads the next line that is not blank.
    fn read_line(&mut self, row: &mut Row) -> Result<bool, StoreError> {
        loop {
            self.offset = self.csv.position().byte();
            let found = self.csv.read_record(&mut row.0).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => StoreError::io("read", &self.path)(error),
                _ => self.refuse("the text is not UTF-8 (in Excel, save as \"CSV UTF-8\")".into()),
            })?;
            let length = (self.csv.position().byte() - self.offset) as usize;
            if !found {
                self.verbatim &= length == 0;
                self.offset += length as u64;
                return Ok(false);
            }
            if row.0.as_slice().trim_start().is_empty() {
                self.verbatim = false;
                continue;
            }
            let unquoted_length = row.0.as_slice().len() + row.0.len();
            self.verbatim = self.verbatim && (length == unquoted_length || length == to_csv([&*row]).len());
            return Ok(true);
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
                name if name.contains('\0') => {
                    "the text is not UTF-8 (in Excel, save as \"CSV UTF-8\")".into()
                }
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
            self.places = (!places.is_sorted()).then_some(places);
            return Ok(());
        };
        Err(self.refuse(problem))
    }

    fn refuse(&self, problem: String) -> StoreError {
        StoreError::Unreadable { path: self.path.clone(), line: self.line(), problem }
    }

    /// The current row's line. The csv crate's own count is off after CRLF or a blank line.
    fn line(&self) -> u64 {
        let bytes = File::open(&self.path)
            .into_iter()
            .flat_map(|file| BufReader::new(file).bytes().map_while(Result::ok));
        let before_row =
            (0..).zip(bytes).take_while(|&(at, byte)| at < self.offset || matches!(byte, b'\r' | b'\n'));
        1 + before_row.filter(|&(_, byte)| byte == b'\n').count() as u64
    }
}

/// Whether the file starts with the header as it is written, and ends with a line break.
fn has_standard_ends(file: &mut File, table: &Table) -> io::Result<bool> {
    let (header, mut start) = (to_csv([&table.column_names().collect()]), Vec::new());
    file.take(header.len() as u64).read_to_end(&mut start)?;
    let is_standard = start == header && ends_with_line_break(file)?;
    file.rewind().map(|()| is_standard)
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
