//! What a man stands to gain or lose in this basho, beyond the usual move on the banzuke: the rules and
//! customs that make a yokozuna, and that make and unmake an ozeki.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::slot::{Slot, Tier};
use crate::model::Basho;

/// The wins of a winning record, in Makuuchi and Juryo.
pub const KACHIKOSHI: u32 = 8;
/// From this year and month on, an ozeki falls after two losing records, and may return at once. Until then
/// it took three, and there was no short way back.
const FIRST_KADOBAN: (u32, u32) = (1969, 7);
/// In these years, a man who was hurt in the ring could sit out the next basho and keep his rank.
const INJURY_LEAVE: RangeInclusive<u32> = 1972..=2003;
/// No sekiwake becomes an ozeki with fewer.
const LEAST_FOR_OZEKI: u32 = 10;
/// The wins in three basho that make an ozeki, by custom.
const OZEKI_RUN: u32 = 33;
/// The first of the three may be as low as this maegashira.
const LOWEST_START: u32 = 3;
/// A man who needs more than this is not said to be on a run.
const MOST_FOR_A_RUN: u32 = 13;
/// The wins in each of the two basho that make a yokozuna.
const YOKOZUNA_RUN: u32 = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum StakeKind {
    /// An ozeki who loses his rank without a winning record.
    Kadoban,
    /// A demoted ozeki, who has one basho in which to win his rank back.
    OzekiReturn,
    OzekiRun,
    /// It takes the title as well as the wins.
    YokozunaRun,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stake {
    pub kind: StakeKind,
    /// What he needs in this basho, in all.
    pub wins: u32,
}

/// How a man did in an earlier basho of Makuuchi.
#[derive(Debug, Clone, Copy)]
pub struct Past {
    pub slot: Slot,
    /// `None` if the tables lack the end of that basho.
    pub wins: Option<u32>,
    /// How many had more wins, or may have had.
    pub men_above: usize,
}

/// What would move a man to or from the two top ranks. By default, nothing.
#[derive(Debug, Clone, Copy, Default)]
pub struct Conditions {
    /// The part that is spoken of.
    pub stake: Option<Stake>,
    wins_to_stay: u32,
    wins_to_rise: Option<u32>,
    wins_to_rise_as_champion: Option<u32>,
}

impl Conditions {
    /// `past` has the basho before, then the one before that. Nothing is guessed of one that is not known.
    pub fn of(basho: Basho, tier: Tier, past: [Option<Past>; 2], is_absent: bool) -> Option<Self> {
        let has_kadoban = (basho.year(), basho.month()) >= FIRST_KADOBAN;
        let last = past[0]?;
        match (last.slot.tier, tier) {
            (Tier::Ozeki, Tier::Ozeki) if last.wins? >= KACHIKOSHI => Self::yokozuna_run(last),
            (Tier::Ozeki, Tier::Ozeki) if is_absent && INJURY_LEAVE.contains(&basho.year()) => None,
            (Tier::Ozeki, Tier::Ozeki) if has_kadoban => Some(Self::kadoban()),
            (Tier::Ozeki, Tier::Ozeki) => {
                (past[1]?.wins? < KACHIKOSHI).then_some(Self { stake: None, ..Self::kadoban() })
            }
            (Tier::Ozeki, Tier::Sekiwake) => has_kadoban.then_some(Self::ozeki_return()),
            _ if last.slot.tier.is_lower_sanyaku() && tier.is_lower_sanyaku() => {
                Self::ozeki_run(past[1]?, last)
            }
            _ => None,
        }
    }

    pub fn promote(&self, wins: u32, is_champion: bool) -> bool {
        let reaches = |needed: Option<u32>| needed.is_some_and(|needed| wins >= needed);
        reaches(self.wins_to_rise) || is_champion && reaches(self.wins_to_rise_as_champion)
    }

    pub fn demote(&self, wins: u32) -> bool {
        wins < self.wins_to_stay
    }

    fn kadoban() -> Self {
        let stake = Some(Stake { kind: StakeKind::Kadoban, wins: KACHIKOSHI });
        Self { stake, wins_to_stay: KACHIKOSHI, ..Self::default() }
    }

    fn ozeki_return() -> Self {
        let stake = Some(Stake { kind: StakeKind::OzekiReturn, wins: LEAST_FOR_OZEKI });
        Self { stake, wins_to_rise: Some(LEAST_FOR_OZEKI), ..Self::default() }
    }

    /// The title makes up for one win, if all three basho were in sanyaku.
    fn ozeki_run(first: Past, last: Past) -> Option<Self> {
        let began_in_sanyaku = first.slot.tier.is_lower_sanyaku();
        let began_just_below = first.slot.tier == Tier::Maegashira && first.slot.number() <= LOWEST_START;
        let so_far = first.wins?.saturating_add(last.wins?);
        let to_make = |total: u32| total.saturating_sub(so_far).max(LEAST_FOR_OZEKI);
        let wins = to_make(OZEKI_RUN);
        (began_in_sanyaku || began_just_below).then_some(Self {
            stake: (wins <= MOST_FOR_A_RUN).then_some(Stake { kind: StakeKind::OzekiRun, wins }),
            wins_to_rise: Some(wins),
            wins_to_rise_as_champion: began_in_sanyaku.then_some(to_make(OZEKI_RUN - 1)),
            ..Self::default()
        })
    }

    fn yokozuna_run(last: Past) -> Option<Self> {
        (last.wins? >= YOKOZUNA_RUN && last.men_above <= 1).then_some(Self {
            stake: Some(Stake { kind: StakeKind::YokozunaRun, wins: YOKOZUNA_RUN }),
            wins_to_rise_as_champion: Some(YOKOZUNA_RUN),
            ..Self::default()
        })
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::StakeKind::*;
    use super::*;
    use crate::model::Rank;

    /// From an invented career such as `K1e 9, S1e 11, S1e`, oldest first. A `?` stands for unknown wins.
    /// A third word counts the men above him, and `absent` follows the present rank of a man who is.
    pub fn conditions(basho: &str, career: &str) -> Conditions {
        let slot = |rank| Slot::of(&Rank::new(rank)).unwrap();
        let mut newest_first = career.rsplit(", ").map(|basho| basho.split(' ').collect::<Vec<_>>());
        let now = newest_first.next().unwrap();
        let past = [newest_first.next(), newest_first.next()].map(|words| {
            let words = words?;
            let men_above = words.get(2).map_or(0, |men| men.parse().unwrap());
            Some(Past { slot: slot(words[0]), wins: words[1].parse().ok(), men_above })
        });
        let is_absent = now.contains(&"absent");
        Conditions::of(basho.parse().unwrap(), slot(now[0]).tier, past, is_absent).unwrap_or_default()
    }

    #[test]
    fn each_stake_follows_from_the_two_basho_before() {
        for (basho, career, expected) in [
            ("202601", "O1e 7, O1e", Some((Kadoban, 8))),
            ("196907", "O1e 0, O1e", Some((Kadoban, 8))),
            ("196905", "O1e 0, O1e 0, O1e", None),
            ("202601", "O1e 2, O1e 8, O1e", None),
            ("202601", "O1e ?, O1e", None),
            ("202601", "O1e", None),
            ("197111", "O1e 3, O1e absent", Some((Kadoban, 8))),
            ("197201", "O1e 3, O1e absent", None),
            ("200311", "O1e 3, O1e absent", None),
            ("200401", "O1e 3, O1e absent", Some((Kadoban, 8))),
            ("196907", "O1e 3, S1w", Some((OzekiReturn, 10))),
            ("196905", "O1e 3, S1w", None),
            ("202601", "K1e 9, S1e 11, S1e", Some((OzekiRun, 13))),
            ("202601", "K1e 12, K1e 13, K1e", Some((OzekiRun, 10))),
            ("202601", "K1e 9, S1e 10, S1e", None),
            ("202601", "M3w 12, S1e 10, S1e", Some((OzekiRun, 11))),
            ("202601", "M4e 12, S1e 10, S1e", None),
            ("202601", "K1e 12, M1e 12, S1e", None),
            ("202601", "S1e 15, S1e", None),
            ("202601", "O1e 12 1, O1e", Some((YokozunaRun, 12))),
            ("202601", "O1e 12 2, O1e", None),
            ("202601", "O1e 11 0, O1e", None),
            ("202601", "S1e 14 0, O1e", None),
        ] {
            let stake = conditions(basho, career).stake;
            assert_eq!(stake.map(|stake| (stake.kind, stake.wins)), expected, "{basho}: {career}");
        }
    }
}
