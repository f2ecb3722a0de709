//! What the fetch log knows of one page.

use serde::{Deserialize, Serialize};

use crate::model::Timestamp;

const REPLACED_COPIES_KEPT: usize = 3;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageRecord {
    #[serde(skip_serializing_if = "is_default")]
    pub cached: Option<CachedCopy>,
    /// The last few that it replaced, so that an old `raw/` that comes back is known for what it is.
    #[serde(skip_serializing_if = "is_default")]
    pub replaced: Vec<CachedCopy>,
    /// Whether an import, or a fetch that was not cached, has changed the rows since the file was cached.
    #[serde(skip_serializing_if = "is_default")]
    pub cache_is_behind: bool,
    /// When the copy that the tables were last checked against was fetched.
    #[serde(skip_serializing_if = "is_default")]
    pub checked_at: Option<Timestamp>,
    /// How many checks in a row changed nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub unchanged: u32,
    /// A fingerprint of the doubt that outlasted that check: a day's findings, or what the banzuke says of a man.
    #[serde(skip_serializing_if = "is_default")]
    pub doubt: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub failure: Option<Failure>,
    /// When a refresh found that the site has no such page.
    #[serde(skip_serializing_if = "is_default")]
    pub found_missing_at: Option<Timestamp>,
    /// Whether this last day was seen to link to a playoff that the banzuke's day table lacks.
    #[serde(skip_serializing_if = "is_default")]
    pub links_playoff_alone: bool,
    /// What was odd about the page when it was last read.
    #[serde(skip_serializing_if = "is_default")]
    pub warnings: Vec<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The file that was put into the cache. Its hash knows it again, whatever a copy does to its time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CachedCopy {
    pub hash: String,
    pub fetched_at: Timestamp,
}

/// Requests that failed in a row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub count: u32,
    pub last_at: Timestamp,
    pub error: String,
}

impl Failure {
    /// Adds one to the failures so far, and returns their number.
    pub fn add(so_far: &mut Option<Self>, error: String, now: Timestamp) -> u32 {
        let count = so_far.as_ref().map_or(1, |failure| failure.count.saturating_add(1));
        *so_far = Some(Self { count, last_at: now, error });
        count
    }
}

impl PageRecord {
    pub const EMPTY: Self = Self {
        cached: None,
        replaced: Vec::new(),
        links_playoff_alone: false,
        cache_is_behind: false,
        checked_at: None,
        unchanged: 0,
        doubt: None,
        failure: None,
        found_missing_at: None,
        warnings: Vec::new(),
    };

    /// When a cached file was fetched, and whether that is known rather than guessed from its time.
    pub fn date_file(&self, hash: &str, modified: Timestamp) -> (Timestamp, bool) {
        match (self.cached.iter().chain(&self.replaced).find(|copy| copy.hash == hash), self.checked_at) {
            (Some(copy), _) => (copy.fetched_at, true),
            // Format version 1 kept no hash, but gave each file the time of its fetch.
            (None, Some(checked_at)) if self.cached.is_none() => {
                (modified.min(checked_at), modified == checked_at)
            }
            _ => (modified, false),
        }
    }

    /// Notes that this is the cached file, and that the stored rows are no newer than it.
    pub fn note_cached(&mut self, hash: String, fetched_at: Timestamp) {
        self.replaced.extend(self.cached.take());
        self.replaced.retain(|copy| copy.hash != hash);
        self.replaced.drain(..self.replaced.len().saturating_sub(REPLACED_COPIES_KEPT));
        (self.cached, self.cache_is_behind) = (Some(CachedCopy { hash, fetched_at }), false);
    }

    /// Notes that the tables now hold the copy that was fetched at this time.
    pub fn note_check(&mut self, fetched_at: Timestamp, changed_rows: bool) {
        let is_repeat = self.checked_at.is_some() && !changed_rows;
        self.unchanged = if is_repeat { self.unchanged.saturating_add(1) } else { 0 };
        self.checked_at = Some(fetched_at);
    }
}
