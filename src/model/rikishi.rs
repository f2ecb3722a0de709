//! Wrestlers.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use chrono::NaiveDate;

use super::{Basho, Expected, Rank, Record, Text, digits};

/// SumoDB's id of a wrestler: the only thing about him that is unique.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Rid(NonZeroU32);

impl Rid {
    pub fn number(self) -> u32 {
        self.0.get()
    }
}

impl FromStr for Rid {
    type Err = Expected;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Expected> {
        digits(text).and_then(NonZeroU32::new).map(Self).ok_or(Expected("a wrestler's id, from 1 up"))
    }
}

impl fmt::Display for Rid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A ring name in both scripts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Shikona {
    /// The romanised name stands in where the site has no Japanese one.
    pub ja: Text,
    pub en: Text,
}

/// A height or a weight, in its shortest spelling: `125.0` is `125`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Measure(Text);

impl Measure {
    /// Whether the text is a number with no needless zero.
    #[inline]
    pub fn is_spelled_by(text: &str) -> bool {
        is_decimal(text) && shortest(text).len() == text.len()
    }

    pub fn value(&self) -> f64 {
        self.0.parse().unwrap_or(f64::NAN)
    }
}

impl FromStr for Measure {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        is_decimal(text).then(|| Self(Text::new(shortest(text)))).ok_or(Expected("a number such as 152.5"))
    }
}

fn is_decimal(text: &str) -> bool {
    let (whole, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let has_fraction = || rest.strip_prefix('.').and_then(digits::<u64>).is_some();
    (1..=9).contains(&whole.len()) && (rest.is_empty() || has_fraction())
}

fn shortest(mut decimal: &str) -> &str {
    while matches!(decimal.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        decimal = &decimal[1..];
    }
    if decimal.ends_with('0') && decimal.contains('.') {
        decimal = decimal.trim_end_matches('0').trim_end_matches('.');
    }
    decimal
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Facts of a whole career, which both a tooltip and a profile give.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Bio {
    pub shusshin: Text,
    pub born: Option<NaiveDate>,
    pub debut: Option<Basho>,
    pub retired: Option<Basho>,
    pub career_high: Text,
}

/// A wrestler as the newest stored banzuke that lists him has him.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rikishi {
    pub shikona: Shikona,
    pub heya: Text,
    pub shusshin: Text,
    pub born: Option<NaiveDate>,
    pub debut: Option<Basho>,
    pub retired: Option<Basho>,
    pub career_high: Rank,
}

/// A wrestler's own page.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    pub rid: Rid,
    pub full_name: Text,
    pub real_name: Text,
    pub bio: Bio,
    pub died: Option<NaiveDate>,
    pub university: Text,
    /// Oldest first, joined with `; `.
    pub heya_history: Text,
    pub shikona_history: Text,
    pub career: Option<Record>,
    /// Values that could not be read, and were left empty.
    pub oddities: Vec<String>,
}
