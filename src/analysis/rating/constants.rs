//! The numbers in the rating. `cargo bench --bench fit -- DIR` fits them, and prints the block below.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The first and last year of the bouts that the constants were fitted on.
pub const FITTED_ON: RangeInclusive<u32> = 1991..=2019;

/// A win that says almost nothing about who is stronger, beside one that drives the other man out.
const WEIGHT_OF_LUCK: f64 = 0.1;

/// In Elo points, but for shares and weights. A name that ends in `new` is scaled by his newness.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Constants {
    // What a place on the banzuke is worth.
    /// Lost for each unit of the logarithm of his place.
    pub(super) place_top: f64,
    /// Lost evenly from the first place to the last.
    pub(super) place_slope: f64,
    /// Lost besides over the last few places.
    pub(super) place_foot: f64,

    // A recruit.
    /// The middle man of an intake, if he joins at 15.
    pub(super) recruit: f64,
    /// More if he joins at 18 or later.
    pub(super) recruit_school: f64,
    /// More again at 22 or later.
    pub(super) recruit_university: f64,
    /// From the last of his intake to the first.
    pub(super) recruit_lead: f64,
    /// For each unit of the logarithm of his weight.
    pub(super) recruit_heavy: f64,
    pub(super) recruit_deviation: f64,
    pub(super) recruit_deviation_school: f64,
    /// An amateur champion, at whichever rank he is let in.
    pub(super) tsukedashi: f64,
    pub(super) tsukedashi_deviation: f64,

    // A man whose earlier bouts are not stored.
    /// How far above his rank he is when new.
    pub(super) stranger_new: f64,
    /// The share of a fall from his highest rank that is given back, times his youth.
    pub(super) stranger_fallen: f64,
    pub(super) stranger_deviation: f64,
    pub(super) stranger_deviation_new: f64,
    /// For each point of that fall.
    pub(super) stranger_deviation_fallen: f64,
    /// After so many unseen basho, he is half a stranger again.
    pub(super) half_forgotten: f64,

    // From one basho to the next.
    pub(super) growth_when_young: f64,
    pub(super) growth_when_new: f64,
    /// This and the next two are further growth when new.
    pub(super) growth_when_tall: f64,
    pub(super) growth_when_light: f64,
    /// For each point that he is below the middle.
    pub(super) growth_when_weak: f64,
    /// Lost by everyone, which outweighs growth from about 26.
    pub(super) decline: f64,
    /// Lost for good by missing a whole basho.
    pub(super) absence: f64,
    /// The share of the way that he moves toward what his rank is worth.
    pub(super) pull_of_rank: f64,
    /// The deviation of the change that nothing foretells.
    pub(super) drift: f64,
    pub(super) drift_new: f64,
    /// For each point that his rank is below his highest.
    pub(super) drift_fallen: f64,
    /// How much new men differ in their growth per basho.
    pub(super) trend_deviation: f64,
    /// The share of his own trend that lasts another basho.
    pub(super) trend_kept: f64,

    // Within a basho.
    pub(super) form_deviation: f64,
    /// Lost for this basho alone by having missed the last.
    pub(super) form_after_absence: f64,
    /// A throw, pull or trip, beside a win that drives the other man out.
    pub(super) weight_of_other_wins: f64,
}

impl Default for Constants {
    fn default() -> Self {
        Self {
            place_top: 114.7,
            place_slope: 1223.9,
            place_foot: 771.1,
            recruit: 616.5,
            recruit_school: 370.1,
            recruit_university: 393.4,
            recruit_lead: 1031.8,
            recruit_heavy: 530.7,
            recruit_deviation: 339.3,
            recruit_deviation_school: 104.0,
            tsukedashi: 2262.1,
            tsukedashi_deviation: 122.7,
            stranger_new: 209.4,
            stranger_fallen: 1.478,
            stranger_deviation: 63.5,
            stranger_deviation_new: 314.0,
            stranger_deviation_fallen: 0.218,
            half_forgotten: 4.6,
            growth_when_young: 45.4,
            growth_when_new: 22.6,
            growth_when_tall: 20.1,
            growth_when_light: 35.5,
            growth_when_weak: 0.037,
            decline: 5.0,
            absence: 14.7,
            pull_of_rank: 0.007,
            drift: 25.0,
            drift_new: 53.7,
            drift_fallen: 0.061,
            trend_deviation: 18.4,
            trend_kept: 0.901,
            form_deviation: 36.6,
            form_after_absence: 35.1,
            weight_of_other_wins: 0.811,
        }
    }
}

impl Constants {
    /// How much a win by this kimarite moves the two ratings. One that is not recorded counts in full.
    pub(super) fn weight_of(&self, kimarite: &str) -> f64 {
        match kimarite {
            "yorikiri" | "oshidashi" | "tsukidashi" | "tsukitaoshi" | "tsuridashi" | "" => 1.0,
            // The loser had driven the winner to the edge.
            "utchari" | "isamiashi" => WEIGHT_OF_LUCK,
            _ => self.weight_of_other_wins,
        }
    }
}
