//! Bouts, and the page that lists a day's.

use chrono::NaiveDate;
use serde_with::SerializeDisplay;
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::{Basho, Day, Division, Mark, NotOneOf, Rank, Rid, Side, Text, not_one_of};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantNames,
    SerializeDisplay,
)]
#[strum(serialize_all = "snake_case", const_into_str, parse_err_ty = NotOneOf, parse_err_fn = not_one_of::<Self>)]
pub enum ResultType {
    Normal,
    Fusen,
    Kyujo,
    Playoff,
    /// The row could not be read; the note says why.
    Unknown,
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

    pub fn counts(&self) -> bool {
        counts_in_records(self.day, &self.card)
    }
}

/// Whether a card's bouts count towards records and strips, which Mae-zumo and playoffs do not.
pub fn counts_in_records(day: Day, card: &str) -> bool {
    !day.is_playoff() && card.parse().is_ok_and(Division::is_ranked)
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

/// How a bout ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// This side won in the ring.
    Win(Side),
    /// This side won because the other man forfeited.
    Forfeit(Side),
    /// This side is marked as the winner of a row that has one wrestler, or is marked as an absence.
    Walkover(Side),
    /// Both men lose.
    DoubleForfeit,
    /// A draw, a hold or a bout with no result.
    Draw,
    /// An absence that counts for neither man.
    NoBout,
    /// The row could not be read.
    Unknown,
}

impl Outcome {
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Win(side) | Self::Forfeit(side) | Self::Walkover(side) => Some(side),
            Self::DoubleForfeit | Self::Draw | Self::NoBout | Self::Unknown => None,
        }
    }
}

impl Bout {
    pub fn outcome(&self) -> Outcome {
        match (self.result_type, self.winner) {
            (ResultType::Unknown, _) => Outcome::Unknown,
            (ResultType::Normal | ResultType::Playoff, winner) => winner.map_or(Outcome::Draw, Outcome::Win),
            (ResultType::Fusen, winner) => winner.map_or(Outcome::DoubleForfeit, Outcome::Forfeit),
            (ResultType::Kyujo, winner) => winner.map_or(Outcome::NoBout, Outcome::Walkover),
        }
    }

    /// The mark that this bout earns the wrestler on `side`.
    pub fn mark(&self, side: Side) -> Mark {
        match self.outcome() {
            Outcome::Win(winner) | Outcome::Walkover(winner) if winner == side => Mark::Win,
            Outcome::Win(_) | Outcome::Walkover(_) => Mark::Loss,
            Outcome::Forfeit(winner) if winner == side => Mark::ForfeitWin,
            Outcome::Forfeit(_) | Outcome::DoubleForfeit => Mark::ForfeitLoss,
            Outcome::Draw => Mark::Draw,
            Outcome::NoBout => Mark::NoBout,
            Outcome::Unknown => Mark::Unknown,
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
