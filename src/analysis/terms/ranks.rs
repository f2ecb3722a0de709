//! Ranks as numbers, and a choice of ranks as people type it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::model::{Division, Entry, Expected, Rank, Side, Spelling, digits};

/// The names of the ranks in the six divisions, from the top.
const TIERS: [&str; 10] = ["Y", "O", "S", "K", "M", "J", "Ms", "Sd", "Jd", "Jk"];
const MAEGASHIRA: u32 = 5;
/// How far apart the tiers are in a [`rank_value`].
const TIER_SIZE: u32 = 1000;
/// What people call some tiers, apart from the divisions' names, and the first and last of those tiers.
const TYPED_NAMES: [(&str, u32, u32); 8] = [
    ("yokozuna 横綱", 1, 1),
    ("ozeki 大関", 2, 2),
    ("sekiwake 関脇", 3, 3),
    ("komusubi 小結", 4, 4),
    ("maegashira hiramaku 前頭 平幕", 5, 5),
    ("sanyaku 三役", 3, 4),
    ("sekitori 関取", 1, 6),
    ("all", 1, 10),
];

/// A rank as a number that compares across basho, lower being better: `Y1e` is 1001 and `M1w` is 5002.
pub fn rank_value(rank: &Rank) -> Option<u32> {
    let parts = rank.parts()?;
    let place = parts.number?.checked_mul(2)?;
    (TIER_SIZE * tier(parts.name)? - u32::from(parts.side == Some(Side::East))).checked_add(place)
}

/// For sorting from the top down. A man without a `rank_order` follows those of his division who have one.
pub fn place_on_banzuke(entry: &Entry) -> (Division, u32, u32) {
    (entry.division, entry.order.unwrap_or(u32::MAX), rank_value(&entry.rank).unwrap_or(u32::MAX))
}

/// Whether this is komusubi or above, where a rank's number says nothing of a man's standing.
pub fn is_titled(rank: &Rank) -> bool {
    height(rank).0 < MAEGASHIRA
}

/// For comparing how high men rose, lower being better: every yokozuna is equal, and `M1` beats `M2`.
pub fn height(rank: &Rank) -> (u32, u32) {
    match rank.parts().and_then(|parts| Some((tier(parts.name)?, parts.number))) {
        Some((tier, _)) if tier < MAEGASHIRA => (tier, 0),
        Some((tier, number)) => (tier, number.unwrap_or(u32::MAX)),
        None => (u32::MAX, u32::MAX),
    }
}

/// 1 for a yokozuna, down to 10 for Jonokuchi.
fn tier(rank_name: &str) -> Option<u32> {
    (1..).zip(TIERS).find_map(|(tier, name)| (name == rank_name).then_some(tier))
}

fn division_of(tier_name: &str) -> Option<Division> {
    Some(Rank::new(tier_name).parts()?.division)
}

/// Some ranks of the six divisions: `M1e`, `M1..M3`, `S,K`, `ozeki` or `juryo`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ranks {
    /// Of [`rank_value`].
    spans: Vec<RangeInclusive<u32>>,
}

impl Ranks {
    pub fn all() -> Self {
        Self { spans: vec![tiers(1, TIERS.len() as u32)] }
    }

    /// The words that stand for some ranks.
    pub fn words() -> impl Iterator<Item = String> {
        let names = TYPED_NAMES.iter().filter_map(|(names, ..)| names.split(' ').next()).map(String::from);
        names.chain(Self::all().divisions().into_iter().flatten().map(|name| name.into_str().to_lowercase()))
    }

    pub fn spans(&self) -> &[RangeInclusive<u32>] {
        &self.spans
    }

    /// The values of the West ranks that are chosen by themselves, as `M1w` is.
    pub fn lone_west_values(&self) -> impl Iterator<Item = u32> {
        let lone = self.spans.iter().filter(|span| span.start() == span.end()).map(|span| *span.start());
        lone.filter(|value| value.is_multiple_of(2))
    }

    /// The names of the tiers, such as `S` and `K`, unless a part of one is chosen.
    pub fn tier_names(&self) -> Option<Vec<&'static str>> {
        let is_whole =
            |span: &RangeInclusive<u32>| *span == tiers(span.start() / TIER_SIZE, span.end() / TIER_SIZE);
        let chosen = (1..).zip(TIERS).filter(|&(tier, _)| self.has_value(tier * TIER_SIZE));
        self.spans.iter().all(is_whole).then(|| chosen.map(|(_, name)| name).collect())
    }

    /// The divisions, unless a part of one is chosen.
    pub fn divisions(&self) -> Option<Vec<Division>> {
        let names = self.tier_names()?;
        let mut divisions: Vec<Division> = names.iter().filter_map(|name| division_of(name)).collect();
        divisions.dedup();
        let is_of_them =
            |name: &&str| division_of(name).is_some_and(|division| divisions.contains(&division));
        (TIERS.into_iter().filter(is_of_them).count() == names.len()).then_some(divisions)
    }

    /// Whether the rank is among them, or may be, as one without a number is in any part of its tier.
    pub fn may_include(&self, rank: &Rank) -> bool {
        let Some(tier) = rank.parts().and_then(|parts| tier(parts.name)) else { return false };
        let reaches_tier =
            |span: &RangeInclusive<u32>| (span.start() / TIER_SIZE..=span.end() / TIER_SIZE).contains(&tier);
        rank_value(rank).map_or_else(|| self.spans.iter().any(reaches_tier), |value| self.has_value(value))
    }

    fn has_value(&self, value: u32) -> bool {
        self.spans.iter().any(|span| span.contains(&value))
    }
}

fn tiers(first: u32, last: u32) -> RangeInclusive<u32> {
    first * TIER_SIZE..=(last + 1) * TIER_SIZE - 1
}

impl FromStr for Ranks {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let span = |text: &str| {
            let (from, to) = text.split_once("..").unwrap_or((text, text));
            let (from, to) = (typed_rank(from.trim())?, typed_rank(to.trim())?);
            Some(*from.start().min(to.start())..=*from.end().max(to.end()))
        };
        let spans: Option<_> = text.nfkc().collect::<String>().split(',').map(span).collect();
        let expected = Expected("ranks such as M1e, M1, M, M1..M3, Y..K, S,K, ozeki, juryo, sekitori or all");
        spans.map(|spans| Self { spans }).ok_or(expected)
    }
}

fn typed_rank(text: &str) -> Option<RangeInclusive<u32>> {
    abbreviated(&text.to_ascii_lowercase()).or_else(|| named(text))
}

/// Reads `m`, `m1` or `m1e`.
fn abbreviated(text: &str) -> Option<RangeInclusive<u32>> {
    let (name, place) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    let tier = tier(TIERS.into_iter().find(|tier| tier.eq_ignore_ascii_case(name))?)?;
    if place.is_empty() {
        return Some(tiers(tier, tier));
    }
    let number: u32 = digits(place.strip_suffix(['e', 'w']).unwrap_or(place))?;
    let west = (1..TIER_SIZE / 2 - 1).contains(&number).then(|| tier * TIER_SIZE + 2 * number)?;
    Some(west - u32::from(!place.ends_with('w'))..=west - u32::from(place.ends_with('e')))
}

fn named(text: &str) -> Option<RangeInclusive<u32>> {
    if let Some(division) = Division::typed(text) {
        let of_division = || (1..).zip(TIERS).filter(|(_, name)| division_of(name) == Some(division));
        return Some(tiers(of_division().next()?.0, of_division().last()?.0));
    }
    let typed = Spelling::new(text);
    TYPED_NAMES
        .into_iter()
        .find(|(names, ..)| typed.is_one_of(names))
        .map(|(_, first, last)| tiers(first, last))
}

impl fmt::Display for Ranks {
    /// As a sentence has them: `in Makuuchi`, `at sekiwake or komusubi`, `at M1e to M3w`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.divisions() {
            Some(_) if self.tier_names() == Self::all().tier_names() => f.write_str("in all divisions"),
            Some(divisions) => {
                write!(f, "in {}", divisions.iter().map(Division::to_string).collect::<Vec<_>>().join(" or "))
            }
            None => {
                let span = |span: &RangeInclusive<u32>| match [*span.start(), *span.end()].map(rank_at) {
                    [first, last] if first == last => first,
                    [first, last] => format!("{first} to {last}"),
                };
                write!(f, "at {}", self.spans.iter().map(span).collect::<Vec<_>>().join(" or "))
            }
        }
    }
}

/// The rank that has this value, or at either end of a tier, the tier's name.
fn rank_at(value: u32) -> String {
    let (tier, place) = (value / TIER_SIZE, value % TIER_SIZE);
    let letters = TIERS.get(tier as usize - 1).copied().unwrap_or_default();
    if place != 0 && place != TIER_SIZE - 1 {
        let side = if place % 2 == 1 { Side::East } else { Side::West };
        return format!("{letters}{}{}", place.div_ceil(2), side.letter());
    }
    let names = TYPED_NAMES.iter().find(|&&(_, first, last)| (first, last) == (tier, tier));
    let name = names.and_then(|(names, ..)| names.split(' ').next());
    name.or(division_of(letters).map(Into::into)).unwrap_or(letters).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_are_typed_in_many_ways() {
        for (typed, meant) in [
            ("m1E", "at M1e"),
            ("M1", "at M1e to M1w"),
            ("Ms15..ms1", "at Ms1e to Ms15w"),
            ("Y..K", "at yokozuna to komusubi"),
            ("S, K", "at sekiwake or komusubi"),
            ("ozeki..M3e", "at ozeki to M3e"),
            ("大関", "at ozeki"),
            ("Ōzeki", "at ozeki"),
            ("Ｊ１ｗ", "at J1w"),
            ("Y..M", "in Makuuchi"),
            ("sekitori", "in Makuuchi or Juryo"),
            ("sd", "in Sandanme"),
            ("ALL", "in all divisions"),
        ] {
            assert_eq!(typed.parse::<Ranks>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn nonsense_is_no_ranks() {
        for typed in
            ["", "M0", "M500", "M99999999999", "M1x", "M1ew", "Ye", "M1..", "S,", "maezumo", "Mz", "5"]
        {
            assert!(typed.parse::<Ranks>().is_err(), "{typed}");
        }
    }

    #[test]
    fn a_rank_has_a_value_if_it_has_a_tier_and_a_number() {
        for (rank, value) in [
            ("Y1e", Some(1001)),
            ("Y2wYO", Some(1004)),
            ("M1e", Some(5001)),
            ("M1w", Some(5002)),
            ("Ms60TD", Some(7120)),
            ("Jk30e", Some(10_059)),
            ("Y", None),
            ("Mz", None),
            ("M4294967295e", None),
            ("", None),
        ] {
            assert_eq!(rank_value(&Rank::new(rank)), value, "{rank}");
        }
    }
}
