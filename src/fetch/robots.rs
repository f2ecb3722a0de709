//! What robots.txt allows, as RFC 9309 reads it.

use std::time::Duration;

use texting_robots::Robot;

use super::FetchError;
use super::retry::LONGEST_WAIT;

/// The RFC asks that at least this many redirects be followed.
pub const MAX_REDIRECTS: usize = 5;
/// The RFC asks that at least this much be read.
const MAX_BYTES: usize = 500 * 1024;

/// With no file, everything is allowed.
#[derive(Default)]
pub struct Rules(Option<Robot>);

impl Rules {
    pub fn parse(url: &str, body: &[u8]) -> Result<Self, FetchError> {
        Robot::new(env!("CARGO_PKG_NAME"), body.get(..MAX_BYTES).unwrap_or(body))
            .map(|robot| Self(Some(robot)))
            .map_err(|error| FetchError::RobotsUnreadable { url: url.into(), cause: error.to_string() })
    }

    pub fn check(&self, url: &str) -> Result<(), FetchError> {
        let allowed = self.0.as_ref().is_none_or(|robot| robot.allowed(url));
        if allowed { Ok(()) } else { Err(FetchError::Forbidden { url: url.into() }) }
    }

    pub fn crawl_delay(&self, url: &str) -> Result<Duration, FetchError> {
        match self.0.as_ref().and_then(|robot| robot.delay) {
            Some(seconds) if seconds > LONGEST_WAIT.as_secs_f32() => {
                Err(FetchError::CrawlDelay { url: url.into(), seconds })
            }
            seconds => Ok(Duration::try_from_secs_f32(seconds.unwrap_or(0.0)).unwrap_or_default()),
        }
    }
}
