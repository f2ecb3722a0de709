//! Turns what a page says into rows.

use std::fmt::{self, Display};

use chrono::NaiveDate;

use crate::model::{
    Banzuke, Basho, BashoInfo, Bout, Corner, Day, Entry, Event, Listing, Page, Pairing, Profile, Results,
    Rid, Timestamp,
};
use crate::store::Row;
use crate::store::tables::{
    BANZUKE, BASHO, BASHO_DAYS, BOUTS, CURRENT_NAMES, PROFILES, RIKISHI, SCHEDULED, SHIKONA, row,
};

pub fn bouts(results: &Results, fetched_at: Timestamp) -> Vec<Row> {
    let (basho, event) = (results.basho, Event::of(results.basho, results.day));
    let (id, url, at) = (event.to_string(), Page::Results(basho, results.day).url(), fetched_at.to_string());
    let rows =
        results.bouts.iter().map(|Bout { pairing, row_index, winner, kimarite, result_type, note }| {
            let Pairing { day, card, number, east, west } = pairing;
            row! {
                BOUTS, event_id: id, event_type: event.event_type(), is_regular: event.regular_flag(),
                basho: basho, day: day, division: card, bout_no: number, east_rid: rid_of(east),
                west_rid: rid_of(west), winner_side: or_empty(*winner), kimarite: kimarite,
                east_rank: east.rank, west_rank: west.rank, result_type: result_type, note: note,
                source_url: url, source_row_index: row_index, fetched_at: at,
            }
        });
    rows.collect()
}

pub fn scheduled(results: &Results, fetched_at: Timestamp) -> Vec<Row> {
    let (basho, event) = (results.basho, Event::of(results.basho, results.day));
    let url = Page::Results(basho, results.day).url();
    let rows = results.unfought.iter().map(|Pairing { day, card, number, east, west }| {
        row! {
            SCHEDULED, event_id: event, basho: basho, day: day, division: card, bout_no: number,
            east_rid: rid_of(east), west_rid: rid_of(west), east_rank: east.rank, west_rank: west.rank,
            source_url: url, fetched_at: fetched_at,
        }
    });
    rows.collect()
}

pub fn entries(banzuke: &Banzuke, fetched_at: Timestamp) -> Vec<Row> {
    let basho = banzuke.info.basho;
    let (url, at) = (Page::Banzuke(basho).url(), fetched_at.to_string());
    banzuke.entries().map(|entry| entry_row(basho, entry, &url, &at)).collect()
}

pub fn names(banzuke: &Banzuke) -> Vec<Row> {
    let basho = banzuke.info.basho;
    let url = Page::Banzuke(basho).url();
    let ranked = banzuke.listings.iter().filter(|listing| listing.entry.division.is_ranked());
    let rows = ranked.map(|Listing { entry, short_rank, .. }| {
        row! {
            SHIKONA, basho: basho, rid: entry.rid, shikona_at_basho: entry.shikona.ja, source_url: url,
            division: entry.division, rank: short_rank,
        }
    });
    rows.collect()
}

pub fn basho(BashoInfo { basho, name, city, venue, start, end, status }: &BashoInfo) -> Row {
    row! {
        BASHO, basho: basho, name: name, city: city, venue: venue, start_date: or_empty(*start),
        end_date: or_empty(*end), status: status, source_url: Page::Banzuke(*basho).url(), ranks_only: 0,
    }
}

pub fn listed_day(basho: Basho, day: Day, date: Option<NaiveDate>) -> Row {
    row!(BASHO_DAYS, basho: basho, day: day, date: or_empty(date))
}

/// His name on the banzuke of `basho`, which was fetched `at` that time if it is known.
pub fn current_name(rid: Rid, name: &str, basho: Basho, at: Option<Timestamp>) -> Row {
    let url = Page::Banzuke(basho).url();
    row!(CURRENT_NAMES, rid: rid, current_shikona: name, updated_at: or_empty(at), source_url: url)
}

pub fn wrestler(Listing { entry, bio, .. }: &Listing, as_of: Basho) -> Row {
    row! {
        RIKISHI, rid: entry.rid, shikona_ja: entry.shikona.ja, shikona_en: entry.shikona.en, heya: entry.heya,
        shusshin: bio.shusshin, birth_date: or_empty(bio.born), debut_basho: or_empty(bio.debut),
        retired_basho: or_empty(bio.retired), career_high_rank: bio.career_high, as_of_basho: as_of,
    }
}

pub fn profile(profile: &Profile, fetched_at: Timestamp) -> Row {
    let Profile { rid, bio, career, .. } = profile;
    row! {
        PROFILES, rid: rid, full_name: profile.full_name, real_name: profile.real_name,
        birth_date: or_empty(bio.born), death_date: or_empty(profile.died), shusshin_detail: bio.shusshin,
        university: profile.university, heya_history: profile.heya_history,
        shikona_history: profile.shikona_history, debut_basho: or_empty(bio.debut),
        retired_basho: or_empty(bio.retired), career_high_rank: bio.career_high,
        career_wins: or_empty(career.map(|record| record.wins)),
        career_losses: or_empty(career.map(|record| record.losses)),
        career_absences: or_empty(career.map(|record| record.absences)),
        source_url: Page::Rikishi(*rid).url(), fetched_at: fetched_at,
    }
}

fn entry_row(basho: Basho, entry: &Entry, url: &str, at: &str) -> Row {
    let (parts, record) = (entry.rank.parts(), entry.record);
    let awards = entry.awards.iter().map(|award| award.into_str()).collect::<Vec<_>>().join(" ");
    row! {
        BANZUKE, basho: basho, rid: entry.rid, division: entry.division, rank: entry.rank,
        rank_name: or_empty(parts.map(|parts| parts.name)),
        rank_no: or_empty(parts.and_then(|parts| parts.number)),
        side: or_empty(parts.and_then(|parts| parts.side)), rank_order: or_empty(entry.order),
        highest_rank_so_far: entry.highest_so_far, shikona_ja: entry.shikona.ja, shikona_en: entry.shikona.en,
        heya: entry.heya, height_cm: or_empty(entry.height_cm.as_ref()),
        weight_kg: or_empty(entry.weight_kg.as_ref()), wins: or_empty(record.map(|record| record.wins)),
        losses: or_empty(record.map(|record| record.losses)),
        absences: or_empty(record.map(|record| record.absences)),
        draws: or_empty(record.map(|record| record.draws)), awards: awards, hoshitori: entry.strip.as_str(),
        source_url: url, fetched_at: at, shusshin: entry.shusshin,
    }
}

/// Prints an unknown value as nothing.
pub(in crate::store) fn or_empty<T: Display>(value: Option<T>) -> impl Display {
    fmt::from_fn(move |f| value.as_ref().map_or(Ok(()), |value| value.fmt(f)))
}

/// Prints a missing wrestler as rid 0.
fn rid_of(corner: &Corner) -> impl Display {
    fmt::from_fn(|f| match corner.rid {
        Some(rid) => rid.fmt(f),
        None => f.write_str("0"),
    })
}
