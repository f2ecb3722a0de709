//! `state/refresh.json`: what is known about past requests.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use tracing::warn;

use super::{DataDir, Store, StoreError, open_if_present};
use crate::model::{Basho, Origin, Page, Timestamp};

pub(super) const FILE: &str = "refresh.json";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    pub pages: BTreeMap<Page, Check>,
    /// When the refresh budget was spent in the last day, and how many requests each time.
    pub spent: Vec<(Timestamp, u32)>,
    /// Refreshes that have failed in a row, over any number of runs.
    pub failed_refreshes: u32,
    /// The site's basho menu, as last seen.
    pub menu: BTreeSet<Basho>,
    pub quiet: Option<Quiet>,
}

/// A `Retry-After` that outlasted the run that met it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Quiet {
    /// The base URL that sent it.
    pub site: String,
    pub until: Timestamp,
}

/// The last checks of one page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Check {
    /// When the copy in the tables was fetched.
    pub at: Option<Timestamp>,
    /// Whether the tables have values from a copy that was never cached.
    pub ahead_of_cache: bool,
    /// How many checks in a row changed nothing.
    pub unchanged: u32,
    /// A fingerprint of what the banzuke had against the page after that check.
    pub evidence: Option<String>,
    /// The last request that brought nothing, and how many did so in a row.
    pub failed: Option<(Timestamp, u32)>,
    /// Whether that request showed that the site has no such page.
    pub unknown: bool,
}

impl History {
    /// Records a copy whose rows have landed, unless it is one that is known already.
    pub fn note_check(&mut self, origin: Origin, changed: bool, evidence: Option<String>) -> &mut Check {
        let check = self.pages.entry(origin.page).or_default();
        if !origin.cached || check.at < Some(origin.fetched_at) {
            let unchanged = if changed || check.at.is_none() { 0 } else { check.unchanged.saturating_add(1) };
            *check = Check { at: Some(origin.fetched_at), unchanged, evidence, ..Check::default() };
        }
        check
    }

    /// Whether the tables are known to have moved on from this cached copy.
    pub fn outdates(&self, origin: Origin) -> bool {
        let check = self.pages.get(&origin.page).filter(|check| check.ahead_of_cache);
        origin.cached && check.is_some_and(|check| check.at > Some(origin.fetched_at))
    }

    pub fn note_failure(&mut self, page: Page, unknown: bool, now: Timestamp) {
        let check = self.pages.entry(page).or_default();
        check.failed = Some((now, check.failed.map_or(1, |(_, count)| count.saturating_add(1))));
        check.unknown = unknown;
    }

    pub fn note_spending(&mut self, requests: u32, now: Timestamp) {
        self.spent.retain(|&(at, _)| is_within_a_day(at, now));
        self.spent.extend((requests > 0).then_some((now, requests)));
    }

    pub fn spent_in_last_day(&self, now: Timestamp) -> u32 {
        let recent = self.spent.iter().filter(|&&(at, _)| is_within_a_day(at, now));
        recent.fold(0, |sum, &(_, requests)| sum.saturating_add(requests))
    }

    /// Keeps the menu unless it is older than the one known.
    pub fn note_menu(&mut self, menu: &BTreeSet<Basho>) {
        if menu.last() >= self.menu.last() {
            self.menu.clone_from(menu);
        }
    }
}

fn is_within_a_day(at: Timestamp, now: Timestamp) -> bool {
    now.since(at).abs() <= TimeDelta::hours(24)
}

impl DataDir {
    /// The site's basho menu as it was last seen, or nothing if it is not known.
    pub fn menu(&self) -> Result<BTreeSet<Basho>, StoreError> {
        Ok(self.history()?.menu)
    }

    pub fn history(&self) -> Result<History, StoreError> {
        let path = self.state(FILE);
        let Some(mut file) = open_if_present(&path)? else { return Ok(History::default()) };
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(StoreError::io("read", &path))?;
        Ok(serde_json::from_slice(&bytes).unwrap_or_else(|error| {
            warn!("{} is damaged ({error}); the refresh history starts afresh", path.display());
            History::default()
        }))
    }
}

impl Store {
    pub fn save_history(&self, history: &History) -> Result<(), StoreError> {
        let path = self.dir.state(FILE);
        let json =
            serde_json::to_vec(history).map_err(|error| StoreError::io("write", &path)(error.into()))?;
        self.disk.replace(&path, &json)
    }
}
