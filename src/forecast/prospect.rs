//! What the playouts and plain arithmetic say of each man.

use std::cmp::Reverse;

use super::banzuke::Committee;
use super::chance::Chance;
use super::constants::Constants;
use super::evening::Evening;
use super::field::{Field, Pool};
use super::key_bout::{KeyBout, key_bouts};
use super::man::Man;
use super::stake::KACHIKOSHI;
use super::tally::{PLAYOUTS, ROUGH_PLAYOUTS, Tally, tally};
use crate::analysis::Decimal;
use crate::model::Division;

/// The forecast for one division.
pub struct Outlook<'a> {
    pub division: Division,
    /// Everyone, the likeliest champion first.
    pub prospects: Vec<Prospect<'a>>,
    /// The published bouts that bear on the title, the weightiest first.
    pub key_bouts: Vec<KeyBout<'a>>,
}

pub struct Prospect<'a> {
    pub man: &'a Man,
    pub expected_wins: Decimal,
    pub kachikoshi: Chance,
    pub yusho: Chance,
    /// Of being in Makuuchi in the next basho. `None` below Juryo, and if it was not or cannot be worked out.
    pub makuuchi: Option<Chance>,
    /// Of the wins that his stake needs, if he has one.
    pub stake: Option<Chance>,
}

impl Evening {
    /// The outlook of each of these divisions that has men, from the top down.
    pub fn forecast(&self, divisions: &[Division]) -> Vec<Outlook<'_>> {
        self.forecast_with(divisions, Committee::of(self).ok().as_ref(), &Constants::FITTED, PLAYOUTS)
    }

    /// The same to the last digit, but quicker for leaving out the chances of Makuuchi.
    pub fn forecast_race(&self, divisions: &[Division]) -> Vec<Outlook<'_>> {
        self.forecast_with(divisions, None, &Constants::FITTED, PLAYOUTS)
    }

    /// Makuuchi's prospects to within a point or two, which is enough to draw a line.
    pub fn sketch(&self) -> Vec<Prospect<'_>> {
        self.makuuchi(&Constants::FITTED, ROUGH_PLAYOUTS)
    }

    pub(super) fn makuuchi(&self, constants: &Constants, playouts: u32) -> Vec<Prospect<'_>> {
        let outlooks = self.forecast_with(&[Division::Makuuchi], None, constants, playouts);
        outlooks.into_iter().flat_map(|outlook| outlook.prospects).collect()
    }

    fn forecast_with(
        &self,
        divisions: &[Division],
        committee: Option<&Committee>,
        constants: &Constants,
        playouts: u32,
    ) -> Vec<Outlook<'_>> {
        let mut outlooks = Vec::new();
        for (pool, committee) in [(Pool::Sekitori, committee), (Pool::Lower, None)] {
            if !divisions.iter().any(|&division| Pool::of(division) == pool) {
                continue;
            }
            let field = Field::new(self, pool);
            let tallies = tally(&field, committee, constants, playouts);
            for numbers in &field.divisions {
                let men: Vec<_> =
                    numbers.clone().map(|number| (field.men[number], &tallies[number])).collect();
                let division = field.men[numbers.start].entry.division;
                if divisions.contains(&division) {
                    let prospects = prospects(&men, committee.is_some());
                    outlooks.push(Outlook { division, prospects, key_bouts: key_bouts(self, &men) });
                }
            }
        }
        outlooks
    }
}

fn prospects<'a>(men: &[(&'a Man, &Tally)], has_committee: bool) -> Vec<Prospect<'a>> {
    let contenders = men.iter().filter(|(man, _)| man.can_win_yusho).count();
    let prospect = |&(man, tally): &(&'a Man, &Tally)| Prospect {
        man,
        expected_wins: Decimal::rounded(f64::from(man.wins) + tally.mean_more_wins(), 2),
        kachikoshi: chance_of_wins(man.wins_for_kachikoshi(), man, tally),
        yusho: if man.can_win_yusho {
            Chance::one_of(contenders, tally.title())
        } else {
            Chance::known(false)
        },
        makuuchi: settled_makuuchi(man).or(has_committee.then(|| Chance::estimated(tally.in_makuuchi()))),
        stake: man.stake.map(|stake| chance_of_wins(stake.wins, man, tally)),
    };
    let mut prospects: Vec<_> = men.iter().map(prospect).collect();
    prospects.sort_by_key(|prospect| Reverse((prospect.yusho, prospect.expected_wins)));
    prospects
}

/// Of his ending with at least so many.
fn chance_of_wins(wins: u32, man: &Man, tally: &Tally) -> Chance {
    if man.wins >= wins || man.most_wins < wins {
        Chance::known(man.wins >= wins)
    } else {
        Chance::estimated(tally.adds(wins - man.wins))
    }
}

/// Whether he will be in Makuuchi, where the customs leave the committee no choice.
fn settled_makuuchi(man: &Man) -> Option<Chance> {
    let stays = match man.entry.division {
        Division::Makuuchi | Division::Juryo if man.has_retired => false,
        Division::Makuuchi if man.is_ozeki_or_above() || man.wins >= KACHIKOSHI => true,
        Division::Juryo if man.most_wins < KACHIKOSHI => false,
        _ => return None,
    };
    Some(Chance::known(stays))
}
