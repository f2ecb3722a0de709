//! `state/changes.csv`: stored values that were changed or removed, with what they were before.

use std::collections::VecDeque;
use std::path::Path;
use std::{fmt, fs, io};

use serde::Serialize;

use crate::model::{Text, Timestamp};
use crate::store::dir::paths::open_if_present;
use crate::store::schema::row::to_csv;
use crate::store::tables::{BANZUKE, BASHO, BOUTS};
use crate::store::{DataDir, Row, StateFile, StoreError, Table};
use crate::sys::file::Staged;

const HEADER: [&str; 6] = ["changed_at", "table", "key", "column", "old", "new"];
/// Stands for all columns when a row is added or removed.
pub const WHOLE_ROW: &str = "*";

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Correction {
    pub table: String,
    pub key: String,
    pub column: String,
    pub old: String,
    pub new: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct LoggedCorrection {
    pub changed_at: String,
    #[serde(flatten)]
    pub correction: Correction,
}

impl fmt::Display for LoggedCorrection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Correction { table, key, column, old, new } = &self.correction;
        write!(f, "{} {table} {key}: ", self.changed_at)?;
        if column == WHOLE_ROW { f.write_str("removed") } else { write!(f, "{column} {old:?} → {new:?}") }
    }
}

/// A banzuke changes daily until its basho is finished, and the other tables follow from it.
pub(in crate::store) fn is_logged(table: &Table, correction: &Correction, is_finished: bool) -> bool {
    let is_removal = correction.column == WHOLE_ROW;
    *table == BOUTS || *table == BANZUKE && (is_finished || is_removal) || *table == BASHO && is_removal
}

/// The lines that the next commit adds, less their time.
#[derive(Default)]
pub(in crate::store) struct ChangeLog(Vec<Vec<u8>>);

impl ChangeLog {
    pub fn add(&mut self, corrections: &[Correction]) {
        let rows = corrections.iter().map(|Correction { table, key, column, old, new }| {
            Row::from_iter([table, key, column, old, new].map(|cell| Text::new(cell).to_string()))
        });
        if !corrections.is_empty() {
            self.0.push(to_csv(rows));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes the log at `path` with these lines after it.
    pub fn write(self, path: &Path, now: Timestamp, out: &mut Staged) -> Result<(), StoreError> {
        let mut write = || {
            let mut old = if path.exists() { fs::read(path)? } else { Vec::new() };
            match old.last() {
                None => old = to_csv([Row::from_iter(HEADER)]),
                Some(b'\n') => {}
                Some(_) => old.push(b'\n'),
            }
            out.write_all(&old)?;
            let time = format!("{now},");
            for lines in &self.0 {
                let lines = lines.split_inclusive(|&byte| byte == b'\n');
                out.write_all(&lines.flat_map(|line| [time.as_bytes(), line]).collect::<Vec<_>>().concat())?;
            }
            io::Result::Ok(())
        };
        write().map_err(StoreError::io("write", path))
    }
}

impl DataDir {
    /// The last `count` corrections, oldest first.
    pub fn recent_corrections(&self, count: usize) -> Result<Vec<LoggedCorrection>, StoreError> {
        let mut recent = VecDeque::new();
        self.each_correction(|logged| {
            recent.push_back(logged);
            if recent.len() > count {
                recent.pop_front();
            }
        })?;
        Ok(recent.into())
    }

    /// Lines that cannot be read are passed over: the log is only ever added to.
    pub fn each_correction(&self, mut visit: impl FnMut(LoggedCorrection)) -> Result<(), StoreError> {
        let Some(file) = open_if_present(&self.state_path(StateFile::Changes))? else { return Ok(()) };
        for record in csv::Reader::from_reader(file).into_records().flatten() {
            let mut cells = record.iter();
            let [changed_at, table, key, column, old, new] =
                HEADER.map(|_| Text::new(cells.next().unwrap_or_default()).to_string());
            visit(LoggedCorrection { changed_at, correction: Correction { table, key, column, old, new } });
        }
        Ok(())
    }
}
