//! What the user has chosen about requests.

use std::path::Path;

use percent_encoding::{CONTROLS, utf8_percent_encode};

use super::{BaseUrl, Delay, PageCache};

#[derive(Clone)]
pub struct ClientSettings {
    pub base_url: BaseUrl,
    pub(super) user_agent: String,
    pub(super) delay: Option<Delay>,
    pub(super) attempts: u32,
    pub(super) cache: PageCache,
}

impl ClientSettings {
    /// `raw` is the folder of the page cache, under which refused pages are kept.
    pub fn new(base_url: BaseUrl, delay: Option<Delay>, attempts: u32, raw: &Path) -> Self {
        let contact = std::env::var_os("SUMODATA_CONTACT").unwrap_or_default();
        let user_agent = user_agent(&contact.to_string_lossy());
        Self { base_url, user_agent, delay, attempts, cache: PageCache::new(raw.into()) }
    }
}

/// A header is one line of ASCII, so other scripts are percent-encoded, as in an address.
fn user_agent(contact: &str) -> String {
    let product = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
    match contact.replace(char::is_control, " ").trim() {
        "" => product.into(),
        contact => format!("{product} (+{})", utf8_percent_encode(contact, CONTROLS)),
    }
}
