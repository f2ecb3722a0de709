//! The totals that end a run.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use tracing::info;

use crate::audit::Audit;
use crate::commands::{Error, counted};
use crate::fetch::Traffic;
use crate::model::Basho;
use crate::store::{Plan, Tally, tables};

#[derive(Default)]
pub struct Summary {
    pub tables: BTreeMap<String, Tally>,
    corrections: usize,
    cache_hits: usize,
    basho: BTreeMap<Basho, BashoResult>,
}

#[derive(Serialize)]
struct BashoResult {
    basho: Basho,
    outcome: &'static str,
    error: Option<String>,
    wrestlers: usize,
    agreeing: usize,
}

impl Summary {
    pub fn count(&mut self, plan: &Plan) {
        for (table, tally) in plan.tallies() {
            *self.tables.entry(table.name.into()).or_default() += tally;
        }
        self.corrections += plan.corrections();
    }

    pub fn written(&mut self, audit: &Audit, cache_hits: usize) {
        self.cache_hits += cache_hits;
        let result = self.note(audit.basho, "written");
        (result.wrestlers, result.agreeing) = (audit.wrestlers, audit.agreeing);
    }

    pub fn not_held(&mut self, basho: Basho) {
        self.note(basho, "not_held");
    }

    pub fn failed(&mut self, basho: Basho, error: &Error) {
        self.note(basho, "failed").error = Some(error.to_string());
    }

    fn note(&mut self, basho: Basho, outcome: &'static str) -> &mut BashoResult {
        self.basho
            .entry(basho)
            .insert_entry(BashoResult { basho, outcome, error: None, wrestlers: 0, agreeing: 0 })
            .into_mut()
    }

    /// An error if any basho has failed.
    pub fn verdict(&self) -> Result<(), Error> {
        let failed: Vec<_> =
            self.basho.values().filter_map(|result| Some((result.basho, result.error.as_ref()?))).collect();
        let Some((_, last_error)) = failed.last() else { return Ok(()) };
        let list = failed.iter().map(|(basho, _)| basho.to_string()).collect::<Vec<_>>().join(", ");
        Err(Error::Failed(format!("nothing was written for {list}: {last_error}")))
    }

    fn agreement(&self) -> (usize, usize) {
        self.basho
            .values()
            .fold((0, 0), |(agreeing, all), result| (agreeing + result.agreeing, all + result.wrestlers))
    }

    pub fn log(&self, traffic: Traffic, elapsed: Duration) {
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
        if let (agreeing, wrestlers @ 1..) = self.agreement() {
            info!("{agreeing} of {wrestlers} wrestlers agree with their strips and records");
        }
        if self.corrections > 0 {
            info!("{} in state/changes.csv", counted(self.corrections, "correction", "corrections"));
        }
        info!(
            "{}, {}, {}, {:.1} s",
            counted(traffic.requests, "request", "requests"),
            counted(self.cache_hits, "cache hit", "cache hits"),
            counted(traffic.retries, "retry", "retries"),
            elapsed.as_secs_f64(),
        );
    }

    pub fn json(&self, traffic: Traffic, elapsed: Duration) -> Value {
        let (agreeing, wrestlers) = self.agreement();
        let seconds = |duration: Duration| duration.as_millis() as f64 / 1000.0;
        json!({
            "basho": self.basho.values().collect::<Vec<_>>(),
            "tables": self.tables,
            "wrestlers": wrestlers,
            "agreeing": agreeing,
            "corrections": self.corrections,
            "requests": traffic.requests,
            "cache_hits": self.cache_hits,
            "retries": traffic.retries,
            "paused_seconds": seconds(traffic.paused),
            "seconds": seconds(elapsed),
        })
    }
}
