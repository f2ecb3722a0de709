//! The rows that were turned down, and how the user hears of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use csv::StringRecord;
use serde::{Serialize, Serializer};
use tracing::warn;

use super::original;
use super::record::Visit;
use crate::model::Error;
use crate::model::Text;

/// The reason for each rejected record, by its number.
#[derive(Default)]
pub struct Rejects(BTreeMap<u32, String>);

impl Serialize for Rejects {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            rejected: usize,
            rejects: Vec<Reject<'a>>,
        }
        #[derive(Serialize)]
        struct Reject<'a> {
            row: u32,
            reason: &'a str,
        }
        let rejects = self.0.iter().map(|(&row, reason)| Reject { row, reason }).collect();
        Json { rejected: self.count(), rejects }.serialize(serializer)
    }
}

impl Rejects {
    pub fn add(&mut self, number: u32, reason: String) {
        self.0.insert(number, reason);
    }

    pub fn has(&self, number: u32) -> bool {
        self.0.contains_key(&number)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn log(&self, at_most: usize) {
        self.0.iter().take(at_most).for_each(|(number, reason)| warn!("row {number}: {reason}"));
    }

    /// Writes each reject's number, reason and cells to a file beside the kept original.
    pub fn write_beside(
        &self,
        kept: &Path,
        names: &StringRecord,
        each_record: impl FnOnce(Visit) -> Result<(), String>,
    ) -> Result<PathBuf, Error> {
        let mut content = Vec::new();
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(&mut content);
        let mut write = |number: &str, reason: &str, cells: &StringRecord| {
            let padding = std::iter::repeat_n("", names.len().saturating_sub(cells.len()));
            let cells = [number, reason].into_iter().chain(cells).chain(padding);
            writer
                .write_record(cells.map(|cell| Text::new(cell).to_string()))
                .map_err(|error| error.to_string())
        };
        let written = write("row", "reason", names).and_then(|()| {
            each_record(&mut |record| match self.0.get(&record.number) {
                Some(reason) => write(&record.number.to_string(), reason, &record.cells),
                None => Ok(()),
            })
        });
        written.map_err(Error::Failed)?;
        drop(writer);
        let path = kept.with_extension("rejects.csv");
        original::save(&path, &content)?;
        Ok(path)
    }
}
