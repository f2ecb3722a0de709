//! How long to wait before trying again.

use std::time::{Duration, SystemTime};

use chrono::DateTime;

use crate::model::{Timestamp, digits};

/// The longest wait that a run sits through. If the site asks for more, the run stops.
pub const LONGEST_WAIT: Duration = Duration::from_secs(300);

/// The most that a `Retry-After` is taken to mean, so that a faulty one cannot stop updates for good.
const LONGEST_ASKED: Duration = Duration::from_secs(30 * 24 * 3600);

/// 1, 2, 4 ... seconds after the first, second, third ... failure.
pub fn backoff(failures: u32) -> Duration {
    Duration::from_secs(2u64.saturating_pow(failures.saturating_sub(1))).min(LONGEST_WAIT)
}

/// The wait that a `Retry-After` header asks for, in seconds or as a date.
pub fn asked_wait(header: &str, now: Timestamp) -> Option<Duration> {
    let wait = match digits::<u128>(header.trim()) {
        Some(seconds) => Duration::from_secs(seconds.try_into().unwrap_or(u64::MAX)),
        None => SystemTime::from(DateTime::parse_from_rfc2822(header.trim()).ok()?)
            .duration_since(now.into())
            .ok()?,
    };
    Some(wait.min(LONGEST_ASKED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_up_to_the_longest() {
        assert_eq!([1, 2, 3, 4, 99].map(|failures| backoff(failures).as_secs()), [1, 2, 4, 8, 300]);
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let now = "2026-01-20T03:00:00Z".parse().unwrap();
        for (header, seconds) in [
            ("120", Some(120)),
            ("Tue, 20 Jan 2026 03:01:00 GMT", Some(60)),
            ("Tue, 20 Jan 2026 02:00:00 GMT", None),
            ("99999999999999999999999", Some(30 * 24 * 3600)),
            ("-5", None),
            ("soon", None),
        ] {
            assert_eq!(asked_wait(header, now).map(|wait| wait.as_secs()), seconds, "{header}");
        }
    }
}
