//! The numbers in the forecast. `cargo bench --bench fit -- DIR` fits them, and prints the blocks below.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The first and last year of the basho that the race and the withdrawals were fitted on.
pub const RACE_FITTED_ON: RangeInclusive<u32> = 2004..=2013;
/// Likewise for the weights of a claim.
pub const CLAIM_FITTED_ON: RangeInclusive<u32> = 2018..=2024;

#[derive(Debug, Clone)]
pub struct ForecastConstants {
    /// Without them, every bout is a coin flip.
    pub uses_ratings: bool,
    pub race: RaceConstants,
    pub withdrawal: WithdrawalOdds,
}

impl ForecastConstants {
    pub const FITTED: Self =
        Self { uses_ratings: true, race: RaceConstants::FITTED, withdrawal: WithdrawalOdds::FITTED };

    /// The backtest's baseline: every bout is a coin flip, and nobody withdraws.
    pub(super) fn plain() -> Self {
        Self {
            uses_ratings: false,
            race: RaceConstants { at_seven_all: 0.0, ..RaceConstants::FITTED },
            withdrawal: WithdrawalOdds { anyone: f64::NEG_INFINITY, ..WithdrawalOdds::FITTED },
        }
    }
}

/// How the bouts of Makuuchi and Juryo are made, and how they go beyond the ratings.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RaceConstants {
    /// The most places by which chance moves a man in the queue for the day's opponents.
    pub(super) scatter: f64,
    /// The places that each win more than his losses moves him up that queue, on the last day.
    pub(super) pull_of_record: f64,
    /// The log-odds that a man at 7-7 gains on the last day.
    pub(super) at_seven_all: f64,
}

impl RaceConstants {
    const FITTED: Self = Self { scatter: 11.2, pull_of_record: 2.1, at_seven_all: 0.605 };
}

/// The log-odds that a man who has just lost in the ring fights no more in this basho.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct WithdrawalOdds {
    pub(super) anyone: f64,
    /// Added for a yokozuna or an ozeki.
    pub(super) ozeki_or_above: f64,
    /// Added again for one of those, if he has no more wins than losses.
    pub(super) struggling: f64,
}

impl WithdrawalOdds {
    const FITTED: Self = Self { anyone: -5.215, ozeki_or_above: 1.207, struggling: 1.263 };

    /// A man is struggling if he has no more wins than losses.
    pub(super) fn log_odds(&self, is_ozeki_or_above: bool, is_struggling: bool) -> f64 {
        let at_the_top = self.ozeki_or_above + self.struggling * f64::from(is_struggling);
        self.anyone + at_the_top * f64::from(is_ozeki_or_above)
    }
}

pub const TERMS: usize = 13;

/// A number for each term of a man's claim to a slot: how much of it he has, or what it weighs in log-odds.
/// A fall is in places, East and West being one each, and a margin is his wins less 7.5. Both can be negative.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct ClaimTerms {
    // The fall that the slot would be for him.
    pub(super) fall: f64,
    pub(super) root_of_fall: f64,
    /// More with a losing record, whose fall is kept closer to its due than a winner's rise.
    pub(super) fall_if_losing: f64,
    /// More again at 7-8.
    pub(super) fall_if_seven: f64,

    // His record.
    pub(super) winning: f64,
    pub(super) margin: f64,
    pub(super) root_of_margin: f64,
    pub(super) margin_if_losing: f64,
    /// More for a winner, for each place that the slot is below `M1e`.
    pub(super) margin_lower_down: f64,
    pub(super) margin_in_juryo: f64,

    // Where he comes from.
    pub(super) sanyaku: f64,
    pub(super) juryo: f64,
    pub(super) west: f64,
}

impl ClaimTerms {
    /// Each net win is two places.
    pub(super) fn plain() -> Self {
        Self { fall: 1.0, margin: 4.0, ..Self::default() }
    }

    /// Where learning from the stored banzuke starts.
    pub(super) const FITTED: Self = Self {
        fall: 0.661,
        root_of_fall: 1.853,
        fall_if_losing: 0.071,
        fall_if_seven: 0.380,
        winning: 1.117,
        margin: 1.770,
        root_of_margin: 3.070,
        margin_if_losing: 1.329,
        margin_lower_down: 0.074,
        margin_in_juryo: -1.939,
        sanyaku: 2.600,
        juryo: -1.540,
        west: 0.679,
    };
}

impl From<ClaimTerms> for [f64; TERMS] {
    fn from(terms: ClaimTerms) -> Self {
        [
            terms.fall,
            terms.root_of_fall,
            terms.fall_if_losing,
            terms.fall_if_seven,
            terms.winning,
            terms.margin,
            terms.root_of_margin,
            terms.margin_if_losing,
            terms.margin_lower_down,
            terms.margin_in_juryo,
            terms.sanyaku,
            terms.juryo,
            terms.west,
        ]
    }
}

impl From<[f64; TERMS]> for ClaimTerms {
    fn from(terms: [f64; TERMS]) -> Self {
        Self {
            fall: terms[0],
            root_of_fall: terms[1],
            fall_if_losing: terms[2],
            fall_if_seven: terms[3],
            winning: terms[4],
            margin: terms[5],
            root_of_margin: terms[6],
            margin_if_losing: terms[7],
            margin_lower_down: terms[8],
            margin_in_juryo: terms[9],
            sanyaku: terms[10],
            juryo: terms[11],
            west: terms[12],
        }
    }
}
