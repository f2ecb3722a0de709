//! The data directory: sorted CSV tables and the state files. It knows nothing of how rows are merged.
//!
//! A [`DataDir`] reads the tables as of one commit. A [`Transaction`] swaps rows in memory, and a [`Store`],
//! which holds the lock, commits it.

mod basho_rows;
mod changes;
mod col;
mod commit;
mod commit_mark;
mod decode;
pub mod encode;
mod error;
pub mod fetch_log;
mod fixes;
mod lock;
mod output;
mod paths;
mod read;
mod reader;
mod row;
mod run_log;
mod schema;
mod section;
mod state;
mod table_file;
pub mod tables;
mod tally;
#[cfg(test)]
mod tests;
mod transaction;
mod value;

use std::path::PathBuf;
use std::sync::OnceLock;

pub use basho_rows::BashoRows;
pub use changes::{Correction, LoggedCorrection, WHOLE_ROW};
pub use col::Col;
pub use commit::Store;
use commit_mark::open_tables;
pub use decode::StoredProfile;
pub use error::StoreError;
pub use fetch_log::FetchLog;
pub use fixes::{Anchor, Fix, Fixes};
pub use output::{approve_output, replace_file};
pub use paths::StateFile;
pub use row::Row;
pub use run_log::{Ending, Run};
pub use schema::{Column, Kind, Table};
use table_file::TableFile;
pub use tally::{Counts, Fate, Tallies, Tally};
pub use transaction::{Slice, Swap, Transaction};

use crate::model::{Error, Which};

/// A data directory, for reading. Its first read opens all the tables, so later commits change nothing of it.
pub struct DataDir {
    root: PathBuf,
    files: OnceLock<Vec<TableFile>>,
}

impl DataDir {
    pub fn new(root: PathBuf) -> Self {
        Self { root, files: OnceLock::new() }
    }

    /// The error for a question about basho that the tables do not hold.
    pub fn nothing_stored(&self, which: Option<Which>) -> Error {
        let (root, wanted) = (self.root.display(), which.unwrap_or(Which::Latest));
        let what = which.map_or("no basho".into(), |which| format!("no basho for {which}"));
        Error::Failed(format!("{root} holds {what}; check --data-dir, or {}", wanted.fetch_advice()))
    }

    fn file(&self, table: &Table) -> Result<&TableFile, StoreError> {
        Ok(&self.files()?[place_of(table)])
    }

    fn file_mut(&mut self, table: &Table) -> Result<&mut TableFile, StoreError> {
        Ok(&mut self.files_mut()?[place_of(table)])
    }

    fn files(&self) -> Result<&[TableFile], StoreError> {
        if let Some(files) = self.files.get() {
            return Ok(files);
        }
        let files = open_tables(self)?;
        Ok(self.files.get_or_init(|| files))
    }

    fn files_mut(&mut self) -> Result<&mut [TableFile], StoreError> {
        self.files()?;
        Ok(self.files.get_mut().map_or(&mut [], |files| files))
    }
}

/// The fixes and the tables, in the order that they are opened and written.
fn committed_tables() -> impl Iterator<Item = &'static Table> {
    [&tables::FIXES].into_iter().chain(tables::ALL)
}

fn place_of(table: &Table) -> usize {
    committed_tables().position(|other| other == table).unwrap_or_default()
}
