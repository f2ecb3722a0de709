//! Spends the refresh budget, page by page down the plan's queue.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;
use tracing::{info, warn};

use super::old_rids;
use crate::fetch::FetchError;
use crate::model::{Basho, Page, Rid};
use crate::store::fetch_log::{FailureStreak, PageKind};
use crate::store::{StoreError, StoredProfile};
use crate::sync::SyncError;
use crate::sync::basho::day_table::DayTable;
use crate::sync::basho::draft::BashoDraft;
use crate::sync::basho::intake::{self, Expectation};
use crate::sync::basho::landing::{land_basho, land_page};
use crate::sync::page::content::read_cache;
use crate::sync::plan::survey::{Survey, WrestlerOutline, Wrestlers, read_wrestlers};
use crate::sync::plan::{Budget, Candidate, FAILURES_IN_A_ROW, STANDS, Task};
use crate::sync::run::session::Session;
use crate::sync::run::warnings::{self, ROBOTS};
use crate::sys::terminal;

/// The budget, and each page that it went to.
#[derive(Default, Serialize)]
pub struct Refreshed {
    budget: u32,
    refresh: Vec<Task>,
}

/// The pages that deserve a request, and the wrestlers that they were chosen by.
pub fn queue(
    session: &mut Session,
    survey: &Survey,
    budget: Budget,
) -> Result<(VecDeque<Candidate>, Wrestlers), StoreError> {
    let (dir, source) = (session.store.transaction.tables()?, &mut session.source);
    old_rids::mark_their_pages(dir, &mut source.log)?;
    let wrestlers = read_wrestlers(dir, survey)?;
    Ok((source.planner().refresh_queue(survey, &wrestlers, &source.asked, budget.is_default), wrestlers))
}

/// Retries count against the budget too.
pub fn spend(
    session: &mut Session,
    survey: &Survey,
    budget: Budget,
    done: &mut Refreshed,
) -> Result<(), SyncError> {
    done.budget = budget.requests;
    let (queue, wrestlers) = queue(session, survey, budget)?;
    let Some(client) = session.source.client() else { return Ok(()) };
    client.limit_requests(budget.requests);
    session.source.progress = terminal::progress(queue.len().min(budget.requests as usize));
    let mut spending = Spending {
        last_request: session.source.traffic().requests.saturating_add(budget.requests),
        session,
        wrestlers,
        queue,
        forbidden: BTreeMap::new(),
        failure: None,
    };
    while let Some(candidate) = spending.next_page()? {
        let task = candidate.task();
        info!("{}: {}", candidate.page, task.reason);
        done.refresh.push(task);
        spending.spend_on(candidate.page)?;
    }
    spending.end()
}

/// Merges the profiles that are cached and have no row, as in a rebuild, or whose row a kill has left behind.
pub fn merge_cached_profiles(session: &mut Session) -> Result<(), StoreError> {
    let (dir, source) = (session.store.transaction.tables()?, &session.source);
    let mut cached = source.cache.wrestlers().map_err(StoreError::io("read", source.cache.root()))?;
    if cached.is_empty() {
        return Ok(());
    }
    let (wrestlers, profiles) = (dir.rikishi()?, dir.profiles()?);
    cached.retain(|rid| {
        wrestlers.contains_key(rid) && !profiles.contains_key(rid)
            || source.log.page(Page::Rikishi(*rid)).awaits_merge()
    });
    for rid in cached {
        let (page, expected) = (Page::Rikishi(rid), expectation(profiles.get(&rid)));
        for file in read_cache(&session.source.cache, vec![page]).into_values().flatten() {
            if let Ok(merged) = intake::merge_cached(session, page, file, &expected)? {
                session.land(|session| land_page(session, merged, Vec::new()))?;
            }
        }
    }
    Ok(())
}

/// Fetches the profiles that `update --force` is for. The run fails for one that does not come.
pub fn force_profiles(session: &mut Session, survey: &Survey) -> Result<(), SyncError> {
    let planner = session.source.planner();
    let rid_to_force = |page| match page {
        Page::Rikishi(rid) if planner.is_to_force(page) => Some(rid),
        _ => None,
    };
    let rids: Vec<Rid> = planner.log.standing().filter_map(rid_to_force).collect();
    if rids.is_empty() {
        return Ok(());
    }
    let wrestlers = read_wrestlers(session.store.transaction.tables()?, survey)?;
    let mut failures = Vec::new();
    for rid in rids {
        match refresh_profile(session, rid, wrestlers.get(&rid)) {
            Ok(_) => {}
            Err(error) if error.concerns_one_page() && failures.len() + 1 < FAILURES_IN_A_ROW as usize => {
                failures.push(error);
            }
            Err(error) => return Err(error),
        }
    }
    failures.pop().map_or(Ok(()), Err)
}

fn refresh_profile(
    session: &mut Session,
    rid: Rid,
    wrestler: Option<&WrestlerOutline>,
) -> Result<PageAnswer, SyncError> {
    let (page, stored) = (Page::Rikishi(rid), wrestler.and_then(|wrestler| wrestler.profile.as_ref()));
    let fetched = intake::fetch(session, page, STANDS, &expectation(stored))?;
    let Some(merged) = fetched.filter(|merged| !merged.copy.content.is_empty()) else {
        return Ok(PageAnswer::NoSuchPage);
    };
    session.land(|session| land_page(session, merged, Vec::new()))?;
    // What the banzuke says of him now is no reason to fetch his profile again.
    session.source.log.page_mut(page).mismatch = wrestler.map(|wrestler| wrestler.fingerprint());
    Ok(PageAnswer::Found)
}

/// The empty frame means an unknown rid only if the site has never shown his profile.
fn expectation(stored: Option<&StoredProfile>) -> Expectation {
    Expectation {
        has_rows: stored.is_some(),
        rows_fetched_at: stored.and_then(|stored| stored.fetched_at),
        exists_since: stored.map(|_| "his profile is stored".into()),
        ..Expectation::default()
    }
}

enum PageAnswer {
    Found,
    NoSuchPage,
}

struct Spending<'s, 'a> {
    session: &'s mut Session<'a>,
    wrestlers: Wrestlers,
    queue: VecDeque<Candidate>,
    /// The run's count of requests at which the budget is spent.
    last_request: u32,
    /// For each kind that was tried, whether robots.txt forbade any page of it.
    forbidden: BTreeMap<PageKind, bool>,
    /// What is to fail the run, once the rest of the budget is spent.
    failure: Option<SyncError>,
}

impl Spending<'_, '_> {
    fn requests_left(&self) -> u32 {
        self.last_request.saturating_sub(self.session.source.traffic().requests)
    }

    /// The next page that may be asked for, while the budget lasts.
    fn next_page(&mut self) -> Result<Option<Candidate>, SyncError> {
        while self.requests_left() > 0
            && let Some(candidate @ Candidate { page, .. }) = self.queue.pop_front()
        {
            let source = &mut self.session.source;
            if source.asked.contains(&page) || source.planner().is_kind_resting(PageKind::of(page)) {
                continue;
            }
            let is_allowed = source.client().map_or(Ok(false), |client| client.may_get(&page.to_string()))?;
            *self.forbidden.entry(PageKind::of(page)).or_default() |= !is_allowed;
            if is_allowed {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    fn spend_on(&mut self, page: Page) -> Result<(), SyncError> {
        let left_before = self.requests_left();
        let answer = match page {
            Page::Rikishi(rid) => refresh_profile(self.session, rid, self.wrestlers.get(&rid)),
            Page::Banzuke(basho) | Page::Results(basho, _) => self.refresh_in(basho, page),
        };
        let (requests, source) = (left_before - self.requests_left(), &mut self.session.source);
        source.log.note_spending(requests, source.clock.now());
        source.log.refreshes = source.log.refreshes.wrapping_add(1);
        match answer {
            Ok(answer) => self.note_answer(page, answer),
            Err(SyncError::Fetch(FetchError::OutOfRequests { .. })) => {}
            Err(error) if error.concerns_one_page() => self.note_failure(page, error),
            Err(error) => return Err(error),
        }
        Ok(self.session.commit()?)
    }

    fn refresh_in(&mut self, basho: Basho, page: Page) -> Result<PageAnswer, SyncError> {
        let mut draft = BashoDraft::read(&mut self.session.store.transaction, basho)?;
        let fetched = intake::fetch(self.session, page, "", &draft.expectation(page))?;
        fetched.into_iter().for_each(|merged| draft.add(merged));
        if draft.absent_by().is_some() {
            return Ok(PageAnswer::NoSuchPage);
        }
        let day_table = DayTable::of(&draft, &self.session.source.log);
        let newly_listed = day_table.listed.iter().rev().filter(|day| !draft.stored.days.contains_key(day));
        let newly_listed = newly_listed.map(|&day| (day, "the site now lists it"));
        let in_doubt = day_table.day_to_ask_about_playoff(&draft, &self.session.source.log);
        let due = newly_listed.chain(in_doubt.map(|day| (day, "its playoff may be withdrawn")));
        for (day, cause) in due.filter(|_| !draft.is_ranks_only) {
            self.queue.push_front(Candidate::changed(Page::Results(basho, day), cause));
        }
        self.session.land(|session| land_basho(session, draft))?;
        Ok(PageAnswer::Found)
    }

    fn note_answer(&mut self, page: Page, answer: PageAnswer) {
        let source = &mut self.session.source;
        source.log.kinds.entry(PageKind::of(page)).or_default().failure = None;
        if let PageAnswer::NoSuchPage = answer {
            source.log.page_mut(page).found_missing_at = Some(source.clock.now());
            source
                .warn_of_page(page, vec!["the site has no such page; it is not asked for again soon".into()]);
        }
    }

    /// Tells of a page's first failure. When a whole kind fails, that is told once, by failing the run.
    fn note_failure(&mut self, page: Page, error: SyncError) {
        let (now, log, kind) =
            (self.session.source.clock.now(), &mut self.session.source.log, PageKind::of(page));
        if log.page(page).failure.as_ref().is_some_and(|failure| failure.count > 1) {
            // A page that is known to be broken says nothing about the others of its kind.
            return info!("{error}");
        }
        match FailureStreak::add(&mut log.kinds.entry(kind).or_default().failure, error.to_string(), now)
            .count
        {
            ..FAILURES_IN_A_ROW => warn!("{error}"),
            FAILURES_IN_A_ROW => {
                let message = format!(
                    "{FAILURES_IN_A_ROW} refreshes in a row have failed, so {kind} will rest; the last: {error}"
                );
                self.failure = Some(SyncError::Several(error.kind(), message));
            }
            _ => info!("{error}"),
        }
    }

    fn end(self) -> Result<(), SyncError> {
        let log = &mut self.session.source.log;
        for (kind, is_forbidden) in self.forbidden {
            log.kinds.entry(kind).or_default().is_forbidden = is_forbidden;
        }
        let forbidden = log.kinds.iter().filter(|(_, record)| record.is_forbidden);
        let current = forbidden
            .map(|(kind, _)| format!("the site's robots.txt forbids {kind}, so they are not refreshed"));
        let current = current.collect();
        warnings::tell(log, ROBOTS, "", current);
        self.failure.map_or(Ok(()), Err)
    }
}
