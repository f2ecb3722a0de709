//! The published bouts that move the title most.

use super::endings::Endings;
use crate::forecast::chance::Chance;
use crate::forecast::evening::{Competitor, Evening};
use crate::model::Day;

/// A bout is left out if it is expected to move the two men's title chances by less than this.
const LEAST_SWING: f64 = 0.005;

pub struct KeyBout<'a> {
    pub day: Day,
    /// East, then West.
    pub corners: [KeyCorner<'a>; 2],
    /// How far it is expected to move the two men's title chances.
    pub swing: f64,
}

pub struct KeyCorner<'a> {
    pub man: &'a Competitor,
    /// His title chance if he wins the bout, and if he loses it. `None` for a visitor from another division.
    pub yusho_after: Option<[Chance; 2]>,
}

/// `men` are those of one division. Only a man's first bout on the published cards is weighed.
pub fn key_bouts<'a>(evening: &'a Evening, men: &[(&Competitor, &Endings)]) -> Vec<KeyBout<'a>> {
    let endings_of = |wanted: usize| {
        let rid = evening.men[wanted].entry.rid;
        men.iter().find(|(man, _)| man.entry.rid == rid).map(|&(_, endings)| endings)
    };
    let mut bouts = Vec::new();
    for (at, bout) in evening.card.iter().enumerate() {
        let is_first =
            evening.card[..at].iter().flat_map(|earlier| earlier.men).all(|man| !bout.men.contains(&man));
        let [east, west] = bout.men;
        let swing: f64 = [east, west].into_iter().filter_map(endings_of).map(swing).sum();
        if is_first && swing >= LEAST_SWING {
            let corner = |man: usize, opponent| KeyCorner {
                man: &evening.men[man],
                yusho_after: endings_of(man).map(|endings| yusho_after(man, opponent, endings, evening)),
            };
            bouts.push(KeyBout { day: bout.day, corners: [corner(east, west), corner(west, east)], swing });
        }
    }
    bouts.sort_by(|one, other| other.swing.total_cmp(&one.swing));
    bouts
}

/// How far his next bout is expected to move his title chance, up or down.
fn swing(endings: &Endings) -> f64 {
    let wins = endings.wins_next();
    2.0 * wins * (1.0 - wins) * (endings.title_if_he_wins_next() - endings.title_if_he_loses_next()).abs()
}

/// The two men are given by their positions in the evening.
fn yusho_after(man: usize, opponent: usize, endings: &Endings, evening: &Evening) -> [Chance; 2] {
    let is_rival =
        |&other: &usize| other != man && evening.men[other].entry.division == evening.men[man].entry.division;
    let after = |result, share| {
        let can_win = |someone| evening.can_win_yusho(someone, Some(result));
        let is_open = can_win(man) && (0..evening.men.len()).filter(is_rival).any(can_win);
        if is_open { Chance::estimated(share) } else { Chance::known(can_win(man)) }
    };
    [
        after([man, opponent], endings.title_if_he_wins_next()),
        after([opponent, man], endings.title_if_he_loses_next()),
    ]
}
