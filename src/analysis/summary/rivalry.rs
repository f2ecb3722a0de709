//! The bouts between two men, and their score.

use serde::Serialize;

use crate::analysis::rows::Matchup;
use crate::model::{Outcome, Rid};

pub struct Rivalry {
    /// Oldest first, with playoffs, Mae-zumo and scheduled bouts.
    pub bouts: Vec<Matchup>,
    /// The head-to-head: forfeits count, playoffs do not.
    pub score: WinsAndLosses,
    pub forfeits: WinsAndLosses,
    pub playoffs: WinsAndLosses,
    pub draws: u32,
}

/// The first man's wins, and the second's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct WinsAndLosses {
    pub wins: u32,
    pub losses: u32,
}

impl Rivalry {
    /// `bouts` are all those of the first man.
    pub fn new(mut bouts: Vec<Matchup>, opponent: Rid) -> Self {
        bouts.retain(|row| row.side_of(opponent).is_some());
        let score = |counts: fn(&Matchup) -> bool| {
            let mut score = WinsAndLosses::default();
            for row in bouts.iter().filter(|row| counts(row)) {
                match row.winner() {
                    Some(side) if row.contender(side).rid == Some(opponent) => score.losses += 1,
                    Some(_) => score.wins += 1,
                    None => {}
                }
            }
            score
        };
        Self {
            score: score(|row| row.in_record),
            forfeits: score(|row| row.in_record && matches!(row.outcome(), Some(Outcome::Forfeit(_)))),
            playoffs: score(|row| row.day.is_playoff()),
            draws: bouts
                .iter()
                .map(|row| u32::from(row.in_record && row.outcome() == Some(Outcome::Draw)))
                .sum(),
            bouts,
        }
    }
}
