//! The ranked wrestlers of a basho, each with his days.

use super::days::{Cards, Cell};
use super::words;
use crate::analysis::Analysed;
use crate::model::{Award, BashoData, Day, Entry, Mark};

pub struct Wrestler {
    pub entry: Entry,
    /// One for each day of the basho.
    pub days: Vec<Cell>,
    /// What he did in the playoff, bout by bout.
    pub playoffs: Vec<String>,
}

impl Wrestler {
    pub fn is_champion(&self) -> bool {
        self.entry.awards.contains(&Award::Yusho)
    }

    /// The days so far on which he had this result, by forfeit too.
    pub fn count(&self, result: Mark) -> usize {
        self.days.iter().filter(|cell| cell.is(result)).count()
    }
}

/// The six divisions, from the top down. Without `fact_banzuke`, ranks and records come from the bouts.
pub fn of(analysed: &Analysed) -> Vec<Wrestler> {
    let stored = analysed.data;
    let mut entries: Vec<Entry> = analysed.roster().into_iter().map(|man| words::named(man.entry)).collect();
    entries.retain(|entry| stored.entries.is_empty() || stored.entry(entry.rid).is_some());
    let cards = Cards::of(stored, &entries);
    let last_day = last_day(stored);
    let wrestler = |entry: &Entry| Wrestler {
        entry: entry.clone(),
        days: Day::regular().filter(|&day| Some(day) <= last_day).map(|day| cards.cell(entry, day)).collect(),
        playoffs: cards.playoffs(entry.rid),
    };
    entries.iter().map(wrestler).collect()
}

/// Where the strips end. Old basho were shorter, and a running one has days to come.
fn last_day(stored: &BashoData) -> Option<Day> {
    let pairings = stored.bouts.iter().map(|bout| &bout.pairing).chain(&stored.scheduled);
    let marked = stored.entries.iter().filter_map(|entry| entry.strip.last_bout());
    let last = pairings.filter(|pairing| pairing.counts()).map(|pairing| pairing.day).chain(marked).max()?;
    Some(if stored.info.as_ref().is_some_and(|info| !info.is_finished()) { Day::LAST } else { last })
}
