//! Divisions, sides and ranks.

use std::fmt;

use serde_with::SerializeDisplay;
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::{NotOneOf, Spelling, Text, digits, not_one_of};

/// A part of the banzuke, from the top down.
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
#[strum(const_into_str, parse_err_ty = NotOneOf, parse_err_fn = not_one_of::<Self>)]
pub enum Division {
    Makuuchi,
    Juryo,
    Makushita,
    Sandanme,
    Jonidan,
    Jonokuchi,
    /// Unranked men on old banzuke, who had come through Mae-zumo.
    Shinjo,
    #[strum(serialize = "Mae-zumo")]
    MaeZumo,
    #[strum(serialize = "Banzuke-gai")]
    BanzukeGai,
}

/// What people call each division.
const TYPED_NAMES: [(Division, &str); 9] = [
    (Division::Makuuchi, "makuuchi makunouchi 幕内 幕ノ内"),
    (Division::Juryo, "juryo jumaime 十両 十枚目"),
    (Division::Makushita, "makushita 幕下"),
    (Division::Sandanme, "sandanme 三段目"),
    (Division::Jonidan, "jonidan 序二段"),
    (Division::Jonokuchi, "jonokuchi 序ノ口"),
    (Division::Shinjo, "shinjo 新序"),
    (Division::MaeZumo, "maezumo 前相撲"),
    (Division::BanzukeGai, "banzukegai 番付外"),
];

impl Division {
    /// Reads a division as people type it: `juryo`, `Jūryō`, `十両`.
    pub fn typed(text: &str) -> Option<Self> {
        let typed = Spelling::new(text);
        TYPED_NAMES.into_iter().find(|(_, names)| typed.is_one_of(names)).map(|(division, _)| division)
    }

    /// One of the six divisions.
    pub fn is_ranked(self) -> bool {
        self <= Self::Jonokuchi
    }

    /// The rank that all men of an unranked division share: `Sj`, `Mz` or `Bg`.
    pub fn shared_rank(self) -> Option<&'static str> {
        RANK_NAMES.iter().find(|&&(_, division)| division == self && !self.is_ranked()).map(|&(name, _)| name)
    }

    /// Makuuchi or Juryo.
    pub fn is_sekitori(self) -> bool {
        self <= Self::Juryo
    }
}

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
#[strum(const_into_str, parse_err_ty = NotOneOf, parse_err_fn = not_one_of::<Self>)]
pub enum Side {
    #[strum(serialize = "E")]
    East,
    #[strum(serialize = "W")]
    West,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::East, Self::West];

    pub fn other(self) -> Self {
        match self {
            Self::East => Self::West,
            Self::West => Self::East,
        }
    }

    /// The letter that stands for the side in a rank.
    pub fn letter(self) -> char {
        match self {
            Self::East => 'e',
            Self::West => 'w',
        }
    }
}

/// Two-letter names come first, so that `Ms` is not read as `M`.
const RANK_NAMES: [(&str, Division); 13] = [
    ("Ms", Division::Makushita),
    ("Sd", Division::Sandanme),
    ("Jd", Division::Jonidan),
    ("Jk", Division::Jonokuchi),
    ("Sj", Division::Shinjo),
    ("Mz", Division::MaeZumo),
    ("Bg", Division::BanzukeGai),
    ("Y", Division::Makuuchi),
    ("O", Division::Makuuchi),
    ("S", Division::Makuuchi),
    ("K", Division::Makuuchi),
    ("M", Division::Makuuchi),
    ("J", Division::Juryo),
];

/// A rank as the site prints it: `Y1e`, `Ms60TD`, `Mz`. One of an unknown form is kept, and has no parts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rank(Text);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RankParts {
    pub name: &'static str,
    pub division: Division,
    pub number: Option<u32>,
    pub side: Option<Side>,
}

impl RankParts {
    /// `M8` for `M8w`.
    pub fn without_side(self) -> String {
        self.number.map_or_else(|| self.name.into(), |number| format!("{}{number}", self.name))
    }
}

impl Rank {
    pub fn new(text: &str) -> Self {
        Self(Text::new(text))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Splits `Y1eYO` into `Y`, 1 and East. The two-letter ending stays in the text alone.
    pub fn parts(&self) -> Option<RankParts> {
        let (name, division, rest) = RANK_NAMES
            .iter()
            .find_map(|&(name, division)| Some((name, division, self.0.strip_prefix(name)?)))?;
        let (number, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let sided = Side::BOTH.into_iter().find_map(|side| Some((side, rest.strip_prefix(side.letter())?)));
        let ending = sided.map_or(rest, |(_, ending)| ending);
        (ending.is_empty() || ending.len() == 2 && ending.bytes().all(|byte| byte.is_ascii_uppercase()))
            .then(|| RankParts { name, division, number: digits(number), side: sided.map(|(side, _)| side) })
    }

    /// Whether this is a rank of the six divisions.
    pub fn is_ranked(&self) -> bool {
        self.parts().is_some_and(|parts| parts.division.is_ranked())
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_division_is_typed_in_many_ways_and_stored_in_one() {
        for (typed, division) in [
            ("makunouchi", Division::Makuuchi),
            ("幕内", Division::Makuuchi),
            ("Jūryō", Division::Juryo),
            ("じゅうりょう", Division::Juryo),
            ("sandamme", Division::Sandanme),
            ("序の口", Division::Jonokuchi),
            ("MAE-ZUMO", Division::MaeZumo),
        ] {
            assert_eq!((Division::typed(typed), typed.parse::<Division>().ok()), (Some(division), None));
        }
        assert_eq!(Division::typed("maku"), None);
    }

    #[test]
    fn ranks_split_into_their_parts() {
        for (rank, expected) in [
            ("Y1e", Some(("Y", Some(1), Some(Side::East)))),
            ("Y1wYO", Some(("Y", Some(1), Some(Side::West)))),
            ("S2eHD", Some(("S", Some(2), Some(Side::East)))),
            ("Sd100TD", Some(("Sd", Some(100), None))),
            ("Ms7wOB", Some(("Ms", Some(7), Some(Side::West)))),
            ("J12", Some(("J", Some(12), None))),
            ("Mz", Some(("Mz", None, None))),
            ("Sj", Some(("Sj", None, None))),
            ("OB", None),
            ("YO", None),
            ("Kumoyama", None),
            ("", None),
        ] {
            let parts = Rank::new(rank).parts().map(|parts| (parts.name, parts.number, parts.side));
            assert_eq!(parts, expected, "{rank}");
        }
    }
}
