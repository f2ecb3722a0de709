//! The ranked wrestlers of a basho, each with his days.

use super::days::{DayCell, Narrator};
use super::words;
use crate::analysis::{Standing, StandingRow, Tournament};
use crate::model::{BashoData, Day, Entry};

pub struct Wrestler {
    /// With the record and the awards that the basho's account gives him.
    pub entry: Entry,
    pub standing: Standing,
    /// One for each day of the basho.
    pub days: Vec<DayCell>,
    /// What he did in the playoff, bout by bout.
    pub playoffs: Vec<String>,
}

/// The six divisions, from the top down. Without `fact_banzuke`, ranks and records come from the bouts.
pub fn of(tournament: &Tournament) -> Vec<Wrestler> {
    let told = |StandingRow { career, standing, awards, .. }| {
        (words::named(Entry { record: standing.record, awards, ..career.entry }), standing)
    };
    let (entries, standings): (Vec<_>, Vec<_>) = tournament.everyone().into_iter().map(told).unzip();
    let narrator = Narrator::of(&tournament.data, &entries);
    let last_day = last_day(&tournament.data, tournament.account().is_over());
    let wrestler = |(entry, standing): (&Entry, _)| Wrestler {
        entry: entry.clone(),
        standing,
        days: narrator.days(entry.rid, last_day),
        playoffs: narrator.playoffs(entry.rid),
    };
    entries.iter().zip(standings).map(wrestler).collect()
}

/// Where the strips end. Old basho were shorter, and a running one has days to come.
fn last_day(stored: &BashoData, is_over: bool) -> Option<Day> {
    let marked = stored.entries.iter().filter_map(|entry| entry.strip.last_bout());
    let paired = stored.pairings().filter(|pairing| pairing.counts()).map(|pairing| pairing.day);
    let last = paired.chain(marked).max()?;
    Some(if is_over { last } else { Day::LAST })
}
