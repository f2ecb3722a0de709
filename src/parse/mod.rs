//! Pages in, values out. Nothing here does I/O or reads the clock.
//!
//! A page is read rightly or refused. Each value is found by what is around it, and `oddities` judges
//! whether the values look like what they are. Each parser returns `Ok(None)` for the site's empty frame.

mod banzuke;
mod bout_row;
mod document;
mod dom;
mod error;
mod frame;
mod heading;
mod kimarite;
mod listing;
mod oddities;
mod ranking;
mod results;
mod rikishi;
mod sidebar;
mod strips;
#[cfg(test)]
mod tests;
mod tooltip;
mod values;
mod verdict;

pub use banzuke::{banzuke, latest_banzuke};
pub use error::ParseError;
pub use results::results;
pub use rikishi::profile;

use crate::model::{ErrorKind, Refusal};

/// A title is at the top of its page, and the rest may be what made the page unreadable.
const BYTES_WITH_TITLE: usize = 64 * 1024;

impl ParseError {
    /// What to tell the user about the page with these bytes.
    pub fn refusal(&self, bytes: &[u8]) -> Refusal {
        let kind = match self {
            Self::Cut | Self::WrongPage(_) => ErrorKind::SiteUnavailable,
            Self::NotSumoDb => ErrorKind::SiteRefused,
            Self::NotUtf8 | Self::Structure(_) | Self::Limit(_) => ErrorKind::SiteChanged,
        };
        let top = String::from_utf8_lossy(bytes.get(..BYTES_WITH_TITLE).unwrap_or(bytes));
        let title = document::parse(&top).ok().map(|top| error::excerpt(&frame::title(&top.html)));
        Refusal { title: title.filter(|title| !title.is_empty()), ..Refusal::new(kind, self.to_string()) }
    }
}
