//! Why a command failed.

use super::ErrorKind;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The cause is on this machine. The text says what to do next.
    #[error("{0}")]
    Failed(String),
    #[error("{1}")]
    OfKind(ErrorKind, String),
}

impl Error {
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Failed(_) => ErrorKind::Local,
            Self::OfKind(kind, _) => *kind,
        }
    }
}
