//! Why a run, or one page of it, failed.

use crate::fetch::FetchError;
use crate::model::{Error, ErrorKind};
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum SyncError {
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The cache cannot stand in for the site, or the site's page is behind the stored rows.
    #[error("{0}")]
    PageNotTaken(String),
    /// Sums up failures, the last of which was of this kind.
    #[error("{1}")]
    Several(ErrorKind, String),
}

impl SyncError {
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Fetch(error) => error.kind(),
            Self::Several(kind, _) => *kind,
            Self::Store(_) | Self::PageNotTaken(_) => ErrorKind::Local,
        }
    }

    /// Whether the run can go on to another basho or page.
    pub fn concerns_one_page(&self) -> bool {
        match self {
            Self::Fetch(error) => error.concerns_one_page(),
            Self::PageNotTaken(_) => true,
            Self::Store(_) | Self::Several(..) => false,
        }
    }
}

impl From<SyncError> for Error {
    fn from(error: SyncError) -> Self {
        Self::OfKind(error.kind(), error.to_string())
    }
}
