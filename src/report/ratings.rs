//! The highest-rated wrestlers of a basho.

use super::words;
use crate::analysis::{Analysed, Rated, leaderboard};
use crate::show::basis;

const SHOWN: usize = 10;

pub struct TopRatings {
    pub men: Vec<Rated>,
    /// The stored basho that they rest on, in words.
    pub history: String,
}

impl TopRatings {
    pub fn of(analysed: &Analysed) -> Self {
        let named = |man: Rated| Rated { entry: words::named(man.entry), ..man };
        // A man whose bouts are not stored has no rating after them.
        let men = leaderboard(analysed)
            .into_iter()
            .filter(|man| man.change.is_some())
            .take(SHOWN)
            .map(named)
            .collect();
        Self { men, history: basis::of_ratings(analysed.history, analysed.bout_history) }
    }
}
