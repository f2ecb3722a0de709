//! `rikishi_bouts`: each fought bout, as each of its two men saw it. An SQLite file has the same rows as a view
//! of `matchups`, which takes no room there.

use crate::analysis::table::table;
use crate::analysis::{Contender, Decimal, Matchup, rank_value};
use crate::model::{Bout, Event, Mark, Rid, Side};

pub struct RikishiBout<'a> {
    matchup: &'a Matchup,
    bout: &'a Bout,
    side: Side,
    man: &'a Contender,
    opponent: &'a Contender,
}

table!(RikishiBout<'_>, "rikishi_bouts", key: ["basho", "day", "division", "bout_no", "side"], |row| {
    event_id: Text = Event::of(row.matchup.basho, row.matchup.day).to_string(),
    basho: Basho = row.matchup.basho,
    day: Integer = row.matchup.day,
    date: Date = row.matchup.date,
    division: Text = &row.matchup.card,
    bout_no: Integer = row.matchup.number,
    rid: Integer = row.man.rid,
    side: Text = row.side.into_str(),
    rank: Text = row.bout.pairing.corner(row.side).rank.as_str(),
    shikona_ja: Text = &row.man.shikona.ja,
    shikona_en: Text = &row.man.shikona.en,
    opponent_rid: Integer = row.opponent.rid.map_or(0, Rid::number),
    opponent_rank: Text = row.bout.pairing.corner(row.side.other()).rank.as_str(),
    opponent_shikona_ja: Text = &row.opponent.shikona.ja,
    opponent_shikona_en: Text = &row.opponent.shikona.en,
    wins_before: Integer = row.man.record.map(|record| record.wins),
    losses_before: Integer = row.man.record.map(|record| record.losses),
    in_record: Integer = row.matchup.in_record,
    outcome: Text = outcome(row.bout.mark(row.side)),
    kimarite: Text = &row.bout.kimarite,
    result_type: Text = row.bout.result_type.into_str(),

    age: Decimal = row.man.age,
    rank_value: Integer = rank_value(&row.man.rank),
    heya: Text = &row.man.heya,
    weight_kg: Decimal = row.man.weight_kg,
    streak_before: Integer = row.man.streak,
    opponent_age: Decimal = row.opponent.age,
    opponent_rank_value: Integer = rank_value(&row.opponent.rank),
    opponent_heya: Text = &row.opponent.heya,
    opponent_weight_kg: Decimal = row.opponent.weight_kg,
    opponent_wins_before: Integer = row.opponent.record.map(|record| record.wins),
    opponent_losses_before: Integer = row.opponent.record.map(|record| record.losses),
    win_chance: Decimal = row.matchup.win_chance(row.side).map(|chance| Decimal::rounded(chance, 4)),
});

impl<'a> RikishiBout<'a> {
    /// East, then West. There is no row for a missing wrestler, or while the bout is only scheduled.
    pub fn of(matchup: &'a Matchup) -> impl Iterator<Item = Self> {
        Side::BOTH.into_iter().filter_map(move |side| {
            let (man, opponent) = (matchup.contender(side), matchup.contender(side.other()));
            let bout = matchup.bout.as_ref().filter(|_| man.rid.is_some())?;
            Some(Self { matchup, bout, side, man, opponent })
        })
    }
}

pub fn outcome(mark: Mark) -> &'static str {
    match mark {
        Mark::Win | Mark::ForfeitWin => "win",
        Mark::Loss | Mark::ForfeitLoss => "loss",
        Mark::Draw => "draw",
        Mark::NoBout => "no_bout",
        Mark::Unknown => "unknown",
    }
}
