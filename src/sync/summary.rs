//! The totals that end a run.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use tracing::info;

use super::SyncError;
use crate::audit::Audit;
use crate::fetch::Traffic;
use crate::model::{Basho, BashoData, ErrorKind, counted};
use crate::store::{Counts, Tallies, Tally, tables};

#[derive(Default)]
pub struct Summary {
    /// The basho that have landed since the last commit.
    uncommitted: Vec<BashoResult>,
    cache_hits: usize,
    basho: BTreeMap<Basho, BashoResult>,
    /// The basho whose failure fails the run, and the kind of the last one's error.
    failures: Vec<(Basho, ErrorKind)>,
}

/// The keys of `--json` for every run that writes.
#[derive(Serialize)]
pub struct Totals {
    basho: Vec<BashoResult>,
    pub tables: Tallies,
    wrestlers: usize,
    agreeing: usize,
    corrections: usize,
    pub requests: u32,
    cache_hits: usize,
    retries: u32,
    paused_seconds: f64,
    seconds: f64,
}

#[derive(Serialize)]
struct BashoResult {
    basho: Basho,
    outcome: BashoOutcome,
    error: Option<String>,
    wrestlers: usize,
    agreeing: usize,
    partial: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BashoOutcome {
    Written,
    Failed,
    /// The site has no such basho.
    NotHeld,
    /// `--only-missing` passed over it.
    AlreadyStored,
}

impl Summary {
    pub fn written(&mut self, _data: &BashoData, audit: &Audit, cache_hits: usize) {
        self.cache_hits += cache_hits;
        let &Audit { basho, wrestlers, agreeing, partial, .. } = audit;
        let outcome = BashoOutcome::Written;
        self.uncommitted.push(BashoResult { basho, outcome, error: None, wrestlers, agreeing, partial });
    }

    pub fn note_commit(&mut self) {
        for written in std::mem::take(&mut self.uncommitted) {
            let result = self.note(written.basho, written.outcome);
            *result = BashoResult { outcome: result.outcome, error: result.error.take(), ..written };
        }
    }

    pub fn passed_over(&mut self, basho: Basho, outcome: BashoOutcome) {
        self.note(basho, outcome);
    }

    /// A failure that an earlier run has told of does not fail this one.
    pub fn failed(&mut self, basho: Basho, error: &SyncError, fails_the_run: bool) {
        self.note(basho, BashoOutcome::Failed).error = Some(error.to_string());
        self.failures.extend(fails_the_run.then_some((basho, error.kind())));
    }

    /// The first outcome stands, so a basho of which one page failed stays failed when the rest is written.
    fn note(&mut self, basho: Basho, outcome: BashoOutcome) -> &mut BashoResult {
        self.basho.entry(basho).or_insert(BashoResult {
            basho,
            outcome,
            error: None,
            wrestlers: 0,
            agreeing: 0,
            partial: false,
        })
    }

    /// An error if any basho has failed.
    pub fn verdict(&self) -> Result<(), SyncError> {
        let Some(&(last, kind)) = self.failures.last() else { return Ok(()) };
        let list = self.failures.iter().map(|(basho, _)| basho.to_string()).collect::<Vec<_>>().join(", ");
        let error = self.basho.get(&last).and_then(|result| result.error.as_deref()).unwrap_or_default();
        Err(SyncError::Several(kind, format!("could not read {list}: {error}")))
    }

    /// Logs the totals, and returns them.
    pub fn end(self, counts: &Counts, traffic: Traffic, elapsed: Duration) -> Totals {
        let Self { cache_hits, basho, .. } = self;
        let seconds = |duration: Duration| duration.as_millis() as f64 / 1000.0;
        let totals = Totals {
            wrestlers: basho.values().map(|result| result.wrestlers).sum(),
            agreeing: basho.values().map(|result| result.agreeing).sum(),
            basho: basho.into_values().collect(),
            tables: counts.tallies.clone(),
            corrections: counts.corrections,
            requests: traffic.requests,
            cache_hits,
            retries: traffic.retries,
            paused_seconds: seconds(traffic.paused),
            seconds: seconds(elapsed),
        };
        totals.log();
        totals
    }
}

impl Totals {
    /// Logs and returns the totals of a run that has read no page.
    pub fn of_rows(counts: &Counts, elapsed: Duration) -> Self {
        Summary::default().end(counts, Traffic::default(), elapsed)
    }

    fn log(&self) {
        if !self.tables.is_empty() {
            info!(
                "{:<22}{:>9}{:>9}{:>11}{:>9}{:>10}",
                "table", "new", "updated", "unchanged", "removed", "total"
            );
        }
        for table in tables::ALL {
            if let Some(Tally { new, updated, unchanged, removed, total }) = self.tables.get(table.name) {
                info!("{:<22}{new:>9}{updated:>9}{unchanged:>11}{removed:>9}{total:>10}", table.name);
            }
        }
        if self.wrestlers > 0 {
            let partial = self.basho.iter().filter(|result| result.partial).count();
            let but = if partial > 0 {
                format!(", but {} partial", counted(partial, "basho is", "basho are"))
            } else {
                String::new()
            };
            info!(
                "{} of {} wrestlers agree with their strips and records{but}",
                self.agreeing, self.wrestlers
            );
        }
        if self.corrections > 0 {
            info!("{} in state/changes.csv", counted(self.corrections, "correction", "corrections"));
        }
        info!(
            "{}, {}, {}, {:.1} s",
            counted(self.requests, "request", "requests"),
            counted(self.cache_hits, "cache hit", "cache hits"),
            counted(self.retries, "retry", "retries"),
            self.seconds,
        );
    }
}
