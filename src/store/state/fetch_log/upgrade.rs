//! Reads the fetch log of any released format as today's.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use strum::VariantNames;

use super::{FailureStreak, FetchLog, LogVersion, PageRecord, RetryAfter};
use crate::model::{Basho, Division, Page, Timestamp};
use crate::store::{DataDir, StateFile, StoreError};

/// The file that has the log, and what it says. `None` if there is none.
pub fn read(dir: &DataDir) -> Result<Option<(StateFile, serde_json::Result<FetchLog>)>, StoreError> {
    if let Some(json) = dir.read_state(StateFile::FetchLog)? {
        return Ok(Some((StateFile::FetchLog, from_version_2_or_later(&json))));
    }
    let history = dir.read_state(StateFile::RefreshHistory)?;
    Ok(history.map(|json| (StateFile::RefreshHistory, from_version_1(&json))))
}

fn from_version_2_or_later(json: &[u8]) -> serde_json::Result<FetchLog> {
    let mut log: FetchLog = serde_json::from_slice(json)?;
    let LogVersion(version) = std::mem::take(&mut log.version);
    if version < 3 {
        from_version_2(&mut log, serde_json::from_slice(json)?);
    }
    if version < 4 {
        from_version_3(&mut log);
    }
    Ok(log)
}

/// Version 3 told of a thin page only in its warnings.
fn from_version_3(log: &mut FetchLog) {
    for record in log.pages.values_mut() {
        record.stands = record.failure.as_ref().is_some_and(|failure| failure.is_behind)
            || record.warnings.iter().any(|warning| warning.contains(" are kept"));
    }
}

fn from_version_2(log: &mut FetchLog, old: Version2) {
    let imported_into = old.pages.into_iter().filter(|(_, record)| record.cache_is_behind);
    log.may_hold_old_fixes = imported_into.map(|(page, _)| page).collect();
    if let Some(events) = &mut log.events {
        // That stood for "after the latest basho".
        if events.first_basho == Basho::MAX {
            events.first_basho = log.menu.last().map_or(Basho::MIN, |latest| latest.months_later(1));
        }
        // Version 2 told of no titles, and those of finished basho are no news.
        let finished = events.ids.iter().filter_map(|id| id.strip_suffix("/finished"));
        let titles = finished
            .flat_map(|basho| Division::VARIANTS.iter().map(move |name| format!("{basho}/yusho/{name}")));
        events.ids.extend(titles.collect::<Vec<_>>());
    }
}

/// Where version 2 differs from today's log.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Version2 {
    pages: BTreeMap<Page, Version2Record>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Version2Record {
    cache_is_behind: bool,
}

/// Version 1 kept `state/refresh.json`, which knows no file by its hash.
fn from_version_1(json: &[u8]) -> serde_json::Result<FetchLog> {
    let Version1 { pages, spent, menu, quiet } = serde_json::from_slice(json)?;
    Ok(FetchLog {
        may_hold_old_fixes: pages
            .iter()
            .filter(|(_, check)| check.ahead_of_cache)
            .map(|(&page, _)| page)
            .collect(),
        pages: pages.into_iter().map(|(page, check)| (page, check.into_record(page).into())).collect(),
        menu,
        is_complete: true,
        spent,
        retry_after: quiet,
        ..FetchLog::default()
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Version1 {
    pages: BTreeMap<Page, Check>,
    spent: Vec<(Timestamp, u32)>,
    menu: BTreeSet<Basho>,
    quiet: Option<RetryAfter>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Check {
    at: Option<Timestamp>,
    ahead_of_cache: bool,
    unchanged: u32,
    evidence: Option<String>,
    failed: Option<(Timestamp, u32)>,
    unknown: bool,
}

impl Check {
    fn into_record(self, page: Page) -> PageRecord {
        let error = format!("{} failed", page.url());
        let failure = |(last_at, count)| FailureStreak { count, last_at, error, is_behind: false };
        PageRecord {
            checked_at: self.at,
            unchanged: self.unchanged,
            // A day's fingerprint was made another way, so the budget looks at such a day once more.
            mismatch: self.evidence.filter(|_| page.basho().is_none()),
            failure: self.failed.filter(|_| !self.unknown).map(failure),
            found_missing_at: self.failed.filter(|_| self.unknown).map(|(at, _)| at),
            ..PageRecord::EMPTY
        }
    }
}
