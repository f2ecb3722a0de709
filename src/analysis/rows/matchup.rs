//! The `matchups` table: each bout, with what was known of the two men before it.

use chrono::NaiveDate;

use crate::analysis::account::kinboshi_winner;
use crate::analysis::cells::decimal::Decimal;
use crate::analysis::cells::table::table;
use crate::analysis::terms::kimarite::Kimarite;
use crate::analysis::terms::ranks::rank_value;
use crate::model::{Basho, Bout, Day, Division, Event, Outcome, Rank, Record, Rid, Shikona, Side, Text};

const UPSET_BELOW: f64 = 0.3;

/// Only `bout` depends on that day's results or later ones.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Matchup {
    pub basho: Basho,
    pub day: Day,
    pub date: Option<NaiveDate>,
    /// The heading of the card, which need not be either wrestler's division.
    pub card: Text,
    /// Counts down the card from 1.
    pub number: u32,
    pub in_record: bool,
    pub east: Contender,
    pub west: Contender,
    pub east_win_chance: Option<Decimal>,
    /// `None` while it is only scheduled.
    pub bout: Option<Bout>,
}

/// One of the two men, at the start of the day. Of a missing wrestler nothing is known.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Contender {
    pub rid: Option<Rid>,
    pub shikona: Shikona,
    pub rank: Rank,
    pub rank_order: Option<u32>,
    pub heya: Text,
    pub age: Option<Decimal>,
    pub height_cm: Option<Decimal>,
    pub weight_kg: Option<Decimal>,
    /// In this basho. `None` if an earlier result is not stored, since a count would look right and be wrong.
    pub record: Option<Record>,
    /// Wins in a row, or losses as a negative number. `None` if a result that is not stored bears on it.
    pub streak: Option<i32>,
    /// His earlier wins over this opponent: by forfeit too, but not in playoffs.
    pub h2h_wins: Option<u32>,
    pub rating: Option<Decimal>,
}

table!(Matchup, "matchups", key: ["event_id", "day", "division", "bout_no"], |row| {
    event_id: Text = Event::of(row.basho, row.day).to_string(),
    basho: Basho = row.basho,
    day: Integer = row.day,
    date: Date = row.date,
    division: Text = &row.card,
    bout_no: Integer = row.number,
    in_record: Integer = row.in_record,

    east_rid: Integer = row.east.rid.map_or(0, Rid::number),
    east_shikona_ja: Text = &row.east.shikona.ja,
    east_shikona_en: Text = &row.east.shikona.en,
    east_rank: Text = row.east.rank.as_str(),
    east_rank_order: Integer = row.east.rank_order,
    east_rank_value: Integer = rank_value(&row.east.rank),
    east_heya: Text = &row.east.heya,
    east_age: Decimal = row.east.age,
    east_height_cm: Decimal = row.east.height_cm,
    east_weight_kg: Decimal = row.east.weight_kg,

    west_rid: Integer = row.west.rid.map_or(0, Rid::number),
    west_shikona_ja: Text = &row.west.shikona.ja,
    west_shikona_en: Text = &row.west.shikona.en,
    west_rank: Text = row.west.rank.as_str(),
    west_rank_order: Integer = row.west.rank_order,
    west_rank_value: Integer = rank_value(&row.west.rank),
    west_heya: Text = &row.west.heya,
    west_age: Decimal = row.west.age,
    west_height_cm: Decimal = row.west.height_cm,
    west_weight_kg: Decimal = row.west.weight_kg,

    east_wins_before: Integer = row.east.record.map(|record| record.wins),
    east_losses_before: Integer = row.east.record.map(|record| record.losses),
    west_wins_before: Integer = row.west.record.map(|record| record.wins),
    west_losses_before: Integer = row.west.record.map(|record| record.losses),
    east_streak_before: Integer = row.east.streak,
    west_streak_before: Integer = row.west.streak,
    east_h2h_wins_before: Integer = row.east.h2h_wins,
    west_h2h_wins_before: Integer = row.west.h2h_wins,
    east_rating_before: Decimal = row.east.rating,
    west_rating_before: Decimal = row.west.rating,
    east_win_chance: Decimal = row.east_win_chance,

    result_type: Text = row.bout.as_ref().map_or("scheduled", |bout| bout.result_type.into_str()),
    winner_side: Text = row.winner().map(|side| side.into_str()),
    winner_rid: Integer = row.winner_rid(),
    kimarite: Text = row.kimarite(),
    kimarite_family: Text = Kimarite::named(row.kimarite()).map(|kimarite| kimarite.family.into_str()),
    kinboshi: Integer = row.is_kinboshi(),
});

impl Matchup {
    /// The card's division, with `MaeZumo` for every card outside the six.
    pub fn division(&self) -> Division {
        self.card.parse().map_or(Division::MaeZumo, |division: Division| division.min(Division::MaeZumo))
    }

    pub fn contender(&self, side: Side) -> &Contender {
        match side {
            Side::East => &self.east,
            Side::West => &self.west,
        }
    }

    pub fn side_of(&self, rid: Rid) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.contender(side).rid == Some(rid))
    }

    /// The record of the man on `side`, with this bout in it if it was fought.
    pub fn record_after(&self, side: Side) -> Option<Record> {
        let mut record = self.contender(side).record?;
        if let Some(bout) = &self.bout {
            record.count(bout.mark(side));
        }
        Some(record)
    }

    /// `None` while it is only scheduled.
    pub fn outcome(&self) -> Option<Outcome> {
        self.bout.as_ref().map(Bout::outcome)
    }

    pub fn winner(&self) -> Option<Side> {
        self.outcome()?.winner()
    }

    pub fn winner_rid(&self) -> Option<Rid> {
        self.contender(self.winner()?).rid
    }

    /// Empty if there is none.
    pub fn kimarite(&self) -> &str {
        self.bout.as_ref().map_or("", |bout| &bout.kimarite)
    }

    /// The chance that the man on `side` had, from 0 to 1.
    pub fn win_chance(&self, side: Side) -> Option<f64> {
        let east = self.east_win_chance?.to_f64();
        Some(if side == Side::East { east } else { 1.0 - east })
    }

    /// Whether a man with little chance won in the ring.
    pub fn is_upset(&self) -> bool {
        let Some(Outcome::Win(winner)) = self.outcome() else { return false };
        self.win_chance(winner).is_some_and(|chance| chance < UPSET_BELOW)
    }

    pub fn is_kinboshi(&self) -> bool {
        self.bout.as_ref().and_then(kinboshi_winner).is_some()
    }
}
