//! The data directory: sorted CSV tables, changed only by a merge under the lock, and the state files.

mod batches;
mod bookmarks;
mod by_basho;
mod claim;
mod commit;
mod corrections;
mod cursor;
mod decode;
mod disk;
mod effects;
mod encode;
mod groups;
mod key;
mod lines;
mod lock;
mod merge;
mod output;
mod packed;
mod patch;
mod pile;
mod reader;
mod resolve;
mod restamp;
mod row;
mod run_log;
mod schema;
mod state;
pub mod tables;
#[cfg(test)]
mod tests;
mod wrestlers;

use std::io;
use std::path::{Path, PathBuf};

use bookmarks::Bookmarks;
pub use commit::{Plan, Store};
pub use corrections::LoggedCorrection;
pub use decode::ProfileDigest;
use disk::open_if_present;
pub use disk::replace_file;
pub use effects::{Fate, Replaced, Tally};
pub use encode::PageWrite;
pub use output::approve_output;
pub use patch::{Changeset, Mode};
pub use pile::{Pile, Settler};
pub use resolve::moved_by_import;
pub use row::Row;
pub use run_log::{Ending, Run};
pub use schema::{Column, Kind, Table};
pub use state::StateFile;

use crate::model::{Error, Which};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}, line {line}: {problem}. The file is left as it is; mend it, or restore it from a backup", path.display())]
    Unreadable { path: PathBuf, line: u64, problem: String },
    #[error("cannot {action} {}: {source}{}", path.display(), advice(source))]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("{} is a link to {}, which is missing; mount or restore that, or else remove the link", link.display(), target.display())]
    DanglingLink { link: PathBuf, target: PathBuf },
    #[error("another sumodata is writing to {}; run this command again when it has finished", .0.display())]
    Locked(PathBuf),
    #[error("{} was changed by another program during the run; run the same command again", .0.display())]
    ChangedMeanwhile(PathBuf),
    #[error("cannot write {}: {reason}; choose a path such as --out {example}", path.display())]
    BadOutput { path: PathBuf, reason: String, example: &'static str },
    /// Makes a reader start again with the table sorted in memory.
    #[error("{0} is not sorted by its key")]
    Unsorted(&'static str),
}

impl StoreError {
    /// For `map_err`: names the file and what was being done to it.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action, path: path.into(), source }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Failed(error.to_string())
    }
}

fn advice(error: &io::Error) -> &'static str {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            ". Free some space and run the same command again"
        }
        _ => ". Check the path and its permissions",
    }
}

/// A data directory, for reading. Readers take no lock: a table is only ever replaced whole.
#[derive(Debug, Clone)]
pub struct DataDir {
    root: PathBuf,
    bookmarks: Bookmarks,
}

impl DataDir {
    pub fn new(root: PathBuf) -> Self {
        Self { root, bookmarks: Bookmarks::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The error for a question about basho that the tables do not hold.
    pub fn nothing_stored(&self, which: Option<Which>) -> Error {
        let (root, wanted) = (self.root.display(), which.unwrap_or(Which::Latest));
        let what = which.map_or("no basho".into(), |which| format!("no basho for {which}"));
        Error::Failed(format!(
            "{root} holds {what}; check --data-dir, or fetch it with `sumodata --basho {wanted}`"
        ))
    }

    pub fn raw(&self) -> PathBuf {
        self.root.join("raw")
    }

    pub fn table_path(&self, table: &Table) -> PathBuf {
        self.root.join(table.folder()).join(format!("{}.csv", table.name))
    }

    pub fn state_folder(&self) -> PathBuf {
        self.root.join("state")
    }

    fn state(&self, file: &str) -> PathBuf {
        self.state_folder().join(file)
    }
}
