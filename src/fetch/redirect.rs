//! Which redirects are followed.

use reqwest::{StatusCode, Url};

use super::address::{is_https, origin};
use super::failure::Failure;

/// The most that are followed in a row. RFC 9309 asks for five for robots.txt.
pub const MAX_IN_A_ROW: usize = 5;

/// Whether a redirect keeps its scheme, host and port, or goes from http to https on its host.
/// Another port may be another service, and going back to http would give up what the user asked for.
pub fn stays_on_site(from: &Url, to: &Url) -> bool {
    from.origin() == to.origin() || is_upgrade(from, to)
}

/// Whether the answer says that this very page is under https from now on.
pub fn is_lasting_upgrade(status: StatusCode, from: &Url, to: &Url) -> bool {
    let is_permanent = matches!(status, StatusCode::MOVED_PERMANENTLY | StatusCode::PERMANENT_REDIRECT);
    is_permanent && is_upgrade(from, to) && from.path() == to.path() && from.query() == to.query()
}

fn is_upgrade(from: &Url, to: &Url) -> bool {
    from.host() == to.host() && !is_https(from) && is_https(to)
}

/// The failure of a request that was sent on to `to`, which is not on the site.
pub fn moved(to: &Url, cause: String) -> Failure {
    let (folder, _page) = to.path().rsplit_once('/').unwrap_or_default();
    Failure::Moved { cause, base_url: format!("{}{folder}", origin(to)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Url {
        text.parse().unwrap()
    }

    #[test]
    fn only_the_same_origin_or_its_https_is_the_site() {
        for (from, to, expected) in [
            ("http://example.com/a", "http://EXAMPLE.com:80/b?c", true),
            ("http://example.com/a", "https://example.com/a", true),
            ("http://example.com:8080/a", "https://example.com:8443/b", true),
            ("https://example.com/a", "http://example.com/a", false),
            ("http://example.com/a", "http://example.com:81/a", false),
            ("http://example.com/a", "https://www.example.com/a", false),
        ] {
            assert_eq!(stays_on_site(&url(from), &url(to)), expected, "{from} to {to}");
        }
    }

    #[test]
    fn an_upgrade_lasts_if_it_is_permanent_and_keeps_the_page() {
        for (status, to, expected) in [
            (301, "https://example.com/a?b", true),
            (308, "https://example.com/a?b", true),
            (302, "https://example.com/a?b", false),
            (301, "https://example.com/", false),
            (301, "http://example.com/a?b", false),
        ] {
            let (status, from) = (status.try_into().unwrap(), url("http://example.com/a?b"));
            assert_eq!(is_lasting_upgrade(status, &from, &url(to)), expected, "{status} to {to}");
        }
    }

    #[test]
    fn the_new_base_url_is_the_folder_of_the_page_without_any_password() {
        let advice = moved(&url("https://me:secret@example.org/sumo/Banzuke.aspx?b=1/2"), "".into()).advice();
        assert!(advice.ends_with("--base-url https://example.org/sumo"), "{advice}");
    }
}
