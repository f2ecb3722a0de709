//! `state/commit`, which makes the renames of a commit one step.
//!
//! Once all files are staged, the writer locks the mark and puts a byte in it. From then on the staged files
//! are the data: if the writer dies, readers open them, and the next writer renames the rest.

use std::fs::{self, File};
use std::path::PathBuf;

use super::committed_tables;
use super::paths::{open_if_present, staging_path};
use crate::store::file::table_file::TableFile;
use crate::store::{DataDir, StateFile, StoreError};
use crate::sys::file::{self, Staged, behind_any_link};

const MARK: &str = "commit";

/// Opens every table, with no commit between two of them.
pub(in crate::store) fn open_tables(dir: &DataDir) -> Result<Vec<TableFile>, StoreError> {
    let mark = open_if_present(&dir.state(MARK))?;
    // Where nothing can be locked, nothing can write either.
    let _ = mark.as_ref().map(File::lock_shared);
    let is_unfinished = mark.as_ref().is_some_and(is_set);
    let open = |table| {
        let path = dir.table_path(table);
        let staged = if is_unfinished { open_if_present(&staging_path(&path))? } else { None };
        let file = if staged.is_some() { staged } else { open_if_present(&path)? };
        Ok(TableFile::new(table, path, file))
    };
    let files = committed_tables().map(open).collect();
    let has_first_writer_come = mark.is_none() && dir.state(MARK).exists();
    if has_first_writer_come { open_tables(dir) } else { files }
}

fn is_set(mark: &File) -> bool {
    mark.metadata().is_ok_and(|metadata| metadata.len() > 0)
}

/// The mark, locked by the writer.
pub(in crate::store) struct CommitMark<'a> {
    dir: &'a DataDir,
    file: File,
}

impl<'a> CommitMark<'a> {
    /// Waits for any reader that is opening the tables.
    pub fn lock(dir: &'a DataDir) -> Result<Self, StoreError> {
        let path = dir.state(MARK);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.and_then(|file| file.lock().map(|()| file)).map_err(StoreError::io("lock", &path))?;
        Ok(Self { dir, file })
    }

    /// Puts the staged files, which have been synced, in their places.
    pub fn commit(self, staged: Vec<Staged>) -> Result<(), StoreError> {
        if let Err(error) = self.set_length(1) {
            let _ = self.file.set_len(0);
            return Err(error);
        }
        staged.into_iter().for_each(Staged::keep);
        self.rename_all()
    }

    /// Finishes the commit of a writer that died, or removes what it staged if it had not come that far.
    pub fn recover(self) -> Result<(), StoreError> {
        if is_set(&self.file) {
            return self.rename_all();
        }
        self.paths().for_each(|path| _ = fs::remove_file(staging_path(&path)));
        Ok(())
    }

    fn rename_all(self) -> Result<(), StoreError> {
        for path in self.paths() {
            let staging = staging_path(&path);
            if staging.exists() {
                file::rename(&staging, &behind_any_link(&path)).map_err(StoreError::io("replace", &path))?;
            }
        }
        self.set_length(0)
    }

    /// The order helps a program that knows nothing of the mark. The old values are logged before they
    /// go, and the fetch log says last that a page's rows have landed.
    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let tables = committed_tables().map(|table| self.dir.table_path(table));
        let [changes, fetch_log] =
            [StateFile::Changes, StateFile::FetchLog].map(|file| self.dir.state_path(file));
        [changes].into_iter().chain(tables).chain([fetch_log])
    }

    fn set_length(&self, length: u64) -> Result<(), StoreError> {
        let set = self.file.set_len(length).and_then(|()| file::sync(&self.file));
        set.map_err(StoreError::io("write", &self.dir.state(MARK)))
    }
}
