//! `state/refresh.json`, which format version 1 kept in place of the fetch log.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::record::{Failure, PageRecord};
use crate::model::{Basho, Page, Timestamp};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct History {
    pub pages: BTreeMap<Page, Check>,
    pub spent: Vec<(Timestamp, u32)>,
    pub menu: BTreeSet<Basho>,
    pub quiet: Option<Quiet>,
}

#[derive(Deserialize)]
pub struct Quiet {
    pub site: String,
    pub until: Timestamp,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Check {
    at: Option<Timestamp>,
    ahead_of_cache: bool,
    unchanged: u32,
    evidence: Option<String>,
    failed: Option<(Timestamp, u32)>,
    unknown: bool,
}

pub fn read(json: &[u8]) -> serde_json::Result<History> {
    serde_json::from_slice(json)
}

impl Check {
    pub fn into_record(self, page: Page) -> PageRecord {
        let failure = |(last_at, count)| Failure { count, last_at, error: format!("{} failed", page.url()) };
        PageRecord {
            cache_is_behind: self.ahead_of_cache,
            checked_at: self.at,
            unchanged: self.unchanged,
            // A day's fingerprint was made another way, so it is left empty, which stands for any.
            doubt: self
                .evidence
                .map(|evidence| if page.basho().is_some() { String::new() } else { evidence }),
            failure: self.failed.filter(|_| !self.unknown).map(failure),
            found_missing_at: self.failed.filter(|_| self.unknown).map(|(at, _)| at),
            ..PageRecord::EMPTY
        }
    }
}
