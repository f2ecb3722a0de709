//! A run that reads pages: it holds the store and the fetch log, and ends with a summary.

use tracing::warn;

use super::source::{Connection, PageSource, RawCache};
use super::summary::{Summary, Totals};
use crate::fetch::{Client, FetchError};
use crate::merge::Merged;
use crate::model::Error;
use crate::store::fetch_log::RetryAfter;
use crate::store::tables::BASHO;
use crate::store::{Ending, FetchLog, Run, Store, StoreError};
use crate::sync::page::backlog::Backlog;
use crate::sync::plan::Goal;
use crate::sync::upgrade;
use crate::sync::{Context, SyncError};
use crate::sys::interrupt;

pub struct Session<'a> {
    pub context: &'a Context,
    pub store: Store,
    pub source: PageSource<'a>,
    pub backlog: Backlog,
    pub summary: Summary,
    /// After a failed write, the fetch log speaks of rows that did not land, and must not be saved.
    has_failed_to_commit: bool,
}

/// A run's totals, which it has even if part of its work failed.
pub struct Ended {
    pub totals: Totals,
    pub failure: Option<Error>,
}

/// The door for every command that changes rows. A directory of an earlier release is brought up to date here.
pub fn open_store(context: &Context, is_dry_run: bool) -> Result<(Store, FetchLog), StoreError> {
    let root = context.dir.root();
    let mut store = if is_dry_run { Store::for_dry_run(root) } else { Store::open(root) }?;
    let mut log = FetchLog::read(store.dir())?;
    if upgrade::bring_up_to_date(&mut store, &mut log, context.clock.now())? {
        store.commit(Some(&log), context.clock.now())?;
    }
    Ok((store, log))
}

impl<'a> Session<'a> {
    /// Does `work` in a run that may ask the site, unless the user said `--offline`. `command` is for the run log.
    pub fn run(
        context: &'a Context,
        command: String,
        goal: Goal,
        cache: RawCache,
        work: impl FnOnce(&mut Self) -> Result<(), SyncError>,
    ) -> Result<Ended, Error> {
        interrupt::listen();
        let (store, log) = open_store(context, false)?;
        let connection = context.site.as_ref().map_or(Connection::Offline, |site| {
            let wait = log.retry_after.as_ref().filter(|wait| wait.site == site.base_url.to_string());
            Connection::Online(Client::new(site.clone(), &context.clock, wait.map(|wait| wait.until)).into())
        });
        let command = if context.site.is_some() { command } else { format!("{command} --offline") };
        let run = store.begin_run(command, context.clock.now(), context.site.is_some())?;

        let mut session = Self::new(context, store, PageSource::new(context, goal, connection, cache, log));
        session.source.cache.sweep();
        let worked = session.look_around().map_err(SyncError::from).and_then(|()| work(&mut session));
        Ok(session.end(run, worked))
    }

    /// An update that makes no request and no change.
    pub fn for_dry_run(context: &'a Context, goal: Goal) -> Result<Self, StoreError> {
        let (store, log) = open_store(context, true)?;
        let source = PageSource::new(context, goal, Connection::DryRun(Vec::new()), RawCache::On, log);
        let mut session = Self::new(context, store, source);
        session.look_around().map(|()| session)
    }

    fn new(context: &'a Context, store: Store, source: PageSource<'a>) -> Self {
        let (backlog, summary) = Default::default();
        Self { context, store, source, backlog, summary, has_failed_to_commit: false }
    }

    fn look_around(&mut self) -> Result<(), StoreError> {
        let dir = self.store.transaction.tables()?;
        self.source.log.is_complete |= !dir.table_path(&BASHO).exists();
        self.backlog = Backlog::read(dir)?;
        Ok(())
    }

    /// Saves all that has landed so far, and the fetch log with it.
    pub fn commit(&mut self) -> Result<(), StoreError> {
        if !self.has_failed_to_commit {
            let committed = self.store.commit(Some(&self.source.log), self.context.clock.now());
            committed.inspect_err(|_| self.has_failed_to_commit = true)?;
            self.summary.note_commit();
        }
        Ok(())
    }

    pub fn swap_in(&mut self, merged: Merged) -> Result<(), StoreError> {
        merged.lost.iter().for_each(|warning| warn!("{warning}"));
        merged.swaps.into_iter().try_for_each(|swap| self.store.transaction.swap(swap))
    }

    /// Swaps rows in. If that fails halfway, none of what is waiting is saved.
    pub fn land<T>(
        &mut self,
        swap: impl FnOnce(&mut Self) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        swap(self).inspect_err(|_| self.has_failed_to_commit = true)
    }

    fn end(mut self, run: Run, worked: Result<(), SyncError>) -> Ended {
        let Context { site, clock, .. } = self.context;
        self.source.progress.finish_and_clear();
        if let Some((site, until)) =
            site.as_ref().zip(self.source.client().and_then(|client| client.wait_until()))
        {
            self.source.log.retry_after = Some(RetryAfter { site: site.base_url.to_string(), until });
        }
        // Whatever ended the work, the basho that are complete are kept.
        let saved = self.commit().map_err(SyncError::from);
        let (outcome, failure) = match saved.and(worked).and(self.summary.verdict()) {
            Ok(()) => (Ending::Ok, None),
            Err(SyncError::Fetch(FetchError::Interrupted)) => {
                let message = "interrupted. The basho that were complete are saved; run the same command again to resume";
                (Ending::Interrupted, Some(Error::Failed(message.into())))
            }
            Err(error) => (Ending::Failed, Some(error.into())),
        };
        let totals = self.summary.end(&self.store.committed, self.source.traffic(), clock.elapsed());
        let run = Run { requests: totals.requests, ..run };
        Ended { totals, failure: self.store.end_run(run, clock.now(), outcome, failure) }
    }
}
