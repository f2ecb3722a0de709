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
        let host = self.0.host_str().unwrap_or_default();
        host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    pub(super) fn is_https(&self) -> bool {
        self.0.scheme() == "https"
    }

    pub(super) fn page(&self, path: &str) -> String {
        format!("{}{path}", self.0)
    }

    pub(super) fn robots_txt(&self) -> String {
        let mut url = self.0.clone();
        url.set_path("/robots.txt");
        url.into()
    }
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
        assert_eq!(base.page("Banzuke.aspx"), "https://example.com/sumo/Banzuke.aspx");
        assert_eq!(base.robots_txt(), "https://example.com/robots.txt");
    }
}
