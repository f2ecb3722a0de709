//! One man before the committee: what the customs give him, and his claim to any other slot.

use crate::forecast::constants::ClaimTerms;
use crate::forecast::slot::{Slot, Tier};
use crate::forecast::stake::{Conditions, KACHIKOSHI};
use crate::model::Side;

/// A komusubi with so many wins is made a sekiwake even if no slot is free.
const WINS_THAT_OPEN_A_SLOT: u32 = 11;
/// A maegashira reaches sanyaku with so many wins more than his number: 10 at M1, 11 at M2, and so on.
const WINS_THAT_REACH_SANYAKU: u32 = 9;

#[derive(Debug, Clone, Copy)]
pub struct Claimant {
    /// His number in the pool.
    pub number: usize,
    pub slot: Slot,
    /// How many places he is below `M1e`: see [`place`].
    pub place: f64,
    pub wins: u32,
    pub is_champion: bool,
    pub is_absent: bool,
    pub conditions: Conditions,
    /// What the committee sees in him that the model does not, in log-odds.
    pub favour: f64,
}

/// How many places a slot is below `M1e`, on a banzuke with so many maegashira.
pub fn place(slot: Slot, maegashira: u32) -> f64 {
    let side = f64::from(slot.side() == Side::West);
    match slot.tier {
        Tier::Yokozuna | Tier::Ozeki => side - 6.0,
        Tier::Sekiwake => side - 4.0,
        Tier::Komusubi => side - 2.0,
        Tier::Maegashira => f64::from(slot.index),
        Tier::Juryo => f64::from(maegashira + slot.index),
    }
}

impl Claimant {
    pub fn has_winning_record(&self) -> bool {
        self.wins >= KACHIKOSHI
    }

    /// The titled rank that is his by rule or by custom, whatever others have done.
    pub fn secured_tier(&self) -> Option<Tier> {
        let is_promoted = self.conditions.promote(self.wins, self.is_champion);
        match self.slot.tier {
            Tier::Yokozuna => Some(Tier::Yokozuna),
            Tier::Ozeki if is_promoted => Some(Tier::Yokozuna),
            Tier::Ozeki if self.conditions.demote(self.wins) => Some(Tier::Sekiwake),
            Tier::Ozeki => Some(Tier::Ozeki),
            _ if is_promoted => Some(Tier::Ozeki),
            Tier::Komusubi if self.wins >= WINS_THAT_OPEN_A_SLOT => Some(Tier::Sekiwake),
            tier => (tier.is_lower_sanyaku() && self.has_winning_record()).then_some(tier),
        }
    }

    /// Whether he will be a komusubi at least, even if a slot must be made.
    pub fn is_owed_sanyaku(&self) -> bool {
        match self.slot.tier {
            Tier::Sekiwake => self.wins == KACHIKOSHI - 1,
            Tier::Maegashira => self.wins >= WINS_THAT_REACH_SANYAKU + self.slot.number(),
            _ => false,
        }
    }

    /// A losing record never rises, and costs a sekiwake or a komusubi his rank.
    pub fn may_take(&self, slot: Slot) -> bool {
        self.has_winning_record()
            || slot.tier > self.slot.tier
            || slot.tier == Tier::Maegashira && slot >= self.slot
    }

    /// The slot at this place goes to the man with the greatest claim.
    pub fn claim_to(&self, place: f64, claim: &ClaimTerms) -> f64 {
        let (rise, margin) = (self.place - place, f64::from(self.wins) - 7.5);
        let (mut per_rise, mut per_margin, mut standing) = (claim.rise, claim.margin, self.favour);
        if self.has_winning_record() {
            standing += claim.winning;
            per_margin += claim.margin_lower_down * place;
        } else {
            per_rise += claim.rise_if_losing + claim.rise_if_seven * f64::from(self.wins == 7);
            per_margin += claim.margin_if_losing;
        }
        if self.slot.tier == Tier::Juryo {
            standing += claim.juryo;
            per_margin += claim.margin_in_juryo;
        }
        standing += claim.sanyaku * f64::from(self.slot.tier < Tier::Maegashira);
        standing += claim.west * f64::from(self.slot.side() == Side::West);

        let earned = per_margin * margin + claim.root_of_margin * signed_root(margin);
        let asked = per_rise * rise + claim.root_of_rise * signed_root(rise);
        standing + earned - asked
    }
}

fn signed_root(value: f64) -> f64 {
    value.abs().sqrt().copysign(value)
}
