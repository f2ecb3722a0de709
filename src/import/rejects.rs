//! The rows that were turned down, and how the user hears of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use csv::StringRecord;
use serde_json::{Value, json};
use tracing::warn;

use super::original::save;
use super::sheet::Sheet;
use crate::error::Error;
use crate::model::{Text, counted};

/// How many reasons are logged when a file has them all.
pub const SHOWN: usize = 10;

/// The reason for each rejected record, by its number.
#[derive(Default)]
pub struct Rejects(BTreeMap<usize, String>);

impl Rejects {
    pub fn add(&mut self, number: usize, reason: String) {
        self.0.insert(number, reason);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn log(&self, at_most: usize) {
        self.0.iter().take(at_most).for_each(|(number, reason)| warn!("row {number}: {reason}"));
    }

    pub fn json(&self) -> Value {
        self.0.iter().map(|(number, reason)| json!({ "row": number, "reason": reason })).collect()
    }

    /// Writes each reject's number, reason and cells to a file beside the kept original, if there are any.
    pub fn write_beside(&self, original: &Path, sheet: &Sheet) -> Result<Option<PathBuf>, Error> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let mut content = Vec::new();
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(&mut content);
        let mut write = |number: &str, reason: &str, cells: &StringRecord| {
            let padding = std::iter::repeat_n("", sheet.header.names.len().saturating_sub(cells.len()));
            let cells = [number, reason].into_iter().chain(cells).chain(padding);
            writer
                .write_record(cells.map(|cell| Text::new(cell).to_string()))
                .map_err(|error| error.to_string())
        };
        let written = write("row", "reason", &sheet.header.names).and_then(|()| {
            sheet.each_record(&mut |record| match self.0.get(&record.number) {
                Some(reason) => write(&record.number.to_string(), reason, record.cells),
                None => Ok(()),
            })
        });
        written.map_err(Error::Failed)?;
        drop(writer);
        let path = original.with_extension("rejects.csv");
        save(&path, &content)?;
        Ok(Some(path))
    }

    /// An error if any row of `file` was rejected. A dry run has no rejects file.
    pub fn verdict(&self, file: &Path, rejects_file: Option<&Path>) -> Result<(), Error> {
        if self.0.is_empty() {
            return Ok(());
        }
        let (rows, file) = (counted(self.count(), "row", "rows"), file.display());
        Err(Error::Failed(match rejects_file {
            Some(list) => format!(
                "rejected {rows} of {file}, and imported any others. {} has the reasons; \
                 mend those rows and import the file again",
                list.display()
            ),
            None => {
                format!("an import would reject {rows} of {file}; mend them first, or go on without them")
            }
        }))
    }
}
