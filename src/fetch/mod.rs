//! Getting pages: from the site, politely, or from the cache. Nothing here knows what a page says.

mod address;
mod cache;
mod client;
mod error;
mod failure;
mod http;
mod pace;
mod redirect;
mod refused;
mod retry;
mod robots;
mod sender;
mod settings;
mod tls;

pub use address::BaseUrl;
pub use cache::PageCache;
pub use client::{Client, Download};
pub use error::FetchError;
pub use pace::Delay;
pub use sender::Traffic;
pub use settings::ClientSettings;

/// The most that a page may hold, after decompression.
const MAX_PAGE_MIB: u64 = 16;
const MAX_PAGE_BYTES: u64 = MAX_PAGE_MIB << 20;
