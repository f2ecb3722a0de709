//! Where a run's pages come from: the site, the cache, or in a dry run, nowhere.

use std::collections::BTreeSet;

use indicatif::ProgressBar;

use super::content::{CachedFile, Content, Origin, ReadPage, hash};
use super::log::{Failure, FetchLog};
use super::plan::{Goal, Planner, Task};
use crate::fetch::{Client, Download, FetchError, PageCache, Traffic};
use crate::model::{Banzuke, Basho, Page, Refusal, Timestamp, Which};
use crate::parse;
use crate::store::StoreError;
use crate::sync::Context;
use crate::sync::Error;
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

/// A test that a page must pass besides being readable.
pub type Check<'c> = &'c dyn Fn(&Content) -> Result<(), Refusal>;

pub struct Source<'a> {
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
    /// The page that the menu came on, which serves as that basho's banzuke.
    latest_page: Option<Download<Banzuke>>,
}

impl<'a> Source<'a> {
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

    pub fn client(&mut self) -> Option<&mut Client<'a>> {
        if let Connection::Online(client) = &mut self.connection { Some(client) } else { None }
    }

    pub fn traffic(&self) -> Traffic {
        if let Connection::Online(client) = &self.connection { client.traffic() } else { Traffic::default() }
    }

    /// The basho that exist: by the latest banzuke's menu, or offline, by the cache's folders.
    pub fn read_menu(&mut self, which: Which) -> Result<BTreeSet<Basho>, Error> {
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
                    let root = root.display();
                    return Err(Error::Offline(format!(
                        "{root} has no basho for {which}; run without --offline"
                    )));
                }
                cached.into_iter().collect()
            }
        };
        self.latest = menu.last().copied();
        Ok(menu)
    }

    pub fn latest_is_finished(&self) -> bool {
        self.latest_page.as_ref().is_some_and(|page| page.content.info.is_finished())
    }

    /// The page that the menu came on, if it is this basho's banzuke and passes the check.
    pub fn take_latest(&mut self, basho: Basho, check: Check) -> Result<Option<ReadPage>, Error> {
        let Some(download) = self.latest_page.take_if(|page| page.content.info.basho == basho) else {
            return Ok(None);
        };
        let Download { content, body, fetched_at } = download;
        let content = Content::Banzuke(content.into());
        if check(&content).is_err() {
            return Ok(None);
        }
        self.accept(Page::Banzuke(basho), Download { content, body, fetched_at }, false).map(Some)
    }

    /// Asks the site. `None` in a dry run. The empty frame is cached only if `caches_empty`.
    pub fn fetch(
        &mut self,
        page: Page,
        reason: &str,
        check: Check,
        caches_empty: bool,
    ) -> Result<Option<ReadPage>, Error> {
        let is_first_time = self.asked.insert(page);
        let client = match &mut self.connection {
            Connection::Online(client) => client,
            Connection::Offline => return Ok(None),
            Connection::DryRun(tasks) => {
                tasks.extend(is_first_time.then(|| Task::new(page, reason)));
                return Ok(None);
            }
        };
        self.progress.set_message(page.to_string());
        let read =
            |body: &[u8]| Content::parse(page, body).and_then(|content| check(&content).map(|()| content));
        match client.get(&page.to_string(), read) {
            Ok(download) => self.accept(page, download, caches_empty).map(Some),
            Err(error) => {
                // Only an update comes back to a page, so only it remembers one that failed.
                if self.goal == Goal::Update && matches!(error, FetchError::GaveUp { .. }) {
                    Failure::add(&mut self.log.page_mut(page).failure, error.to_string(), self.clock.now());
                }
                Err(error.into())
            }
        }
    }

    fn accept(
        &mut self,
        page: Page,
        download: Download<Content>,
        caches_empty: bool,
    ) -> Result<ReadPage, Error> {
        let Download { content, body, fetched_at } = download;
        if let Some(record) = self.log.pages.get_mut(&page) {
            (record.failure, record.found_missing_at) = (None, None);
        }
        if self.cache_mode != RawCache::Off && (caches_empty || !content.is_empty()) {
            self.cache
                .write(page, &body, fetched_at)
                .map_err(StoreError::io("write", &self.cache.path(page)))?;
            self.log.page_mut(page).note_cached(hash(&body), fetched_at);
        }
        if let Some(banzuke) = content.banzuke() {
            self.log.note_menu(&banzuke.menu, fetched_at);
        }
        Ok(ReadPage { page, content, fetched_at, origin: Origin::Site })
    }

    /// When a cached file was fetched, and whether the log vouches for that.
    pub fn date_file(&self, page: Page, file: &CachedFile) -> (Timestamp, bool) {
        self.log.page(page).date_file(&file.hash, file.modified)
    }

    /// A cached file as a page for the tables. Rows are given no time in the future.
    pub fn use_file(&self, page: Page, file: CachedFile, may_change_rows: bool) -> ReadPage {
        let (fetched_at, _) = self.date_file(page, &file);
        let fetched_at = if self.planner().is_future(fetched_at) { self.clock.now() } else { fetched_at };
        let origin = if may_change_rows { Origin::Cache(file.hash) } else { Origin::PossiblyOlderCache };
        ReadPage { page, content: file.content, fetched_at, origin }
    }
}
