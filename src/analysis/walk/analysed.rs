//! One basho, as the walk hands it over.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::history::{BoutHistory, Span};
use crate::analysis::account::{Account, AsOf, Background, Standing};
use crate::analysis::cells::decimal::Decimal;
use crate::analysis::rating::Ratings;
use crate::analysis::rows::{Appearance, Career, Matchup, age};
use crate::analysis::terms::ranks::place_on_banzuke;
use crate::model::{BashoData, Day, Division, Entry, Rid};

pub struct Analysed<'a> {
    /// With its strips and records [reconciled](crate::analysis::account::reconcile), as its neighbours are.
    pub data: &'a BashoData,
    pub account: Account,
    pub is_newest: bool,
    pub is_superseded: bool,
    /// Those in focus: by day, division from the top, and place on the card.
    pub matchups: Vec<Matchup>,
    /// Those of this basho's men, as the basho before left them.
    pub ratings_before: Ratings,
    /// After the last stored day.
    pub ratings: &'a Ratings,
    /// The stored basho up to this one.
    pub history: Span,
    /// Which of them have their bouts.
    pub bout_history: BoutHistory,
    pub background: Background<'a>,
    /// The neighbouring basho, if they are stored.
    pub before_previous: Option<&'a BashoData>,
    pub previous: Option<&'a BashoData>,
    pub next: Option<&'a BashoData>,
}

impl Analysed<'_> {
    /// The basho's rows of `careers`, by rid. Each is made when it is asked for.
    pub fn careers(&self) -> impl Iterator<Item = Career> {
        self.careers_of(self.data.entries.iter().cloned())
    }

    /// Everyone in the six divisions, from the top down, with stand-ins for those whom only the bouts know.
    pub fn roster(&self) -> Vec<Career> {
        let ranked = self.data.entries.iter().filter(|entry| entry.division.is_ranked()).cloned();
        let mut entries: Vec<_> = ranked.chain(self.account.stand_ins(self.background)).collect();
        entries.sort_by_cached_key(place_on_banzuke);
        self.careers_of(entries).collect()
    }

    /// His row of `careers`, or a stand-in if only the bouts know him.
    pub fn career_of(&self, rid: Rid) -> Option<Career> {
        let stand_in = || self.account.stand_ins(self.background).into_iter().find(|entry| entry.rid == rid);
        self.careers_of([self.data.entry(rid).cloned().or_else(stand_in)?]).next()
    }

    fn careers_of(&self, entries: impl IntoIterator<Item = Entry>) -> impl Iterator<Item = Career> {
        let start = self.data.info.as_ref().and_then(|info| info.start);
        let start = start.or_else(|| *self.data.days.get(&Day::new(1)?)?);
        let mut divisions = BTreeMap::new();
        entries.into_iter().map(move |entry| {
            let rid = entry.rid;
            let standings = divisions.entry(entry.division).or_insert_with(|| self.standings(entry.division));
            // A man outside the six divisions has no standing, and can win nothing.
            let standing = standings.get(&rid);
            let has_bouts = standing.map_or(!self.account.lacks_every_bout(), |man| man.has_bouts);
            let appearance = |other: &BashoData| {
                let entry = other.entry(rid)?;
                Some(Appearance { basho: other.basho, rank: entry.rank.clone(), record: entry.record })
            };
            Career {
                basho: self.data.basho,
                entry,
                is_champion: standing.map_or(Some(false), |man| man.is_champion),
                previous: self.previous.and_then(appearance),
                next: self.next.and_then(appearance),
                has_bouts,
                kinboshi: standing.map_or(has_bouts.then_some(0), |man| man.kinboshi),
                rating_after: shown_rating(self.ratings, rid).filter(|_| has_bouts),
                age: age(self.background.wrestlers.get(&rid).and_then(|man| man.born), start),
            }
        })
    }

    fn standings(&self, division: Division) -> FxHashMap<Rid, Standing> {
        if !division.is_ranked() {
            return FxHashMap::default();
        }
        self.account.division(division, AsOf::Now).standings.into_iter().map(|man| (man.rid, man)).collect()
    }
}

/// A rating as the tables give it, to one place.
pub(super) fn shown_rating(ratings: &Ratings, rid: Rid) -> Option<Decimal> {
    ratings.of(rid).map(|rating| Decimal::rounded(rating.value, 1))
}
