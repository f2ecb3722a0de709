//! The men before the committee, and the banzuke that it draws up.

use fastrand::Rng;

use super::claimant::{Claimant, count_maegashira};
use super::seating;
use crate::forecast::constants::ClaimTerms;
use crate::forecast::evening::{Competitor, Evening};
use crate::forecast::playout::Progress;
use crate::forecast::slot::Slot;
use crate::model::Division;

pub struct Committee {
    /// With their wins so far. A man who has retired is not among them.
    claimants: Vec<Claimant>,
    /// Makuuchi keeps its size.
    size: usize,
    weights: ClaimTerms,
}

/// Why the next banzuke cannot be told.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoBanzuke {
    /// The tables lack this basho's banzuke of Makuuchi or Juryo. The bouts do not name a man who missed them all.
    NoRanks,
    /// A result of those two divisions is still to come, or is not stored.
    NoRecords,
}

impl Committee {
    pub fn of(evening: &Evening, weights: ClaimTerms) -> Result<Self, NoBanzuke> {
        let sekitori = evening.men.iter().take_while(|man| man.entry.division.is_sekitori());
        let listed_slot = |man: &Competitor| Slot::of(&man.entry.rank).filter(|_| man.is_listed);
        let slots: Vec<Slot> = sekitori.map(listed_slot).collect::<Option<_>>().ok_or(NoBanzuke::NoRanks)?;
        let size = evening.men_of(Division::Makuuchi).count();
        if size == 0 || size == slots.len() {
            return Err(NoBanzuke::NoRanks);
        }
        let maegashira = count_maegashira(slots.iter().copied());
        let mut claimants = Vec::new();
        for (number, (man, slot)) in
            evening.men.iter().zip(slots).enumerate().filter(|(_, (man, _))| !man.has_retired)
        {
            claimants.push(Claimant {
                is_champion: man.is_champion,
                is_absent: man.is_absent(),
                conditions: man.conditions,
                ..Claimant::new(number, slot, maegashira, man.wins)
            });
        }
        claimants.sort_by_key(|man| man.slot);
        Ok(Self { claimants, size, weights })
    }

    /// The same, once the records are final.
    pub fn after(evening: &Evening, weights: ClaimTerms) -> Result<Self, NoBanzuke> {
        let committee = Self::of(evening, weights)?;
        let is_final =
            evening.has_final_records(Division::Makuuchi) && evening.has_final_records(Division::Juryo);
        if is_final { Ok(committee) } else { Err(NoBanzuke::NoRecords) }
    }

    /// The banzuke that the records point to: each slot in order, and the number of the man who gets it.
    pub fn decide(&self) -> Vec<(Slot, usize)> {
        seating::draw_up(self.claimants.clone(), self.size, self.weights)
    }

    /// One that may follow an ending. The committee strays from the model as far as the weights say.
    pub fn may_decide(&self, ending: &[Progress], random: &mut Rng) -> Vec<(Slot, usize)> {
        let at_the_end = |man: &Claimant| {
            let Progress { wins, is_champion, .. } = ending[man.number];
            Claimant { wins, is_champion, favour: gumbel(random), ..*man }
        };
        seating::draw_up(self.claimants.iter().map(at_the_end).collect(), self.size, self.weights)
    }
}

/// With this added to each claim, the greatest is each man's as often as the log-odds say.
pub(super) fn gumbel(random: &mut Rng) -> f64 {
    -(-random.f64().ln()).ln()
}
