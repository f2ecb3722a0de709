//! How long to wait before trying again.

use std::time::{Duration, SystemTime};

use chrono::{DateTime, NaiveDateTime, Utc};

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
        None => SystemTime::from(http_date(header.trim())?).duration_since(now.into()).ok()?,
    };
    Some(wait.min(LONGEST_ASKED))
}

/// A date in any of the three forms of RFC 9110, 5.6.7. The two obsolete ones are read after their weekday.
fn http_date(text: &str) -> Option<DateTime<Utc>> {
    let obsolete = |form| Some(NaiveDateTime::parse_from_str(text.split_once(' ')?.1, form).ok()?.and_utc());
    let usual = DateTime::parse_from_rfc2822(text).ok().map(|date| date.to_utc());
    usual.or_else(|| obsolete("%d-%b-%y %T GMT")).or_else(|| obsolete("%b %e %T %Y"))
}

/// The pause that a `Crawl-delay` asks for, unless it is too long to wait for.
pub fn crawl_delay(seconds: f32) -> Option<Duration> {
    Duration::try_from_secs_f32(seconds).ok().filter(|&pause| pause <= LONGEST_WAIT)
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
            ("Tuesday, 20-Jan-26 03:02:00 GMT", Some(120)),
            ("Tue Jan 20 03:03:00 2026", Some(180)),
            ("Sun Feb  1 03:00:00 2026", Some(12 * 24 * 3600)),
            ("Tue, 20 Jan 2026 02:00:00 GMT", None),
            ("Sunday, 06-Nov-94 08:49:37 GMT", None),
            ("99999999999999999999999", Some(30 * 24 * 3600)),
            ("-5", None),
            ("soon", None),
        ] {
            assert_eq!(asked_wait(header, now).map(|wait| wait.as_secs()), seconds, "{header}");
        }
    }
}
