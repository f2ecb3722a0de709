//! Works through a list of basho, and saves as it goes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc;
use std::time::Duration;

use tracing::{error, info, warn};

use super::commit::Batch;
use super::content::{CachedFiles, pages_of, read_cache};
use super::plan::{FAILURES_IN_A_ROW, Goal};
use super::read::read_basho;
use super::revision::Revision;
use super::session::Session;
use super::source::RawCache;
use super::summary::BashoOutcome;
use crate::fetch::FetchError;
use crate::model::{Basho, BashoData, Page};
use crate::store::{DataDir, StoreError};
use crate::sync::Error;
use crate::sys::{interrupt, terminal};

/// A batch is written when it holds this many rows, which bounds memory,
const BATCH_ROWS: usize = 45_000;
/// or has been filling for this long.
const BATCH_TIME: Duration = Duration::from_secs(300);
/// How many basho's stored rows are read in one pass over the tables.
const BASHO_IN_A_PASS: usize = 12;
const PAGES_OF_A_BASHO: usize = 17;

/// The stored rows of these basho. One that has none is empty.
pub fn load(dir: &DataDir, wanted: &[Basho]) -> Result<BTreeMap<Basho, BashoData>, StoreError> {
    let mut loaded: BTreeMap<_, _> = wanted.iter().map(|&basho| (basho, BashoData::empty(basho))).collect();
    if !wanted.is_empty() {
        loaded.extend(dir.by_basho(|basho| wanted.contains(&basho), |data| (data.basho, data))?);
    }
    Ok(loaded)
}

impl Session<'_> {
    /// Reads and writes each basho. One that fails is passed over. Returns false if so many failed in a
    /// row that the site must be down, and the rest was left.
    pub(super) fn walk(&mut self, chosen: &[Basho]) -> Result<bool, Error> {
        let cache = (self.source.cache_mode == RawCache::On).then(|| self.source.cache.clone());
        self.source.progress = terminal::progress(chosen.len() * PAGES_OF_A_BASHO);
        let known_failures = self.source.log.failures().map(|(page, _)| page).collect();
        let batch_began = self.context.clock.elapsed();
        let mut walk = Walk {
            session: self,
            batch: Batch::default(),
            batch_began,
            known_failures,
            is_lone_basho: chosen.len() == 1,
        };

        let walked = std::thread::scope(|scope| {
            // The next basho's cached pages are parsed while this one's are fetched or written.
            let (sender, files) = mpsc::sync_channel(2);
            let read = move |&basho| cache.as_ref().map(|cache| read_cache(cache, pages_of(basho).collect()));
            scope.spawn(move || {
                chosen.iter().map(read).try_for_each(|files| sender.send(files.unwrap_or_default()).ok())
            });
            walk.through(chosen, files.into_iter())
        });
        // Whatever ended the walk, the basho that are complete are kept.
        let written = walk.write();
        self.source.progress.finish_and_clear();
        written.and(walked)
    }
}

struct Walk<'s, 'a> {
    session: &'s mut Session<'a>,
    batch: Batch,
    batch_began: Duration,
    /// The pages that were failing before this run.
    known_failures: BTreeSet<Page>,
    is_lone_basho: bool,
}

impl Walk<'_, '_> {
    fn through(
        &mut self,
        chosen: &[Basho],
        mut files: impl Iterator<Item = CachedFiles>,
    ) -> Result<bool, Error> {
        let dir = &self.session.context.dir;
        // A first download would otherwise search its own growing tables again and again.
        let stored = if chosen.len() > BASHO_IN_A_PASS { Some(dir.stored_basho()?) } else { None };
        let (mut failures_in_a_row, mut done) = (0, 0);
        for group in chosen.chunks(BASHO_IN_A_PASS) {
            let may_be_stored = |basho: &Basho| stored.as_ref().is_none_or(|stored| stored.contains(basho));
            let mut loaded = load(dir, &group.iter().copied().filter(may_be_stored).collect::<Vec<_>>())?;
            for (&basho, files) in group.iter().zip(&mut files) {
                if interrupt::is_requested() {
                    return Err(FetchError::Interrupted.into());
                } else if failures_in_a_row >= FAILURES_IN_A_ROW {
                    warn!(
                        "stopping before {basho} after {failures_in_a_row} failures in a row; the same command resumes"
                    );
                    return Ok(false);
                }
                let stored = loaded.remove(&basho).unwrap_or_else(|| BashoData::empty(basho));
                let requests_before = self.session.source.traffic().requests;
                failures_in_a_row = if self.read(stored, files)? { 0 } else { failures_in_a_row + 1 };
                done += 1;
                self.show_progress(done, requests_before);
                if self.is_full() {
                    self.write()?;
                }
            }
        }
        Ok(failures_in_a_row < FAILURES_IN_A_ROW)
    }

    /// Returns whether every page could be read.
    fn read(&mut self, stored: BashoData, files: CachedFiles) -> Result<bool, Error> {
        let basho = stored.basho;
        let (revision, error) = match read_basho(&mut self.session.source, stored, files) {
            Ok((revision, error)) => (Some(revision), error),
            Err(error) if error.concerns_one_page() => (None, Some(error)),
            Err(error) => return Err(error),
        };
        if let Some(error) = &error {
            let is_running = revision.as_ref().is_some_and(|revision| !revision.data.is_finished());
            self.tell_of_failure(basho, error, is_running);
        }
        if let Some(revision) = revision.as_ref().filter(|revision| revision.is_absent()) {
            self.session.summary.passed_over(basho, BashoOutcome::NotHeld);
            if !revision.is_withdrawn() {
                warn!("the site has no basho {basho}: it was never held, or is not announced yet");
                return Ok(true);
            }
        }
        self.batch.revisions.extend(revision);
        Ok(error.is_none())
    }

    /// An update fails for a page once, and then leaves it to `status`. But it fails every time for a running basho.
    fn tell_of_failure(&mut self, basho: Basho, error: &Error, is_running: bool) {
        let source = &self.session.source;
        let failing: Vec<Page> =
            pages_of(basho).filter(|&page| source.log.page(page).failure.is_some()).collect();
        let is_known = source.goal == Goal::Update
            && !(source.latest == Some(basho) && (is_running || failing.contains(&Page::Banzuke(basho))))
            && !failing.is_empty()
            && failing.iter().all(|page| self.known_failures.contains(page));
        if is_known {
            info!("{basho} still fails: {error}");
        } else if !self.is_lone_basho {
            // The error that ends the run tells of a lone basho's failure.
            error!("{basho}: {error}");
        }
        self.session.summary.failed(basho, error, !is_known);
    }

    fn show_progress(&self, basho_done: usize, requests_before: u32) {
        let source = &self.session.source;
        source.progress.set_position((basho_done * PAGES_OF_A_BASHO) as u64);
        // A resumed run flies through the cached basho, which say nothing of how long the others will take.
        if !source.is_offline() && source.traffic().requests == requests_before {
            source.progress.reset_eta();
        }
    }

    fn is_full(&self) -> bool {
        self.batch.revisions.iter().map(Revision::rows).sum::<usize>() >= BATCH_ROWS
            || self.session.context.clock.elapsed() - self.batch_began >= BATCH_TIME
    }

    fn write(&mut self) -> Result<(), Error> {
        self.session.commit(std::mem::take(&mut self.batch))?;
        self.batch_began = self.session.context.clock.elapsed();
        Ok(())
    }
}
