//! The totals that end a run.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use tracing::{debug, info};

use crate::audit::Audit;
use crate::fetch::Traffic;
use crate::model::{Award, Basho, BashoData, Division, Entry, ErrorKind, Status, counted};
use crate::store::{Counts, RowCounts, RowCountsByTable, Table, tables};
use crate::sync::SyncError;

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
    pub tables: RowCountsByTable,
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
    #[serde(skip)]
    digest: Option<BashoDigest>,
}

/// What a fan wants to hear of a basho that was written.
struct BashoDigest {
    name: String,
    bouts: usize,
    is_ranks_only: bool,
    /// Who won, or how far it has come.
    news: Option<String>,
}

impl BashoDigest {
    fn of(data: &BashoData) -> Option<Self> {
        let info = data.info.as_ref()?;
        let is_champion =
            |man: &&Entry| man.division == Division::Makuuchi && man.awards.contains(&Award::Yusho);
        let news = match (data.entries.iter().find(is_champion), info.status) {
            (Some(champion), _) => Some(format!("{} won the title", champion.shikona.en)),
            (None, Status::Announced) => Some("It has not begun".into()),
            (None, Status::Running) => data.last_fought_day().map(|day| format!("It has reached day {day}")),
            (None, Status::Finished) => None,
        };
        let name = format!("{} ({})", info.name, data.basho);
        Some(Self { name, bouts: data.bouts.len(), is_ranks_only: data.is_ranks_only(), news })
    }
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
    pub fn written(&mut self, data: &BashoData, audit: &Audit, cache_hits: usize) {
        self.cache_hits += cache_hits;
        let &Audit { basho, wrestlers, agreeing, partial, .. } = audit;
        let (outcome, digest) = (BashoOutcome::Written, BashoDigest::of(data));
        self.uncommitted.push(BashoResult {
            basho,
            outcome,
            error: None,
            wrestlers,
            agreeing,
            partial,
            digest,
        });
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
            digest: None,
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
        let totals = self.totals(counts, traffic, elapsed);
        totals.table_lines().iter().for_each(|line| debug!("{line}"));
        totals.log();
        totals
    }

    fn totals(self, counts: &Counts, traffic: Traffic, elapsed: Duration) -> Totals {
        let Self { cache_hits, basho, .. } = self;
        let seconds = |duration: Duration| duration.as_millis() as f64 / 1000.0;
        Totals {
            wrestlers: basho.values().map(|result| result.wrestlers).sum(),
            agreeing: basho.values().map(|result| result.agreeing).sum(),
            basho: basho.into_values().collect(),
            tables: counts.by_table.clone(),
            corrections: counts.corrections,
            requests: traffic.requests,
            cache_hits,
            retries: traffic.retries,
            paused_seconds: seconds(traffic.paused),
            seconds: seconds(elapsed),
        }
    }
}

impl Totals {
    /// Logs and returns the totals of an import, whose counts of rows are all that it has to tell.
    pub fn of_rows(counts: &Counts, elapsed: Duration) -> Self {
        let totals = Summary::default().totals(counts, Traffic::default(), elapsed);
        totals.table_lines().iter().for_each(|line| info!("{line}"));
        totals.log();
        totals
    }

    /// What was written, in a fan's words.
    pub fn describe_basho(&self) -> Option<String> {
        let written: Vec<&BashoDigest> =
            self.basho.iter().filter_map(|result| result.digest.as_ref()).collect();
        let (first, last) = (written.first()?, written.last()?);
        let ranks_only = written.iter().filter(|basho| basho.is_ranks_only).count();
        let bouts = counted(written.iter().map(|basho| basho.bouts).sum::<usize>(), "bout", "bouts");
        let what = match ranks_only {
            0 => format!("ranks and {bouts}"),
            _ if ranks_only == written.len() => "ranks and records, without the bouts".into(),
            _ => format!("ranks, and for all but {ranks_only} of them {bouts}"),
        };
        Some(match (written.len(), &last.news) {
            (1, Some(news)) => format!("got {}: {what}. {news}", last.name),
            (1, None) => format!("got {}: {what}", last.name),
            (count, _) => format!("got {count} basho, from {} to {}: {what}", first.name, last.name),
        })
    }

    fn table_lines(&self) -> Vec<String> {
        let line = |table: &Table| {
            let RowCounts { new, updated, unchanged, removed, total } = self.tables.get(table.name)?;
            Some(format!("{:<22}{new:>9}{updated:>9}{unchanged:>11}{removed:>9}{total:>10}", table.name))
        };
        let head = format!(
            "{:<22}{:>9}{:>9}{:>11}{:>9}{:>10}",
            "table", "new", "updated", "unchanged", "removed", "total"
        );
        let head = (!self.tables.is_empty()).then_some(head);
        head.into_iter().chain(tables::ALL.into_iter().filter_map(line)).collect()
    }

    fn log(&self) {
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
