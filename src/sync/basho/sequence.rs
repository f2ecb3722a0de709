//! Works through a list of basho, and saves as it goes.

use std::collections::BTreeSet;
use std::sync::mpsc;
use std::time::Duration;

use tracing::{error, info, warn};

use super::draft::BashoDraft;
use super::landing::land_basho;
use super::read::read_basho;
use super::withdrawal;
use crate::fetch::FetchError;
use crate::model::{Basho, Page};
use crate::sync::SyncError;
use crate::sync::page::content::{CachedFiles, Origin, read_cache};
use crate::sync::plan::FAILURES_IN_A_ROW;
use crate::sync::run::session::Session;
use crate::sync::run::source::RawCache;
use crate::sync::run::summary::BashoOutcome;
use crate::sys::{interrupt, terminal};

/// The rows are committed when they take this much memory,
const MOST_BYTES_HELD: usize = 32 << 20;
/// or have waited this long.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SiteState {
    Up,
    /// So many basho failed in a row that the rest was left.
    Down,
}

/// Reads each basho into the tables. One that fails is passed over.
pub fn read_all(session: &mut Session, chosen: &[Basho]) -> Result<SiteState, SyncError> {
    let cache = (session.source.cache_mode == RawCache::On).then(|| session.source.cache.clone());
    session.source.progress = terminal::progress(chosen.len() * Page::MOST_IN_A_BASHO);
    session.backlog.chosen.extend(chosen);
    let reads_days = !session.source.goal.is_ranks_only();
    let mut sequence =
        Sequence { told_failures: failures(session), is_lone_basho: chosen.len() == 1, session };

    let state = std::thread::scope(|scope| {
        // The next basho's cached pages are parsed while this one's are fetched or merged.
        let (sender, files) = mpsc::sync_channel(2);
        let pages =
            move |basho| Page::all_of(basho).filter(|page| page.day().is_none() || reads_days).collect();
        let read = move |&basho| cache.as_ref().map(|cache| read_cache(cache, pages(basho)));
        scope.spawn(move || {
            chosen.iter().map(read).try_for_each(|files| sender.send(files.unwrap_or_default()).ok())
        });
        sequence.go_through(chosen.iter().copied().zip(files))
    });
    session.source.progress.finish_and_clear();
    state
}

/// Each failing page, and whether it is behind.
fn failures(session: &Session) -> BTreeSet<(Page, bool)> {
    session.source.log.failures().map(|(page, failure)| (page, failure.is_behind)).collect()
}

struct Sequence<'s, 'a> {
    session: &'s mut Session<'a>,
    /// The failures from before this run.
    told_failures: BTreeSet<(Page, bool)>,
    is_lone_basho: bool,
}

impl Sequence<'_, '_> {
    fn go_through(
        &mut self,
        chosen: impl Iterator<Item = (Basho, CachedFiles)>,
    ) -> Result<SiteState, SyncError> {
        let clock = &self.session.context.clock;
        let (mut failures_in_a_row, mut committed_at) = (0, clock.elapsed());
        for (done, (basho, files)) in (1..).zip(chosen) {
            if interrupt::is_requested() {
                return Err(FetchError::Interrupted.into());
            } else if failures_in_a_row >= FAILURES_IN_A_ROW {
                warn!(
                    "stopping before {basho} after {failures_in_a_row} failures in a row; the same command resumes"
                );
                break;
            }
            let requests_before = self.session.source.traffic().requests;
            let (draft, error) = match read_basho(self.session, basho, files) {
                Ok((draft, left_out)) => (Some(draft), left_out),
                Err(error) if error.concerns_one_page() => (None, Some(error)),
                Err(error) => return Err(error),
            };
            failures_in_a_row = if error.is_some() { failures_in_a_row + 1 } else { 0 };
            if let Some(error) = error {
                self.tell_of_failure(
                    basho,
                    &error,
                    draft.as_ref().is_some_and(|draft| !draft.data.is_finished()),
                );
            }
            draft.map_or(Ok(()), |draft| self.land(draft))?;
            self.show_progress(done, requests_before);

            let is_full = self.session.store.transaction.bytes_held() >= MOST_BYTES_HELD;
            if is_full || clock.elapsed() - committed_at >= LONGEST_WAIT {
                self.session.commit()?;
                committed_at = clock.elapsed();
            }
        }
        Ok(if failures_in_a_row < FAILURES_IN_A_ROW { SiteState::Up } else { SiteState::Down })
    }

    fn land(&mut self, draft: BashoDraft) -> Result<(), SyncError> {
        let basho = draft.basho();
        let Some(origin) = draft.absent_by() else {
            return Ok(self.session.land(|session| land_basho(session, draft))?);
        };
        self.session.summary.passed_over(basho, BashoOutcome::NotHeld);
        let stored = &draft.stored;
        let is_stored = stored.info.is_some() || !stored.entries.is_empty() || !stored.bouts.is_empty();
        let goal = self.session.source.goal;
        let keeps_bouts = goal.is_ranks_only() && !stored.bouts.is_empty();
        if is_stored && origin == Origin::Site && goal.is_forced() && !keeps_bouts {
            self.session.land(|session| withdrawal::withdraw(session, basho))?;
        } else {
            warn!("the site has no basho {basho}: it was never held, or is not announced yet");
            self.session.backlog.chosen.remove(&basho);
        }
        Ok(())
    }

    /// An update fails for a page once, and then leaves it to `status`. But it fails every time while the
    /// latest banzuke or a day of a running basho does not come, or a page that it is to force.
    fn tell_of_failure(&mut self, basho: Basho, error: &SyncError, is_running: bool) {
        let source = &self.session.source;
        let mut failing = failures(self.session);
        failing.retain(|(page, _)| page.basho() == Some(basho));
        let is_urgent = |&(page, is_behind): &(Page, bool)| {
            source.latest == Some(basho) && !is_behind && (is_running || page.day().is_none())
                || source.planner().is_to_force(page)
        };
        let is_told = source.goal.is_update()
            && !failing.is_empty()
            && failing.is_subset(&self.told_failures)
            && !failing.iter().any(is_urgent);
        if is_told {
            info!("{basho} still fails: {error}");
        } else if !self.is_lone_basho {
            // The error that ends the run tells of a lone basho's failure.
            error!("{basho}: {error}");
        }
        self.session.summary.failed(basho, error, !is_told);
    }

    fn show_progress(&self, basho_done: usize, requests_before: u32) {
        let source = &self.session.source;
        source.progress.set_position((basho_done * Page::MOST_IN_A_BASHO) as u64);
        // A resumed run flies through the cached basho, which say nothing of how long the others will take.
        if !source.is_offline() && source.traffic().requests == requests_before {
            source.progress.reset_eta();
        }
    }
}
