//! The keys of `forecast --json`.

use serde::Serialize;

use crate::analysis::Decimal;
use crate::forecast::{Chance, KeyBout, KeyCorner, Man, NextBanzuke, Outlook, Placing, Prospect, StakeKind};
use crate::model::{Basho, Day, Division, Rid};
use crate::show::words::known;

#[derive(Serialize)]
pub struct Json {
    basho: Basho,
    /// 0 for the eve.
    day: usize,
    wrestlers: Vec<Wrestler>,
    key_bouts: Vec<Bout>,
    banzuke: Option<Vec<Placed>>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Name {
    rid: Rid,
    shikona_ja: Option<String>,
    shikona_en: Option<String>,
}

#[derive(Serialize)]
struct Wrestler {
    #[serde(flatten)]
    name: Name,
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
struct Bout {
    day: Day,
    division: Division,
    east: Corner,
    west: Corner,
}

#[derive(Serialize)]
struct Corner {
    #[serde(flatten)]
    name: Name,
    yusho_chance_if_won: Option<Chance>,
    yusho_chance_if_lost: Option<Chance>,
}

#[derive(Serialize)]
struct Placed {
    #[serde(flatten)]
    name: Name,
    rank: String,
    current_rank: String,
    wins: Option<u32>,
    losses: Option<u32>,
}

impl Json {
    pub(super) fn new(
        basho: Basho,
        day: Option<Day>,
        outlooks: &[&Outlook],
        banzuke: Option<&NextBanzuke>,
        notes: Vec<String>,
    ) -> Self {
        let bouts_of = |outlook: &Outlook| -> Vec<_> {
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

fn name(Man { entry, .. }: &Man) -> Name {
    Name { rid: entry.rid, shikona_ja: known(&entry.shikona.ja), shikona_en: known(&entry.shikona.en) }
}

fn wrestler(prospect: &Prospect) -> Wrestler {
    let man = prospect.man;
    Wrestler {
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
        stake: man.stake.map(|stake| stake.kind),
        stake_wins: man.stake.map(|stake| stake.wins),
        stake_chance: prospect.stake,
    }
}

fn bout(bout: &KeyBout, division: Division) -> Bout {
    let [east, west] = bout.corners.each_ref().map(|KeyCorner { man, yusho_after }| Corner {
        name: name(man),
        yusho_chance_if_won: yusho_after.map(|[won, _]| won),
        yusho_chance_if_lost: yusho_after.map(|[_, lost]| lost),
    });
    Bout { day: bout.day, division, east, west }
}

fn placed(Placing { man, rank, .. }: &Placing) -> Placed {
    Placed {
        name: name(man),
        rank: rank.to_string(),
        current_rank: man.entry.rank.to_string(),
        wins: man.record.map(|record| record.wins),
        losses: man.record.map(|record| record.losses),
    }
}
