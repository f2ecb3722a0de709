//! Turns stored rows back into values. The reader has checked each cell's type already.

use std::collections::BTreeMap;

use super::tables::{BASHO, PROFILES, RIKISHI, SHIKONA};
use super::{DataDir, Row, StoreError};
use crate::model::{
    Basho, BashoInfo, Bout, Corner, Entry, Pairing, Rank, Record, ResultType, Rid, Rikishi, Shikona, Status,
    Strip, Text, Timestamp,
};

pub(super) fn bout(row: &Row) -> Option<Bout> {
    let [
        _,
        _,
        _,
        _,
        day,
        card,
        number,
        east,
        west,
        winner,
        kimarite,
        east_rank,
        west_rank,
        result_type,
        note,
        _,
        index,
    ] = row.unpack();
    Some(Bout {
        pairing: pairing([day, card, number, east, west, east_rank, west_rank])?,
        row_index: index.parse().unwrap_or_default(),
        winner: winner.parse().ok(),
        kimarite: Text::new(kimarite),
        result_type: result_type.parse().unwrap_or(ResultType::Unknown),
        note: Text::new(note),
    })
}

pub(super) fn scheduled(row: &Row) -> Option<Pairing> {
    let [_, _, cells @ ..] = row.unpack::<9>();
    pairing(cells)
}

fn pairing([day, card, number, east, west, east_rank, west_rank]: [&str; 7]) -> Option<Pairing> {
    let corner = |rid: &str, rank| Corner { rid: rid.parse().ok(), rank: Rank::new(rank) };
    Some(Pairing {
        day: day.parse().ok()?,
        card: Text::new(card),
        number: number.parse().ok()?,
        east: corner(east, east_rank),
        west: corner(west, west_rank),
    })
}

pub(super) fn entry(row: &Row) -> Option<Entry> {
    let [
        _,
        rid,
        division,
        rank,
        _,
        _,
        _,
        order,
        highest,
        ja,
        en,
        heya,
        height,
        weight,
        counts @ ..,
        awards,
        strip,
    ] = row.unpack::<20>();
    let [wins, losses, absences, draws] = counts.map(|count| count.parse().ok());
    Some(Entry {
        rid: rid.parse().ok()?,
        division: division.parse().ok()?,
        rank: Rank::new(rank),
        order: order.parse().ok(),
        highest_so_far: Text::new(highest),
        shikona: Shikona { ja: Text::new(ja), en: Text::new(en) },
        heya: Text::new(heya),
        shusshin: Text::default(),
        height_cm: height.parse().ok(),
        weight_kg: weight.parse().ok(),
        record: wins.zip(losses).map(|(wins, losses)| Record {
            wins,
            losses,
            absences: absences.unwrap_or(0),
            draws: draws.unwrap_or(0),
        }),
        awards: awards.split(' ').filter_map(|award| award.parse().ok()).collect(),
        strip: Strip::new(strip),
    })
}

pub(super) fn basho_info(row: &Row) -> Option<BashoInfo> {
    let [basho, name, city, venue, start, end, status] = row.unpack();
    Some(BashoInfo {
        basho: basho.parse().ok()?,
        name: Text::new(name),
        city: Text::new(city),
        venue: Text::new(venue),
        start: start.parse().ok(),
        end: end.parse().ok(),
        status: status.parse().unwrap_or(Status::Announced),
    })
}

/// The parts of a stored profile that a banzuke can contradict.
#[derive(Debug, Clone)]
pub struct ProfileDigest {
    pub full_name: Text,
    pub heya_history: Text,
    pub retired: Option<Basho>,
    pub fetched_at: Option<Timestamp>,
}

impl DataDir {
    /// The rows of `dim_basho`, oldest first.
    pub fn basho_infos(&self) -> Result<Vec<BashoInfo>, StoreError> {
        let mut infos = self.collect(&BASHO, basho_info)?;
        infos.sort_by_key(|info| info.basho);
        Ok(infos)
    }

    pub fn rikishi(&self) -> Result<BTreeMap<Rid, Rikishi>, StoreError> {
        let rows = self.collect(&RIKISHI, |row| {
            let [rid, ja, en, heya, shusshin, born, debut, retired, career_high] = row.unpack();
            let shikona = Shikona { ja: Text::new(ja), en: Text::new(en) };
            let (heya, retired, career_high) =
                (Text::new(heya), retired.parse().ok(), Rank::new(career_high));
            let (shusshin, born, debut) = (Text::new(shusshin), born.parse().ok(), debut.parse().ok());
            Some((rid.parse().ok()?, Rikishi { shikona, heya, shusshin, born, debut, retired, career_high }))
        });
        rows.map(BTreeMap::from_iter)
    }

    pub fn profiles(&self) -> Result<BTreeMap<Rid, ProfileDigest>, StoreError> {
        let rows = self.collect(&PROFILES, |row| {
            let [rid, full_name, _, _, _, _, _, heya_history, _, _, retired, .., fetched_at] =
                row.unpack::<17>();
            let (full_name, heya_history) = (Text::new(full_name), Text::new(heya_history));
            let (retired, fetched_at) = (retired.parse().ok(), fetched_at.parse().ok());
            Some((rid.parse().ok()?, ProfileDigest { full_name, heya_history, retired, fetched_at }))
        });
        rows.map(BTreeMap::from_iter)
    }

    /// Each wrestler's newest name in `dim_shikona_by_basho`, among the basho that are `wanted`.
    pub fn newest_names(
        &self,
        wanted: impl Fn(Basho) -> bool,
    ) -> Result<BTreeMap<Rid, (Basho, Text)>, StoreError> {
        let mut newest = BTreeMap::new();
        self.each_row(&SHIKONA, |row| {
            let [basho, rid, name] = row.unpack();
            if let Some(basho) = basho.parse().ok().filter(|&basho| wanted(basho))
                && let Ok(rid) = rid.parse()
                && newest.get(&rid).is_none_or(|&(seen, _)| seen < basho)
            {
                newest.insert(rid, (basho, Text::new(name)));
            }
            Ok::<_, StoreError>(())
        })?;
        Ok(newest)
    }
}
