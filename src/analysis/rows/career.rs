//! The `careers` table: each wrestler in each basho, with where he came from and where he went.

use chrono::NaiveDate;

use crate::analysis::cells::decimal::Decimal;
use crate::analysis::cells::table::table;
use crate::analysis::terms::ranks::rank_value;
use crate::model::{Award, Basho, Entry, Measure, Rank, Record};

const DAYS_IN_A_YEAR: f64 = 365.25;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Career {
    pub basho: Basho,
    pub entry: Entry,
    /// Whether he has his division's title. `None` if its champion is unknown, and he may be the one.
    pub is_champion: Option<bool>,
    /// `None` if he is not on the basho before, or if that basho is not stored.
    pub previous: Option<Appearance>,
    pub next: Option<Appearance>,
    /// False if his bouts of this basho are not stored. Then his kinboshi and rating are unknown.
    pub has_bouts: bool,
    /// `None` too for a maegashira with a win whose bout is not stored.
    pub kinboshi: Option<u32>,
    /// After the last stored day of the basho.
    pub rating_after: Option<Decimal>,
    /// On day 1.
    pub age: Option<Decimal>,
}

/// A wrestler's rank and record in a neighbouring basho.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Appearance {
    pub basho: Basho,
    pub rank: Rank,
    pub record: Option<Record>,
}

table!(Career, "careers", key: ["basho", "rid"], |row| {
    basho: Basho = row.basho,
    rid: Integer = row.entry.rid,
    division: Text = row.entry.division.into_str(),
    rank: Text = row.entry.rank.as_str(),
    rank_name: Text = row.entry.rank.parts().map(|parts| parts.name),
    rank_no: Integer = row.entry.rank.parts().and_then(|parts| parts.number),
    side: Text = row.entry.rank.parts().and_then(|parts| parts.side).map(|side| side.into_str()),
    rank_order: Integer = row.entry.order,
    highest_rank_so_far: Text = &row.entry.highest_so_far,
    shikona_ja: Text = &row.entry.shikona.ja,
    shikona_en: Text = &row.entry.shikona.en,
    heya: Text = &row.entry.heya,
    height_cm: Decimal = row.entry.height_cm.as_ref().map(measured),
    weight_kg: Decimal = row.entry.weight_kg.as_ref().map(measured),
    wins: Integer = row.entry.record.map(|record| record.wins),
    losses: Integer = row.entry.record.map(|record| record.losses),
    absences: Integer = row.entry.record.map(|record| record.absences),
    draws: Integer = row.entry.record.map(|record| record.draws),
    awards: Text = row.entry.awards.iter().map(Award::into_str).collect::<Vec<_>>().join(" "),
    hoshitori: Text = row.entry.strip.as_str(),
    shusshin: Text = &row.entry.shusshin,

    rank_value: Integer = rank_value(&row.entry.rank),
    prev_basho: Basho = row.previous.as_ref().map(|other| other.basho),
    prev_rank: Text = row.previous.as_ref().map(|other| other.rank.as_str()),
    next_basho: Basho = row.next.as_ref().map(|other| other.basho),
    next_rank: Text = row.next.as_ref().map(|other| other.rank.as_str()),
    yusho: Integer = row.is_champion,
    kinboshi: Integer = row.kinboshi,
    rating_after: Decimal = row.rating_after,
    age: Decimal = row.age,
    next_rank_value: Integer = row.next.as_ref().and_then(|other| rank_value(&other.rank)),
});

impl Career {
    pub fn has_title(&self) -> bool {
        self.is_champion == Some(true)
    }
}

/// A height or a weight, with all the places that it has.
pub fn measured(measure: &Measure) -> Decimal {
    Decimal::rounded(measure.value(), u32::MAX)
}

/// In years, to two places.
pub fn age(born: Option<NaiveDate>, date: Option<NaiveDate>) -> Option<Decimal> {
    Some(Decimal::rounded((date? - born?).num_days() as f64 / DAYS_IN_A_YEAR, 2))
}
