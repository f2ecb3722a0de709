//! Why a run failed.

use crate::fetch::FetchError;
use crate::model::{self, ErrorKind};
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The cache cannot stand in for the site.
    #[error("{0}")]
    Offline(String),
    /// Sums up failures, the last of which was of this kind.
    #[error("{1}")]
    OfKind(ErrorKind, String),
    #[error("interrupted. The basho that were complete are saved; run the same command again to resume")]
    Interrupted,
}

impl Error {
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Fetch(error) => error.kind(),
            Self::OfKind(kind, _) => *kind,
            Self::Store(_) | Self::Offline(_) | Self::Interrupted => ErrorKind::Local,
        }
    }

    /// Whether the run can go on to another basho or page.
    pub fn concerns_one_page(&self) -> bool {
        matches!(self, Self::Offline(_)) || matches!(self, Self::Fetch(error) if error.concerns_one_page())
    }
}

impl From<Error> for model::Error {
    fn from(error: Error) -> Self {
        Self::OfKind(error.kind(), error.to_string())
    }
}

impl From<model::Error> for Error {
    fn from(error: model::Error) -> Self {
        Self::OfKind(error.kind(), error.to_string())
    }
}
