//! A basho that is not over: each division's latest results, and the bouts to come.

use super::words::{self, name_of};
use crate::analysis::{AsOf, Attendance, DivisionDay, Matchup, StandingRow, Tournament};
use crate::model::{Day, Division, Side};

pub struct Today {
    pub division: Division,
    /// The last day with a result.
    pub day: Option<Day>,
    pub cards: Vec<Card>,
    standings: Vec<StandingRow>,
}

/// Some bouts of one day: all fought, or all to come.
pub struct Card {
    pub title: String,
    pub date: String,
    pub is_fought: bool,
    pub bouts: Vec<Matchup>,
}

impl Today {
    /// The six divisions from the top, or none if the basho is over.
    pub fn of_each_division(tournament: &Tournament) -> Vec<Self> {
        let account = tournament.account();
        if account.is_over() {
            return Vec::new();
        }
        account.divisions().filter_map(|division| Self::of(tournament, division)).collect()
    }

    fn of(tournament: &Tournament, division: Division) -> Option<Self> {
        let today = tournament.on(AsOf::Now, &[division]).ok()?.pop()?;
        let DivisionDay { day, standings, results, playoff, next, .. } = today;
        let days = [&results, &playoff, &next].map(|bouts| bouts.chunk_by(|one, other| one.day == other.day));
        let cards = days.into_iter().flatten().filter_map(|bouts| Card::of(tournament, bouts)).collect();
        Some(Self { division, day, cards, standings })
    }

    /// The most wins so far, and who has them.
    pub fn leaders(&self) -> Option<(usize, Vec<String>)> {
        let wins = |man: &StandingRow| man.standing.record.map(|record| record.wins);
        let most = wins(self.standings.first()?).filter(|&most| most > 0)?;
        Some((
            most as usize,
            self.standings.iter().filter(|man| wins(man) == Some(most)).map(name_of).collect(),
        ))
    }

    /// `Takokaze is out since day 5`, for each man who has missed a bout.
    pub fn absences(&self) -> Vec<String> {
        let tell = |man: &StandingRow| {
            Some(match man.standing.attendance? {
                Attendance::OutSince(day) => format!("{} has been out since day {day}.", name_of(man)),
                Attendance::BackOn(day) => format!("{} came back on day {day}.", name_of(man)),
            })
        };
        self.standings.iter().filter_map(tell).collect()
    }

    /// His rank, and his record with this bout in it.
    pub fn rank_and_record(&self, row: &Matchup, side: &Side) -> String {
        let rank = &row.contender(*side).rank;
        let record = words::record(row, *side, row.record_after(*side), &self.standings);
        record.map_or_else(|| rank.to_string(), |record| format!("{rank} · {record}"))
    }
}

impl Card {
    fn of(tournament: &Tournament, bouts: &[Matchup]) -> Option<Self> {
        let first = bouts.first()?;
        let is_fought = first.bout.is_some();
        let day = words::day_name(first.day);
        let date = tournament.date_of(first.day).map(|date| date.format("%A %-d %B").to_string());
        Some(Self {
            title: format!("{day}: {}", if is_fought { "results" } else { "to come" }),
            date: date.unwrap_or_default(),
            is_fought,
            bouts: bouts.to_vec(),
        })
    }
}

/// The kimarite, or why there is none.
pub fn ending(row: &Matchup) -> &str {
    words::why_no_kimarite(row).unwrap_or(row.kimarite())
}

/// `kinboshi, 21%`, with the chance that the winner had.
pub fn surprise(row: &Matchup) -> Option<String> {
    let what = row.is_kinboshi().then_some("kinboshi").or(row.is_upset().then_some("upset"))?;
    let chance = row.win_chance(row.winner()?).map(words::chances);
    Some(chance.map_or(what.into(), |[chance, _]| format!("{what}, {chance}")))
}
