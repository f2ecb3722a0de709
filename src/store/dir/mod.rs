//! Where the files are, and how a reader comes to see those of one commit.

pub(super) mod commit_mark;
pub(super) mod lock;
pub(super) mod paths;

use std::path::PathBuf;
use std::sync::OnceLock;

use self::commit_mark::open_tables;
use super::file::table_file::TableFile;
use super::schema::tables;
use super::{StoreError, Table};
use crate::model::{Error, Which};

/// A data directory, for reading. Its first read opens all the tables, so later commits change nothing of it.
pub struct DataDir {
    root: PathBuf,
    pub(super) files: OnceLock<Vec<TableFile>>,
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

    pub(super) fn file(&self, table: &Table) -> Result<&TableFile, StoreError> {
        Ok(&self.files()?[place_of(table)])
    }

    pub(super) fn file_mut(&mut self, table: &Table) -> Result<&mut TableFile, StoreError> {
        Ok(&mut self.files_mut()?[place_of(table)])
    }

    pub(super) fn files(&self) -> Result<&[TableFile], StoreError> {
        if let Some(files) = self.files.get() {
            return Ok(files);
        }
        let files = open_tables(self)?;
        Ok(self.files.get_or_init(|| files))
    }

    pub(super) fn files_mut(&mut self) -> Result<&mut [TableFile], StoreError> {
        self.files()?;
        Ok(self.files.get_mut().map_or(&mut [], |files| files))
    }
}

/// The fixes and the tables, in the order that they are opened and written.
pub(super) fn committed_tables() -> impl Iterator<Item = &'static Table> {
    [&tables::FIXES].into_iter().chain(tables::ALL)
}

fn place_of(table: &Table) -> usize {
    committed_tables().position(|other| other == table).unwrap_or_default()
}
