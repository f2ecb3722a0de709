//! Who takes part in a basho, and what is known of each man before its first day.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::ladder::Rung;
use crate::model::{BashoData, Day, Division, Entry, Measure, Rank, Rid};

const USUAL_HEIGHT_CM: f64 = 179.0;
const USUAL_WEIGHT_KG: f64 = 115.0;

#[derive(Debug, Clone, Copy)]
pub struct Entrant<'a> {
    pub rid: Rid,
    /// `None` outside the six divisions: in Mae-zumo, or off the banzuke.
    pub rung: Option<Rung>,
    rank: &'a Rank,
    /// `None` if he is known from a card alone.
    entry: Option<&'a Entry>,
}

/// A man's size beside the usual one. Both are 0 where it is not known.
#[derive(Debug, Clone, Copy, Default)]
pub struct Build {
    /// In tens of centimetres.
    pub tallness: f64,
    /// The logarithm of the ratio.
    pub heaviness: f64,
}

impl<'a> Entrant<'a> {
    fn new(rid: Rid, rank: &'a Rank, division: Option<Division>, entry: Option<&'a Entry>) -> Self {
        Self { rid, rung: Rung::of(rank).or_else(|| Rung::middle_of(division?)), rank, entry }
    }

    /// His rung, if it comes from the banzuke. Only such rungs may bear on other men's ratings, or a later
    /// day's card would reach back into an earlier day's chances.
    pub fn listed_rung(&self) -> Option<Rung> {
        self.entry.and(self.rung)
    }

    /// Whether he is an amateur champion, who starts part of the way up.
    pub fn is_tsukedashi(&self) -> bool {
        self.rank.as_str().ends_with("TD")
    }

    /// The better of `known` and his highest rank so far, as the banzuke gives it.
    pub fn best_rung(&self, known: Rung) -> Rung {
        let highest = self.entry.and_then(|entry| Rung::of(&Rank::new(&entry.highest_so_far)));
        highest.map_or(known, |highest| highest.min(known))
    }

    pub fn build(&self) -> Build {
        let Some(entry) = self.entry else { return Build::default() };
        // A slip such as 1850 cm counts as not known.
        let within = |measure: &Option<Measure>, least, most| {
            measure.as_ref().map(Measure::value).filter(|value| (least..=most).contains(value))
        };
        Build {
            tallness: within(&entry.height_cm, 140.0, 230.0).map_or(0.0, |cm| (cm - USUAL_HEIGHT_CM) / 10.0),
            heaviness: within(&entry.weight_kg, 50.0, 320.0).map_or(0.0, |kg| (kg / USUAL_WEIGHT_KG).ln()),
        }
    }
}

/// Everyone on the banzuke, then each man whom it lacks as his earliest card has him.
pub fn entrants(data: &BashoData) -> Vec<Entrant<'_>> {
    let listed: FxHashSet<Rid> = data.entries.iter().map(|entry| entry.rid).collect();
    let mut unlisted = BTreeMap::<Rid, (Day, Entrant)>::new();
    for pairing in data.pairings() {
        for corner in [&pairing.east, &pairing.west] {
            if let Some(rid) = corner.rid.filter(|rid| !listed.contains(rid))
                && unlisted.get(&rid).is_none_or(|&(first_day, _)| pairing.day < first_day)
            {
                unlisted
                    .insert(rid, (pairing.day, Entrant::new(rid, &corner.rank, pairing.division(), None)));
            }
        }
    }
    let listed = data
        .entries
        .iter()
        .map(|entry| Entrant::new(entry.rid, &entry.rank, Some(entry.division), Some(entry)));
    listed.chain(unlisted.into_values().map(|(_, entrant)| entrant)).collect()
}

/// Each recruit's lead over the others, from nearly 0.5 for the first to nearly -0.5 for the last.
/// The banzuke lists them in the order in which they came through Mae-zumo. Without it, the lead is 0.
pub fn recruits_leads(entrants: &[Entrant], is_new: impl Fn(Rid) -> bool) -> BTreeMap<Rid, f64> {
    let (mut leads, mut listed) = (BTreeMap::new(), Vec::new());
    for entrant in entrants {
        if entrant.rung.is_some_and(|rung| rung.division == Division::Jonokuchi) && is_new(entrant.rid) {
            leads.insert(entrant.rid, 0.0);
            listed.extend(entrant.listed_rung().map(|rung| (rung, entrant.rid)));
        }
    }
    listed.sort_unstable();
    for (ahead, &(_, rid)) in listed.iter().enumerate() {
        leads.insert(rid, 0.5 - (ahead as f64 + 0.5) / listed.len() as f64);
    }
    leads
}
