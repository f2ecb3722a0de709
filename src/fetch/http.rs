//! One HTTP request, under the limits on time and size.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::error::Error;
use std::io::{self, Read};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

use reqwest::header::{LOCATION, RETRY_AFTER, TRANSFER_ENCODING};
use reqwest::{StatusCode, Url, blocking, redirect};

use super::MAX_PAGE_BYTES;
use super::address::{is_https, is_loopback, origin};
use super::error::{FetchError, Setback};
use super::failure::Failure;
use super::tls::{self, TlsFault};
use crate::sys::interrupt;

const TIMEOUT: Duration = Duration::from_secs(90);

pub struct Answer {
    pub status: StatusCode,
    pub retry_after: Option<String>,
    /// Where the answer sends us, if it is a redirect to a web address.
    pub redirect: Option<Url>,
    /// Read for a 2xx alone, and no further than one byte past the limit.
    pub body: Vec<u8>,
}

pub struct Http {
    user_agent: String,
    /// By origin. Built on first use, since building fails on a machine without CA certificates.
    clients: BTreeMap<String, blocking::Client>,
}

impl Http {
    pub fn new(user_agent: String) -> Self {
        Self { user_agent, clients: BTreeMap::new() }
    }

    /// Makes a request ready, and sends nothing.
    pub fn prepare(&mut self, url: &Url) -> Result<Request, FetchError> {
        let client = match self.clients.entry(origin(url)) {
            Entry::Occupied(built) => built.into_mut(),
            Entry::Vacant(place) => place.insert(build_client(url, &self.user_agent)?),
        };
        // Only a timeout on the request, not one on the client, bounds a slow body.
        Ok(Request(client.get(url.clone()).timeout(TIMEOUT)))
    }
}

fn build_client(url: &Url, user_agent: &str) -> Result<blocking::Client, FetchError> {
    // A redirect followed here would be a request that nobody paced or counted.
    let builder = blocking::Client::builder().user_agent(user_agent).redirect(redirect::Policy::none());
    let builder = match (is_loopback(url), is_https(url)) {
        (false, _) => builder,
        (true, true) => builder.no_proxy(),
        // A plain stand-in works on a machine without CA certificates too.
        (true, false) => builder.no_proxy().tls_certs_only([]),
    };
    tls::choose_library(builder).build().map_err(|error| FetchError::Setup(root_cause(&error)))
}

pub struct Request(blocking::RequestBuilder);

impl Request {
    /// A blocking request cannot be cancelled, so it runs on a thread that Ctrl-C leaves behind.
    pub fn send(self) -> Result<Answer, Setback> {
        let (report, reports) = mpsc::channel();
        let worker = thread::Builder::new().spawn(move || drop(report.send(self.send_and_read())));
        worker.map_err(|error| Failure::Network(error.to_string()))?;
        while !interrupt::is_requested() {
            match reports.recv_timeout(interrupt::CHECK_EVERY) {
                Ok(answer) => return Ok(answer?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(error) => return Err(Failure::Network(error.to_string()).into()),
            }
        }
        Err(FetchError::Interrupted.into())
    }

    fn send_and_read(self) -> Result<Answer, Failure> {
        let response = self.0.send().map_err(|error| why_unanswered(&error))?;
        let status = response.status();
        let header = |name| Some(String::from_utf8_lossy(response.headers().get(name)?.as_bytes()));
        let retry_after = header(RETRY_AFTER).map(String::from);
        let redirect = header(LOCATION)
            .filter(|_| matches!(status.as_u16(), 301 | 302 | 303 | 307 | 308))
            .and_then(|location| response.url().join(&location).ok())
            .filter(|to| matches!(to.scheme(), "http" | "https"));
        let body = if status.is_success() { read_body(response)? } else { Vec::new() };
        Ok(Answer { status, retry_after, redirect, body })
    }
}

fn why_unanswered(error: &reqwest::Error) -> Failure {
    let may_be_tls = error.is_connect() && error.url().is_some_and(is_https);
    match causes(error).find_map(TlsFault::shown_by) {
        Some(fault) if may_be_tls => Failure::Tls(fault),
        _ => Failure::Network(root_cause(error)),
    }
}

fn read_body(response: blocking::Response) -> Result<Vec<u8>, Failure> {
    // IIS closes a connection without TLS's close_notify, which reads as an early end. Where the closing is
    // all that marks the end, only the content can tell whether it is whole, just as over plain HTTP.
    let may_end_abruptly = is_https(response.url())
        && response.content_length().is_none()
        && !response.headers().contains_key(TRANSFER_ENCODING);
    let mut body = Vec::new();
    match response.take(MAX_PAGE_BYTES + 1).read_to_end(&mut body) {
        Ok(_) => Ok(body),
        Err(error) if may_end_abruptly && is_early_end(&error) => Ok(body),
        Err(error) => Err(Failure::Network(root_cause(&error))),
    }
}

fn is_early_end(error: &io::Error) -> bool {
    let mut io_errors = causes(error).filter_map(|cause| cause.downcast_ref::<io::Error>());
    io_errors.any(|cause| cause.kind() == io::ErrorKind::UnexpectedEof)
}

/// The error, its cause, and so on. The `source` of an `io::Error` would skip the error that it wraps.
fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    iter::successors(Some(error), |&error| match error.downcast_ref::<io::Error>() {
        Some(wrapper) => wrapper.get_ref().map(|wrapped| wrapped as &dyn Error),
        None => error.source(),
    })
}

fn root_cause(error: &(dyn Error + 'static)) -> String {
    causes(error).last().unwrap_or(error).to_string()
}
