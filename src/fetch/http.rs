//! One HTTP request, under the limits on time and size.

use std::error::Error;
use std::io::Read;
use std::time::Duration;

use reqwest::header::{LOCATION, RETRY_AFTER};
use reqwest::{StatusCode, Url, blocking, redirect};

use super::{BaseUrl, FetchError, MAX_PAGE_BYTES, MAX_PAGE_MIB};
use crate::model::{ErrorKind, Refusal};

const TIMEOUT: Duration = Duration::from_secs(90);

/// Why a request brought no page.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("HTTP {status}{}", location.as_ref().map(|to| format!(" to {to}")).unwrap_or_default())]
    Status { status: StatusCode, retry_after: Option<String>, location: Option<Url> },
    #[error("the page is over the limit of {MAX_PAGE_MIB} MiB")]
    TooLarge,
    #[error("{0}")]
    Network(String),
    /// A 200 that is not the page asked for.
    #[error("{0}")]
    Untrusted(Refusal),
}

impl Failure {
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Untrusted(refusal) => refusal.kind,
            _ => ErrorKind::SiteUnavailable,
        }
    }
}

pub struct Http(blocking::Client);

impl Http {
    pub fn new(base_url: &BaseUrl, user_agent: &str) -> Result<Self, FetchError> {
        // This fails only if a provider is installed already.
        #[allow(deprecated, reason = "public pages need no post-quantum secrecy, and ring builds in seconds")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        // A redirect would be a request that nobody paced or counted.
        let builder = blocking::Client::builder().user_agent(user_agent).redirect(redirect::Policy::none());
        let builder = match (base_url.is_loopback(), base_url.is_https()) {
            (false, _) => builder,
            (true, true) => builder.no_proxy(),
            // A plain stand-in works on a machine without CA certificates too.
            (true, false) => builder.no_proxy().tls_certs_only([]),
        };
        builder.build().map(Self).map_err(|error| FetchError::Setup(root_cause(&error)))
    }

    /// The body of a 200.
    pub fn get(&self, url: &str) -> Result<Vec<u8>, Failure> {
        // Only a timeout on the request, not one on the client, bounds a slow body.
        let response =
            self.0.get(url).timeout(TIMEOUT).send().map_err(|error| Failure::Network(root_cause(&error)))?;
        if response.status() != StatusCode::OK {
            let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
            return Err(Failure::Status {
                status: response.status(),
                retry_after: header(RETRY_AFTER).map(str::to_owned),
                location: header(LOCATION).and_then(|to| response.url().join(to).ok()),
            });
        }
        let mut body = Vec::new();
        match response.take(MAX_PAGE_BYTES + 1).read_to_end(&mut body) {
            Ok(length) if length as u64 > MAX_PAGE_BYTES => Err(Failure::TooLarge),
            Ok(_) => Ok(body),
            Err(error) => Err(Failure::Network(root_cause(&error))),
        }
    }
}

fn root_cause(error: &(dyn Error + 'static)) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
