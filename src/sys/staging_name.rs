//! Staging names for files that the data directory's lock does not guard, such as an export.
//!
//! `.sumo.sqlite.a1b2c3.staging` is in use while its writer holds a lock on `.sumo.sqlite.a1b2c3.staging-lock`.
//! The system frees that lock when the writer dies, so the next one can tell what to remove. The staging file
//! itself is not locked, since on Windows and macOS that would shut out SQLite, which opens it by name.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::file::folder_of;

const STAGING: &str = "staging";
const LOCK: &str = ".staging-lock";

/// A staging name that is this process's until it is dropped.
pub struct StagingName(NamedTempFile);

impl StagingName {
    /// Removes what killed writers left beside `target`, and takes a new name there.
    pub fn beside(target: &Path) -> io::Result<Self> {
        let folder = folder_of(target);
        fs::create_dir_all(folder)?;
        sweep(folder);
        let prefix = format!(".{}.", target.file_name().unwrap_or_default().display());
        let lock = tempfile::Builder::new().prefix(&prefix).suffix(LOCK).tempfile_in(folder)?;
        // Where nothing can be locked, no sweep takes the name for abandoned either.
        let _ = lock.as_file().lock();
        Ok(Self(lock))
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().with_extension(STAGING)
    }
}

/// Removes the staging files in `folder` whose writers have died.
pub fn sweep(folder: &Path) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.to_string_lossy().ends_with(LOCK)
            && let Ok(lock) = File::open(&path)
            && lock.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(path.with_extension(STAGING));
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_writer_of_the_same_file_leaves_the_first_alone() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("out.csv");
        let first = StagingName::beside(&target).unwrap();
        fs::write(first.path(), "half").unwrap();
        let second = StagingName::beside(&target).unwrap();
        assert!(first.path().exists() && first.path() != second.path());
    }
}
