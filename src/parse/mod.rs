//! Pages in, values out. Nothing here does I/O or reads the clock.
//!
//! Each parser returns `Ok(None)` for the site's empty frame, and an error for a page that is cut,
//! is another page than the one asked for, or has a structure that it does not know.

mod banzuke;
mod bout_row;
mod document;
mod dom;
mod frame;
mod ranking;
mod results;
mod rikishi;
mod sidebar;
#[cfg(test)]
mod tests;
mod tooltip;
mod values;

pub use banzuke::{banzuke, latest_banzuke};
pub use results::results;
pub use rikishi::profile;

use crate::model::{ErrorKind, Refusal};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("the page is not UTF-8 text")]
    NotUtf8,
    #[error("the page is cut short")]
    Cut,
    #[error("the page is not in SumoDB's layout, and may be an error page")]
    NotSumoDb,
    #[error("this is another page: it shows {0}")]
    WrongPage(String),
    #[error("the page's structure is not the expected one: {0}")]
    Structure(String),
    #[error("the page is past a limit: {0}")]
    Limit(document::Limit),
}

impl ParseError {
    /// What to tell the user about the page with these bytes.
    pub fn refusal(&self, _bytes: &[u8]) -> Refusal {
        let kind = match self {
            Self::Cut | Self::WrongPage(_) => ErrorKind::SiteUnavailable,
            Self::NotUtf8 | Self::NotSumoDb => ErrorKind::SiteRefused,
            Self::Structure(_) | Self::Limit(_) => ErrorKind::SiteChanged,
        };
        Refusal::new(kind, self.to_string())
    }
}

fn structure(problem: impl Into<String>) -> ParseError {
    ParseError::Structure(problem.into())
}
