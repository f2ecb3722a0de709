//! The address that requests go to.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use reqwest::Url;

use crate::model::Expected;

/// The site, a mirror or a stand-in. Its text ends in `/`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BaseUrl(Url);

impl BaseUrl {
    pub fn is_loopback(&self) -> bool {
        is_loopback(&self.0)
    }

    /// `path` may have a query.
    pub(super) fn page(&self, path: &str) -> Url {
        let (script, query) =
            path.split_once('?').map_or((path, None), |(script, query)| (script, Some(query)));
        let mut url = self.0.clone();
        url.set_path(&format!("{}{script}", self.0.path()));
        url.set_query(query);
        url
    }

    /// Takes on the scheme and port of an address on the same host.
    pub(super) fn move_to_origin_of(&mut self, url: &Url) {
        // Neither fails between http and https.
        let _ = self.0.set_scheme(url.scheme());
        let _ = self.0.set_port(url.port());
    }
}

pub(super) fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

pub(super) fn is_https(url: &Url) -> bool {
    url.scheme() == "https"
}

/// The scheme, host and port, such as `https://example.com:8443`.
pub(super) fn origin(url: &Url) -> String {
    url.origin().ascii_serialization()
}

/// The robots.txt that covers `url`.
pub(super) fn robots_txt(url: &Url) -> Url {
    let mut robots_txt = url.clone();
    robots_txt.set_path("/robots.txt");
    robots_txt.set_query(None);
    robots_txt
}

impl FromStr for BaseUrl {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        Url::parse(&format!("{}/", text.trim().trim_end_matches('/')))
            .ok()
            .filter(|url| {
                matches!(url.scheme(), "http" | "https") && url.query().or(url.fragment()).is_none()
            })
            // Addresses go into logs, where a password must not.
            .filter(|url| url.password().is_none())
            .map(Self)
            .ok_or(Expected("an address with no query or password, such as http://127.0.0.1:8765"))
    }
}

impl fmt::Display for BaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_is_loopback() {
        for (url, expected) in [
            ("http://127.0.0.1:8765", true),
            ("http://[::1]:1", true),
            ("http://LOCALHOST", true),
            ("http://localhost.example.com", false),
            ("http://127.0.0.1@example.com", false),
        ] {
            assert_eq!(url.parse::<BaseUrl>().unwrap().is_loopback(), expected, "{url}");
        }
    }

    #[test]
    fn a_mirror_keeps_its_path_and_has_robots_txt_at_its_root() {
        let base: BaseUrl = "https://example.com/sumo".parse().unwrap();
        let page = base.page("Results.aspx?b=202601&d=3");
        assert_eq!(page.as_str(), "https://example.com/sumo/Results.aspx?b=202601&d=3");
        assert_eq!(robots_txt(&page).as_str(), "https://example.com/robots.txt");
    }
}
