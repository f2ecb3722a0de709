//! The one door to the network. Every request waits its turn here, and is counted.

use std::time::Duration;

use chrono::TimeDelta;
use reqwest::{StatusCode, Url};
use tracing::debug;

use super::error::{FetchError, Setback};
use super::http::{Answer, Http};
use super::pace::Pacer;
use super::{ClientSettings, retry};
use crate::model::Timestamp;
use crate::sys::clock::Clock;
use crate::sys::interrupt;

/// What a run has cost the site.
#[derive(Debug, Clone, Copy, Default)]
pub struct Traffic {
    /// With retries, redirects and robots.txt.
    pub requests: u32,
    pub retries: u32,
    pub paused: Duration,
}

pub struct Sender<'a> {
    clock: &'a Clock,
    http: Http,
    pacer: Pacer,
    traffic: Traffic,
    wait_until: Option<Timestamp>,
}

impl<'a> Sender<'a> {
    pub fn new(settings: &ClientSettings, clock: &'a Clock, wait_until: Option<Timestamp>) -> Self {
        let (http, pacer) = (Http::new(settings.user_agent.clone()), Pacer::new(settings.delay));
        Self { clock, http, pacer, traffic: Traffic::default(), wait_until }
    }

    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    pub fn wait_until(&self) -> Option<Timestamp> {
        self.wait_until.filter(|&until| until > self.clock.now())
    }

    /// Makes every later pause at least this long.
    pub fn never_pause_under(&mut self, floor: Duration) {
        self.pacer.never_under(floor);
    }

    /// Counts the next request as a retry, and makes it wait longer the more attempts have failed.
    pub fn back_off(&mut self, failures: u32) {
        self.pacer.back_off(retry::backoff(failures));
        self.traffic.retries += 1;
    }

    /// The answer, and when it was asked for.
    pub fn send(&mut self, url: &Url) -> Result<(Answer, Timestamp), Setback> {
        self.wait_as_asked(url)?;
        let request = self.http.prepare(url)?;
        let pause = self.pacer.wait_for_turn(self.clock);
        if interrupt::is_requested() {
            return Err(FetchError::Interrupted.into());
        }

        debug!("GET {url}");
        let asked_at = self.clock.now();
        let answer = request.send();
        self.pacer.end_turn(self.clock);
        self.traffic.requests += 1;
        self.traffic.paused += pause;

        let answer = answer?;
        if let Some(header) = answer.retry_after.as_ref().filter(|_| answer.status != StatusCode::OK) {
            self.obey_retry_after(url, header)?;
        }
        Ok((answer, asked_at))
    }

    fn wait_as_asked(&self, url: &Url) -> Result<(), FetchError> {
        let Some(until) = self.wait_until else { return Ok(()) };
        let wait = until.since(self.clock.now()).to_std().unwrap_or_default();
        if wait > retry::LONGEST_WAIT {
            return Err(FetchError::AskedToWait { url: url.to_string(), until });
        }
        // A wait that this run was asked for is part of its next pause already.
        if self.traffic.requests == 0 {
            self.clock.sleep(wait);
        }
        Ok(())
    }

    fn obey_retry_after(&mut self, url: &Url, header: &str) -> Result<(), FetchError> {
        let now = self.clock.now();
        let Some(wait) = retry::asked_wait(header, now) else { return Ok(()) };
        let until = now.plus(TimeDelta::from_std(wait).unwrap_or_default());
        self.wait_until = Some(until);
        if wait > retry::LONGEST_WAIT {
            return Err(FetchError::AskedToWait { url: url.to_string(), until });
        }
        self.pacer.back_off(wait);
        Ok(())
    }
}
