//! Why the data directory could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

use crate::model::Error;
use crate::sys::file::is_in_use;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}, line {line}: {problem}. The file is left as it is; mend it, or restore it from a backup", path.display())]
    Unreadable { path: PathBuf, line: u64, problem: String },
    #[error("cannot {action} {}: {source}. {}", path.display(), advice(source))]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("{} is a link to {}, which is missing; mount or restore that, or else remove the link", link.display(), target.display())]
    DanglingLink { link: PathBuf, target: PathBuf },
    #[error("another sumodata is writing to {}; run this command again when it has finished", .0.display())]
    Locked(PathBuf),
    #[error("{} was changed by another program during the run; run the same command again", .0.display())]
    ChangedMeanwhile(PathBuf),
    #[error("cannot write {}: {reason}; choose a path such as --out {example}", path.display())]
    BadOutput { path: PathBuf, reason: String, example: &'static str },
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
        _ if is_in_use(error) => {
            "Close it in Excel or whichever program has it open, and run the same command again"
        }
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "Free some space and run the same command again"
        }
        _ => "Check the path and its permissions",
    }
}
