//! Moments, told in Japan's time.

use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, TimeDelta, Timelike, Utc};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::Expected;

const JAPAN: FixedOffset = FixedOffset::east_opt(9 * 3600).unwrap();

/// A moment, to the second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr)]
pub struct Timestamp {
    unix_seconds: i64,
}

impl Timestamp {
    /// Keeps within the years 1970 to 9999, so that arithmetic and printing cannot fail.
    fn from_unix(seconds: i64) -> Self {
        Self { unix_seconds: seconds.clamp(0, 253_402_000_000) }
    }

    fn utc(self) -> DateTime<Utc> {
        DateTime::from_timestamp(self.unix_seconds, 0).unwrap_or_default()
    }

    fn in_japan(self) -> DateTime<FixedOffset> {
        self.utc().with_timezone(&JAPAN)
    }

    pub fn date_in_japan(self) -> NaiveDate {
        self.in_japan().date_naive()
    }

    pub fn hour_in_japan(self) -> u32 {
        self.in_japan().hour()
    }

    pub fn plus(self, span: TimeDelta) -> Self {
        Self::from_unix(self.unix_seconds.saturating_add(span.num_seconds()))
    }

    pub fn since(self, earlier: Self) -> TimeDelta {
        self.utc() - earlier.utc()
    }
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Self {
        let since_epoch = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Self::from_unix(since_epoch.as_secs().try_into().unwrap_or(i64::MAX))
    }
}

impl From<Timestamp> for SystemTime {
    fn from(time: Timestamp) -> Self {
        time.utc().into()
    }
}

impl FromStr for Timestamp {
    type Err = Expected;

    /// Reads ISO 8601. A time without an offset is Japan's.
    fn from_str(text: &str) -> Result<Self, Expected> {
        let in_japan = || text.replacen(' ', "T", 1).parse::<NaiveDateTime>().ok();
        // The strict parser is several times quicker, and reads what the tables have.
        let seconds = match DateTime::parse_from_rfc3339(text)
            .or_else(|_| text.parse::<DateTime<FixedOffset>>())
        {
            Ok(time) => Some(time.timestamp()),
            Err(_) => in_japan().map(|time| time.and_utc().timestamp() - i64::from(JAPAN.local_minus_utc())),
        };
        seconds.map(Self::from_unix).ok_or(Expected("a time such as 2026-01-20T12:00:00+09:00"))
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_japan().to_rfc3339())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_as_python_writes_them_are_read() {
        for text in [
            "2026-01-20T12:00:00+09:00",
            "2026-01-20T03:00:00.123456+00:00",
            "2026-01-20T03:00:00Z",
            "2026-01-20T12:00:00",
            "2026-01-20 12:00:00",
        ] {
            assert_eq!(text.parse::<Timestamp>().unwrap().to_string(), "2026-01-20T12:00:00+09:00", "{text}");
        }
    }

    #[test]
    fn the_date_turns_at_midnight_in_japan() {
        let date = |text: &str| text.parse::<Timestamp>().unwrap().date_in_japan().to_string();
        assert_eq!(date("2026-01-20T14:59:59Z"), "2026-01-20");
        assert_eq!(date("2026-01-20T15:00:00Z"), "2026-01-21");
    }
}
