//! Bouts, and the page that lists a day's.

use chrono::NaiveDate;

use super::{Basho, Day, Division, Mark, Rank, Rid, Side, Text, Timestamp, spelled_enum};

spelled_enum! {
    ResultType {
        Normal = "normal",
        Fusen = "fusen",
        Kyujo = "kyujo",
        Playoff = "playoff",
        /// The row could not be read; the note says why.
        Unknown = "unknown",
    }
}

/// Whether this word stands in place of a kimarite when nobody won.
pub fn means_draw(kimarite: &str) -> bool {
    ["hikiwake", "itamiwake", "azukari", "mushobu"].contains(&kimarite)
}

/// Whether this is blank or a head-to-head such as `7-14[-1] (8-14)`, which the site prints by the kimarite.
pub fn is_figures(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "-+[]()".contains(c))
}

/// One side of a bout.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Corner {
    /// `None` for a missing wrestler, whom the tables give as rid 0.
    pub rid: Option<Rid>,
    pub rank: Rank,
}

/// Two wrestlers at a place on a day's card.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pairing {
    pub day: Day,
    /// The heading of the table, which need not be either wrestler's division.
    pub card: Text,
    /// Counts down the card from 1.
    pub number: u32,
    pub east: Corner,
    pub west: Corner,
}

impl Pairing {
    pub fn corner(&self, side: Side) -> &Corner {
        match side {
            Side::East => &self.east,
            Side::West => &self.west,
        }
    }

    pub fn wrestlers(&self) -> impl Iterator<Item = (Side, Rid)> {
        Side::BOTH.into_iter().filter_map(|side| Some((side, self.corner(side).rid?)))
    }

    /// The card's division, if it is one of the six.
    pub fn division(&self) -> Option<Division> {
        self.card.parse().ok().filter(|division: &Division| division.is_ranked())
    }

    /// Whether the bout counts towards records and strips, which Mae-zumo and playoffs do not.
    pub fn counts(&self) -> bool {
        !self.day.is_playoff() && self.division().is_some()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bout {
    pub pairing: Pairing,
    /// Counts down the whole page from 1.
    pub row_index: u32,
    pub winner: Option<Side>,
    pub kimarite: Text,
    pub result_type: ResultType,
    pub note: Text,
}

impl Bout {
    /// The mark that this bout earns the wrestler on `side`.
    pub fn mark(&self, side: Side) -> Mark {
        match (self.result_type, self.winner.map(|winner| winner == side)) {
            (ResultType::Unknown, _) => Mark::Unknown,
            (ResultType::Fusen, Some(true)) => Mark::ForfeitWin,
            (ResultType::Fusen, _) => Mark::ForfeitLoss,
            (_, Some(true)) => Mark::Win,
            (_, Some(false)) => Mark::Loss,
            (ResultType::Kyujo, None) => Mark::NoBout,
            (_, None) => Mark::Draw,
        }
    }
}

/// What a results page says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Results {
    pub basho: Basho,
    pub day: Day,
    pub date: Option<NaiveDate>,
    pub bouts: Vec<Bout>,
    pub unfought: Vec<Pairing>,
    /// Whether the page's day table links to playoffs.
    pub lists_playoff: bool,
    /// What could not be read.
    pub oddities: Vec<String>,
}

impl Results {
    /// Whether a copy fetched at this time may be used without asking the site again.
    pub fn is_settled(&self, fetched_at: Timestamp, basho_end: NaiveDate) -> bool {
        let date = self.date.filter(|_| !self.day.is_playoff()).unwrap_or(basho_end);
        self.unfought.is_empty() && fetched_at.date_in_japan() > date
    }
}
