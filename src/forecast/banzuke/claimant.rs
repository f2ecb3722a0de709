//! One man before the committee: what the customs give him, and his claim to any other slot.

use crate::forecast::constants::{ClaimTerms, TERMS};
use crate::forecast::logit::dot;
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

/// With a gap counted as a man, since it is a place all the same.
pub fn count_maegashira(slots: impl Iterator<Item = Slot>) -> u32 {
    slots.filter(|slot| slot.tier == Tier::Maegashira).max().map_or(0, |lowest| lowest.index + 1)
}

impl Claimant {
    /// One of whom only the rank and the wins are known, on a banzuke with so many maegashira.
    pub fn new(number: usize, slot: Slot, maegashira: u32, wins: u32) -> Self {
        Self {
            number,
            slot,
            place: place(slot, maegashira),
            wins,
            is_champion: false,
            is_absent: false,
            conditions: Conditions::default(),
            favour: 0.0,
        }
    }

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

    /// Whether the slot is his before any newcomer's: a sekiwake with 7 wins falls just one rank, on his side.
    pub fn has_first_call_on(&self, slot: Slot) -> bool {
        self.slot.tier == Tier::Sekiwake
            && self.is_owed_sanyaku()
            && slot == Slot { tier: Tier::Komusubi, ..self.slot }
    }

    /// A losing record never rises, and costs a sekiwake or a komusubi his rank.
    pub fn may_take(&self, slot: Slot) -> bool {
        self.has_winning_record()
            || slot.tier > self.slot.tier
            || slot.tier == Tier::Maegashira && slot >= self.slot
    }

    /// The slot at this place goes to the man with the greatest claim.
    pub fn claim_to(&self, place: f64, weights: &[f64; TERMS]) -> f64 {
        self.favour + dot(&<[f64; TERMS]>::from(self.terms(place)), weights)
    }

    /// How much he has of each thing that counts in a claim to the slot at this place.
    pub fn terms(&self, place: f64) -> ClaimTerms {
        let (fall, margin) = (place - self.place, f64::from(self.wins) - 7.5);
        let winning = f64::from(self.has_winning_record());
        let (losing, juryo) = (1.0 - winning, f64::from(self.slot.tier == Tier::Juryo));
        ClaimTerms {
            fall,
            root_of_fall: signed_root(fall),
            fall_if_losing: fall * losing,
            fall_if_seven: fall * f64::from(self.wins == 7),
            winning,
            margin,
            root_of_margin: signed_root(margin),
            margin_if_losing: margin * losing,
            margin_lower_down: margin * winning * place,
            margin_in_juryo: margin * juryo,
            sanyaku: f64::from(self.slot.tier < Tier::Maegashira),
            juryo,
            west: f64::from(self.slot.side() == Side::West),
        }
    }
}

fn signed_root(value: f64) -> f64 {
    value.abs().sqrt().copysign(value)
}
