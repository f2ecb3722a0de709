//! The highest-rated wrestlers of a basho.

use super::words;
use crate::analysis::{Analysed, Career};
use crate::model::Entry;

const SHOWN: usize = 10;

pub struct TopRatings {
    pub men: Vec<Rated>,
    /// The stored basho that they rest on, in words.
    pub history: String,
}

/// In whole points.
pub struct Rated {
    pub entry: Entry,
    pub rating: i64,
    pub deviation: i64,
    pub change: i64,
}

impl TopRatings {
    pub fn of(analysed: &Analysed) -> Self {
        let mut roster = analysed.roster();
        roster.sort_by_key(|man| std::cmp::Reverse(man.rating_after));
        let whole = |points: f64| points.round() as i64;
        let rated = |Career { entry, rating_after, .. }: Career| {
            Some(Rated {
                rating: whole(rating_after?.to_f64()),
                deviation: whole(analysed.ratings.of(entry.rid)?.deviation),
                change: whole(analysed.ratings.change(entry.rid)?),
                entry: words::named(entry),
            })
        };
        Self {
            men: roster.into_iter().filter_map(rated).take(SHOWN).collect(),
            history: words::stored(analysed.history),
        }
    }
}
