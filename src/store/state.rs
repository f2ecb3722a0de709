//! The files under `state/` whose content is the business of other modules.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::PathBuf;

use strum::VariantArray;

use super::disk::ends_with_line_break;
use super::{DataDir, Store, StoreError, open_if_present};
use crate::sys::file_system;

#[derive(Debug, Clone, Copy, VariantArray)]
pub enum StateFile {
    Changes,
    Runs,
    Events,
    FetchLog,
    /// What format version 1 kept in place of the fetch log.
    RefreshHistory,
}

impl DataDir {
    pub fn state_path(&self, file: StateFile) -> PathBuf {
        self.state(match file {
            StateFile::Changes => "changes.csv",
            StateFile::Runs => "runs.jsonl",
            StateFile::Events => "events.jsonl",
            StateFile::FetchLog => "fetches.json",
            StateFile::RefreshHistory => "refresh.json",
        })
    }

    /// `None` if the file does not exist.
    pub fn read_state(&self, file: StateFile) -> Result<Option<Vec<u8>>, StoreError> {
        let (path, mut bytes) = (self.state_path(file), Vec::new());
        let Some(mut file) = open_if_present(&path)? else { return Ok(None) };
        file.read_to_end(&mut bytes).map_err(StoreError::io("read", &path))?;
        Ok(Some(bytes))
    }
}

impl Store {
    pub fn replace_state(&self, file: StateFile, content: &[u8]) -> Result<(), StoreError> {
        self.disk.replace(&self.dir.state_path(file), content)
    }

    /// Starts on a new line, even if a full disk has cut the last one short.
    pub fn append_state(&self, file: StateFile, lines: &str) -> Result<(), StoreError> {
        let path = self.dir.state_path(file);
        let append = || {
            let mut file = File::options().read(true).append(true).create(true).open(&path)?;
            let mend = if ends_with_line_break(&mut file)? { "" } else { "\n" };
            file.write_all(format!("{mend}{lines}").as_bytes())?;
            file_system::sync(&file)
        };
        append().map_err(StoreError::io("write", &path))
    }

    /// For a file that is no longer read, so that it does no harm if it stays.
    pub fn discard_state(&self, file: StateFile) {
        let _ = fs::remove_file(self.dir.state_path(file));
    }
}
