//! The ranked wrestlers of a basho, each with his days.

use std::collections::BTreeMap;

use super::days::{Cards, Cell, nameless};
use crate::model::{Award, BashoData, Day, Entry, Mark, Shikona, Strip, Text};
use crate::store::{DataDir, StoreError};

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
pub fn read(dir: &DataDir, stored: &BashoData) -> Result<Vec<Wrestler>, StoreError> {
    let mut entries =
        if stored.entries.is_empty() { entries_from_bouts(dir, stored)? } else { stored.entries.clone() };
    entries.retain(|entry| entry.division.is_ranked());
    entries.sort_by_cached_key(|entry| {
        let place = entry.rank.parts().map(|rank| ("YOSKM".find(rank.name), rank.number, rank.side));
        (entry.division, entry.order.unwrap_or(u32::MAX), place)
    });
    let cards = Cards::of(stored, &entries);
    let last_day = last_day(stored);
    let wrestler = |entry: &Entry| Wrestler {
        entry: entry.clone(),
        days: Day::regular().filter(|&day| Some(day) <= last_day).map(|day| cards.cell(entry, day)).collect(),
        playoffs: cards.playoffs(entry.rid),
    };
    Ok(entries.iter().map(wrestler).collect())
}

/// Where the strips end. Old basho were shorter, and a running one has days to come.
fn last_day(stored: &BashoData) -> Option<Day> {
    let pairings = stored.bouts.iter().map(|bout| &bout.pairing).chain(&stored.scheduled);
    let marked = stored.entries.iter().filter_map(|entry| entry.strip.last_bout());
    let last = pairings.filter(|pairing| pairing.counts()).map(|pairing| pairing.day).chain(marked).max()?;
    Some(if stored.info.as_ref().is_some_and(|info| !info.is_finished()) { Day::LAST } else { last })
}

fn entries_from_bouts(dir: &DataDir, stored: &BashoData) -> Result<Vec<Entry>, StoreError> {
    let names = dir.newest_names(|basho| basho == stored.basho)?;
    let mut entries = BTreeMap::new();
    for bout in stored.bouts.iter().filter(|bout| bout.pairing.counts()) {
        for (side, rid) in bout.pairing.wrestlers() {
            let rank = &bout.pairing.corner(side).rank;
            let Some(division) = rank.parts().map(|rank| rank.division).or(bout.pairing.division()) else {
                continue;
            };
            let name = || names.get(&rid).map_or_else(|| Text::new(&nameless(rid)), |(_, name)| name.clone());
            let entry = entries.entry(rid).or_insert_with(|| Entry {
                rid,
                division,
                rank: rank.clone(),
                order: None,
                highest_so_far: Text::default(),
                shikona: Shikona { ja: name(), en: name() },
                heya: Text::default(),
                shusshin: Text::default(),
                height_cm: None,
                weight_kg: None,
                record: None,
                awards: Vec::new(),
                strip: Strip::default(),
            });
            entry.record.get_or_insert_default().count(bout.mark(side));
        }
    }
    Ok(entries.into_values().collect())
}
