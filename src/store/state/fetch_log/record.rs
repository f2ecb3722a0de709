//! What the fetch log knows of one page.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::model::Timestamp;

const REPLACED_COPIES_KEPT: usize = 3;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageRecord {
    #[serde(skip_serializing_if = "is_default")]
    pub cached: Option<CachedCopy>,
    /// A later copy, which was thin.
    #[serde(skip_serializing_if = "is_default")]
    pub thin: Option<CachedCopy>,
    /// The last few that they replaced, so that an old `raw/` that comes back is known for what it is.
    #[serde(skip_serializing_if = "is_default")]
    pub replaced: Vec<CachedCopy>,
    /// When the copy that the tables were last checked against was fetched.
    #[serde(skip_serializing_if = "is_default")]
    pub checked_at: Option<Timestamp>,
    /// How many checks in a row changed nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub unchanged: u32,
    /// A fingerprint of what was still amiss after that check: a day's findings, or what the banzuke says of a man.
    #[serde(rename = "doubt", skip_serializing_if = "is_default")]
    pub mismatch: Option<String>,
    /// Fingerprints of the errors that have outlasted another fetch, and so are the site's own.
    #[serde(skip_serializing_if = "is_default")]
    pub site_errors: BTreeSet<String>,
    /// Whether it was thin or behind when it was last fetched, so that the tables keep what it lacks.
    #[serde(skip_serializing_if = "is_default")]
    pub stands: bool,
    /// Whether it names a man by a rid that the site has changed since that check.
    #[serde(skip_serializing_if = "is_default")]
    pub has_old_rid: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub failure: Option<FailureStreak>,
    /// When a refresh found that the site has no such page.
    #[serde(skip_serializing_if = "is_default")]
    pub found_missing_at: Option<Timestamp>,
    /// For a banzuke: since when it has had no link to a playoff. The last day may still have one.
    #[serde(skip_serializing_if = "is_default")]
    pub playoff_unlisted_at: Option<Timestamp>,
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
    /// Whether its fetch kept bouts or men that it lacks, as only a plain download does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept_strays: bool,
}

/// Requests that failed in a row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FailureStreak {
    pub count: u32,
    pub last_at: Timestamp,
    pub error: String,
    /// Whether the page came, and was behind the stored rows.
    #[serde(default)]
    pub is_behind: bool,
}

impl FailureStreak {
    /// Adds one to the failures so far.
    pub fn add(so_far: &mut Option<Self>, error: String, now: Timestamp) -> &mut Self {
        let count = so_far.as_ref().map_or(1, |failure| failure.count.saturating_add(1));
        so_far.insert(Self { count, last_at: now, error, is_behind: false })
    }
}

/// What the fetch log makes of a cached file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Known {
    /// It is the page's latest copy, and was fetched at this time.
    Latest(Timestamp),
    Superseded,
    No,
}

impl PageRecord {
    pub const EMPTY: Self = Self {
        cached: None,
        thin: None,
        replaced: Vec::new(),
        checked_at: None,
        unchanged: 0,
        mismatch: None,
        site_errors: BTreeSet::new(),
        stands: false,
        has_old_rid: false,
        failure: None,
        found_missing_at: None,
        playoff_unlisted_at: None,
        warnings: Vec::new(),
    };

    pub fn knows(&self, hash: &str) -> Known {
        match self.thin.iter().chain(&self.cached).find(|copy| copy.hash == hash) {
            Some(copy) => Known::Latest(copy.fetched_at),
            None if self.replaced.iter().any(|copy| copy.hash == hash) => Known::Superseded,
            None => Known::No,
        }
    }

    pub fn cached_at(&self) -> Option<Timestamp> {
        self.thin.as_ref().or(self.cached.as_ref()).map(|copy| copy.fetched_at)
    }

    /// Whether a copy was cached, and a kill or a failure kept its rows from the tables.
    pub fn awaits_merge(&self) -> bool {
        self.cached_at() > self.checked_at
    }

    /// A thin copy takes the place of the last thin one. Any other takes the place of both.
    pub fn note_cached(&mut self, copy: CachedCopy, is_thin: bool) {
        let old = if is_thin {
            [None, self.thin.replace(copy.clone())]
        } else {
            [self.cached.replace(copy.clone()), self.thin.take()]
        };
        self.replaced.extend(old.into_iter().flatten());
        self.replaced.retain(|old| old.hash != copy.hash);
        self.forget_oldest();
    }

    /// Notes that the cached files are never to be used again.
    pub fn supersede(&mut self) {
        self.replaced.extend(self.cached.take().into_iter().chain(self.thin.take()));
        self.forget_oldest();
    }

    fn forget_oldest(&mut self) {
        self.replaced.drain(..self.replaced.len().saturating_sub(REPLACED_COPIES_KEPT));
    }

    /// Notes that the tables now hold the copy that was fetched at this time.
    pub fn note_check(&mut self, fetched_at: Timestamp, changed_rows: bool) {
        let is_repeat = self.checked_at.is_some() && !changed_rows;
        self.unchanged = if is_repeat { self.unchanged.saturating_add(1) } else { 0 };
        (self.checked_at, self.has_old_rid) = (Some(fetched_at), false);
    }
}
