//! Getting pages: from the site, politely, or from the cache. Nothing here knows what a page says.

mod address;
mod cache;
mod client;
mod http;
mod pace;
mod retry;
mod robots;

pub use address::BaseUrl;
pub use cache::PageCache;
pub use client::{Client, ClientSettings, Download, Traffic};
pub use pace::Delay;

use crate::model::{ErrorKind, Timestamp};

/// The most that a page may hold, after decompression.
const MAX_PAGE_MIB: u64 = 16;
const MAX_PAGE_BYTES: u64 = MAX_PAGE_MIB << 20;

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error(
        "{url}: {cause} (attempts: {attempts}). Nothing was stored from it; run the same command again later"
    )]
    GaveUp { url: String, attempts: u32, cause: String, kind: ErrorKind },
    #[error(
        "{url}: {cause}. No page is fetched while robots.txt cannot be read; run the same command again later"
    )]
    RobotsUnreadable { url: String, cause: String },
    #[error("{url}: the site's robots.txt forbids this page. Ask the site's keepers, or use --offline")]
    Forbidden { url: String },
    #[error(
        "{url}: robots.txt asks for a pause of {seconds} s between requests, which is too long to wait for"
    )]
    CrawlDelay { url: String, seconds: f32 },
    #[error(
        "{url}: the site asked for no requests until {until} (Retry-After); run the command again after that"
    )]
    AskedToWait { url: String, until: Timestamp },
    #[error("cannot set up HTTPS: {0}. Install the system's CA certificates, or use --offline")]
    Setup(String),
    #[error("the run was interrupted")]
    Interrupted,
}

impl FetchError {
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::GaveUp { kind, .. } => *kind,
            Self::RobotsUnreadable { .. } | Self::AskedToWait { .. } => ErrorKind::SiteUnavailable,
            Self::Forbidden { .. } | Self::CrawlDelay { .. } => ErrorKind::SiteRefused,
            Self::Setup(_) | Self::Interrupted => ErrorKind::Local,
        }
    }

    /// Whether other pages may still be asked for.
    pub fn concerns_one_page(&self) -> bool {
        matches!(self, Self::GaveUp { .. })
    }
}
