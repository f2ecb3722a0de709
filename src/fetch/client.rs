//! The one door to the network. It owns the pause, the retries and the limits.

use std::time::Duration;

use chrono::TimeDelta;
use tracing::{debug, info};

use super::http::{Failure, Http};
use super::pace::Pacer;
use super::robots::{self, Rules};
use super::{BaseUrl, Delay, FetchError, retry};
use crate::clock::Clock;
use crate::model::{Refusal, Timestamp};

#[derive(Clone)]
pub struct ClientSettings {
    pub base_url: BaseUrl,
    pub user_agent: String,
    pub delay: Option<Delay>,
    pub attempts: u32,
}

impl ClientSettings {
    /// `_raw` is the folder of the page cache.
    pub fn new(base_url: BaseUrl, delay: Option<Delay>, attempts: u32, _raw: &std::path::Path) -> Self {
        Self { base_url, user_agent: user_agent(), delay, attempts }
    }
}

fn user_agent() -> String {
    let product = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
    let contact = std::env::var("SUMODATA_CONTACT").unwrap_or_default().replace(char::is_control, " ");
    match contact.trim() {
        "" => product.into(),
        contact => format!("{product} (+{contact})"),
    }
}

/// What a run has cost the site.
#[derive(Debug, Clone, Copy, Default)]
pub struct Traffic {
    /// With retries and robots.txt.
    pub requests: u32,
    pub retries: u32,
    pub paused: Duration,
}

pub struct Download<T> {
    pub content: T,
    pub body: Vec<u8>,
    pub fetched_at: Timestamp,
}

pub struct Client<'a> {
    settings: ClientSettings,
    clock: &'a Clock,
    /// Built on first use, since building fails on a machine without CA certificates.
    http: Option<Http>,
    rules: Option<Rules>,
    pacer: Pacer,
    traffic: Traffic,
    wait_until: Option<Timestamp>,
    /// The count of requests at which retrying stops.
    request_limit: u32,
}

impl<'a> Client<'a> {
    /// `wait_until` is what an earlier run learnt from a `Retry-After`.
    pub fn new(settings: ClientSettings, clock: &'a Clock, wait_until: Option<Timestamp>) -> Self {
        let (pacer, traffic) = (Pacer::new(settings.delay), Traffic::default());
        Self { settings, clock, http: None, rules: None, pacer, traffic, wait_until, request_limit: u32::MAX }
    }

    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// The time before which the site wants no request, if that is still to come.
    pub fn wait_until(&self) -> Option<Timestamp> {
        self.wait_until.filter(|&until| until > self.clock.now())
    }

    /// From now on, no retry goes past this many more requests.
    pub fn limit_requests(&mut self, requests: u32) {
        self.request_limit = self.traffic.requests.saturating_add(requests);
    }

    /// Fetches `path` until `read` trusts the body, or the attempts are spent.
    pub fn get<T>(
        &mut self,
        path: &str,
        read: impl Fn(&[u8]) -> Result<T, Refusal>,
    ) -> Result<Download<T>, FetchError> {
        let url = self.settings.base_url.page(path);
        let rules = match self.rules.take() {
            Some(rules) => rules,
            None => self.read_robots_txt()?,
        };
        self.rules.insert(rules).check(&url)?;
        self.ask_until_accepted(&url, |answer, fetched_at| {
            let body = answer?;
            Ok(Download { content: read(&body).map_err(Failure::Untrusted)?, body, fetched_at })
        })
    }

    fn read_robots_txt(&mut self) -> Result<Rules, FetchError> {
        enum Answer {
            Text(Vec<u8>),
            Moved(String),
            NoRules,
        }
        let mut url = self.settings.base_url.robots_txt();
        for _ in 0..=robots::MAX_REDIRECTS {
            let answer = self.ask_until_accepted(&url, |answer, _| match answer {
                Err(Failure::Status { status, .. }) if status.is_client_error() => Ok(Answer::NoRules),
                Err(Failure::Status { status, location: Some(to), .. }) if status.is_redirection() => {
                    Ok(Answer::Moved(to.into()))
                }
                other => other.map(Answer::Text),
            });
            match answer {
                Ok(Answer::Text(body)) => {
                    let rules = Rules::parse(&url, &body)?;
                    self.pacer.never_under(rules.crawl_delay(&url)?);
                    return Ok(rules);
                }
                Ok(Answer::Moved(to)) => url = to,
                Ok(Answer::NoRules) => break,
                Err(FetchError::GaveUp { url, cause, .. }) => {
                    return Err(FetchError::RobotsUnreadable { url, cause });
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Rules::default())
    }

    /// Asks for `url` until `judge` accepts an answer.
    fn ask_until_accepted<T>(
        &mut self,
        url: &str,
        judge: impl Fn(Result<Vec<u8>, Failure>, Timestamp) -> Result<T, Failure>,
    ) -> Result<T, FetchError> {
        let mut attempts = 0;
        loop {
            attempts += 1;
            let (answer, asked_at) = self.request(url)?;
            let failure = match judge(answer, asked_at) {
                Ok(accepted) => return Ok(accepted),
                Err(failure) => failure,
            };
            if attempts >= self.settings.attempts || self.traffic.requests >= self.request_limit {
                return Err(FetchError::GaveUp {
                    url: url.into(),
                    attempts,
                    cause: failure.to_string(),
                    kind: failure.kind(),
                });
            }
            info!("{url}: {failure}; trying again");
            self.pacer.back_off(retry::backoff(attempts));
            self.traffic.retries += 1;
        }
    }

    /// One request, in its turn. The outer error ends the run; the inner one is the site's answer.
    fn request(&mut self, url: &str) -> Result<(Result<Vec<u8>, Failure>, Timestamp), FetchError> {
        if crate::interrupt::is_requested() {
            return Err(FetchError::Interrupted);
        }
        let now = self.clock.now();
        if let Some(until) = self.wait_until {
            let wait = until.since(now).to_std().unwrap_or_default();
            if wait > retry::LONGEST_WAIT {
                return Err(FetchError::AskedToWait { url: url.into(), until });
            } else if self.traffic.requests == 0 {
                self.clock.sleep(wait);
            }
        }
        let http = match &mut self.http {
            Some(http) => http,
            unbuilt => unbuilt.insert(Http::new(&self.settings.base_url, &self.settings.user_agent)?),
        };
        let ((asked_at, answer), pause) = self.pacer.in_turn(self.clock, || {
            debug!("GET {url}");
            (self.clock.now(), http.get(url))
        });
        self.traffic.requests += 1;
        self.traffic.paused += pause;
        if let Err(Failure::Status { retry_after: Some(header), .. }) = &answer {
            self.obey(url, header)?;
        }
        Ok((answer, asked_at))
    }

    fn obey(&mut self, url: &str, retry_after: &str) -> Result<(), FetchError> {
        let now = self.clock.now();
        let Some(wait) = retry::asked_wait(retry_after, now) else { return Ok(()) };
        let until = now.plus(TimeDelta::from_std(wait).unwrap_or_default());
        self.wait_until = Some(until);
        if wait > retry::LONGEST_WAIT {
            return Err(FetchError::AskedToWait { url: url.into(), until });
        }
        self.pacer.back_off(wait);
        Ok(())
    }
}
