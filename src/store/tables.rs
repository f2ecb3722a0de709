//! Every table, declared once. Users' scripts depend on these names: only ever append a column.

use strum::VariantNames;

use super::schema::Corrections;
use super::{Column, Kind, Table};
use crate::model::{Division, Page, ResultType, Side, Status};

/// In the order that they are written. `dim_basho` is last, as the mark that the rest landed.
pub static ALL: [&Table; 9] =
    [&BOUTS, &SCHEDULED, &BANZUKE, &SHIKONA, &CURRENT_NAMES, &RIKISHI, &PROFILES, &BASHO_DAYS, &BASHO];

macro_rules! columns {
    ($($name:ident: $kind:ident $(($spellings:expr))?),+ $(,)?) => {
        &[$(Column { name: stringify!($name), kind: Kind::$kind $(($spellings))? }),+]
    };
}

pub static BOUTS: Table = Table {
    scope: 2,
    wrestlers: Some([7, 8]),
    corrections: Corrections::Always,
    ..Table::new(
        "fact_bout_daily",
        &[0, 4, 5, 6],
        columns! {
            event_id: Text, event_type: Text, is_regular: OneOf(&["T", "F"]), basho: Basho, day: Day,
            division: Text, bout_no: Integer, east_rid: Integer, west_rid: Integer,
            winner_side: OneOf(Side::VARIANTS), kimarite: Text, east_rank: Text, west_rank: Text,
            result_type: OneOf(ResultType::VARIANTS), note: Text, source_url: Text,
            source_row_index: Integer, fetched_at: Time,
        },
    )
};

pub static SCHEDULED: Table = Table {
    scope: 2,
    ..Table::new(
        "fact_bout_scheduled",
        &[0, 2, 3, 4],
        columns! {
            event_id: Text, basho: Basho, day: Day, division: Text, bout_no: Integer, east_rid: Integer,
            west_rid: Integer, east_rank: Text, west_rank: Text, source_url: Text, fetched_at: Time,
        },
    )
};

pub static BANZUKE: Table = Table {
    scope: 1,
    corrections: Corrections::OnceFinished,
    ..Table::new(
        "fact_banzuke",
        &[0, 1],
        columns! {
            basho: Basho, rid: Integer, division: OneOf(Division::VARIANTS), rank: Text, rank_name: Text,
            rank_no: Integer, side: OneOf(Side::VARIANTS), rank_order: Integer, highest_rank_so_far: Text,
            shikona_ja: Text, shikona_en: Text, heya: Text, height_cm: Decimal, weight_kg: Decimal,
            wins: Integer, losses: Integer, absences: Integer, draws: Integer, awards: Text, hoshitori: Text,
            source_url: Text, fetched_at: Time,
        },
    )
};

pub static SHIKONA: Table = Table {
    scope: 1,
    ..Table::new(
        "dim_shikona_by_basho",
        &[0, 1],
        columns! { basho: Basho, rid: Integer, shikona_at_basho: Text, source_url: Text, division: Text, rank: Text },
    )
};

pub static CURRENT_NAMES: Table = Table {
    as_of: Some(|row| row.cell(3).parse::<Page>().ok()?.basho()),
    ..Table::new(
        "dim_rikishi_current",
        &[0],
        columns! { rid: Integer, current_shikona: Text, updated_at: Time, source_url: Text },
    )
};

pub static RIKISHI: Table = Table {
    as_of: Some(|row| row.cell(9).parse().ok()),
    ..Table::new(
        "dim_rikishi",
        &[0],
        columns! {
            rid: Integer, shikona_ja: Text, shikona_en: Text, heya: Text, shusshin: Text, birth_date: Date,
            debut_basho: Basho, retired_basho: Basho, career_high_rank: Text, as_of_basho: Basho,
        },
    )
};

pub static PROFILES: Table = Table::new(
    "dim_rikishi_profile",
    &[0],
    columns! {
        rid: Integer, full_name: Text, real_name: Text, birth_date: Date, death_date: Date,
        shusshin_detail: Text, university: Text, heya_history: Text, shikona_history: Text,
        debut_basho: Basho, retired_basho: Basho, career_high_rank: Text, career_wins: Integer,
        career_losses: Integer, career_absences: Integer, source_url: Text, fetched_at: Time,
    },
);

pub static BASHO_DAYS: Table =
    Table::new("dim_basho_day", &[0, 1], columns! { basho: Basho, day: Day, date: Date });

pub static BASHO: Table = Table::new(
    "dim_basho",
    &[0],
    columns! {
        basho: Basho, name: Text, city: Text, venue: Text, start_date: Date, end_date: Date,
        status: OneOf(Status::VARIANTS), source_url: Text,
    },
);
