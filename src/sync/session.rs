//! A run that may write: it holds the lock, keeps the run log and the fetch log, and ends with a summary.

use std::collections::BTreeSet;

use tracing::warn;

use super::content::hash;
use super::log::{FetchLog, RetryAfter};
use super::plan::Goal;
use super::source::{Connection, RawCache, Source};
use super::summary::{Summary, Totals};
use super::survey::Survey;
use crate::fetch::{Client, ClientSettings, FetchError};
use crate::model::Basho;
use crate::store::{Ending, Plan, Run, StateFile, Store, StoreError, tables};
use crate::sync::Context;
use crate::sync::Error;
use crate::sys::interrupt;

pub struct Session<'a> {
    pub(super) context: &'a Context,
    pub(super) store: Store,
    pub(super) source: Source<'a>,
    pub(super) summary: Summary,
    /// During an update, the tables as they stand after each commit.
    pub(super) survey: Survey,
    /// The basho that an update is to follow and has not written yet. A kill may have left them half-written.
    pub(super) unread: BTreeSet<Basho>,
    /// A hash of the fetch log as it was last read or saved. A copy would take megabytes.
    saved_log: String,
    started: Run,
}

/// A run's totals, which it has even if part of its work failed.
pub struct Ended {
    pub totals: Totals,
    pub failure: Option<Error>,
}

impl<'a> Session<'a> {
    /// Begins a run that may ask the site, unless the user said `--offline`. `command` is for the run log.
    pub(super) fn begin(
        context: &'a Context,
        command: String,
        goal: Goal,
        cache: RawCache,
    ) -> Result<Self, Error> {
        interrupt::listen();
        let command = if context.site.is_some() { command } else { format!("{command} --offline") };
        Self::open(context, command, context.site.as_ref(), goal, cache)
    }

    /// Begins a run that reads no page.
    pub fn begin_local(context: &'a Context, command: String) -> Result<Self, Error> {
        Self::open(context, command, None, Goal::Scrape { force: false, playoff: false }, RawCache::Off)
    }

    fn open(
        context: &'a Context,
        command: String,
        site: Option<&ClientSettings>,
        goal: Goal,
        cache_mode: RawCache,
    ) -> Result<Self, Error> {
        let Context { dir, clock, .. } = context;
        let store = Store::open(dir)?;
        let mut log = FetchLog::read(dir)?;
        let saved_log = hash(&log.to_json());
        let started = Run::started(command, clock.now(), site.is_some());
        store.log_run(&started)?;

        log.is_complete |= !dir.table_path(&tables::BASHO).exists();
        let connection = site.map_or(Connection::Offline, |site| {
            let wait = log.retry_after.as_ref().filter(|wait| wait.site == site.base_url.to_string());
            Connection::Online(Client::new(site.clone(), clock, wait.map(|wait| wait.until)).into())
        });
        let source = Source::new(context, goal, connection, cache_mode, log);
        source.cache.sweep();
        Ok(Self {
            context,
            store,
            source,
            summary: Summary::default(),
            survey: Survey::default(),
            unread: BTreeSet::new(),
            saved_log,
            started,
        })
    }

    /// Writes the plan's tables. `is_cached` says whether the cache has the pages that its rows come from.
    pub fn write(&mut self, plan: &Plan, is_cached: bool) -> Result<(), StoreError> {
        if !is_cached {
            // The log goes first: after a kill, a needless request is better than a row that is undone.
            plan.changed_pages().into_iter().for_each(|page| self.source.log.note_cache_behind(page));
            self.save_log()?;
        }
        self.store.commit(plan, self.context.clock.now())?;
        self.summary.count(plan);
        for (table, warnings) in plan.warnings() {
            if self.source.goal == Goal::Update {
                self.source.log.warn_of(table.name, "", warnings);
            } else {
                warnings.iter().for_each(|warning| warn!("{warning}"));
            }
        }
        Ok(())
    }

    pub(super) fn save_log(&mut self) -> Result<(), StoreError> {
        let json = self.source.log.to_json();
        let hash = hash(&json);
        if hash != self.saved_log {
            self.store.replace_state(StateFile::FetchLog, &json)?;
            self.store.discard_state(StateFile::RefreshHistory);
            self.saved_log = hash;
        }
        Ok(())
    }

    pub fn end(mut self, worked: Result<(), Error>) -> Ended {
        self.source.progress.finish_and_clear();
        if let Some((site, until)) =
            self.context.site.as_ref().zip(self.source.client().and_then(|one| one.wait_until()))
        {
            self.source.log.retry_after = Some(RetryAfter { site: site.base_url.to_string(), until });
        }
        let saved = self.save_log().map_err(Error::from);
        let (outcome, failure) = match worked.and(self.summary.verdict()).and(saved) {
            Ok(()) => (Ending::Ok, None),
            Err(Error::Fetch(FetchError::Interrupted)) => (Ending::Interrupted, Some(Error::Interrupted)),
            Err(error) => (Ending::Failed, Some(error)),
        };
        let clock = &self.context.clock;
        let totals = self.summary.end(self.source.traffic(), clock.elapsed());
        let logged = self.store.log_run(&Run {
            ended_at: Some(clock.now()),
            outcome,
            error: failure.as_ref().map(Error::to_string),
            requests: totals.requests,
            tables: totals.tables.clone(),
            ..self.started
        });
        Ended { totals, failure: failure.or(logged.err().map(Error::from)) }
    }
}
