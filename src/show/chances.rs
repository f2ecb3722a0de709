//! What `show` takes from the forecast.

use serde::Serialize;

use super::words;
use crate::forecast::{Chance, DivisionForecast, Prospect, StakeKind};
use crate::model::{Division, Rid};

/// The divisions that can be forecast from whole records.
pub struct Chances<'a>(pub Vec<DivisionForecast<'a>>);

/// The forecast's keys in a row of `standings`.
#[derive(Serialize)]
pub struct Json {
    yusho_chance: Option<Chance>,
    stake: Option<StakeKind>,
    stake_wins: Option<u32>,
    stake_chance: Option<Chance>,
}

impl Chances<'_> {
    pub fn outlook(&self, division: Division) -> Option<&DivisionForecast<'_>> {
        self.0.iter().find(|outlook| outlook.division == division)
    }

    fn prospect(&self, rid: Rid) -> Option<&Prospect<'_>> {
        self.0.iter().flat_map(|outlook| &outlook.prospects).find(|prospect| prospect.man.entry.rid == rid)
    }

    pub fn yusho(&self, rid: Rid) -> Option<Chance> {
        self.prospect(rid).map(|prospect| prospect.yusho)
    }

    /// `Nekonishiki 41%` and so on, the likeliest first. There are none once the title is decided.
    pub fn favourites(&self, division: Division) -> impl Iterator<Item = String> {
        let prospects = self.outlook(division).into_iter().flat_map(|outlook| &outlook.prospects);
        let open = prospects.filter(|prospect| prospect.yusho.outcome().is_none());
        open.map(|Prospect { man, yusho, .. }| {
            format!("{} {yusho}", words::name(&man.entry.shikona, man.entry.rid))
        })
    }

    /// `Mochimaru (8 wins to stay ozeki: 41%)` and so on, the likeliest champion first.
    pub fn stakes(&self, division: Division) -> Vec<String> {
        let told = |Prospect { man, stake, .. }: &Prospect| {
            let (stake, chance) = (*stake)?;
            let name = words::name(&man.entry.shikona, man.entry.rid);
            Some(format!("{name} ({}: {})", words::stake(stake), words::stake_outcome(man, chance)))
        };
        self.outlook(division).into_iter().flat_map(|outlook| &outlook.prospects).filter_map(told).collect()
    }

    pub fn json(&self, rid: Rid) -> Json {
        let (stake, stake_chance) = self.prospect(rid).and_then(|prospect| prospect.stake).unzip();
        Json {
            yusho_chance: self.yusho(rid),
            stake: stake.map(|stake| stake.kind),
            stake_wins: stake.map(|stake| stake.wins),
            stake_chance,
        }
    }
}
