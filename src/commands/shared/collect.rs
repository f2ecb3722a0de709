//! Works through a list of basho, and saves as it goes.

use std::sync::mpsc;
use std::time::Duration;

use tracing::{info, warn};

use super::copies::{Copies, copy_of};
use super::{Harvest, Session, Source, batch};
use crate::commands::{Error, counted};
use crate::model::{Banzuke, Basho, Fetched};
use crate::terminal;

/// A batch lands when it holds this many rows, which bounds memory,
const BATCH_ROWS: usize = 45_000;
/// or has been filling for this long.
const BATCH_TIME: Duration = Duration::from_secs(300);

/// Reads one basho's pages. `None` if the site has no such basho.
type Gather<'g> = &'g dyn Fn(&mut Source, Basho, Copies) -> Result<Option<Harvest>, Error>;

/// A basho that fails is noted in the summary and passed over, until `patience` have failed in a row.
/// `latest` is a banzuke that this run has fetched already.
pub fn collect(
    session: &mut Session,
    chosen: &[Basho],
    mut latest: Option<Fetched<Banzuke>>,
    patience: usize,
    gather: Gather,
) -> Result<(), Error> {
    let cache = session.source.readable_cache();
    session.source.progress = terminal::progress(chosen.len(), "basho");
    let batch_began = session.context.clock.elapsed();
    let mut collector = Collector {
        session,
        gather,
        is_lone_basho: chosen.len() == 1,
        batch: Vec::new(),
        batch_began,
        failures_in_a_row: 0,
    };

    let outcome = std::thread::scope(|scope| {
        // The next basho's cached pages are parsed while this one's are fetched or written.
        let (sender, loaded) = mpsc::sync_channel(2);
        let load = move |&basho| cache.as_ref().map(|cache| Copies::load(cache, basho)).unwrap_or_default();
        scope.spawn(move || chosen.iter().map(load).try_for_each(|copies| sender.send(copies).ok()));

        for (at, (&basho, mut copies)) in chosen.iter().zip(loaded).enumerate() {
            if let Some(latest) = latest.take_if(|latest| latest.content.info.basho == basho) {
                copies.banzuke = Some(copy_of(latest));
            }
            collector.take(basho, copies)?;
            collector.session.source.progress.inc(1);
            if let (true, Some(next)) = (collector.failures_in_a_row >= patience, chosen.get(at + 1)) {
                warn!(
                    "stopping before {next} after {} in a row; the same command resumes",
                    counted(patience, "failure", "failures")
                );
                break;
            }
            if collector.is_full() {
                collector.land()?;
            }
        }
        Ok(())
    });
    // Whatever ended the loop, the finished basho are kept.
    let landed = collector.land();
    session.source.progress = indicatif::ProgressBar::hidden();
    outcome.and(landed)
}

struct Collector<'s, 'a> {
    session: &'s mut Session<'a>,
    gather: Gather<'s>,
    is_lone_basho: bool,
    batch: Vec<Harvest>,
    batch_began: Duration,
    failures_in_a_row: usize,
}

impl Collector<'_, '_> {
    fn take(&mut self, basho: Basho, copies: Copies) -> Result<(), Error> {
        match (self.gather)(&mut self.session.source, basho, copies) {
            Ok(Some(harvest)) => self.batch.push(harvest),
            Ok(None) => {
                warn!("the site has no basho {basho}: it was never held, or is not announced yet");
                self.session.summary.not_held(basho);
            }
            Err(error) if error.concerns_one_page() => {
                self.failures_in_a_row += 1;
                self.fail(basho, &error);
                return Ok(());
            }
            Err(error) => return Err(error),
        }
        self.failures_in_a_row = 0;
        Ok(())
    }

    fn fail(&mut self, basho: Basho, error: &Error) {
        // The error that ends the run tells of a lone basho's failure.
        if !self.is_lone_basho {
            tracing::error!("{basho} is left as it was: {error}");
        }
        self.session.summary.failed(basho, error);
    }

    fn is_full(&self) -> bool {
        self.batch.iter().map(Harvest::rows).sum::<usize>() >= BATCH_ROWS
            || self.session.context.clock.elapsed() - self.batch_began >= BATCH_TIME
    }

    /// Older never beats newer: a basho with a stale cached page is read again without that page.
    fn land(&mut self) -> Result<(), Error> {
        let mut outcome = Ok(());
        while !self.batch.is_empty() {
            let harvests = std::mem::take(&mut self.batch);
            let stale = batch::land(self.session, &harvests)?;
            if stale.is_empty() {
                break;
            }
            for harvest in harvests {
                let basho = harvest.basho();
                let Some(page) = stale.iter().find(|page| page.basho() == Some(basho)) else {
                    self.batch.push(harvest);
                    continue;
                };
                let problem = format!(
                    "the cached copy of {} is older than stored rows that it would change",
                    page.url()
                );
                if self.session.source.is_offline() {
                    self.fail(
                        basho,
                        &Error::Offline(format!("{problem}; run without --offline to fetch it again")),
                    );
                } else if outcome.is_ok() {
                    info!("{problem}, and is not used");
                    outcome = self.take(basho, harvest.into_copies(&stale));
                }
            }
        }
        self.batch_began = self.session.context.clock.elapsed();
        outcome
    }
}
