//! Why the client has no page to give.

use super::failure::Failure;
use crate::model::{ErrorKind, Timestamp};

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    /// `evidence` is a sentence on the page that was refused, if one arrived.
    #[error(
        "{url}: {failure} (attempts: {attempts}). {evidence}Nothing was stored from it; {}",
        failure.advice()
    )]
    GaveUp { url: String, attempts: u32, failure: Box<Failure>, evidence: String },
    #[error("{url}: {failure}. No page is fetched while robots.txt cannot be read; {}", failure.advice())]
    RobotsUnreadable { url: String, failure: Box<Failure> },
    /// The page was not asked for.
    #[error("{url}: the site's robots.txt forbids this page. Ask the site's keepers, or use --offline")]
    Forbidden { url: String },
    #[error(
        "{url}: robots.txt asks for a pause of {seconds} s between requests, which is too long to wait for. \
         Ask the site's keepers, or use --offline"
    )]
    CrawlDelay { url: String, seconds: f32 },
    #[error(
        "{url}: the site asked for no requests until {until} (Retry-After); run the command again after that"
    )]
    AskedToWait { url: String, until: Timestamp },
    /// Nothing is wrong with the page: `limit_requests` allowed too few.
    #[error("this run has no request left to follow the redirect to {url}; the page is left for another run")]
    OutOfRequests { url: String },
    #[error("cannot set up HTTPS: {0}. Install the system's CA certificates, or use --offline")]
    Setup(String),
    #[error("the run was interrupted")]
    Interrupted,
}

impl FetchError {
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::GaveUp { failure, .. } | Self::RobotsUnreadable { failure, .. } => failure.kind(),
            Self::AskedToWait { .. } => ErrorKind::SiteUnavailable,
            Self::Forbidden { .. } | Self::CrawlDelay { .. } => ErrorKind::SiteRefused,
            Self::OutOfRequests { .. } | Self::Setup(_) | Self::Interrupted => ErrorKind::Local,
        }
    }

    /// Whether other pages may still be asked for.
    pub fn concerns_one_page(&self) -> bool {
        matches!(self, Self::GaveUp { .. } | Self::Forbidden { .. } | Self::OutOfRequests { .. })
    }
}

/// How one attempt at a page can end without it.
#[derive(Debug, thiserror::Error)]
pub enum Setback {
    /// Another attempt may follow.
    #[error(transparent)]
    Failed(#[from] Failure),
    #[error(transparent)]
    Stopped(#[from] FetchError),
}
