//! What the stored cards say: who has met whom, which bouts are to come, who is left off, and whom those bouts
//! leave in the race.

use std::collections::BTreeMap;

use super::{Competitor, Evening, Fixture};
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
        for man in 0..self.men.len() {
            self.men[man].can_win_yusho = self.can_win_yusho(man, None);
        }
    }

    /// Whether he can still end with as many wins as anyone, given that each bout on the card has a winner.
    /// `supposed` gives one of those bouts its result, as the winner and the loser.
    pub fn can_win_yusho(&self, man: usize, supposed: Option<[usize; 2]>) -> bool {
        let Competitor { ref entry, mut most_wins, can_win_yusho, is_champion, .. } = self.men[man];
        if is_champion || !can_win_yusho {
            return is_champion;
        }
        let mut wins: Vec<u32> = self.men.iter().map(|other| other.wins).collect();
        let mut open: Vec<_> =
            self.card.iter().map(|bout| bout.men).filter(|men| !men.contains(&man)).collect();
        // An eighth bout below Juryo does not count towards the title.
        open.retain(|men| men.iter().all(|&other| wins[other] < self.men[other].most_wins));
        if let Some([winner, loser]) = supposed {
            wins[winner] = wins[winner].saturating_add(1);
            most_wins = most_wins.saturating_sub(u32::from(loser == man));
            open.retain(|men| !(men.contains(&winner) && men.contains(&loser)));
        }

        // A rival who has as many wins as he can get must lose, and that gives another man a win.
        let is_rival = |other: usize| other != man && self.men[other].entry.division == entry.division;
        let must_lose = |other: usize, wins: &[u32]| is_rival(other) && wins[other] >= most_wins;
        while let Some(at) = open.iter().position(|men| men.iter().any(|&other| must_lose(other, &wins))) {
            let [east, west] = open.swap_remove(at);
            let winner = if must_lose(east, &wins) { west } else { east };
            wins[winner] = wins[winner].saturating_add(1);
        }
        (0..wins.len()).all(|other| !is_rival(other) || wins[other] <= most_wins)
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
