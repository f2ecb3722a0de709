//! Gives a page's content from the cache if that may be trusted, and otherwise from the site.

use std::collections::BTreeSet;

use tracing::{debug, warn};

use super::copies::{self, Copies, Copy};
use crate::commands::Error;
use crate::fetch::{Client, Download, PageCache, Traffic};
use crate::model::{
    Banzuke, Basho, Day, ErrorKind, Fetched, Origin, Page, Profile, Refusal, Results, Rid, Timestamp, Which,
};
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
    /// The bytes of the newest banzuke, which are cached only once its basho is read and the page passes.
    menu_body: Option<(Page, Vec<u8>)>,
    pub progress: indicatif::ProgressBar,
}

impl<'a> Source<'a> {
    pub fn new(client: Option<Client<'a>>, cache: PageCache, mode: RawCache) -> Self {
        cache.sweep();
        Self {
            client,
            cache,
            mode,
            asked: BTreeSet::new(),
            menu_body: None,
            progress: indicatif::ProgressBar::hidden(),
        }
    }

    pub fn is_offline(&self) -> bool {
        self.client.is_none()
    }

    pub fn traffic(&self) -> Traffic {
        self.client.as_ref().map(Client::traffic).unwrap_or_default()
    }

    pub fn quiet_until(&self) -> Option<Timestamp> {
        self.client.as_ref()?.wait_until()
    }

    pub fn ration(&mut self, requests: u32) {
        self.client.iter_mut().for_each(|client| client.limit_requests(requests));
    }

    pub fn asked(&self) -> &BTreeSet<Page> {
        &self.asked
    }

    pub fn writes_cache(&self) -> bool {
        self.mode != RawCache::Off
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
        let read = |body: &[u8]| parse::latest_banzuke(body).map_err(|error| error.refusal(body));
        let Download { content, body, fetched_at } = client.get(Page::LATEST_BANZUKE, read)?;
        let origin = Origin { page: Page::Banzuke(content.info.basho), fetched_at, cached: false };
        self.asked.insert(origin.page);
        self.menu_body = Some((origin.page, body));
        Ok((content.menu.iter().copied().collect(), Some(Fetched { content, origin })))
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
        let last_fought = banzuke.last_fought_day();
        let is_reached = Some(day) <= last_fought;
        // The empty frame is never cached, so offline an unpublished day is a missing file.
        let may_be_empty = !banzuke.info.is_finished() || !day.is_playoff() && last_fought.is_some();
        if self.is_offline() && copy.is_none() && !is_reached && may_be_empty {
            let file = self.cache.path(Page::Results(basho, day));
            warn!("{} is not cached; day {day} is taken as not published yet", file.display());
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
        let parse = |body: &[u8]| parse::results(body, basho, day);
        self.obtain(Page::Results(basho, day), None, |_, _| false, parse, vet)
    }

    /// `None` if the site does not know the wrestler.
    pub fn fresh_profile(
        &mut self,
        rid: Rid,
        vet: impl Fn(Option<&Profile>) -> Verdict,
    ) -> Result<Option<Fetched<Profile>>, Error> {
        self.obtain(Page::Rikishi(rid), None, |_, _| false, |body| parse::profile(body, rid), vet)
    }

    pub fn cached_profile(&self, rid: Rid) -> Option<Fetched<Profile>> {
        copies::load(&self.cache, Page::Rikishi(rid), |body| parse::profile(body, rid))?.ok()?.transpose()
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
            let is_playoff = matches!(page, Page::Results(_, Day::PLAYOFF));
            let (file, url, or) =
                (file(), page.url(), if is_playoff { ", or use --playoff off" } else { "" });
            return Err(Error::Offline(format!(
                "{file} ({url}) {problem}; run without --offline to fetch it{or}"
            )));
        };
        let menu_body = self.menu_body.take_if(|(shown, _)| *shown == page);
        match vetted {
            Some(Ok(Fetched { content: Some(content), origin }))
                if !origin.cached || is_settled(&content, origin.fetched_at) =>
            {
                debug!("{page}: no request is needed");
                menu_body.map_or(Ok(()), |(_, body)| self.keep(origin, &body))?;
                return Ok(Some(Fetched { content, origin }));
            }
            Some(Err(cause)) if menu_body.is_none() => {
                warn!("{} cannot be used, and is fetched again: {cause}", file())
            }
            _ => {}
        }
        self.progress.set_message(page.to_string());
        self.asked.insert(page);
        let Download { content, body, fetched_at } = client.get(&page.to_string(), |body| {
            let content = parse(body).map_err(|error| error.refusal(body))?;
            vet(content.as_ref()).map_err(|cause| Refusal::new(ErrorKind::SiteUnavailable, cause))?;
            Ok(content)
        })?;
        let Some(content) = content else { return Ok(None) };
        let origin = Origin { page, fetched_at, cached: false };
        self.keep(origin, &body)?;
        Ok(Some(Fetched { content, origin }))
    }

    fn keep(&self, Origin { page, fetched_at, .. }: Origin, body: &[u8]) -> Result<(), StoreError> {
        if self.writes_cache() {
            self.cache
                .write(page, body, fetched_at)
                .map_err(StoreError::io("write", &self.cache.path(page)))?;
        }
        Ok(())
    }
}
