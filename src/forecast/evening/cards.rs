//! What the stored cards say: who has met whom, which bouts are to come, and who is left off.

use std::collections::BTreeMap;

use super::{Evening, Fixture};
use crate::model::{BashoData, Division, Mark, Pairing, Rid};

impl Evening {
    pub fn read_cards(&mut self, data: &BashoData) {
        let positions: BTreeMap<Rid, usize> = self.men.iter().map(|man| man.entry.rid).zip(0..).collect();
        let men_of = |pairing: &Pairing| {
            let (east, west) = pairing.east.rid.zip(pairing.west.rid).filter(|(east, west)| east != west)?;
            pairing.counts().then_some([*positions.get(&east)?, *positions.get(&west)?])
        };
        for [east, west] in data.pairings().filter_map(men_of) {
            for (man, opponent) in [(east, west), (west, east)] {
                let rid = self.men[opponent].entry.rid;
                self.men[man].opponents.push(rid);
            }
        }

        for pairing in &data.scheduled {
            // A result that was imported, or that only the strips tell, may still stand among the scheduled bouts.
            let awaits = |&man: &usize| {
                matches!(self.men[man].marks.get(pairing.day.index()), None | Some(Mark::Unknown))
            };
            if let Some(men) = men_of(pairing).filter(|men| men.iter().all(awaits)) {
                self.card.push(Fixture { day: pairing.day, men });
            }
        }
        self.card.sort_by_key(|bout| (bout.day, bout.men));
        self.note_who_is_left_off(Division::Makuuchi);
        self.note_who_is_left_off(Division::Juryo);
    }

    /// These divisions fight daily, so a man is out if a day's card has most of the others and not him.
    fn note_who_is_left_off(&mut self, division: Division) {
        let men: Vec<_> =
            (0..self.men.len()).filter(|&man| self.men[man].entry.division == division).collect();
        for card in self.card.chunk_by(|one, next| one.day == next.day) {
            let is_left_off = |man: &&usize| card.iter().all(|bout| !bout.men.contains(man));
            let left_off: Vec<_> = men.iter().filter(is_left_off).collect();
            if 2 * left_off.len() < men.len() {
                for &man in left_off {
                    let man = &mut self.men[man];
                    // On a day that is under way, those who have fought are no longer on the card.
                    man.is_out |= man.marks.len() == card[0].day.index();
                }
            }
        }
    }
}
