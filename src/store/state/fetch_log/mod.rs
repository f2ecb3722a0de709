//! The fetch log, `state/fetches.json`: what earlier runs fetched, checked, failed at and warned of.
//!
//! It only saves requests and repetition. If it is lost, no row is.

mod record;
mod upgrade;

use std::collections::{BTreeMap, BTreeSet};

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use tracing::warn;

pub use self::record::{CachedCopy, FailureStreak, Known, PageRecord};
use crate::model::{Basho, Page, Rid, Timestamp};
use crate::store::{DataDir, StoreError};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FetchLog {
    #[serde(default = "LogVersion::unnamed")]
    pub version: LogVersion,
    /// Boxed, since a map that is filled in order leaves half of its room empty.
    pub pages: BTreeMap<Page, Box<PageRecord>>,
    /// The site's basho menu as it was last seen, and when.
    pub menu: BTreeSet<Basho>,
    pub menu_seen_at: Option<Timestamp>,
    /// Whether the log has been kept since the tables were begun, rather than lost on the way.
    pub is_complete: bool,
    /// `update` catches up on every basho after this one.
    pub follows_after: Option<Basho>,
    /// When the refresh budget was spent in the last day, and how many requests each time.
    pub spent: Vec<(Timestamp, u32)>,
    /// How many pages the budget has gone to in all, which says whose turn is next.
    pub refreshes: u64,
    pub kinds: BTreeMap<PageKind, KindRecord>,
    pub retry_after: Option<RetryAfter>,
    /// By subject, the warnings that were logged and that belong to no one page.
    pub told: BTreeMap<String, Vec<String>>,
    pub events: Option<KnownEvents>,
    /// The rids that the site has changed, and whose pages have been marked for a check.
    pub old_rids: BTreeSet<Rid>,
    /// Pages whose rows an earlier release may have imported fixes into. Emptied as the directory is opened.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub may_hold_old_fixes: BTreeSet<Page>,
}

/// The format of the log, which by default is today's.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LogVersion(u32);

impl LogVersion {
    fn unnamed() -> Self {
        Self(2)
    }
}

impl Default for LogVersion {
    fn default() -> Self {
        Self(4)
    }
}

/// The two kinds of page that share the refresh budget, and that can fail apart from each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum PageKind {
    #[strum(to_string = "banzuke and results pages")]
    Basho,
    #[strum(to_string = "wrestlers' profiles")]
    Profile,
}

impl PageKind {
    pub fn of(page: Page) -> Self {
        if page.basho().is_some() { Self::Basho } else { Self::Profile }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct KindRecord {
    /// The refreshes of this kind that have failed in a row, over any number of runs.
    pub failure: Option<FailureStreak>,
    /// Whether robots.txt forbade such a page when one was last due.
    pub is_forbidden: bool,
}

/// A `Retry-After` that outlasted the run that met it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RetryAfter {
    /// The base URL that sent it.
    pub site: String,
    pub until: Timestamp,
}

/// What bots are not to be told of, or not again.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct KnownEvents {
    /// Earlier basho are history.
    pub first_basho: Basho,
    pub ids: BTreeSet<String>,
}

impl FetchLog {
    pub fn read(dir: &DataDir) -> Result<Self, StoreError> {
        let Some((file, parsed)) = upgrade::read(dir)? else { return Ok(Self::default()) };
        Ok(parsed.unwrap_or_else(|error| {
            warn!("{} is damaged ({error}); the fetch log starts afresh", dir.state_path(file).display());
            Self::default()
        }))
    }

    pub(in crate::store) fn to_json(&self) -> Vec<u8> {
        // Every key is a string, so this cannot fail.
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// An empty record for a page that the log has never seen.
    pub fn page(&self, page: Page) -> &PageRecord {
        self.pages.get(&page).map_or(const { &PageRecord::EMPTY }, Box::as_ref)
    }

    pub fn page_mut(&mut self, page: Page) -> &mut PageRecord {
        self.pages.entry(page).or_default()
    }

    /// The pages whose last request failed.
    pub fn failures(&self) -> impl Iterator<Item = (Page, &FailureStreak)> {
        self.pages.iter().filter_map(|(&page, record)| Some((page, record.failure.as_ref()?)))
    }

    /// The pages that stand as thin or behind, and that the site still lists.
    pub fn standing(&self) -> impl Iterator<Item = Page> {
        let pages = self.pages.iter().filter(|(_, record)| record.stands).map(|(&page, _)| page);
        pages.filter(|page| page.basho().is_none_or(|basho| self.menu.contains(&basho)))
    }

    pub fn note_menu(&mut self, menu: &BTreeSet<Basho>, seen_at: Timestamp) {
        self.menu.clone_from(menu);
        self.menu_seen_at = Some(seen_at);
    }

    pub fn note_spending(&mut self, requests: u32, now: Timestamp) {
        self.spent.retain(|&(at, _)| is_within_a_day(at, now));
        self.spent.extend((requests > 0).then_some((now, requests)));
    }

    pub fn spent_in_last_day(&self, now: Timestamp) -> u32 {
        let recent = self.spent.iter().filter(|&&(at, _)| is_within_a_day(at, now));
        recent.fold(0, |sum, &(_, requests)| sum.saturating_add(requests))
    }
}

fn is_within_a_day(at: Timestamp, now: Timestamp) -> bool {
    now.since(at).abs() <= TimeDelta::hours(24)
}
