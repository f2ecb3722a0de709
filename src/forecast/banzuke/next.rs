//! The predicted banzuke, as a reader wants it: who stands where, and how he has moved.

use std::cmp::Ordering;

use super::committee::{Committee, NoBanzuke};
use crate::forecast::constants::ClaimTerms;
use crate::forecast::evening::{Competitor, Evening};
use crate::forecast::slot::{Slot, Tier};
use crate::model::{Division, Rank, Side};

pub struct NextBanzuke<'a> {
    /// From the top down.
    pub placings: Vec<Placing<'a>>,
    /// The men of Makuuchi who are not on it, having fallen or retired.
    pub leaving: Vec<&'a Competitor>,
}

pub struct Placing<'a> {
    pub man: &'a Competitor,
    pub rank: Rank,
    pub change: Move,
    slot: Slot,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// To a higher title, or to Makuuchi.
    Promoted,
    Demoted,
    /// Up by so many places within his title, East and West being one each. It is negative for a fall.
    Places(i64),
}

impl Evening {
    pub fn next_banzuke(&self, weights: ClaimTerms) -> Result<NextBanzuke<'_>, NoBanzuke> {
        let decided = Committee::after(self, weights)?.decide();
        let placing = |(slot, number): (Slot, usize)| {
            let man = &self.men[number];
            Some(Placing {
                man,
                rank: slot.rank(),
                change: Move::between(Slot::of(&man.entry.rank)?, slot),
                slot,
            })
        };
        let placings: Vec<_> = decided.into_iter().filter_map(placing).collect();
        let is_placed =
            |man: &Competitor| placings.iter().any(|placing| placing.man.entry.rid == man.entry.rid);
        let leaving = self.men_of(Division::Makuuchi).filter(|man| !is_placed(man)).collect();
        Ok(NextBanzuke { placings, leaving })
    }
}

impl<'a> NextBanzuke<'a> {
    /// Each rank, such as `M3`, with its East man and its West.
    pub fn rows(&self) -> impl Iterator<Item = (String, [Option<&Placing<'a>>; 2])> {
        let rank = |placing: &Placing| format!("{}{}", placing.slot.tier, placing.slot.number());
        self.placings.chunk_by(move |one, next| rank(one) == rank(next)).map(move |row| {
            (rank(&row[0]), Side::BOTH.map(|side| row.iter().find(|placing| placing.slot.side() == side)))
        })
    }

    /// Those who come up from Juryo.
    pub fn newcomers(&self) -> impl Iterator<Item = &'a Competitor> {
        self.placings.iter().map(|placing| placing.man).filter(|man| man.tier() == Some(Tier::Juryo))
    }
}

impl Move {
    /// `None` if he stays where he is.
    pub fn is_rise(self) -> Option<bool> {
        (self != Self::Places(0)).then_some(matches!(self, Self::Promoted | Self::Places(1..)))
    }

    fn between(now: Slot, next: Slot) -> Self {
        match next.tier.cmp(&now.tier) {
            Ordering::Less => Self::Promoted,
            Ordering::Greater => Self::Demoted,
            Ordering::Equal => Self::Places(i64::from(now.index) - i64::from(next.index)),
        }
    }
}
