//! The numbers in the forecast. `cargo bench --bench fit -- DIR` fits them, and prints the blocks below.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The first and last year of the basho that the constants were fitted on.
pub const FITTED_ON: RangeInclusive<u32> = 2004..=2013;

#[derive(Debug, Clone)]
pub struct ForecastConstants {
    /// Without them, every bout is a coin flip.
    pub uses_ratings: bool,
    pub race: RaceConstants,
    pub withdrawal: WithdrawalOdds,
    pub claim: ClaimTerms,
}

impl ForecastConstants {
    pub const FITTED: Self = Self {
        uses_ratings: true,
        race: RaceConstants::FITTED,
        withdrawal: WithdrawalOdds::FITTED,
        claim: ClaimTerms::FITTED,
    };

    /// The backtest's baseline: every bout is a coin flip, nobody withdraws, and each net win is two places.
    pub(super) fn plain() -> Self {
        Self {
            uses_ratings: false,
            race: RaceConstants { at_seven_all: 0.0, ..RaceConstants::FITTED },
            withdrawal: WithdrawalOdds { anyone: f64::NEG_INFINITY, ..WithdrawalOdds::FITTED },
            claim: ClaimTerms { rise: 1.0, margin: 4.0, ..ClaimTerms::default() },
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

/// The log-odds that the committee gives a slot to one man before another. A rise is in places, East and
/// West being one each, and a margin is his wins less 7.5. Both can be negative.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ClaimTerms {
    // What counts against him: the rise that the slot would be.
    pub(super) rise: f64,
    pub(super) root_of_rise: f64,
    /// More with a losing record, whose fall is kept closer to its due than a winner's rise.
    pub(super) rise_if_losing: f64,
    /// More again at 7-8.
    pub(super) rise_if_seven: f64,

    // What counts for him: his record.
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
    const FITTED: Self = Self {
        rise: 0.269,
        root_of_rise: 2.956,
        rise_if_losing: 0.308,
        rise_if_seven: 0.670,
        winning: 4.920,
        margin: 0.753,
        root_of_margin: 4.268,
        margin_if_losing: 1.566,
        margin_lower_down: 0.040,
        margin_in_juryo: -1.053,
        sanyaku: 1.891,
        juryo: -0.828,
        west: 0.537,
    };
}
