//! Staging names for files that the data directory's lock does not guard, such as an export.
//!
//! `.sumo.sqlite.123.staging` is in use while its writer holds a lock on `.sumo.sqlite.123.staging-lock`.
//! The system frees that lock when the writer dies, so the next one can tell what to remove. The staging file
//! itself is not locked, since on Windows and macOS that would shut out SQLite, which opens it by name.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::model::digits;

const STAGING: &str = "staging";
const LOCK: &str = "staging-lock";

/// A staging name that is this process's until it is dropped. A file that still has the name goes then.
pub struct Claim {
    lock_path: PathBuf,
    _lock: File,
}

impl Claim {
    /// Removes what killed writers left in `folder`, and claims a new name there for the file `name`.
    pub fn new(folder: &Path, name: &OsStr) -> io::Result<Self> {
        let name = name.to_string_lossy();
        fs::create_dir_all(folder)?;
        sweep(folder, |target| target == name);
        loop {
            // Not the process id: two containers that share a folder both have a process 1.
            let lock_path = folder.join(format!(".{name}.{}.{LOCK}", fastrand::u32(..)));
            let lock = File::options().read(true).write(true).create_new(true).open(&lock_path)?;
            // Where nothing can be locked, no sweep takes the name for abandoned either.
            let _ = lock.lock();
            // Another writer's sweep may have removed the file just before it was locked.
            if lock_path.try_exists()? {
                return Ok(Self { lock_path, _lock: lock });
            }
        }
    }

    pub fn staging_path(&self) -> PathBuf {
        self.lock_path.with_extension(STAGING)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.staging_path());
        let _ = fs::remove_file(&self.lock_path);
    }
}

/// Removes the staging files in `folder` whose writers have died.
///
/// One with no lock file, as version 0.1.0 left them, could be another program's. It goes only if `is_ours`
/// accepts the name of the file that it was meant to become.
pub(super) fn sweep(folder: &Path, is_ours: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let file_name = entry.file_name();
        let Some((target, ending)) = file_name.to_str().and_then(target_and_ending) else { continue };
        let [staging, lock_path] = [STAGING, LOCK].map(|ending| entry.path().with_extension(ending));
        if ending == STAGING && is_ours(target) && lock_path.try_exists().is_ok_and(|exists| !exists) {
            let _ = fs::remove_file(staging);
        } else if ending == LOCK
            && let Ok(lock) = File::open(&lock_path)
            && lock.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(staging);
            let _ = fs::remove_file(lock_path);
        }
    }
}

/// `.sumo.sqlite.123.staging` gives `sumo.sqlite` and `staging`.
fn target_and_ending(file_name: &str) -> Option<(&str, &str)> {
    let (rest, ending) = file_name.strip_prefix('.')?.rsplit_once('.')?;
    let (target, number) = rest.rsplit_once('.')?;
    digits::<u32>(number).map(|_| (target, ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_writer_of_the_same_file_leaves_the_first_alone() {
        let folder = tempfile::tempdir().unwrap();
        let first = Claim::new(folder.path(), "out.csv".as_ref()).unwrap();
        fs::write(first.staging_path(), "half").unwrap();
        let second = Claim::new(folder.path(), "out.csv".as_ref()).unwrap();
        assert!(first.staging_path().exists() && first.staging_path() != second.staging_path());
    }
}
