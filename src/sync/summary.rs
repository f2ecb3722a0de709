//! The totals that end a run.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde::Serialize;
use tracing::info;

use crate::audit::Audit;
use crate::fetch::Traffic;
use crate::model::{Basho, ErrorKind, counted};
use crate::store::{Fate, Plan, Tally, tables};
use crate::sync::Error;

#[derive(Default)]
pub struct Summary {
    tables: BTreeMap<String, Tally>,
    /// By table and rid. A long range is saved in batches, and each wrestler is to count once.
    wrestler_fates: HashMap<(&'static str, String), Fate>,
    corrections: usize,
    cache_hits: usize,
    basho: BTreeMap<Basho, BashoResult>,
    /// The basho whose failure fails the run, and the kind of the last one's error.
    failures: Vec<(Basho, ErrorKind)>,
}

/// The keys of `--json` for every run that writes.
#[derive(Serialize)]
pub struct Totals {
    basho: Vec<BashoResult>,
    pub tables: BTreeMap<String, Tally>,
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
    pub fn count(&mut self, plan: &Plan) {
        for (table, tally) in plan.tallies() {
            *self.tables.entry(table.name.into()).or_default() += tally;
        }
        for (table, fates) in plan.fates() {
            let tally = self.tables.entry(table.name.into()).or_default();
            for (key, fate) in fates {
                let counted_already =
                    self.wrestler_fates.entry((table.name, key.clone())).and_modify(|earlier| {
                        *tally.count_of(*fate.min(earlier)) -= 1;
                        *earlier = *fate.max(earlier);
                    });
                counted_already.or_insert(*fate);
            }
        }
        self.corrections += plan.corrections();
    }

    pub(super) fn written(&mut self, audit: &Audit, cache_hits: usize) {
        self.cache_hits += cache_hits;
        let result = self.note(audit.basho, BashoOutcome::Written);
        (result.wrestlers, result.agreeing) = (audit.wrestlers, audit.agreeing);
        result.partial = audit.partial;
    }

    pub(super) fn passed_over(&mut self, basho: Basho, outcome: BashoOutcome) {
        self.note(basho, outcome);
    }

    /// A failure that an earlier run has told of does not fail this one.
    pub(super) fn failed(&mut self, basho: Basho, error: &Error, fails_the_run: bool) {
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
    pub(super) fn verdict(&self) -> Result<(), Error> {
        let Some(&(last, kind)) = self.failures.last() else { return Ok(()) };
        let list = self.failures.iter().map(|(basho, _)| basho.to_string()).collect::<Vec<_>>().join(", ");
        let error = self.basho.get(&last).and_then(|result| result.error.as_deref()).unwrap_or_default();
        Err(Error::OfKind(kind, format!("could not read {list}: {error}")))
    }

    /// Logs the totals, and returns them.
    pub fn end(&mut self, traffic: Traffic, elapsed: Duration) -> Totals {
        let Self { tables, corrections, cache_hits, basho, .. } = std::mem::take(self);
        let seconds = |duration: Duration| duration.as_millis() as f64 / 1000.0;
        let totals = Totals {
            wrestlers: basho.values().map(|result| result.wrestlers).sum(),
            agreeing: basho.values().map(|result| result.agreeing).sum(),
            basho: basho.into_values().collect(),
            tables,
            corrections,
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
