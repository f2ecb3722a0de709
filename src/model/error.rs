//! Why a command failed, in kinds that a script can tell apart.

use serde::{Deserialize, Serialize};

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

/// The `error_kind` of `--json`. Each calls for its own advice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    /// No answer, a 5xx, a 429, a 404 or a cut page. Trying later helps.
    SiteUnavailable,
    /// A 401, a 403, robots.txt, a page that is not the site's, a move to another host, or TLS.
    SiteRefused,
    /// The site's frame around content that cannot be read.
    SiteChanged,
    /// Everything else: a file, the lock, a finding, an unknown name.
    Local,
}

/// Why a page that arrived is not trusted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Refusal {
    pub kind: ErrorKind,
    pub cause: String,
    /// The page's `<title>`, if it has one.
    pub title: Option<String>,
    /// A next step that helps more than the usual one for its kind.
    pub advice: Option<String>,
}

impl Refusal {
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), title: None, advice: None }
    }
}
