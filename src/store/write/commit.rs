//! Writes a transaction: every changed file is staged and synced, and only then are they renamed.

use std::fs;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use crate::model::Timestamp;
use crate::store::dir::commit_mark::CommitMark;
use crate::store::dir::lock::Lock;
use crate::store::dir::paths::{open_if_present, refuse_dangling_link, staging_path};
use crate::store::file::table_file::TableFile;
use crate::store::{Counts, DataDir, FetchLog, StateFile, StoreError, Transaction};
use crate::sys::file::{Staged, behind_any_link, check_not_in_use};
use crate::sys::staging_name;

/// A data directory with its lock held: the only way to write.
pub struct Store {
    pub transaction: Transaction,
    /// What the commits so far came to.
    pub committed: Counts,
    /// A hash of the fetch log as it was last saved.
    saved_log: Option<u64>,
    /// `None` in a dry run, which writes nothing.
    lock: Option<Lock>,
}

impl Store {
    pub fn open(root: &Path) -> Result<Self, StoreError> {
        let dir = DataDir::new(root.into());
        let lock = Lock::take(&dir)?;
        CommitMark::lock(&dir)?.recover()?;
        staging_name::sweep(&dir.imports());
        let saved_log = dir.read_state(StateFile::FetchLog)?.map(|json| xxh3_64(&json));
        Ok(Self {
            transaction: Transaction::begin(root)?,
            committed: Counts::default(),
            saved_log,
            lock: Some(lock),
        })
    }

    pub fn for_dry_run(root: &Path) -> Result<Self, StoreError> {
        Ok(Self {
            transaction: Transaction::begin(root)?,
            committed: Counts::default(),
            saved_log: None,
            lock: None,
        })
    }

    pub fn is_dry_run(&self) -> bool {
        self.lock.is_none()
    }

    /// For paths and state files. The transaction has the tables.
    pub fn dir(&self) -> &DataDir {
        &self.transaction.dir
    }

    /// Writes the changed tables, the change log and the fetch log: all of them, or none.
    pub fn commit(&mut self, log: Option<&FetchLog>, now: Timestamp) -> Result<(), StoreError> {
        let counts = self.transaction.counts()?;
        if self.is_dry_run() {
            self.committed = counts;
            return self.check_tables();
        }
        let json = log.map(FetchLog::to_json).filter(|json| Some(xxh3_64(json)) != self.saved_log);
        let log_path = self.dir().state_path(StateFile::FetchLog);

        let mut staged = self.stage_tables(now)?;
        let has_tables = !staged.is_empty();
        if let Some(json) = &json {
            let write = |out: &mut Staged| out.write_all(json).map_err(StoreError::io("write", &log_path));
            staged.push(stage(&log_path, write)?);
        }
        if has_tables {
            self.rename_tables(staged)?;
        } else if let Some(log) = staged.pop() {
            log.put_in_place().map_err(StoreError::io("replace", &log_path))?;
        }

        if let Some(json) = json {
            self.saved_log = Some(xxh3_64(&json));
            let _ = fs::remove_file(self.dir().state_path(StateFile::RefreshHistory));
        }
        self.committed = counts;
        Ok(())
    }

    /// If anything is to be written, every table that rows were merged into must be sound.
    fn check_tables(&mut self) -> Result<(), StoreError> {
        let dir = &mut self.transaction.dir;
        if to_write(dir)?.is_empty() {
            return Ok(());
        }
        dir.files_mut()?.iter_mut().filter(|file| file.is_merged_into).try_for_each(TableFile::check)
    }

    fn stage_tables(&mut self, now: Timestamp) -> Result<Vec<Staged>, StoreError> {
        self.check_tables()?;
        let Transaction { dir, change_log, .. } = &mut self.transaction;
        let mut staged = Vec::new();
        for file in to_write(dir)? {
            staged.push(stage(&file.path, |out| file.write(out))?);
        }
        if !change_log.is_empty() {
            let path = dir.state_path(StateFile::Changes);
            staged.push(stage(&path, |out| std::mem::take(change_log).write(&path, now, out))?);
        }
        Ok(staged)
    }

    fn rename_tables(&mut self, staged: Vec<Staged>) -> Result<(), StoreError> {
        let dir = &mut self.transaction.dir;
        let mut written = Vec::new();
        for file in to_write(dir)? {
            file.refuse_if_changed()?;
            check_not_in_use(&file.path).map_err(StoreError::io("replace", &file.path))?;
            written.push((file.table, file.path.clone()));
        }
        // Not every file system can replace a file that is open.
        for (table, path) in &written {
            *dir.file_mut(table)? = TableFile::new(table, path.clone(), None);
        }
        CommitMark::lock(dir)?.commit(staged)?;
        for (table, path) in written {
            let file = dir.file_mut(table)?;
            *file = TableFile::new(table, path.clone(), open_if_present(&path)?);
            file.is_checked = true;
        }
        Ok(())
    }
}

fn to_write(dir: &DataDir) -> Result<Vec<&TableFile>, StoreError> {
    let mut changed = Vec::new();
    for file in dir.files()? {
        if file.needs_writing()? {
            changed.push(file);
        }
    }
    Ok(changed)
}

fn stage(
    path: &Path,
    write: impl FnOnce(&mut Staged) -> Result<(), StoreError>,
) -> Result<Staged, StoreError> {
    refuse_dangling_link(path)?;
    let created = Staged::create(staging_path(path), behind_any_link(path));
    let mut staged = created.map_err(StoreError::io("write", path))?;
    write(&mut staged)?;
    staged.sync().map_err(StoreError::io("write", path))?;
    Ok(staged)
}
