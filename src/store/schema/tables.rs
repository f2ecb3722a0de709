//! Every table, declared once. Users' scripts depend on these names: only ever add a column
//! under `appended`, where a table from before it existed opens with that column empty.

use strum::VariantNames;

use super::table::position;
use crate::model::{Basho, Division, Page, ResultType, Side, Status};
use crate::store::{Col, Column, Kind, Row, Table};

/// In the order that they are written.
pub static ALL: [&Table; 9] =
    [&BOUTS, &SCHEDULED, &BANZUKE, &SHIKONA, &CURRENT_NAMES, &RIKISHI, &PROFILES, &BASHO_DAYS, &BASHO];

macro_rules! table {
    (
        $table:literal, key($($key:ident),+), { $($name:ident: $kind:expr),+ $(,)? }
        $(, appended { $($later_name:ident: $later_kind:expr),+ $(,)? })?
    ) => {{
        use Kind::*;
        const COLUMNS: &[Column] = &[
            $(Column { name: stringify!($name), kind: $kind, is_appended: false },)+
            $($(Column { name: stringify!($later_name), kind: $later_kind, is_appended: true },)+)?
        ];
        const COLS: &[Col] = &[$(Col::$name,)+ $($(Col::$later_name,)+)?];
        const { assert!(COLUMNS.len() <= 32, "sets of columns are kept in 32 bits") };
        Table { name: $table, columns: COLUMNS, cols: COLS, key: &[$(position(COLS, Col::$key)),+] }
    }};
}

pub static BOUTS: Table = table!("fact_bout_daily", key(event_id, day, division, bout_no), {
    event_id: Text, event_type: Text, is_regular: OneOf(&["T", "F"]), basho: Basho, day: Day,
    division: Text, bout_no: Integer, east_rid: Integer, west_rid: Integer,
    winner_side: OneOf(Side::VARIANTS), kimarite: Text, east_rank: Text, west_rank: Text,
    result_type: OneOf(ResultType::VARIANTS), note: Text, source_url: Text,
    source_row_index: Integer, fetched_at: Time,
});

pub static SCHEDULED: Table = table!("fact_bout_scheduled", key(event_id, day, division, bout_no), {
    event_id: Text, basho: Basho, day: Day, division: Text, bout_no: Integer, east_rid: Integer,
    west_rid: Integer, east_rank: Text, west_rank: Text, source_url: Text, fetched_at: Time,
});

pub static BANZUKE: Table = table!("fact_banzuke", key(basho, rid), {
    basho: Basho, rid: Integer, division: OneOf(Division::VARIANTS), rank: Text, rank_name: Text,
    rank_no: Integer, side: OneOf(Side::VARIANTS), rank_order: Integer, highest_rank_so_far: Text,
    shikona_ja: Text, shikona_en: Text, heya: Text, height_cm: Decimal, weight_kg: Decimal,
    wins: Integer, losses: Integer, absences: Integer, draws: Integer, awards: Text, hoshitori: Text,
    source_url: Text, fetched_at: Time,
}, appended { shusshin: Text });

pub static SHIKONA: Table = table!("dim_shikona_by_basho", key(basho, rid), {
    basho: Basho, rid: Integer, shikona_at_basho: Text, source_url: Text, division: Text, rank: Text,
});

pub static CURRENT_NAMES: Table = table!("dim_rikishi_current", key(rid), {
    rid: Integer, current_shikona: Text, updated_at: Time, source_url: Text,
});

pub static RIKISHI: Table = table!("dim_rikishi", key(rid), {
    rid: Integer, shikona_ja: Text, shikona_en: Text, heya: Text, shusshin: Text, birth_date: Date,
    debut_basho: Basho, retired_basho: Basho, career_high_rank: Text, as_of_basho: Basho,
});

pub static PROFILES: Table = table!("dim_rikishi_profile", key(rid), {
    rid: Integer, full_name: Text, real_name: Text, birth_date: Date, death_date: Date,
    shusshin_detail: Text, university: Text, heya_history: Text, shikona_history: Text,
    debut_basho: Basho, retired_basho: Basho, career_high_rank: Text, career_wins: Integer,
    career_losses: Integer, career_absences: Integer, source_url: Text, fetched_at: Time,
});

pub static BASHO_DAYS: Table =
    table!("dim_basho_day", key(basho, day), { basho: Basho, day: Day, date: Date });

pub static BASHO: Table = table!("dim_basho", key(basho), {
    basho: Basho, name: Text, city: Text, venue: Text, start_date: Date, end_date: Date,
    status: OneOf(Status::VARIANTS), source_url: Text,
}, appended { ranks_only: Integer });

/// `state/fixes.csv`, which is read and written as the tables are.
pub(in crate::store) static FIXES: Table = table!("fixes", key(table, key, column), {
    table: Text, key: Text, column: Text, site_value: Text, value: Text, imported_at: Time,
}, appended { east_rid: Integer, west_rid: Integer, as_of_basho: Basho });

impl Table {
    /// In the two tables of a wrestler's latest facts, the basho whose banzuke a row comes from.
    pub fn as_of(&self, row: &Row) -> Option<Basho> {
        if *self == CURRENT_NAMES {
            self.value::<Page>(row, Col::source_url)?.basho()
        } else {
            self.value(row, Col::as_of_basho)
        }
    }
}

/// Makes a variable of each named column's cell: `cells!(BOUTS, row => day, kimarite)`.
macro_rules! cells {
    ($table:ident, $row:ident => $($name:ident),+ $(,)?) => {
        $(let $name = $row.cell(const { $table.at($crate::store::Col::$name) });)+
    };
}

/// Builds a row from a value for each column. A column that is missing or out of order does not compile.
macro_rules! row {
    ($table:ident, $($name:ident: $value:expr),+ $(,)?) => {{
        const { assert!($table.has_columns(&[$($crate::store::Col::$name),+])) };
        Row::of([$(&$value),+])
    }};
}

pub(crate) use cells;
pub(in crate::store) use row;
