//! Gives a page's content from the cache if that may be trusted, and otherwise from the site.

use std::collections::BTreeSet;

use tracing::{debug, warn};

use super::copies::{self, Copies, Copy};
use crate::commands::Error;
use crate::fetch::{Client, Download, PageCache, Traffic};
use crate::model::{Banzuke, Basho, Day, Fetched, Origin, Page, Profile, Results, Rid, Timestamp, Which};
use crate::parse::{self, ParseError};
use crate::store::StoreError;

/// A further test that a page must pass to be trusted. The error says why it does not.
type Verdict = Result<(), String>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum RawCache {
    On,
    Off,
    Refresh,
}

pub struct Source<'a> {
    /// `None` offline.
    client: Option<Client<'a>>,
    cache: PageCache,
    mode: RawCache,
    /// The pages that this run has asked the site for.
    asked: BTreeSet<Page>,
    pub progress: indicatif::ProgressBar,
}

impl<'a> Source<'a> {
    pub fn new(client: Option<Client<'a>>, cache: PageCache, mode: RawCache) -> Self {
        cache.sweep();
        Self { client, cache, mode, asked: BTreeSet::new(), progress: indicatif::ProgressBar::hidden() }
    }

    pub fn is_offline(&self) -> bool {
        self.client.is_none()
    }

    pub fn traffic(&self) -> Traffic {
        self.client.as_ref().map(Client::traffic).unwrap_or_default()
    }

    pub fn quiet_until(&self) -> Option<Timestamp> {
        self.client.as_ref()?.quiet_until()
    }

    pub fn ration(&mut self, requests: u32) {
        self.client.iter_mut().for_each(|client| client.ration(requests));
    }

    pub fn asked(&self) -> &BTreeSet<Page> {
        &self.asked
    }

    /// The cache, if this run may read it.
    pub fn readable_cache(&self) -> Option<PageCache> {
        (self.mode == RawCache::On).then(|| self.cache.clone())
    }

    /// The basho that exist, and the newest banzuke, whose menu lists them. Offline, the cache's folders.
    pub fn menu(&mut self, which: Which) -> Result<(Vec<Basho>, Option<Fetched<Banzuke>>), Error> {
        let Some(client) = &mut self.client else {
            let root = self.cache.root();
            let cached = self.cache.basho().map_err(StoreError::io("read", root))?;
            if !cached.iter().any(|&basho| which.may_include(basho)) {
                return Err(Error::Offline(format!(
                    "{} has no basho for {which}; run without --offline",
                    root.display()
                )));
            }
            return Ok((cached, None));
        };
        let download = client.get(Page::LATEST_BANZUKE, |body| {
            parse::latest_banzuke(body).map_err(|error| error.to_string())
        })?;
        let page = Page::Banzuke(download.content.info.basho);
        let latest = self.keep(page, download, true)?;
        Ok((latest.content.menu.iter().copied().collect(), Some(latest)))
    }

    /// `None` if the site has no such basho.
    pub fn banzuke(
        &mut self,
        basho: Basho,
        copies: &mut Copies,
        vet: impl Fn(&Banzuke) -> Verdict,
    ) -> Result<Option<Fetched<Banzuke>>, Error> {
        let (copy, parse) = (copies.banzuke.take(), |body: &[u8]| parse::banzuke(body, basho));
        self.obtain(Page::Banzuke(basho), copy, Banzuke::is_settled, parse, |banzuke| {
            banzuke.map_or(Ok(()), &vet)
        })
    }

    /// `None` if the day is not published, which only a day that no strip has reached may be.
    pub fn results(
        &mut self,
        banzuke: &Banzuke,
        day: Day,
        copy: Option<Copy<Results>>,
        vet: impl Fn(&Results) -> Verdict,
    ) -> Result<Option<Fetched<Results>>, Error> {
        let basho = banzuke.info.basho;
        let is_reached = Some(day) <= banzuke.last_fought_day();
        if self.is_offline() && copy.is_none() && !is_reached && !banzuke.info.is_finished() {
            // The empty frame is never cached, so its absence is how an unpublished day looks offline.
            warn!(
                "{} is not cached; day {day} is taken as not published yet",
                self.cache.path(Page::Results(basho, day)).display()
            );
            return Ok(None);
        }
        let is_settled = |results: &Results, at| results.is_settled(at, banzuke.info.over_by());
        let vet = |results: Option<&Results>| match results {
            Some(results) => vet(results),
            None if is_reached => {
                Err(format!("the page is empty, although the banzuke's strips reach day {day}"))
            }
            None => Ok(()),
        };
        self.obtain(Page::Results(basho, day), copy, is_settled, |body| parse::results(body, basho, day), vet)
    }

    /// A day's page, whatever the cache holds. `vet` sees `None` for the empty frame.
    pub fn fresh_results(
        &mut self,
        basho: Basho,
        day: Day,
        vet: impl Fn(Option<&Results>) -> Verdict,
    ) -> Result<Option<Fetched<Results>>, Error> {
        self.obtain(
            Page::Results(basho, day),
            None,
            |_, _| false,
            |body| parse::results(body, basho, day),
            vet,
        )
    }

    /// `None` if the site does not know the wrestler. A profile never settles.
    pub fn profile(&mut self, rid: Rid) -> Result<Option<Fetched<Profile>>, Error> {
        let (page, parse) = (Page::Rikishi(rid), |body: &[u8]| parse::profile(body, rid));
        let copy = self.is_offline().then(|| copies::load(&self.cache, page, parse)).flatten();
        self.obtain(page, copy, |_, _| false, parse, |_| Ok(()))
    }

    pub fn is_cached(&self, page: Page) -> bool {
        self.cache.path(page).exists()
    }

    fn obtain<T>(
        &mut self,
        page: Page,
        copy: Option<Copy<T>>,
        is_settled: impl Fn(&T, Timestamp) -> bool,
        parse: impl Fn(&[u8]) -> Result<Option<T>, ParseError>,
        vet: impl Fn(Option<&T>) -> Verdict,
    ) -> Result<Option<Fetched<T>>, Error> {
        let vetted = copy.map(|copy| copy.and_then(|copy| vet(copy.content.as_ref()).map(|()| copy)));
        let file = || self.cache.path(page).display().to_string();
        let Some(client) = &mut self.client else {
            let problem = match vetted {
                Some(Ok(copy)) => return Ok(copy.transpose()),
                Some(Err(cause)) => format!("cannot be used: {cause}"),
                None => "is not cached".into(),
            };
            return Err(Error::Offline(format!(
                "{} ({}) {problem}; run without --offline to fetch it",
                file(),
                page.url()
            )));
        };
        match vetted {
            Some(Ok(Fetched { content: Some(content), origin }))
                if !origin.cached || is_settled(&content, origin.fetched_at) =>
            {
                debug!("{page}: no request is needed");
                return Ok(Some(Fetched { content, origin }));
            }
            Some(Err(cause)) => warn!("{} cannot be used, and is fetched again: {cause}", file()),
            _ => {}
        }
        self.progress.set_message(page.to_string());
        self.asked.insert(page);
        let download = client.get(&page.to_string(), |body| {
            let content = parse(body).map_err(|error| error.to_string())?;
            vet(content.as_ref()).map(|()| content)
        })?;
        let is_page = download.content.is_some();
        Ok(self.keep(page, download, is_page)?.transpose())
    }

    fn keep<T>(&mut self, page: Page, download: Download<T>, caches: bool) -> Result<Fetched<T>, StoreError> {
        let Download { content, body, fetched_at } = download;
        self.asked.insert(page);
        if caches && self.mode != RawCache::Off {
            self.cache
                .write(page, &body, fetched_at)
                .map_err(StoreError::io("write", &self.cache.path(page)))?;
        }
        Ok(Fetched { content, origin: Origin { page, fetched_at, cached: false } })
    }
}
