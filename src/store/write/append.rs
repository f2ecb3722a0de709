//! The files under `state/` that are only ever appended to: the runs, and the events.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use crate::model::{Error, Timestamp};
use crate::store::{Ending, RowCountsByTable, Run, StateFile, Store, StoreError};
use crate::sys::file;

impl Store {
    /// `online` says whether the run is free to ask the site.
    pub fn begin_run(&self, command: String, started_at: Timestamp, online: bool) -> Result<Run, StoreError> {
        let (outcome, tables) = (Ending::Running, RowCountsByTable::new());
        let run =
            Run { command, started_at, ended_at: None, outcome, error: None, online, requests: 0, tables };
        self.log_run(&run).map(|()| run)
    }

    /// Returns the run's failure, or else that of logging it.
    pub fn end_run(
        &self,
        run: Run,
        now: Timestamp,
        outcome: Ending,
        failure: Option<Error>,
    ) -> Option<Error> {
        let (error, tables) = (failure.as_ref().map(Error::to_string), self.committed.by_table.clone());
        let logged = self.log_run(&Run { ended_at: Some(now), outcome, error, tables, ..run });
        failure.or(logged.err().map(Error::from))
    }

    fn log_run(&self, run: &Run) -> Result<(), StoreError> {
        // A run has only strings and numbers, which always serialize.
        let line = serde_json::to_string(run).unwrap_or_default();
        self.append_state(StateFile::Runs, &format!("{line}\n"))
    }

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
