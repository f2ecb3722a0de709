//! Fills a banzuke from the top: each slot by custom if one applies, and otherwise by the greatest claim.

use std::cmp::Reverse;

use super::claimant::{Claimant, place};
use crate::forecast::constants::{ClaimTerms, TERMS};
use crate::forecast::slot::{Slot, Tier};
use crate::model::Side;

/// There are always at least so many sekiwake, and as many komusubi.
const FEWEST_OF_A_TIER: usize = 2;

/// A Makuuchi of `size` men, in order: each slot, and the number of the man who gets it.
///
/// `claimants` are in the order of the present banzuke.
pub fn draw_up(claimants: Vec<Claimant>, size: usize, weights: ClaimTerms) -> Vec<(Slot, usize)> {
    let mut seating = Seating {
        weights: weights.into(),
        waiting: claimants,
        placed: Vec::with_capacity(size),
        east_lead: 0,
    };
    for tier in [Tier::Yokozuna, Tier::Ozeki, Tier::Sekiwake, Tier::Komusubi] {
        let men = seating.choose_titled(tier);
        seating.seat_titled(tier, &men);
    }
    seating.fill_maegashira(size.saturating_sub(seating.placed.len()) as u32);
    seating.placed
}

struct Seating {
    weights: [f64; TERMS],
    waiting: Vec<Claimant>,
    placed: Vec<(Slot, usize)>,
    /// How many more titled men the East has than the West.
    east_lead: i32,
}

impl Seating {
    fn choose_titled(&mut self, tier: Tier) -> Vec<Claimant> {
        let mut men: Vec<_> = self.waiting.extract_if(.., |man| man.secured_tier() == Some(tier)).collect();
        if tier <= Tier::Ozeki {
            // They are ranked afresh by their wins, the absent after those who fought, and a newcomer last.
            men.sort_by_key(|man| {
                (man.slot.tier != tier, Reverse((man.wins, man.is_champion)), man.is_absent)
            });
            return men;
        }
        let fallen_ozeki: Vec<_> = men.extract_if(.., |man| man.slot.tier == Tier::Ozeki).collect();
        loop {
            let free_slots = FEWEST_OF_A_TIER.saturating_sub(men.len() + fallen_ozeki.len());
            let is_owed = |man: &Claimant| tier == Tier::Komusubi && man.is_owed_sanyaku();
            let has_slot_to_spare = free_slots > self.waiting.iter().filter(|man| is_owed(man)).count();
            let slot = Slot { tier, index: men.len() as u32 };
            let first_call = self.take_best(slot, |man| man.has_first_call_on(slot));
            match first_call.or_else(|| self.take_best(slot, |man| has_slot_to_spare || is_owed(man))) {
                Some(man) => men.push(man),
                None => return [men, fallen_ozeki].concat(),
            }
        }
    }

    /// The odd man of a tier goes West if the East has more men, unless a winning record would drop by it.
    fn seat_titled(&mut self, tier: Tier, men: &[Claimant]) {
        for (index, man) in (0..).zip(men) {
            let mut slot = Slot { tier, index };
            let is_alone = slot.side() == Side::East && index as usize + 1 == men.len();
            let keeps_slot = tier > Tier::Ozeki && man.slot == slot;
            if is_alone && self.east_lead > 0 && !keeps_slot {
                slot.index += 1;
            }
            self.east_lead += if slot.side() == Side::East { 1 } else { -1 };
            self.placed.push((slot, man.number));
        }
    }

    /// A winning record never drops: its owner gets his own slot, or one of the last, if none came sooner.
    fn fill_maegashira(&mut self, slots: u32) {
        let must_stay = |man: &Claimant| man.slot.tier == Tier::Maegashira && man.has_winning_record();
        for index in 0..slots {
            let slot = Slot { tier: Tier::Maegashira, index };
            let mut staying = self.waiting.iter().filter(|man| must_stay(man));
            let man = if staying.clone().next().is_some_and(|highest| highest.slot <= slot) {
                self.take_best(slot, |man| must_stay(man) && man.slot <= slot)
            } else if staying.nth((slots - index - 1) as usize).is_some() {
                self.take_best(slot, must_stay)
            } else {
                self.take_best(slot, |_| true)
            };
            self.placed.extend(man.map(|man| (slot, man.number)));
        }
    }

    /// `None` if no man may take the slot, which then stays empty.
    fn take_best(&mut self, slot: Slot, is_wanted: impl Fn(&Claimant) -> bool) -> Option<Claimant> {
        let place = place(slot, 0);
        let eligible =
            self.waiting.iter().enumerate().filter(|(_, man)| is_wanted(man) && man.may_take(slot));
        let claims = eligible.map(|(at, man)| (at, man.claim_to(place, &self.weights)));
        let (best, _) = claims.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        Some(self.waiting.remove(best))
    }
}
