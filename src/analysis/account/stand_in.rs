//! Stand-ins for the rows of `fact_banzuke` that are missing, as when only the spec's three tables exist.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{
    Basho, BashoData, Day, Division, Entry, Mark, Rank, Record, Rid, Rikishi, Shikona, Strip, Text,
};

/// What the bouts tell of each `wanted` man who has a bout that counts, and is not on the stored banzuke.
pub fn unlisted(data: &BashoData, background: Background, wanted: impl Fn(Rid) -> bool) -> Vec<Entry> {
    let fought = data.bouts.iter().map(|bout| (&bout.pairing, Some(bout)));
    let mut men: BTreeMap<Rid, (Division, &Rank, BTreeMap<Day, Mark>)> = BTreeMap::new();
    for (pairing, bout) in fought.chain(data.scheduled.iter().map(|pairing| (pairing, None))) {
        for (side, rid) in pairing.wrestlers().filter(|&(_, rid)| wanted(rid) && data.entry(rid).is_none()) {
            let Some(card) = pairing.division().filter(|_| pairing.counts()) else { continue };
            let rank = &pairing.corner(side).rank;
            let division = rank.parts().map_or(card, |parts| parts.division);
            let (.., marks) = men.entry(rid).or_insert((division, rank, BTreeMap::new()));
            marks.extend(bout.map(|bout| (pairing.day, bout.mark(side))));
        }
    }
    let stored_days = if men.is_empty() { Vec::new() } else { stored_days(data) };
    let entry = |(rid, (division, rank, marks)): (Rid, (Division, &Rank, BTreeMap<Day, Mark>))| {
        let days = Day::regular().filter(|day| stored_days.last().is_some_and(|last| day <= last));
        let without_bout = |day| if stored_days.contains(&day) { Mark::NoBout } else { Mark::Unknown };
        let strip: Vec<Mark> =
            days.map(|day| marks.get(&day).copied().unwrap_or(without_bout(day))).collect();
        let mut record = Record::default();
        strip.iter().for_each(|&mark| record.count(mark));
        Entry {
            rid,
            division,
            rank: rank.clone(),
            order: None,
            highest_so_far: Text::default(),
            shikona: Shikona { ja: (background.spare_name)(data.basho, rid), en: Text::default() },
            heya: Text::default(),
            shusshin: Text::default(),
            height_cm: None,
            weight_kg: None,
            record: (strip.len() == stored_days.len()).then_some(record),
            awards: Vec::new(),
            strip: Strip::new(&strip.iter().map(|mark| mark.symbol()).collect::<String>()),
        }
    };
    men.into_iter().map(entry).collect()
}

/// The regular days that have bouts, in order.
fn stored_days(data: &BashoData) -> Vec<Day> {
    let mut days: Vec<Day> = data.bouts.iter().map(|bout| bout.pairing.day).collect();
    days.dedup();
    days.retain(|day| !day.is_playoff());
    days
}

/// What is known apart from the basho themselves.
#[derive(Clone, Copy)]
pub struct Background<'a> {
    pub wrestlers: &'a BTreeMap<Rid, Rikishi>,
    /// The site's basho menu, or nothing.
    pub menu: &'a BTreeSet<Basho>,
    /// The Japanese name of a man for whom the banzuke has none, as when only the spec's tables exist.
    pub spare_name: &'a dyn Fn(Basho, Rid) -> Text,
}
