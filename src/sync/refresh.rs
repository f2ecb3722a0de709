//! Spends the refresh budget, page by page down the plan's queue.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::Serialize;
use tracing::{info, warn};

use super::commit::Batch;
use super::content::{Content, read_cache};
use super::guard;
use super::log::{Failure, PageKind};
use super::plan::{Budget, Candidate, FAILURES_IN_A_ROW, Goal, Task};
use super::read::fetch_page;
use super::revision::Revision;
use super::session::Session;
use super::survey::{Wrestlers, read_wrestlers};
use super::walk::load;
use super::warnings::ROBOTS;
use crate::fetch::FetchError;
use crate::model::{Basho, Day, Page};
use crate::store::StoreError;
use crate::sync::Error;
use crate::sys::terminal;

/// A large budget is saved in parts, which bounds memory and what a kill can lose.
const PAGES_IN_A_BATCH: u32 = 30;

/// The budget, and each page that it went to.
#[derive(Default, Serialize)]
pub struct Refreshed {
    budget: u32,
    refresh: Vec<Task>,
}

impl Session<'_> {
    /// Retries count against the budget too.
    pub(super) fn refresh(&mut self, budget: Budget, done: &mut Refreshed) -> Result<(), Error> {
        done.budget = budget.requests;
        if done.budget == 0 && !self.source.is_offline() {
            return Ok(());
        }
        let mut wrestlers = read_wrestlers(&self.context.dir, &self.survey)?;
        if self.store_cached_profiles(&wrestlers)? {
            wrestlers = read_wrestlers(&self.context.dir, &self.survey)?;
        }
        let Some(client) = self.source.client() else { return Ok(()) };
        client.limit_requests(done.budget);
        let queue = self.source.planner().refresh_queue(
            &self.survey,
            &wrestlers,
            &self.source.asked,
            budget.is_default,
        );
        self.source.progress = terminal::progress(queue.len().min(done.budget as usize));
        let mut spending = Spending {
            last_request: self.source.traffic().requests.saturating_add(done.budget),
            session: self,
            wrestlers: &wrestlers,
            queue,
            done: &mut done.refresh,
            forbidden: BTreeMap::new(),
            failure: None,
        };
        while spending.requests_left() > 0 && !spending.queue.is_empty() {
            spending.next_batch()?;
        }
        spending.end()
    }

    /// Stores the profiles that are cached but have no row, as after a kill. Returns whether there were any.
    fn store_cached_profiles(&mut self, wrestlers: &Wrestlers) -> Result<bool, Error> {
        let cache = &self.source.cache;
        let cached = cache.wrestlers().map_err(StoreError::io("read", cache.root()))?;
        let unstored =
            cached.into_iter().filter(|rid| wrestlers.get(rid).is_some_and(|one| one.profile.is_none()));
        let files = read_cache(cache, unstored.map(Page::Rikishi).collect());
        let usable = files
            .into_iter()
            .filter_map(|(page, file)| Some((page, file.ok().filter(|file| !file.content.is_empty())?)));
        let profiles: Vec<_> = usable.map(|(page, file)| self.source.use_file(page, file, true)).collect();
        let found_any = !profiles.is_empty();
        self.commit(Batch { revisions: Vec::new(), profiles }).map(|()| found_any)
    }
}

struct Spending<'s, 'a> {
    session: &'s mut Session<'a>,
    wrestlers: &'s Wrestlers,
    queue: VecDeque<Candidate>,
    done: &'s mut Vec<Task>,
    /// The run's count of requests at which the budget is spent.
    last_request: u32,
    /// For each kind that was tried, whether robots.txt forbade any page of it.
    forbidden: BTreeMap<PageKind, bool>,
    /// What is to fail the run, once the rest of the budget is spent.
    failure: Option<Error>,
}

impl Spending<'_, '_> {
    fn requests_left(&self) -> u32 {
        self.last_request.saturating_sub(self.session.source.traffic().requests)
    }

    fn next_batch(&mut self) -> Result<(), Error> {
        let chosen = self.choose_pages()?;
        let basho: Vec<Basho> = chosen.iter().filter_map(|one| one.page.basho()).collect();
        let stored = load(&self.session.context.dir, &basho)?.into_values();
        let mut batch = Batch {
            revisions: stored.map(|data| Revision::new(data, Goal::Update)).collect(),
            profiles: Vec::new(),
        };

        let spent = chosen.iter().try_for_each(|one| self.spend_on(one, &mut batch));
        batch.revisions.retain(|revision| !revision.pages.is_empty() && !revision.is_absent());
        batch.revisions.iter_mut().for_each(Revision::finish);
        let fetched_profiles: Vec<Page> = batch.profiles.iter().map(|read| read.page).collect();
        self.session.commit(batch)?;
        // What the banzuke says of him now is no reason to fetch his profile again.
        for page in fetched_profiles {
            if let Page::Rikishi(rid) = page {
                self.session.source.log.page_mut(page).doubt =
                    self.wrestlers.get(&rid).map(|one| one.fingerprint());
            }
        }
        spent
    }

    /// Passes over the pages that may not be asked for, since loading their basho would take a pass over the tables.
    fn choose_pages(&mut self) -> Result<Vec<Candidate>, Error> {
        let mut chosen = Vec::new();
        while chosen.len() < self.requests_left().min(PAGES_IN_A_BATCH) as usize
            && let Some(candidate @ Candidate { page, .. }) = self.queue.pop_front()
        {
            let source = &mut self.session.source;
            if source.planner().is_kind_resting(PageKind::of(page)) {
                continue;
            }
            let is_allowed = source.client().map_or(Ok(false), |client| client.may_get(&page.to_string()))?;
            *self.forbidden.entry(PageKind::of(page)).or_default() |= !is_allowed;
            chosen.extend(is_allowed.then_some(candidate));
        }
        Ok(chosen)
    }

    fn spend_on(&mut self, candidate: &Candidate, batch: &mut Batch) -> Result<(), Error> {
        let (page, task) = (candidate.page, candidate.task());
        let (kind, left_before) = (PageKind::of(page), self.requests_left());
        if left_before == 0 || self.session.source.planner().is_kind_resting(kind) {
            return Ok(());
        }
        let fetched = self.fetch(page, &task.reason, batch);
        info!("{page}: {}", task.reason);
        self.done.push(task);
        let (requests, source) = (left_before - self.requests_left(), &mut self.session.source);
        source.progress.inc(1);
        source.log.note_spending(requests, source.clock.now());
        source.log.refreshes = source.log.refreshes.wrapping_add(1);
        match fetched {
            Ok(found) => self.note_success(page, found),
            Err(Error::Fetch(FetchError::OutOfRequests { .. })) => {}
            Err(error) if error.concerns_one_page() => self.note_failure(page, error),
            Err(error) => return Err(error),
        }
        Ok(self.session.save_log()?)
    }

    /// Returns whether the site has the page.
    fn fetch(&mut self, page: Page, reason: &str, batch: &mut Batch) -> Result<bool, Error> {
        let source = &mut self.session.source;
        if let Page::Rikishi(rid) = page {
            let is_stored = self.wrestlers.get(&rid).is_some_and(|wrestler| wrestler.profile.is_some());
            let read = source.fetch(
                page,
                reason,
                &|content: &Content| guard::check_profile(content, is_stored),
                false,
            )?;
            let profile = read.filter(|read| !read.content.is_empty());
            let found = profile.is_some();
            batch.profiles.extend(profile);
            return Ok(found);
        }
        let Some(revision) = batch.revisions.iter_mut().find(|one| Some(one.basho()) == page.basho()) else {
            return Ok(true);
        };
        let listed: BTreeSet<Day> = revision.listed.clone();
        fetch_page(source, revision, page, reason)?;
        // The last day's page can show a playoff, and a banzuke any day, that the site did not have before.
        for &day in revision.listed.difference(&listed).collect::<Vec<_>>().into_iter().rev() {
            self.queue.push_front(Candidate::newly_listed(Page::Results(revision.basho(), day)));
        }
        Ok(!revision.is_absent())
    }

    fn note_success(&mut self, page: Page, found: bool) {
        let (now, log) = (self.session.source.clock.now(), &mut self.session.source.log);
        log.kinds.entry(PageKind::of(page)).or_default().failure = None;
        if !found {
            log.page_mut(page).found_missing_at = Some(now);
            log.warn_of_page(page, vec!["the site has no such page; it is not asked for again soon".into()]);
        }
    }

    /// Tells of a page's first failure. When a whole kind fails, that is told once, by failing the run.
    fn note_failure(&mut self, page: Page, error: Error) {
        let (now, log, kind) =
            (self.session.source.clock.now(), &mut self.session.source.log, PageKind::of(page));
        if log.page(page).failure.as_ref().is_some_and(|failure| failure.count > 1) {
            // A page that is known to be broken says nothing about the others of its kind.
            return info!("{error}");
        }
        match Failure::add(&mut log.kinds.entry(kind).or_default().failure, error.to_string(), now) {
            ..FAILURES_IN_A_ROW => warn!("{error}"),
            FAILURES_IN_A_ROW => {
                let message = format!(
                    "{FAILURES_IN_A_ROW} refreshes in a row have failed, so {kind} will rest; the last: {error}"
                );
                self.failure = Some(Error::OfKind(error.kind(), message));
            }
            _ => info!("{error}"),
        }
    }

    fn end(self) -> Result<(), Error> {
        let log = &mut self.session.source.log;
        for (kind, is_forbidden) in self.forbidden {
            log.kinds.entry(kind).or_default().is_forbidden = is_forbidden;
        }
        let forbidden = log.kinds.iter().filter(|(_, record)| record.is_forbidden);
        let warnings = forbidden
            .map(|(kind, _)| format!("the site's robots.txt forbids {kind}, so they are not refreshed"));
        log.warn_of(ROBOTS, "", warnings.collect());
        self.failure.map_or(Ok(()), Err)
    }
}
