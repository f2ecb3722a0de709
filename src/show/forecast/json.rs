//! The keys of `forecast --json`.

use serde::Serialize;

use crate::analysis::Decimal;
use crate::forecast::{
    Chance, Competitor, DivisionForecast, KeyBout, KeyCorner, NextBanzuke, Placing, Prospect, StakeKind,
};
use crate::model::{Basho, Day, Division, Rid};
use crate::show::words::known;

#[derive(Serialize)]
pub struct Json {
    basho: Basho,
    /// 0 for the eve.
    day: usize,
    wrestlers: Vec<ProspectJson>,
    key_bouts: Vec<KeyBoutJson>,
    banzuke: Option<Vec<PlacingJson>>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct NameJson {
    rid: Rid,
    shikona_ja: Option<String>,
    shikona_en: Option<String>,
}

#[derive(Serialize)]
struct ProspectJson {
    #[serde(flatten)]
    name: NameJson,
    division: Division,
    rank: Option<String>,
    wins: Option<u32>,
    losses: Option<u32>,
    out: bool,
    expected_wins: Decimal,
    kachikoshi_chance: Chance,
    yusho_chance: Chance,
    can_win_yusho: bool,
    makuuchi_chance: Option<Chance>,
    stake: Option<StakeKind>,
    stake_wins: Option<u32>,
    stake_chance: Option<Chance>,
}

#[derive(Serialize)]
struct KeyBoutJson {
    day: Day,
    division: Division,
    east: KeyCornerJson,
    west: KeyCornerJson,
}

#[derive(Serialize)]
struct KeyCornerJson {
    #[serde(flatten)]
    name: NameJson,
    yusho_chance_if_won: Option<Chance>,
    yusho_chance_if_lost: Option<Chance>,
}

#[derive(Serialize)]
struct PlacingJson {
    #[serde(flatten)]
    name: NameJson,
    rank: String,
    current_rank: String,
    wins: Option<u32>,
    losses: Option<u32>,
}

impl Json {
    pub(super) fn new(
        basho: Basho,
        day: Option<Day>,
        outlooks: &[&DivisionForecast],
        banzuke: Option<&NextBanzuke>,
        notes: Vec<String>,
    ) -> Self {
        let bouts_of = |outlook: &DivisionForecast| -> Vec<_> {
            outlook.key_bouts.iter().map(|key| bout(key, outlook.division)).collect()
        };
        Self {
            basho,
            day: day.map_or(0, Day::number),
            wrestlers: outlooks.iter().flat_map(|outlook| &outlook.prospects).map(wrestler).collect(),
            key_bouts: outlooks.iter().copied().flat_map(bouts_of).collect(),
            banzuke: banzuke.map(|banzuke| banzuke.placings.iter().map(placed).collect()),
            notes,
        }
    }
}

fn name(Competitor { entry, .. }: &Competitor) -> NameJson {
    NameJson { rid: entry.rid, shikona_ja: known(&entry.shikona.ja), shikona_en: known(&entry.shikona.en) }
}

fn wrestler(prospect: &Prospect) -> ProspectJson {
    let man = prospect.man;
    ProspectJson {
        name: name(man),
        division: man.entry.division,
        rank: known(man.entry.rank.as_str()),
        wins: man.record.map(|record| record.wins),
        losses: man.record.map(|record| record.losses),
        out: man.is_out,
        expected_wins: prospect.expected_wins,
        kachikoshi_chance: prospect.kachikoshi,
        yusho_chance: prospect.yusho,
        can_win_yusho: man.can_win_yusho,
        makuuchi_chance: prospect.makuuchi,
        stake: prospect.stake.map(|(stake, _)| stake.kind),
        stake_wins: prospect.stake.map(|(stake, _)| stake.wins),
        stake_chance: prospect.stake.map(|(_, chance)| chance),
    }
}

fn bout(bout: &KeyBout, division: Division) -> KeyBoutJson {
    let [east, west] = bout.corners.each_ref().map(|KeyCorner { man, yusho_after }| KeyCornerJson {
        name: name(man),
        yusho_chance_if_won: yusho_after.map(|[won, _]| won),
        yusho_chance_if_lost: yusho_after.map(|[_, lost]| lost),
    });
    KeyBoutJson { day: bout.day, division, east, west }
}

fn placed(Placing { man, rank, .. }: &Placing) -> PlacingJson {
    PlacingJson {
        name: name(man),
        rank: rank.to_string(),
        current_rank: man.entry.rank.to_string(),
        wins: man.record.map(|record| record.wins),
        losses: man.record.map(|record| record.losses),
    }
}
