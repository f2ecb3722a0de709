//! The men who may meet each other in the rest of a basho, numbered from the top of the banzuke down.

use std::ops::Range;

use crate::forecast::evening::{Competitor, Evening};
use crate::model::Division;

/// Divisions that are played out together, because men of one often meet men of the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Makuuchi and Juryo.
    Sekitori,
    Lower,
}

impl Level {
    pub fn of(division: Division) -> Self {
        if division.is_sekitori() { Self::Sekitori } else { Self::Lower }
    }
}

pub struct Pool<'a> {
    pub level: Level,
    /// The pool's own men, then the visitors whom the published card brings.
    pub men: Vec<&'a Competitor>,
    /// Where each division's men are among those.
    pub divisions: Vec<Range<usize>>,
    /// How many of the first men are yokozuna or ozeki, and how many are in Makuuchi.
    pub ozeki_and_above: usize,
    pub makuuchi: usize,
    /// The published bouts that are still to be fought, by day.
    pub card: Vec<[usize; 2]>,
    /// Stablemates, and those who have met or are on the card together.
    pub barred: PairSet,
}

impl<'a> Pool<'a> {
    pub fn new(evening: &'a Evening, level: Level) -> Self {
        let mut men: Vec<&Competitor> =
            evening.men.iter().filter(|man| Level::of(man.entry.division) == level).collect();
        let mut divisions = Vec::<Range<usize>>::new();
        for division in men.chunk_by(|one, next| one.entry.division == next.entry.division) {
            let start = divisions.last().map_or(0, |above| above.end);
            divisions.push(start..start + division.len());
        }

        let members = men.len();
        let mut card = Vec::new();
        for bout in &evening.card {
            let pair = bout.men.map(|man| &evening.men[man]);
            if pair.iter().any(|man| Level::of(man.entry.division) == level) {
                card.push(pair.map(|man| number_of(man, &mut men)));
            }
        }

        let mut barred = PairSet::among(members);
        for (one, man) in men.iter().enumerate().take(members) {
            let cannot_meet = |other: &Competitor| {
                let (heya, rid) = (&other.entry.heya, other.entry.rid);
                !heya.is_empty() && *heya == man.entry.heya || man.opponents.contains(&rid)
            };
            (0..members).filter(|&other| cannot_meet(men[other])).for_each(|other| barred.add(one, other));
        }
        let ozeki_and_above = men.iter().take_while(|man| man.is_ozeki_or_above()).count();
        let makuuchi = men.iter().take_while(|man| man.entry.division == Division::Makuuchi).count();
        Self { level, men, divisions, ozeki_and_above, makuuchi, card, barred }
    }

    /// Whether every bout is fought and every title decided.
    pub fn is_settled(&self) -> bool {
        self.men.iter().all(|man| man.bouts_to_fight() == 0 && man.can_win_yusho == man.is_champion)
    }

    /// How many of the men are the pool's own.
    pub fn members(&self) -> usize {
        self.divisions.last().map_or(0, |lowest| lowest.end)
    }
}

/// His number among `men`, to whom he is added if he is a visitor.
fn number_of<'a>(man: &'a Competitor, men: &mut Vec<&'a Competitor>) -> usize {
    men.iter().position(|other| other.entry.rid == man.entry.rid).unwrap_or_else(|| {
        men.push(man);
        men.len() - 1
    })
}

/// A set of pairs of men, as a bit for each.
#[derive(Clone)]
pub struct PairSet {
    men: usize,
    bits: Vec<u64>,
}

impl PairSet {
    fn among(men: usize) -> Self {
        Self { men, bits: vec![0; (men * men).div_ceil(64)] }
    }

    pub fn add(&mut self, one: usize, other: usize) {
        for at in [one * self.men + other, other * self.men + one] {
            self.bits[at / 64] |= 1 << (at % 64);
        }
    }

    pub fn contains(&self, one: usize, other: usize) -> bool {
        let at = one * self.men + other;
        self.bits[at / 64] & 1 << (at % 64) != 0
    }
}
