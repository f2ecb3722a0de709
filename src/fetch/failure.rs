//! Why an attempt brought no page, and what follows from each cause: its kind, its advice, and whether to retry.

use reqwest::StatusCode;

use super::MAX_PAGE_MIB;
use super::tls::{self, TlsFault};
use crate::model::{ErrorKind, Refusal};

const TRY_LATER: &str = "run the same command again later";
const CHECK_ADDRESS: &str = "open the address in a browser, and if it does not show SumoDB, \
                             check --base-url and any proxy or sign-in page on your network";

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Network(String),
    #[error(transparent)]
    Tls(TlsFault),
    #[error("HTTP {0}")]
    Status(StatusCode),
    /// A redirect that leaves the site. `base_url` is the site's address if it has moved there.
    #[error("{cause}")]
    Moved { cause: String, base_url: String },
    #[error("it redirects more than {0} times")]
    TooManyRedirects(usize),
    #[error("it redirects to {0}, which robots.txt forbids")]
    LeadsToForbidden(String),
    #[error("the page is over the limit of {MAX_PAGE_MIB} MiB")]
    TooLarge,
    /// A 200 that is not the page asked for, or cannot be read.
    #[error("{refusal}")]
    Refused { refusal: Box<Refusal>, body: Vec<u8> },
}

impl Failure {
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Refused { refusal, .. } => refusal.kind,
            Self::Status(status) if turns_us_away(*status) => ErrorKind::SiteRefused,
            Self::Status(_) | Self::Network(_) => ErrorKind::SiteUnavailable,
            Self::Tls(_)
            | Self::Moved { .. }
            | Self::TooManyRedirects(_)
            | Self::LeadsToForbidden(_)
            | Self::TooLarge => ErrorKind::SiteRefused,
        }
    }

    /// Whether the same request could end otherwise in a few seconds.
    pub fn is_worth_retrying(&self) -> bool {
        match self {
            Self::Network(_) | Self::Status(_) | Self::TooLarge | Self::Refused { .. } => true,
            Self::Tls(fault) => matches!(fault, TlsFault::HungUp(_)),
            Self::Moved { .. } | Self::TooManyRedirects(_) | Self::LeadsToForbidden(_) => false,
        }
    }

    /// The next step. It names only options that every command has.
    pub fn advice(&self) -> String {
        match self {
            Self::Network(_) => format!("{TRY_LATER}, and if it goes on, check your network and --base-url"),
            Self::Tls(TlsFault::Certificate(_)) => tls::CERTIFICATE_ADVICE.into(),
            Self::Tls(TlsFault::Handshake(_) | TlsFault::HungUp(_)) => tls::HANDSHAKE_ADVICE.into(),
            Self::Status(status) => advice_on_status(*status),
            Self::Moved { base_url, .. } => format!("if the site has moved there, use --base-url {base_url}"),
            Self::TooManyRedirects(_) | Self::TooLarge => CHECK_ADDRESS.into(),
            Self::LeadsToForbidden(_) => "ask the site's keepers, or use --offline".into(),
            Self::Refused { refusal, .. } => {
                refusal.advice.as_deref().unwrap_or(advice_on_refusal(refusal.kind)).into()
            }
        }
    }
}

/// A 4xx, other than those of a busy site. SumoDB answers 404 for valid pages when requests come too fast.
fn turns_us_away(status: StatusCode) -> bool {
    let busy = [StatusCode::NOT_FOUND, StatusCode::REQUEST_TIMEOUT, StatusCode::TOO_MANY_REQUESTS];
    status.is_client_error() && !busy.contains(&status)
}

fn advice_on_status(status: StatusCode) -> String {
    match status {
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
            "the site turns this program away: set SUMODATA_CONTACT to your e-mail address, \
             use a longer --delay, and if it goes on, ask the site's keepers"
                .into()
        }
        StatusCode::TOO_MANY_REQUESTS => format!("{TRY_LATER}, with a longer --delay"),
        StatusCode::NOT_FOUND => {
            format!("{TRY_LATER}, and if it goes on, use a longer --delay and check --base-url")
        }
        _ if turns_us_away(status) => CHECK_ADDRESS.into(),
        _ => TRY_LATER.into(),
    }
}

fn advice_on_refusal(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::SiteUnavailable | ErrorKind::Local => TRY_LATER,
        ErrorKind::SiteRefused => CHECK_ADDRESS,
        ErrorKind::SiteChanged => {
            "the site may have changed: upgrade sumodata, or report this with the kept page"
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_has_the_advice_of_its_kind_unless_it_brings_its_own() {
        let advice = |kind, own: Option<&str>| {
            let refusal = Refusal { advice: own.map(String::from), ..Refusal::new(kind, "odd") };
            Failure::Refused { refusal: refusal.into(), body: Vec::new() }.advice()
        };
        assert!(advice(ErrorKind::SiteUnavailable, None).contains("later"));
        assert!(advice(ErrorKind::SiteRefused, None).contains("--base-url"));
        assert!(advice(ErrorKind::SiteChanged, None).contains("upgrade"));
        assert_eq!(advice(ErrorKind::SiteChanged, Some("wait for the banzuke")), "wait for the banzuke");
    }
}
