//! Tournaments, their days and their events.

use std::fmt;
use std::str::FromStr;

use chrono::{Months, NaiveDate};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{Expected, digits};

/// The years and months of the basho that were called off.
const CANCELLED: [(u32, u32); 2] = [(2011, 3), (2020, 5)];

/// A tournament, named by its year and month.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay, DeserializeFromStr)]
pub struct Basho(u32);

impl Basho {
    pub const MIN: Self = Self(100_001);
    pub const MAX: Self = Self(999_912);
    /// From here on, a basho has 15 days, and the title goes by wins and then a playoff.
    pub const FIRST_OF_FIFTEEN_DAYS: Self = Self(194_905);
    /// From here on, there is a basho in every odd month.
    pub const FIRST_REGULAR: Self = Self(195_801);
    /// From here on, a man below Juryo has seven bouts.
    pub const FIRST_OF_SEVEN_BOUTS: Self = Self(196_007);
    /// From here on, the site has every bout of every division.
    pub const FIRST_WITHOUT_GAPS: Self = Self(198_901);
    /// From here on, the site has a kimarite for every bout.
    pub const FIRST_WITH_ALL_KIMARITE: Self = Self(199_107);

    pub fn new(year: u32, month: u32) -> Option<Self> {
        ((1000..=9999).contains(&year) && (1..=12).contains(&month)).then(|| Self(year * 100 + month))
    }

    /// 202601 for January 2026.
    pub fn number(self) -> u32 {
        self.0
    }

    pub fn year(self) -> u32 {
        self.0 / 100
    }

    pub fn month(self) -> u32 {
        self.0 % 100
    }

    /// 0 if the other is not earlier.
    pub fn months_since(self, earlier: Self) -> u32 {
        let months = |basho: Self| basho.year() * 12 + basho.month();
        months(self).saturating_sub(months(earlier))
    }

    /// Whether or not a basho is held in that month.
    pub fn months_later(self, months: u32) -> Self {
        let since_january = self.month() - 1 + months;
        Self::new(self.year() + since_january / 12, since_january % 12 + 1).unwrap_or(Self::MAX)
    }

    pub fn day_of_month(self, day: u32) -> Option<NaiveDate> {
        NaiveDate::from_ymd_opt(self.year().cast_signed(), self.month(), day)
    }

    /// Whether the calendar has no basho in this month. Before 1958, any month can have one.
    pub fn is_off_the_calendar(self) -> bool {
        self >= Self::FIRST_REGULAR
            && (self.month().is_multiple_of(2) || CANCELLED.contains(&(self.year(), self.month())))
    }

    /// The basho that the calendar has after this month.
    pub fn later(self) -> impl Iterator<Item = Self> {
        let next_month =
            |basho: &Self| Self::new(basho.year(), basho.month() + 1).or(Self::new(basho.year() + 1, 1));
        std::iter::successors(next_month(&self), next_month).filter(|basho| !basho.is_off_the_calendar())
    }

    /// A date by which the basho was surely over, for the old ones that the site gives no dates for.
    pub fn surely_over(self) -> NaiveDate {
        self.day_of_month(1)
            .and_then(|first| first.checked_add_months(Months::new(2)))
            .unwrap_or(NaiveDate::MAX)
    }
}

impl FromStr for Basho {
    type Err = Expected;

    /// Reads `202601`, `2026-01`, `2026.01` or `2026/1`.
    fn from_str(text: &str) -> Result<Self, Expected> {
        let parts = if text.len() == 6 && text.bytes().all(|byte| byte.is_ascii_digit()) {
            text.split_at_checked(4)
        } else {
            text.split_once(['-', '.', '/']).filter(|(year, month)| year.len() == 4 && month.len() <= 2)
        };
        parts
            .and_then(|(year, month)| Self::new(digits(year)?, digits(month)?))
            .ok_or(Expected("a basho such as 202601"))
    }
}

impl fmt::Display for Basho {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A day of a basho: 1 to 15, or 16 for the playoffs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Day(u8);

impl Day {
    pub const LAST: Self = Self(15);
    pub const PLAYOFF: Self = Self(16);

    pub fn new(number: usize) -> Option<Self> {
        u8::try_from(number).ok().filter(|number| (1..=16).contains(number)).map(Self)
    }

    pub const fn number(self) -> usize {
        self.0 as usize
    }

    /// 0 for day 1.
    pub fn index(self) -> usize {
        self.number() - 1
    }

    pub fn is_playoff(self) -> bool {
        self == Self::PLAYOFF
    }

    /// Days 1 to 15.
    pub fn regular() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (1..=15).map(Self)
    }

    /// Days 1 to 15, then the playoffs.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=16).map(Self)
    }
}

impl FromStr for Day {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        digits(text).and_then(Self::new).ok_or(Expected("a day from 1 to 16"))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The regular days of a basho, or its playoffs. Its text is the tables' `event_id`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Event {
    pub basho: Basho,
    pub is_playoff: bool,
}

impl Event {
    pub fn of(basho: Basho, day: Day) -> Self {
        Self { basho, is_playoff: day.is_playoff() }
    }

    pub fn regular(basho: Basho) -> Self {
        Self { basho, is_playoff: false }
    }

    pub fn event_type(self) -> &'static str {
        if self.is_playoff { "honbasho_playoff" } else { "honbasho_regular" }
    }

    pub fn regular_flag(self) -> &'static str {
        if self.is_playoff { "F" } else { "T" }
    }
}

impl FromStr for Event {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let regular = text.strip_suffix("-playoff");
        let basho = regular.unwrap_or(text).strip_prefix("honbasho-");
        basho
            .filter(|basho| basho.len() == 6)
            .and_then(digits::<u32>)
            .and_then(|number| Basho::new(number / 100, number % 100))
            .map(|basho| Self { basho, is_playoff: regular.is_some() })
            .ok_or(Expected("an event such as honbasho-202601 or honbasho-202601-playoff"))
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "honbasho-{}{}", self.basho, if self.is_playoff { "-playoff" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_basho_means_the_same() {
        for text in ["202601", "2026-01", "2026.01", "2026/1"] {
            assert_eq!(text.parse::<Basho>().unwrap().to_string(), "202601", "{text}");
        }
    }

    #[test]
    fn nonsense_is_no_basho() {
        for text in
            ["", "2026", "202613", "202600", "20261", "2026-001", "26-01", "2026-+1", "初場所", "000101"]
        {
            assert!(text.parse::<Basho>().is_err(), "{text}");
        }
    }

    #[test]
    fn event_ids_read_back() {
        for text in ["honbasho-202601", "honbasho-202601-playoff"] {
            assert_eq!(text.parse::<Event>().unwrap().to_string(), text);
        }
        assert!("honbasho-2026-01".parse::<Event>().is_err());
    }
}
