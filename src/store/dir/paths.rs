//! Where each file of the data directory is.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::store::tables::FIXES;
use crate::store::{DataDir, StoreError, Table};
use crate::sys::file::behind_any_link;

#[derive(Debug, Clone, Copy)]
pub enum StateFile {
    Changes,
    Runs,
    Events,
    FetchLog,
    /// What format version 1 kept in place of the fetch log.
    RefreshHistory,
}

impl DataDir {
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn raw(&self) -> PathBuf {
        self.root.join("raw")
    }

    /// Where each imported file is kept.
    pub fn imports(&self) -> PathBuf {
        self.raw().join("imports")
    }

    pub fn table_path(&self, table: &Table) -> PathBuf {
        let file = format!("{}.csv", table.name);
        match table.name.split_once('_') {
            Some((folder, _)) => self.root.join(folder).join(file),
            None => self.state(&file),
        }
    }

    pub fn fixes_path(&self) -> PathBuf {
        self.table_path(&FIXES)
    }

    pub fn state_path(&self, file: StateFile) -> PathBuf {
        self.state(match file {
            StateFile::Changes => "changes.csv",
            StateFile::Runs => "runs.jsonl",
            StateFile::Events => "events.jsonl",
            StateFile::FetchLog => "fetches.json",
            StateFile::RefreshHistory => "refresh.json",
        })
    }

    pub(in crate::store) fn state_folder(&self) -> PathBuf {
        self.root.join("state")
    }

    pub(in crate::store) fn state(&self, file: &str) -> PathBuf {
        self.state_folder().join(file)
    }

    /// `None` if the file does not exist.
    pub fn read_state(&self, file: StateFile) -> Result<Option<Vec<u8>>, StoreError> {
        let (path, mut bytes) = (self.state_path(file), Vec::new());
        let Some(mut file) = open_if_present(&path)? else { return Ok(None) };
        file.read_to_end(&mut bytes).map_err(StoreError::io("read", &path))?;
        Ok(Some(bytes))
    }
}

/// Where a file's next content is written. One name is enough, as there is one writer.
pub(in crate::store) fn staging_path(path: &Path) -> PathBuf {
    let target = behind_any_link(path);
    target.with_file_name(format!(".{}.staging", target.file_name().unwrap_or_default().display()))
}

/// Opens a file that may not exist.
pub(in crate::store) fn open_if_present(path: &Path) -> Result<Option<File>, StoreError> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => refuse_dangling_link(path).map(|()| None),
        opened => opened.map(Some).map_err(StoreError::io("read", path)),
    }
}

/// Fails if `path`, or a folder above it, is a link to nothing. A table on a drive that is not mounted is
/// not an empty table.
pub(in crate::store) fn refuse_dangling_link(path: &Path) -> Result<(), StoreError> {
    for link in path.ancestors().take_while(|place| !place.exists()) {
        if let Ok(target) = fs::read_link(link) {
            return Err(StoreError::DanglingLink { link: link.into(), target });
        }
    }
    Ok(())
}
