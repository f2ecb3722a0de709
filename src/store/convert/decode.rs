//! Turns stored rows back into values. The reader has checked each cell's type already.

use chrono::NaiveDate;

use crate::model::{
    Basho, BashoInfo, Bout, Corner, Day, Entry, Pairing, Rank, Record, ResultType, Rid, Rikishi, Shikona,
    Status, Strip, Text, Timestamp,
};
use crate::store::Row;
use crate::store::tables::{BANZUKE, BASHO, BASHO_DAYS, BOUTS, PROFILES, RIKISHI, SCHEDULED, SHIKONA, cells};

pub(in crate::store) fn bout(row: &Row) -> Option<Bout> {
    cells!(BOUTS, row => day, division, bout_no, east_rid, west_rid, east_rank, west_rank);
    cells!(BOUTS, row => winner_side, kimarite, result_type, note, source_row_index);
    Some(Bout {
        pairing: pairing(day, division, bout_no, [corner(east_rid, east_rank), corner(west_rid, west_rank)])?,
        row_index: source_row_index.parse().unwrap_or_default(),
        winner: winner_side.parse().ok(),
        kimarite: Text::new(kimarite),
        result_type: result_type.parse().unwrap_or(ResultType::Unknown),
        note: Text::new(note),
    })
}

pub(in crate::store) fn scheduled(row: &Row) -> Option<Pairing> {
    cells!(SCHEDULED, row => day, division, bout_no, east_rid, west_rid, east_rank, west_rank);
    pairing(day, division, bout_no, [corner(east_rid, east_rank), corner(west_rid, west_rank)])
}

fn corner(rid: &str, rank: &str) -> Corner {
    Corner { rid: rid.parse().ok(), rank: Rank::new(rank) }
}

fn pairing(day: &str, card: &str, number: &str, [east, west]: [Corner; 2]) -> Option<Pairing> {
    Some(Pairing { day: day.parse().ok()?, card: Text::new(card), number: number.parse().ok()?, east, west })
}

pub(in crate::store) fn entry(row: &Row) -> Option<Entry> {
    cells!(BANZUKE, row => rid, division, rank, rank_order, highest_rank_so_far, shikona_ja, shikona_en, heya);
    cells!(BANZUKE, row => shusshin, height_cm, weight_kg, wins, losses, absences, draws, awards, hoshitori);
    Some(Entry {
        rid: rid.parse().ok()?,
        division: division.parse().ok()?,
        rank: Rank::new(rank),
        order: rank_order.parse().ok(),
        highest_so_far: Text::new(highest_rank_so_far),
        shikona: Shikona { ja: Text::new(shikona_ja), en: Text::new(shikona_en) },
        heya: Text::new(heya),
        shusshin: Text::new(shusshin),
        height_cm: height_cm.parse().ok(),
        weight_kg: weight_kg.parse().ok(),
        record: wins.parse().ok().zip(losses.parse().ok()).map(|(wins, losses)| Record {
            wins,
            losses,
            absences: absences.parse().unwrap_or(0),
            draws: draws.parse().unwrap_or(0),
        }),
        awards: awards.split_ascii_whitespace().filter_map(|award| award.parse().ok()).collect(),
        strip: Strip::new(hoshitori),
    })
}

pub(in crate::store) fn name(row: &Row) -> Option<(Rid, Text)> {
    cells!(SHIKONA, row => rid, shikona_at_basho);
    Some((rid.parse().ok()?, Text::new(shikona_at_basho)))
}

pub(in crate::store) fn listed_day(row: &Row) -> Option<(Day, Option<NaiveDate>)> {
    cells!(BASHO_DAYS, row => day, date);
    Some((day.parse().ok()?, date.parse().ok()))
}

pub(in crate::store) fn basho_info(row: &Row) -> Option<BashoInfo> {
    cells!(BASHO, row => basho, name, city, venue, start_date, end_date, status);
    Some(BashoInfo {
        basho: basho.parse().ok()?,
        name: Text::new(name),
        city: Text::new(city),
        venue: Text::new(venue),
        start: start_date.parse().ok(),
        end: end_date.parse().ok(),
        status: status.parse().unwrap_or(Status::Announced),
    })
}

pub(in crate::store) fn rikishi(row: &Row) -> Option<(Rid, Rikishi)> {
    cells!(RIKISHI, row => rid, shikona_ja, shikona_en, heya, shusshin, birth_date);
    cells!(RIKISHI, row => debut_basho, retired_basho, career_high_rank);
    let rikishi = Rikishi {
        shikona: Shikona { ja: Text::new(shikona_ja), en: Text::new(shikona_en) },
        heya: Text::new(heya),
        shusshin: Text::new(shusshin),
        born: birth_date.parse().ok(),
        debut: debut_basho.parse().ok(),
        retired: retired_basho.parse().ok(),
        career_high: Rank::new(career_high_rank),
    };
    Some((rid.parse().ok()?, rikishi))
}

/// The parts of a stored profile that a banzuke can contradict.
#[derive(Debug, Clone)]
pub struct StoredProfile {
    pub full_name: Text,
    pub heya_history: Text,
    pub retired: Option<Basho>,
    pub fetched_at: Option<Timestamp>,
}

pub(in crate::store) fn profile(row: &Row) -> Option<(Rid, StoredProfile)> {
    cells!(PROFILES, row => rid, full_name, heya_history, retired_basho, fetched_at);
    let profile = StoredProfile {
        full_name: Text::new(full_name),
        heya_history: Text::new(heya_history),
        retired: retired_basho.parse().ok(),
        fetched_at: fetched_at.parse().ok(),
    };
    Some((rid.parse().ok()?, profile))
}
