//! Why a file could not be written.

use std::io;
use std::path::Path;

use rusqlite::ErrorCode;
use rust_xlsxwriter::XlsxError;

use crate::model::Error;
use crate::store::{DataDir, StoreError};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{table} holds the key {key} more than once")]
    Duplicate { table: &'static str, key: String },
    #[error("{table} has more than the {limit} rows that a sheet holds")]
    TooManyRows { table: &'static str, limit: usize },
    #[error("a value of {column} is longer than the 32767 characters that a cell holds")]
    TooLong { column: &'static str },
    /// Ends the working out of rows. The writer's own failure is the one that is told.
    #[error("the writing has stopped")]
    WriterStopped,
}

impl ExportError {
    /// Adds where it happened and what to do next.
    pub fn explain(self, dir: &DataDir, out: &Path) -> Error {
        let advice = match self {
            Self::Store(error) => return error.into(),
            Self::Io(error) => return StoreError::io("write", out)(error).into(),
            Self::Duplicate { .. } => {
                return Error::Failed(format!(
                    "in {}, {self}, so nothing was exported; `sumodata verify` lists every repeated key \
                     and says how to repair it",
                    dir.root().display()
                ));
            }
            Self::TooManyRows { .. } => "choose fewer basho with --basho, or write --out sumo.csv",
            Self::TooLong { .. } => "mend it in the tables, or write --out sumo.csv",
            Self::WriterStopped => "try again",
        };
        Error::Failed(format!("cannot write {}: {self}; {advice}", out.display()))
    }
}

impl From<csv::Error> for ExportError {
    fn from(error: csv::Error) -> Self {
        match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause.into(),
            other => io::Error::other(format!("{other:?}")).into(),
        }
    }
}

impl From<rusqlite::Error> for ExportError {
    fn from(error: rusqlite::Error) -> Self {
        let is_full = error.sqlite_error_code() == Some(ErrorCode::DiskFull);
        let kind = if is_full { io::ErrorKind::StorageFull } else { io::ErrorKind::Other };
        io::Error::new(kind, error).into()
    }
}

impl From<XlsxError> for ExportError {
    fn from(error: XlsxError) -> Self {
        match error {
            XlsxError::IoError(cause) | XlsxError::TempFileError(_, cause) => cause.into(),
            other => io::Error::other(other.to_string()).into(),
        }
    }
}
