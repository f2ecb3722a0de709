//! Why a command failed.

use crate::fetch::FetchError;
use crate::model::{ErrorKind, Which};
use crate::store::{DataDir, StoreError};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The cache cannot stand in for the site.
    #[error("{0}")]
    Offline(String),
    /// The command could not do all that it was asked. The text says what to do next.
    #[error("{0}")]
    Failed(String),
    /// Sums up failures, the last of which was of this kind.
    #[error("{1}")]
    OfKind(ErrorKind, String),
    #[error("interrupted. The basho that were complete are saved; run the same command again to resume")]
    Interrupted,
}

impl Error {
    pub fn nothing_stored(dir: &DataDir, which: Option<Which>) -> Self {
        let (root, wanted) = (dir.root().display(), which.unwrap_or(Which::Latest));
        let what = which.map_or("no basho".into(), |which| format!("no basho for {which}"));
        Self::Failed(format!(
            "{root} holds {what}; check --data-dir, or fetch it with `sumodata --basho {wanted}`"
        ))
    }

    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Fetch(error) => error.kind(),
            Self::OfKind(kind, _) => *kind,
            Self::Store(_) | Self::Offline(_) | Self::Failed(_) | Self::Interrupted => ErrorKind::Local,
        }
    }

    /// Whether the run can go on to another basho or page.
    pub fn concerns_one_page(&self) -> bool {
        matches!(self, Self::Offline(_)) || matches!(self, Self::Fetch(error) if error.concerns_one_page())
    }
}
