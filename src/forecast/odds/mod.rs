//! What the playouts and plain arithmetic say of each man.

mod endings;
mod key_bout;

use std::cmp::Reverse;

use self::endings::{Endings, count_endings};
pub use self::endings::{PLAYOUTS, ROUGH_PLAYOUTS};
use self::key_bout::key_bouts;
pub use self::key_bout::{KeyBout, KeyCorner};
use super::banzuke::Committee;
use super::chance::Chance;
use super::constants::{ClaimTerms, ForecastConstants};
use super::evening::{Competitor, Evening};
use super::playout::{Level, Pool};
use super::stake::{KACHIKOSHI, Stake, StakeKind};
use crate::analysis::Decimal;
use crate::model::Division;

/// The forecast for one division.
pub struct DivisionForecast<'a> {
    pub division: Division,
    /// Everyone, the likeliest champion first.
    pub prospects: Vec<Prospect<'a>>,
    /// The published bouts that bear on the title, the weightiest first.
    pub key_bouts: Vec<KeyBout<'a>>,
}

pub struct Prospect<'a> {
    pub man: &'a Competitor,
    pub expected_wins: Decimal,
    pub kachikoshi: Chance,
    pub yusho: Chance,
    /// Of being in Makuuchi in the next basho. `None` below Juryo, and if it was not or cannot be worked out.
    pub makuuchi: Option<Chance>,
    /// What he has at stake, and his chance of meeting it.
    pub stake: Option<(Stake, Chance)>,
}

impl Evening {
    /// The outlook of each of these divisions that has men, from the top down.
    pub fn forecast(&self, divisions: &[Division], weights: ClaimTerms) -> Vec<DivisionForecast<'_>> {
        self.forecast_with(
            divisions,
            Committee::of(self, weights).ok().as_ref(),
            &ForecastConstants::FITTED,
            PLAYOUTS,
        )
    }

    /// The same to the last digit, but quicker for leaving out the chances of Makuuchi.
    pub fn forecast_race(&self, divisions: &[Division]) -> Vec<DivisionForecast<'_>> {
        self.forecast_with(divisions, None, &ForecastConstants::FITTED, PLAYOUTS)
    }

    /// Makuuchi's prospects to within a point or two, which is enough to draw a line.
    pub fn sketch(&self) -> Vec<Prospect<'_>> {
        self.makuuchi(&ForecastConstants::FITTED, ROUGH_PLAYOUTS)
    }

    pub(super) fn makuuchi(&self, constants: &ForecastConstants, playouts: u32) -> Vec<Prospect<'_>> {
        let outlooks = self.forecast_with(&[Division::Makuuchi], None, constants, playouts);
        outlooks.into_iter().flat_map(|outlook| outlook.prospects).collect()
    }

    fn forecast_with(
        &self,
        divisions: &[Division],
        committee: Option<&Committee>,
        constants: &ForecastConstants,
        playouts: u32,
    ) -> Vec<DivisionForecast<'_>> {
        let mut outlooks = Vec::new();
        for (level, committee) in [(Level::Sekitori, committee), (Level::Lower, None)] {
            if !divisions.iter().any(|&division| Level::of(division) == level) {
                continue;
            }
            let pool = Pool::new(self, level);
            let counts = count_endings(&pool, committee, constants, playouts);
            for numbers in &pool.divisions {
                let men: Vec<_> = numbers.clone().map(|number| (pool.men[number], &counts[number])).collect();
                let division = pool.men[numbers.start].entry.division;
                if divisions.contains(&division) {
                    let prospects = prospects(&men, committee.is_some());
                    outlooks.push(DivisionForecast { division, prospects, key_bouts: key_bouts(self, &men) });
                }
            }
        }
        outlooks
    }
}

fn prospects<'a>(men: &[(&'a Competitor, &Endings)], has_committee: bool) -> Vec<Prospect<'a>> {
    let contenders = men.iter().filter(|(man, _)| man.can_win_yusho).count();
    let prospect = |&(man, endings): &(&'a Competitor, &Endings)| {
        let yusho = if man.can_win_yusho {
            Chance::one_of(contenders, endings.title())
        } else {
            Chance::known(false)
        };
        Prospect {
            man,
            expected_wins: Decimal::rounded(f64::from(man.wins) + endings.mean_more_wins(), 2),
            kachikoshi: chance_of_wins(man.wins_for_kachikoshi(), man, endings),
            yusho,
            makuuchi: settled_makuuchi(man)
                .or(has_committee.then(|| Chance::estimated(endings.in_makuuchi()))),
            stake: man.conditions.stake.map(|stake| (stake, chance_of_stake(stake, man, endings, yusho))),
        }
    };
    let mut prospects: Vec<_> = men.iter().map(prospect).collect();
    prospects.sort_by_key(|prospect| Reverse((prospect.yusho, prospect.expected_wins)));
    prospects
}

fn chance_of_stake(stake: Stake, man: &Competitor, endings: &Endings, yusho: Chance) -> Chance {
    let wins = chance_of_wins(stake.wins, man, endings);
    match (stake.kind, wins.outcome()) {
        (StakeKind::YokozunaRun, None) => {
            Chance::estimated(endings.adds_and_takes_title(stake.wins - man.wins)).min(yusho)
        }
        (StakeKind::YokozunaRun, Some(_)) => wins.min(yusho),
        _ => wins,
    }
}

/// Of his ending with at least so many.
fn chance_of_wins(wins: u32, man: &Competitor, endings: &Endings) -> Chance {
    if man.wins >= wins || man.most_wins < wins {
        Chance::known(man.wins >= wins)
    } else {
        Chance::estimated(endings.adds(wins - man.wins))
    }
}

/// Whether he will be in Makuuchi, where the customs leave the committee no choice.
fn settled_makuuchi(man: &Competitor) -> Option<Chance> {
    let stays = match man.entry.division {
        Division::Makuuchi | Division::Juryo if man.has_retired => false,
        Division::Makuuchi if man.is_ozeki_or_above() || man.wins >= KACHIKOSHI => true,
        Division::Juryo if man.most_wins < KACHIKOSHI => false,
        _ => return None,
    };
    Some(Chance::known(stays))
}
