//! A run that may write: it holds the lock, keeps the run log, and ends with a summary.

use tracing::warn;

use super::summary::Summary;
use super::{RawCache, Source};
use crate::commands::{Context, Error, Output};
use crate::fetch::{Client, ClientSettings, PageCache};
use crate::store::{Ending, History, Plan, Quiet, Run, Store, StoreError};

pub struct Session<'a> {
    pub(in crate::commands) context: &'a Context,
    pub source: Source<'a>,
    pub summary: Summary,
    /// Only ever describes rows that have landed, so it may be saved at any time.
    pub history: History,
    saved_history: History,
    store: Store,
}

impl<'a> Session<'a> {
    /// Runs `work`, which may ask the site unless the user said `--offline`.
    pub(in crate::commands) fn online(
        context: &'a Context,
        command: String,
        cache: RawCache,
        work: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Output<serde_json::Value>, Error> {
        crate::interrupt::listen();
        let command = if context.site.is_some() { command } else { format!("{command} --offline") };
        Self::run(context, command, context.site.as_ref(), cache, work)
    }

    /// Runs `work`, which has no use for the site.
    pub(in crate::commands) fn local(
        context: &'a Context,
        command: String,
        work: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Output<serde_json::Value>, Error> {
        Self::run(context, command, None, RawCache::Off, work)
    }

    fn run(
        context: &'a Context,
        command: String,
        site: Option<&ClientSettings>,
        cache: RawCache,
        work: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Output<serde_json::Value>, Error> {
        let Context { dir, clock, .. } = context;
        let store = Store::open(dir)?;
        let history = dir.history()?;
        let started = Run::started(command, clock.now(), site.is_some());
        store.log_run(&started)?;

        let site_id = site.map(|site| site.base_url.to_string());
        let quiet = history.quiet.as_ref().filter(|quiet| Some(&quiet.site) == site_id.as_ref());
        let client = site.map(|site| Client::new(site.clone(), clock, quiet.map(|quiet| quiet.until)));
        let source = Source::new(client, PageCache::new(dir.raw()), cache);
        let mut session = Self {
            context,
            source,
            summary: Summary::default(),
            saved_history: history.clone(),
            history,
            store,
        };

        let worked = work(&mut session).and_then(|()| session.summary.verdict());
        if let Some((site, until)) = site_id.zip(session.source.quiet_until()) {
            session.history.quiet = Some(Quiet { site, until });
        }
        let saved = session.save_history();
        Ok(session.finish(started, worked.and(saved.map_err(Error::from)).err()))
    }

    fn finish(self, started: Run, failure: Option<Error>) -> Output<serde_json::Value> {
        let (clock, traffic) = (&self.context.clock, self.source.traffic());
        let logged = self.store.log_run(&Run {
            ended_at: Some(clock.now()),
            outcome: if failure.is_some() { Ending::Failed } else { Ending::Ok },
            error: failure.as_ref().map(Error::to_string),
            requests: traffic.requests,
            tables: self.summary.tables.clone(),
            ..started
        });
        self.summary.log(traffic, clock.elapsed());
        let json = self.summary.json(traffic, clock.elapsed());
        Output { text: String::new(), json, failure: failure.or(logged.err().map(Error::from)) }
    }

    pub fn commit(&mut self, plan: &Plan) -> Result<(), StoreError> {
        self.store.commit(plan, self.context.clock.now())?;
        self.summary.count(plan);
        plan.warnings().iter().for_each(|warning| warn!("{warning}"));
        Ok(())
    }

    pub fn save_history(&mut self) -> Result<(), StoreError> {
        if self.history != self.saved_history {
            self.store.save_history(&self.history)?;
            self.saved_history.clone_from(&self.history);
        }
        Ok(())
    }
}
