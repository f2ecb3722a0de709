//! The files under `state/` that are read whole, or only ever appended to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use super::paths::open_if_present;
use super::{DataDir, StateFile, Store, StoreError};
use crate::sys::file;

impl DataDir {
    /// `None` if the file does not exist.
    pub fn read_state(&self, file: StateFile) -> Result<Option<Vec<u8>>, StoreError> {
        let (path, mut bytes) = (self.state_path(file), Vec::new());
        let Some(mut file) = open_if_present(&path)? else { return Ok(None) };
        file.read_to_end(&mut bytes).map_err(StoreError::io("read", &path))?;
        Ok(Some(bytes))
    }
}

impl Store {
    /// Starts on a new line, even if a full disk has cut the last one short.
    pub fn append_state(&self, file: StateFile, lines: &str) -> Result<(), StoreError> {
        if self.is_dry_run() {
            return Ok(());
        }
        let path = self.dir().state_path(file);
        let append = || {
            let mut file = File::options().read(true).append(true).create(true).open(&path)?;
            let mend = if ends_with_line_break(&mut file)? { "" } else { "\n" };
            file.write_all(format!("{mend}{lines}").as_bytes())?;
            file::sync(&file)
        };
        append().map_err(StoreError::io("write", &path))
    }
}

/// Whether a line can be appended to the file as it is. That holds for an empty one too.
fn ends_with_line_break(file: &mut File) -> io::Result<bool> {
    let mut last = *b"\n";
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    Ok(last == *b"\n")
}
