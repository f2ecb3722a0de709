//! `state/changes.csv`: stored values that were changed or removed, with what they were before.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;

use serde::Serialize;

use super::disk::{Staged, ends_with_line_break};
use super::packed::Packed;
use super::row::to_csv;
use super::{DataDir, Row, StateFile, Store, StoreError, Table, open_if_present};
use crate::model::{Text, Timestamp};

const HEADER: [&str; 6] = ["changed_at", "table", "key", "column", "old", "new"];
/// Stands for all columns when a row is removed.
const WHOLE_ROW: &str = "*";
/// A bout whose only change is in these has moved on the page, which corrects nothing.
const PLACE_COLUMNS: [&str; 2] = ["bout_no", "source_row_index"];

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

/// The log's lines, less their time: one for each value that differs, or one for the whole row if there is
/// no new one.
pub(super) fn between(table: &Table, old: &Row, new: Option<&Row>) -> Vec<Row> {
    let line = |column: &str, old_value: &str, new_value: &str| {
        let key = table.describe_key(new.unwrap_or(old));
        Row::from_iter([table.name, &Text::new(&key), column, &Text::new(old_value), &Text::new(new_value)])
    };
    let Some(new) = new else {
        return vec![line(WHOLE_ROW, &String::from_utf8_lossy(&to_csv([old])), "")];
    };
    (table.differences(old, new))
        .filter(|&(at, column)| {
            let is_filled_in = column.is_appended && old.cell(at).is_empty();
            !is_filled_in && !PLACE_COLUMNS.contains(&column.name)
        })
        .map(|(at, column)| line(column.name, old.cell(at), new.cell(at)))
        .collect()
}

impl std::fmt::Display for LoggedCorrection {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Correction { table, key, column, old, new } = &self.correction;
        write!(f, "{} {table} {key}: ", self.changed_at)?;
        if column == WHOLE_ROW { f.write_str("removed") } else { write!(f, "{column} {old:?} → {new:?}") }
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
    fn each_correction(&self, mut visit: impl FnMut(LoggedCorrection)) -> Result<(), StoreError> {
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

impl Store {
    /// The log with these corrections added, or `None` if it has them all.
    pub(super) fn stage_corrections<'a>(
        &self,
        corrections: impl Iterator<Item = &'a Packed>,
        now: Timestamp,
    ) -> Result<Option<Staged<'_>>, StoreError> {
        let corrections: Vec<&Packed> = corrections.collect();
        if corrections.is_empty() {
            return Ok(None);
        }
        // A run that was killed before its tables landed has logged these already.
        let (last_batch, time_cell) = (self.last_batch()?, format!("{now},"));
        let path = self.dir.state_path(StateFile::Changes);
        let mut staged = self.disk.stage(&path)?;
        carry_over(open_if_present(&path)?, &mut staged).map_err(StoreError::io("write", &path))?;
        let is_logged = |line: &Row| {
            let (subject, values) = digests(std::array::from_fn(|at| line.cell(at)));
            last_batch.get(&subject) == Some(&values)
        };
        let mut adds_any = false;
        for lines in corrections {
            let mut text = Vec::new();
            lines.each(|line| {
                if last_batch.is_empty() || !is_logged(line) {
                    text.extend_from_slice(time_cell.as_bytes());
                    line.write(&mut text);
                }
            });
            adds_any |= !text.is_empty();
            staged.append(&text).map_err(StoreError::io("write", &path))?;
        }
        if adds_any { staged.sync().map(|()| Some(staged)) } else { Ok(None) }
    }

    /// The corrections that were logged last, as digests, since an import can make millions.
    fn last_batch(&self) -> Result<HashMap<u64, u64>, StoreError> {
        let (mut time, mut batch) = (String::new(), HashMap::new());
        self.dir.each_correction(|LoggedCorrection { changed_at, correction }| {
            if changed_at != time {
                (time, batch) = (changed_at, HashMap::new());
            }
            let Correction { table, key, column, old, new } = &correction;
            batch.extend([digests([table, key, column, old, new])]);
        })?;
        Ok(batch)
    }
}

/// A hash of which cell was corrected, and one of its values.
fn digests([table, key, column, old, new]: [&str; 5]) -> (u64, u64) {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    (hasher.hash_one([table, key, column]), hasher.hash_one([old, new]))
}

/// Starts the new log with the old one's bytes, ending in a line break, or else with the header.
fn carry_over(old: Option<std::fs::File>, out: &mut Staged) -> io::Result<()> {
    let length = old.as_ref().map(std::fs::File::metadata).transpose()?.map_or(0, |metadata| metadata.len());
    let Some(mut old) = old.filter(|_| length > 0) else {
        return out.append(&to_csv([&Row::from_iter(HEADER)]));
    };
    out.copy(&mut old, length)?;
    if ends_with_line_break(&mut old)? { Ok(()) } else { out.append(b"\n") }
}
