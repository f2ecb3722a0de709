//! What a man stands to gain or lose in this basho, beyond the usual move on the banzuke.

use serde::Serialize;

use super::slot::Tier;
use crate::model::Basho;

/// From this year and month on, two losing records in a row have cost an ozeki his rank.
const FIRST_KADOBAN: (u32, u32) = (1969, 7);
/// The wins of a winning record, in Makuuchi and Juryo.
pub const KACHIKOSHI: u32 = 8;
/// No sekiwake becomes an ozeki with fewer.
const LEAST_FOR_OZEKI: u32 = 10;
/// The wins in three basho that make an ozeki, by custom.
const OZEKI_RUN: u32 = 33;
/// A man who needs more than this is not on a run.
const MOST_FOR_A_RUN: u32 = 13;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum StakeKind {
    /// An ozeki who loses his rank without a winning record.
    Kadoban,
    /// A demoted ozeki, who has one basho in which to win his rank back.
    OzekiReturn,
    OzekiRun,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stake {
    pub kind: StakeKind,
    /// What he needs in this basho, in all.
    pub wins: u32,
}

/// How a man did in an earlier basho.
#[derive(Debug, Clone, Copy)]
pub struct Past {
    pub tier: Tier,
    /// `None` if the tables lack the end of that basho.
    pub wins: Option<u32>,
    pub is_champion: bool,
}

impl Stake {
    /// `past` has the basho before, then the one before that. Nothing is guessed of one that is not known.
    pub fn of(basho: Basho, tier: Tier, past: [Option<Past>; 2]) -> Option<Self> {
        use Tier::{Komusubi, Ozeki, Sekiwake};
        let last = past[0]?;
        match (last.tier, tier) {
            (Ozeki, Ozeki) if (basho.year(), basho.month()) >= FIRST_KADOBAN && last.wins? < KACHIKOSHI => {
                Some(Self { kind: StakeKind::Kadoban, wins: KACHIKOSHI })
            }
            (Ozeki, Sekiwake) => Some(Self { kind: StakeKind::OzekiReturn, wins: LEAST_FOR_OZEKI }),
            (Sekiwake | Komusubi, Sekiwake | Komusubi) => {
                let first = past[1].filter(|first| matches!(first.tier, Sekiwake | Komusubi))?;
                let wins =
                    OZEKI_RUN.saturating_sub(first.wins?.saturating_add(last.wins?)).max(LEAST_FOR_OZEKI);
                (wins <= MOST_FOR_A_RUN).then_some(Self { kind: StakeKind::OzekiRun, wins })
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::StakeKind::*;
    use super::Tier::*;
    use super::*;

    #[test]
    fn each_stake_follows_from_the_two_basho_before() {
        let past = |tier, wins| Some(Past { tier, wins: Some(wins), is_champion: false });
        let unfinished = Some(Past { tier: Ozeki, wins: None, is_champion: false });
        for (basho, tier, before, expected) in [
            ("202601", Ozeki, [past(Ozeki, 7), None], Some((Kadoban, 8))),
            ("196907", Ozeki, [past(Ozeki, 0), None], Some((Kadoban, 8))),
            ("196905", Ozeki, [past(Ozeki, 0), None], None),
            ("202601", Ozeki, [past(Ozeki, 8), past(Ozeki, 2)], None),
            ("202601", Ozeki, [unfinished, None], None),
            ("202601", Ozeki, [None, None], None),
            ("202601", Sekiwake, [past(Ozeki, 3), None], Some((OzekiReturn, 10))),
            ("202601", Sekiwake, [past(Sekiwake, 11), past(Komusubi, 9)], Some((OzekiRun, 13))),
            ("202601", Komusubi, [past(Komusubi, 13), past(Komusubi, 12)], Some((OzekiRun, 10))),
            ("202601", Sekiwake, [past(Sekiwake, 10), past(Komusubi, 9)], None),
            ("202601", Sekiwake, [past(Sekiwake, 12), past(Maegashira, 12)], None),
            ("202601", Sekiwake, [past(Sekiwake, 15), None], None),
        ] {
            let stake = Stake::of(basho.parse().unwrap(), tier, before);
            assert_eq!(stake.map(|stake| (stake.kind, stake.wins)), expected, "{basho} {tier} {before:?}");
        }
    }
}
