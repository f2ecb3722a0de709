//! One basho, as the walk hands it over.

use std::borrow::Cow;

use super::background::Background;
use super::career::{Career, Place};
use super::decimal::Decimal;
use super::matchup::{Matchup, kinboshi_winner};
use super::ranks::rank_value;
use super::rating::Ratings;
use super::roster::unlisted;
use crate::model::{Basho, BashoData, Entry, Rid};

pub struct Analysed<'a> {
    pub data: &'a BashoData,
    /// Those in focus: by day, division from the top, and place on the card.
    pub matchups: Vec<Matchup>,
    /// After the last stored day.
    pub ratings: &'a Ratings,
    /// The stored basho up to this one.
    pub history: Span,
    pub background: Background<'a>,
    /// The neighbouring basho, if they are stored.
    pub previous: Option<&'a BashoData>,
    pub next: Option<&'a BashoData>,
}

/// Some stored basho, which need not follow one another.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub first: Basho,
    pub last: Basho,
    pub count: usize,
}

impl Analysed<'_> {
    /// The basho's rows of `careers`, by rid. Each is made when it is asked for.
    pub fn careers(&self) -> impl Iterator<Item = Career> {
        self.careers_of(self.data.entries.iter().cloned())
    }

    /// Everyone in the six divisions, from the top down, with stand-ins for those whom only the bouts know.
    pub fn roster(&self) -> Vec<Career> {
        let ranked = self.data.entries.iter().filter(|entry| entry.division.is_ranked()).cloned();
        let mut entries: Vec<_> = ranked.chain(unlisted(self.data, self.background, |_| true)).collect();
        entries.sort_by_cached_key(|entry| {
            (entry.division, entry.order.unwrap_or(u32::MAX), rank_value(&entry.rank).unwrap_or(u32::MAX))
        });
        self.careers_of(entries).collect()
    }

    /// His row of `careers`, or a stand-in if only the bouts know him.
    pub fn career_of(&self, rid: Rid) -> Option<Career> {
        let stand_in = || unlisted(self.data, self.background, |other| other == rid).pop();
        self.careers_of([self.data.entry(rid).cloned().or_else(stand_in)?]).next()
    }

    /// The stored banzuke, or stand-ins if there is none.
    pub fn entries(&self) -> Cow<'_, [Entry]> {
        match self.data.entries.as_slice() {
            [] => unlisted(self.data, self.background, |_| true).into(),
            stored => stored.into(),
        }
    }

    fn careers_of(&self, entries: impl IntoIterator<Item = Entry>) -> impl Iterator<Item = Career> {
        let kinboshi: Vec<Rid> = self.data.bouts.iter().filter_map(kinboshi_winner).collect();
        entries.into_iter().map(move |entry| {
            let rid = entry.rid;
            let place = |other: &BashoData| {
                let entry = other.entry(rid)?;
                Some(Place { basho: other.basho, rank: entry.rank.clone(), record: entry.record })
            };
            Career {
                basho: self.data.basho,
                entry,
                previous: self.previous.and_then(place),
                next: self.next.and_then(place),
                kinboshi: kinboshi.iter().map(|&winner| u32::from(winner == rid)).sum(),
                rating_after: shown_rating(self.ratings, rid),
            }
        })
    }
}

/// A rating as the tables give it, to one place.
pub(super) fn shown_rating(ratings: &Ratings, rid: Rid) -> Option<Decimal> {
    ratings.of(rid).map(|rating| Decimal::rounded(rating.value, 1))
}
