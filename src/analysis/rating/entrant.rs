//! Who takes part in a basho, and what is known of each man before its first day.

use chrono::Datelike;
use rustc_hash::{FxHashMap, FxHashSet};

use super::ladder::{Ladder, Place, Rung};
use crate::model::{Basho, BashoData, Day, Division, Entry, Measure, Rank, Rid, Rikishi};

/// These stand in for what the tables do not say.
const USUAL_DEBUT_AGE: f64 = 18.0;
const USUAL_YEARS_IN_SUMO: f64 = 6.0;
const USUAL_HEIGHT_CM: f64 = 179.0;
const USUAL_WEIGHT_KG: f64 = 115.0;

/// The middle of a basho's month, in years.
pub fn time_of(basho: Basho) -> f64 {
    f64::from(basho.year()) + (f64::from(basho.month()) - 0.5) / 12.0
}

/// When a man was born and made his debut, in years.
#[derive(Debug, Clone, Copy)]
pub struct Life {
    born: f64,
    debut: f64,
}

impl Life {
    /// Guesses the dates that are missing, for a man who is first seen `now`.
    pub fn new(known: Option<&Rikishi>, now: f64, is_newcomer: bool) -> Self {
        let born = known.and_then(|man| man.born);
        let born = born.map(|date| f64::from(date.year()) + f64::from(date.ordinal0()) / 365.25);
        let likely_debut = match born {
            _ if is_newcomer => now,
            Some(born) => now.min(born + USUAL_DEBUT_AGE),
            None => now - USUAL_YEARS_IN_SUMO,
        };
        let debut = known.and_then(|man| man.debut).map_or(likely_debut, time_of);
        Self { born: born.unwrap_or(debut - USUAL_DEBUT_AGE), debut }
    }

    pub fn age(self, now: f64) -> f64 {
        now - self.born
    }

    pub fn age_at_debut(self) -> f64 {
        self.age(self.debut)
    }

    pub fn years_in_sumo(self, now: f64) -> f64 {
        now - self.debut
    }
}

/// A man's size beside the usual one. Both are 0 where it is not known.
#[derive(Debug, Clone, Copy, Default)]
pub struct Build {
    /// In tens of centimetres.
    pub tallness: f64,
    /// The logarithm of the ratio.
    pub heaviness: f64,
}

impl Build {
    fn of(entry: &Entry) -> Self {
        // A slip such as 1850 cm counts as not known.
        let within = |measure: &Option<Measure>, least, most| {
            measure.as_ref().map(Measure::value).filter(|value| (least..=most).contains(value))
        };
        Self {
            tallness: within(&entry.height_cm, 140.0, 230.0).map_or(0.0, |cm| (cm - USUAL_HEIGHT_CM) / 10.0),
            heaviness: within(&entry.weight_kg, 50.0, 320.0).map_or(0.0, |kg| (kg / USUAL_WEIGHT_KG).ln()),
        }
    }
}

/// A man's rank in one basho.
#[derive(Debug, Clone, Copy)]
pub struct Standing {
    pub division: Division,
    pub place: Place,
    /// The place that his highest rank so far would have on this banzuke.
    pub best_place: Place,
    /// An amateur champion who starts part of the way up.
    pub is_tsukedashi: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Entrant {
    pub rid: Rid,
    /// `None` outside the six divisions: in Mae-zumo, or off the banzuke.
    pub standing: Option<Standing>,
    pub build: Build,
    /// Whether he is known from the banzuke, and not from a card alone.
    pub is_listed: bool,
}

/// Everyone on the banzuke or on a card. Who is on the cards changes nothing about another man,
/// since a later day's card must not reach back into an earlier day's chances.
pub fn entrants(data: &BashoData) -> Vec<Entrant> {
    let rung_of = |rank, division: Option<Division>| Rung::of(rank).or_else(|| Rung::middle_of(division?));
    let rungs: Vec<_> = data.entries.iter().map(|entry| rung_of(&entry.rank, Some(entry.division))).collect();
    let ladder = Ladder::new(rungs.iter().flatten().copied());
    let standing = |rung: Rung, rank: &Rank, best: Option<Rung>| Standing {
        division: rung.division,
        place: ladder.place(rung),
        best_place: ladder.place(best.map_or(rung, |best| best.min(rung))),
        is_tsukedashi: rank.as_str().ends_with("TD"),
    };

    let listed = data.entries.iter().zip(rungs).map(|(entry, rung)| Entrant {
        rid: entry.rid,
        standing: rung.map(|rung| standing(rung, &entry.rank, Rung::of(&Rank::new(&entry.highest_so_far)))),
        build: Build::of(entry),
        is_listed: true,
    });
    let unlisted = first_sightings(data).into_iter().map(|(rid, Sighting { rank, card, .. })| Entrant {
        rid,
        standing: rung_of(rank, card).map(|rung| standing(rung, rank, None)),
        build: Build::default(),
        is_listed: false,
    });
    listed.chain(unlisted).collect()
}

/// A man's appearance on a card.
struct Sighting<'a> {
    day: Day,
    rank: &'a Rank,
    card: Option<Division>,
}

/// The earliest appearance of each man whom the banzuke lacks.
fn first_sightings(data: &BashoData) -> FxHashMap<Rid, Sighting<'_>> {
    let listed: FxHashSet<Rid> = data.entries.iter().map(|entry| entry.rid).collect();
    let mut sightings = FxHashMap::<Rid, Sighting>::default();
    for pairing in data.bouts.iter().map(|bout| &bout.pairing).chain(&data.scheduled) {
        for corner in [&pairing.east, &pairing.west] {
            if let Some(rid) = corner.rid.filter(|rid| !listed.contains(rid))
                && sightings.get(&rid).is_none_or(|first| pairing.day < first.day)
            {
                sightings
                    .insert(rid, Sighting { day: pairing.day, rank: &corner.rank, card: pairing.division() });
            }
        }
    }
    sightings
}
