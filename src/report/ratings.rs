//! The highest-rated wrestlers of a basho.

use super::words;
use crate::analysis::{Analysed, Rated, leaderboard};

const SHOWN: usize = 10;

pub struct TopRatings {
    pub men: Vec<Rated>,
    /// The stored basho that they rest on, in words.
    pub history: String,
}

impl TopRatings {
    pub fn of(analysed: &Analysed) -> Self {
        let named = |man: Rated| Rated { entry: words::named(man.entry), ..man };
        let men = leaderboard(analysed).into_iter().take(SHOWN).map(named).collect();
        Self { men, history: words::stored(analysed.history) }
    }
}
