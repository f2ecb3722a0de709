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
    swing: f64,
}

pub struct KeyCorner<'a> {
    pub man: &'a Competitor,
    /// His title chance if he wins the bout, and if he loses it. `None` for a visitor from another division.
    pub yusho_after: Option<[Chance; 2]>,
}

/// `men` are those of one division. Only a man's first bout on the published cards is weighed.
pub fn key_bouts<'a>(evening: &'a Evening, men: &[(&Competitor, &Endings)]) -> Vec<KeyBout<'a>> {
    let endings_of = |wanted: &Competitor| {
        men.iter().find(|(man, _)| man.entry.rid == wanted.entry.rid).map(|&(_, endings)| endings)
    };
    let mut bouts = Vec::new();
    for (at, bout) in evening.card.iter().enumerate() {
        let is_first =
            evening.card[..at].iter().flat_map(|earlier| earlier.men).all(|man| !bout.men.contains(&man));
        let [east, west] = bout.men.map(|man| &evening.men[man]);
        let swing: f64 = [east, west].into_iter().filter_map(endings_of).map(swing).sum();
        if is_first && swing >= LEAST_SWING {
            let corner = |man, opponent| KeyCorner {
                man,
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

fn yusho_after(man: &Competitor, opponent: &Competitor, endings: &Endings, evening: &Evening) -> [Chance; 2] {
    let rivals = || evening.men_of(man.entry.division).filter(|rival| rival.entry.rid != man.entry.rid);
    let meets = |rival: &Competitor| u32::from(rival.entry.rid == opponent.entry.rid);
    let win_decides = rivals().all(|rival| rival.most_wins.saturating_sub(meets(rival)) <= man.wins);
    let loss_decides = rivals().any(|rival| rival.wins.saturating_add(meets(rival)) >= man.most_wins);
    let after = |is_decided, is_his, share| {
        if is_decided || !man.can_win_yusho {
            Chance::known(is_his && man.can_win_yusho)
        } else {
            Chance::estimated(share)
        }
    };
    [
        after(win_decides, true, endings.title_if_he_wins_next()),
        after(loss_decides, false, endings.title_if_he_loses_next()),
    ]
}
