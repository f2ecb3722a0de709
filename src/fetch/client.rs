//! Gets a page from the site: under robots.txt, through its redirects, and again if an attempt fails.

use std::collections::BTreeMap;

use chrono::TimeDelta;
use reqwest::{StatusCode, Url};
use tracing::info;

use super::address::{origin, robots_txt};
use super::error::{FetchError, Setback};
use super::failure::Failure;
use super::robots::Rules;
use super::sender::{Sender, Traffic};
use super::{ClientSettings, MAX_PAGE_BYTES, redirect, refused, retry};
use crate::model::{Refusal, Timestamp};
use crate::sys::clock::Clock;
use crate::sys::interrupt;

/// How long a robots.txt may be relied on, by RFC 9309. Fetching all history takes longer at a slow pace.
const RULES_LAST: TimeDelta = TimeDelta::hours(24);

pub struct Download<T> {
    pub content: T,
    pub body: Vec<u8>,
    pub fetched_at: Timestamp,
}

pub struct Client<'a> {
    settings: ClientSettings,
    clock: &'a Clock,
    sender: Sender<'a>,
    /// The robots.txt of each scheme, host and port, and when it was read.
    robots: BTreeMap<String, (Rules, Timestamp)>,
    /// The count of requests at which retrying and following redirects stop.
    request_limit: u32,
}

impl<'a> Client<'a> {
    /// `wait_until` is what an earlier run learnt from a `Retry-After`.
    pub fn new(settings: ClientSettings, clock: &'a Clock, wait_until: Option<Timestamp>) -> Self {
        let sender = Sender::new(&settings, clock, wait_until);
        Self { settings, clock, sender, robots: BTreeMap::new(), request_limit: u32::MAX }
    }

    pub fn traffic(&self) -> Traffic {
        self.sender.traffic()
    }

    /// The time before which the site wants no request, if that is still to come.
    pub fn wait_until(&self) -> Option<Timestamp> {
        self.sender.wait_until()
    }

    /// From now on, no retry or redirect of a page goes past this many more requests.
    pub fn limit_requests(&mut self, requests: u32) {
        self.request_limit = self.traffic().requests.saturating_add(requests);
    }

    fn is_out_of_requests(&self) -> bool {
        self.traffic().requests >= self.request_limit
    }

    /// Whether robots.txt allows `path`.
    pub fn may_get(&mut self, path: &str) -> Result<bool, FetchError> {
        self.robots_txt_allows(&self.settings.base_url.page(path))
    }

    /// Fetches `path` until `read` trusts the body, or the attempts are spent.
    pub fn get<T>(
        &mut self,
        path: &str,
        read: impl Fn(&[u8]) -> Result<T, Refusal>,
    ) -> Result<Download<T>, FetchError> {
        let url = self.settings.base_url.page(path);
        if !self.robots_txt_allows(&url)? {
            return Err(FetchError::Forbidden { url: url.into() });
        }
        self.with_retries(&url, |client, reached| {
            // An earlier attempt may have learnt that the site is under https.
            *reached = client.settings.base_url.page(path);
            let (body, fetched_at) = client.fetch_page(reached)?;
            match read(&body) {
                Ok(content) => Ok(Download { content, body, fetched_at }),
                Err(refusal) => Err(Failure::Refused { refusal: refusal.into(), body }.into()),
            }
        })
    }

    /// Runs `attempt` until it succeeds. It is handed `url`, which it moves on as it follows redirects.
    fn with_retries<T>(
        &mut self,
        url: &Url,
        attempt: impl Fn(&mut Self, &mut Url) -> Result<T, Setback>,
    ) -> Result<T, FetchError> {
        let mut attempts = 0;
        loop {
            attempts += 1;
            let mut reached = url.clone();
            let failure = match attempt(self, &mut reached) {
                Ok(outcome) => return Ok(outcome),
                Err(Setback::Stopped(error)) => return Err(error),
                Err(Setback::Failed(failure)) => failure,
            };
            let route =
                if reached == *url { url.to_string() } else { format!("{url} (redirected to {reached})") };
            if attempts >= self.settings.attempts || !failure.is_worth_retrying() || self.is_out_of_requests()
            {
                let evidence = match &failure {
                    Failure::Refused { refusal, body } => {
                        refused::keep(&self.settings.cache, url, refusal.title.as_deref(), body)
                    }
                    _ => String::new(),
                };
                return Err(FetchError::GaveUp { url: route, attempts, failure: failure.into(), evidence });
            }
            info!("{route}: {failure}; trying again");
            self.sender.back_off(attempts);
        }
    }

    /// One attempt at a page: the body of the 200 that `url` leads to, and when it was asked for.
    fn fetch_page(&mut self, url: &mut Url) -> Result<(Vec<u8>, Timestamp), Setback> {
        let mut redirects = 0;
        loop {
            let (answer, asked_at) = self.sender.send(url)?;
            let to = match answer.redirect {
                Some(to) => to,
                None if answer.status != StatusCode::OK => return Err(Failure::Status(answer.status).into()),
                None if answer.body.len() as u64 > MAX_PAGE_BYTES => return Err(Failure::TooLarge.into()),
                None => return Ok((answer.body, asked_at)),
            };
            redirects += 1;
            if redirects > redirect::MAX_IN_A_ROW {
                return Err(Failure::TooManyRedirects(redirect::MAX_IN_A_ROW).into());
            }
            self.approve_redirect(answer.status, url, &to)?;
            *url = to;
        }
    }

    fn approve_redirect(&mut self, status: StatusCode, from: &Url, to: &Url) -> Result<(), Setback> {
        if !redirect::stays_on_site(from, to) {
            return Err(redirect::moved(to, format!("HTTP {status} to {to}, which is another site")).into());
        }
        if redirect::is_lasting_upgrade(status, from, to) {
            self.settings.base_url.move_to_origin_of(to);
            info!("the site has moved to https; --base-url {} goes straight there", self.settings.base_url);
        }
        if !self.is_out_of_requests() && !self.robots_txt_allows(to)? {
            return Err(Failure::LeadsToForbidden(to.to_string()).into());
        }
        // Reading the robots.txt of the https side may have taken the last request.
        if self.is_out_of_requests() {
            return Err(FetchError::OutOfRequests { url: to.to_string() }.into());
        }
        Ok(())
    }

    /// Reads the robots.txt that covers `url`, unless a recent one is known, and takes on its pause.
    fn robots_txt_allows(&mut self, url: &Url) -> Result<bool, FetchError> {
        if interrupt::is_requested() {
            return Err(FetchError::Interrupted);
        }
        let known = self.robots.get(&origin(url));
        if known.is_none_or(|&(_, read_at)| self.clock.now().since(read_at) >= RULES_LAST) {
            self.read_robots_txt(&robots_txt(url))?;
        }
        let Some((rules, _)) = self.robots.get(&origin(url)) else { return Ok(false) };
        let seconds = rules.crawl_delay();
        let Some(pause) = retry::crawl_delay(seconds) else {
            return Err(FetchError::CrawlDelay { url: robots_txt(url).into(), seconds });
        };
        self.sender.never_pause_under(pause);
        Ok(rules.allow(url))
    }

    fn read_robots_txt(&mut self, url: &Url) -> Result<(), FetchError> {
        let fetched = self.with_retries(url, |client, reached| match client.fetch_rules(reached) {
            Ok(rules) => Ok((rules, reached.clone())),
            Err(Setback::Failed(failure)) if !redirect::stays_on_site(url, reached) => {
                Err(redirect::moved(reached, failure.to_string()).into())
            }
            Err(setback) => Err(setback),
        });
        let (rules, source) = fetched.map_err(|error| match error {
            FetchError::GaveUp { url, failure, .. } => FetchError::RobotsUnreadable { url, failure },
            other => other,
        })?;
        // When http sends us to the robots.txt of https, the one answer serves both.
        if source == robots_txt(&source) {
            self.robots.insert(origin(&source), (rules.clone(), self.clock.now()));
        }
        self.robots.insert(origin(url), (rules, self.clock.now()));
        Ok(())
    }

    /// One attempt at a robots.txt. RFC 9309 follows it to any host, and takes an endless chain as no file.
    fn fetch_rules(&mut self, url: &mut Url) -> Result<Rules, Setback> {
        for _ in 0..=redirect::MAX_IN_A_ROW {
            let (answer, _) = self.sender.send(url)?;
            match (answer.redirect, answer.status) {
                (Some(to), _) => *url = to,
                (None, status) if status.is_success() => return Ok(Rules::parse(&answer.body)),
                // A 429 says that we ask too often, not that there are no rules.
                (None, status) if status.is_client_error() && status != StatusCode::TOO_MANY_REQUESTS => {
                    break;
                }
                (None, status) => return Err(Failure::Status(status).into()),
            }
        }
        Ok(Rules::default())
    }
}
