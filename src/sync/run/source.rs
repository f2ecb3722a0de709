//! Where a run's pages come from: the site, the cache, or in a dry run, nowhere.

use std::collections::BTreeSet;

use indicatif::ProgressBar;

use super::warnings;
use crate::fetch::{Client, Download, FetchError, PageCache, Traffic};
use crate::model::{Banzuke, Basho, Page, Refusal, Timestamp, Which};
use crate::parse;
use crate::store::fetch_log::FailureStreak;
use crate::store::{FetchLog, StoreError};
use crate::sync::page::content::{Content, PageCopy};
use crate::sync::plan::{Goal, Planner, Task};
use crate::sync::{Context, SyncError};
use crate::sys::clock::Clock;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum RawCache {
    On,
    Off,
    Refresh,
}

pub enum Connection<'a> {
    Online(Box<Client<'a>>),
    Offline,
    /// Notes each request in place of making it.
    DryRun(Vec<Task>),
}

pub struct PageSource<'a> {
    pub goal: Goal,
    pub connection: Connection<'a>,
    pub cache: PageCache,
    pub cache_mode: RawCache,
    pub clock: &'a Clock,
    pub log: FetchLog,
    /// The pages that this run has asked the site for.
    pub asked: BTreeSet<Page>,
    pub progress: ProgressBar,
    /// The newest basho of the menu, once that is read.
    pub latest: Option<Basho>,
    /// The page that the menu came on, until it serves as that basho's banzuke.
    pub latest_page: Option<Download<Banzuke>>,
}

impl<'a> PageSource<'a> {
    pub fn new(
        context: &'a Context,
        goal: Goal,
        connection: Connection<'a>,
        cache_mode: RawCache,
        log: FetchLog,
    ) -> Self {
        Self {
            goal,
            connection,
            cache: PageCache::new(context.dir.raw()),
            cache_mode,
            clock: &context.clock,
            log,
            asked: BTreeSet::new(),
            progress: ProgressBar::hidden(),
            latest: None,
            latest_page: None,
        }
    }

    pub fn planner(&self) -> Planner<'_> {
        Planner { goal: self.goal, is_offline: self.is_offline(), log: &self.log, now: self.clock.now() }
    }

    pub fn is_offline(&self) -> bool {
        matches!(self.connection, Connection::Offline)
    }

    pub fn is_dry_run(&self) -> bool {
        matches!(self.connection, Connection::DryRun(_))
    }

    pub fn client(&mut self) -> Option<&mut Client<'a>> {
        if let Connection::Online(client) = &mut self.connection { Some(client) } else { None }
    }

    pub fn traffic(&self) -> Traffic {
        if let Connection::Online(client) = &self.connection { client.traffic() } else { Traffic::default() }
    }

    /// The basho that exist: by the latest banzuke's menu, or offline, by the cache's folders.
    pub fn read_menu(&mut self, which: Which) -> Result<BTreeSet<Basho>, SyncError> {
        let menu = match &mut self.connection {
            Connection::Online(client) => {
                let read = |body: &[u8]| parse::latest_banzuke(body).map_err(|error| error.refusal(body));
                let download = client.get(Page::LATEST_BANZUKE, read)?;
                self.asked.insert(Page::Banzuke(download.content.info.basho));
                self.log.note_menu(&download.content.menu, download.fetched_at);
                self.latest_page.insert(download).content.menu.clone()
            }
            Connection::DryRun(tasks) => {
                tasks.push(Task::latest_banzuke());
                self.asked.extend(self.log.menu.last().map(|&basho| Page::Banzuke(basho)));
                self.log.menu.clone()
            }
            Connection::Offline => {
                let root = self.cache.root();
                let cached = self.cache.basho().map_err(StoreError::io("read", root))?;
                if !cached.iter().any(|&basho| which.may_include(basho)) {
                    let message =
                        format!("{} has no basho for {which}; run without --offline", root.display());
                    return Err(SyncError::PageNotTaken(message));
                }
                cached.into_iter().collect()
            }
        };
        self.latest = menu.last().copied();
        Ok(menu)
    }

    /// The page that the menu came on, if it is this basho's banzuke.
    pub fn take_latest(&mut self, basho: Basho) -> Option<Download<Content>> {
        let Download { content, body, fetched_at } =
            self.latest_page.take_if(|page| page.content.info.basho == basho)?;
        Some(Download { content: Content::Banzuke(content.into()), body, fetched_at })
    }

    /// Asks the site until a page can be read and passes the `check`. `None` offline and in a dry run.
    pub fn fetch(
        &mut self,
        page: Page,
        reason: &str,
        check: impl Fn(&Content) -> Result<(), Refusal>,
    ) -> Result<Option<Download<Content>>, SyncError> {
        let is_first_time = self.asked.insert(page);
        let client = match &mut self.connection {
            Connection::Online(client) => client,
            Connection::DryRun(tasks) if is_first_time => {
                tasks.push(Task::new(page, reason));
                return Ok(None);
            }
            Connection::DryRun(_) | Connection::Offline => return Ok(None),
        };
        self.progress.set_message(page.to_string());
        let read =
            |body: &[u8]| Content::parse(page, body).and_then(|content| check(&content).map(|()| content));
        let fetched = client.get(&page.to_string(), read);
        self.progress.inc(1);
        // Only an update comes back to a page, so only it remembers one that failed.
        if let Err(error @ (FetchError::GaveUp { .. } | FetchError::Forbidden { .. })) = &fetched
            && self.goal.is_update()
        {
            FailureStreak::add(&mut self.log.page_mut(page).failure, error.to_string(), self.clock.now());
        }
        Ok(Some(fetched?))
    }

    /// A page that is behind counts as failed, and stands.
    pub fn note_behind(&mut self, page: Page, message: String) -> SyncError {
        let record = self.log.page_mut(page);
        record.stands = true;
        FailureStreak::add(&mut record.failure, message.clone(), self.clock.now()).is_behind = true;
        SyncError::PageNotTaken(message)
    }

    pub fn note_success(&mut self, copy: &PageCopy) {
        if let Some(record) = self.log.pages.get_mut(&copy.page) {
            (record.failure, record.found_missing_at) = (None, None);
        }
        if let Some(banzuke) = copy.content.banzuke() {
            self.log.note_menu(&banzuke.menu, copy.fetched_at);
        }
    }

    /// For the menu of a cached banzuke.
    pub fn note_menu_if_newer(&mut self, menu: &BTreeSet<Basho>, seen_at: Timestamp) {
        if menu.last() >= self.log.menu.last() && Some(seen_at) >= self.log.menu_seen_at {
            self.log.note_menu(menu, seen_at);
        }
    }

    pub fn warn_of_page(&mut self, page: Page, current: Vec<String>) {
        // A dry run reads cached pages that the real run will tell of.
        if !self.is_dry_run() {
            warnings::tell_of_page(&mut self.log, page, current);
        }
    }
}
