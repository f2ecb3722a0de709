//! What happened to a wrestler on a day, as a mark and in words.

use std::collections::HashMap;

use super::words;
use crate::analysis::{Roll, WrestlerDay, WrestlerDays};
use crate::model::{BashoData, Bout, Corner, Day, Entry, Mark, Outcome, Pairing, Rid, Shikona, Side};

/// A day on a wrestler's strip.
pub struct DayCell {
    /// `None` if the tables have no result for the day.
    pub mark: Option<Mark>,
    /// The opponent and the kimarite, as far as they are known.
    pub story: Option<String>,
}

impl DayCell {
    /// The CSS class that draws it.
    pub fn shape(&self) -> &'static str {
        match self.mark {
            Some(mark) => shape(mark),
            None if self.story.is_some() => "p",
            None => "",
        }
    }
}

/// The CSS class that draws a mark.
pub fn shape(mark: Mark) -> &'static str {
    match mark {
        Mark::Win => "w",
        Mark::Loss => "l",
        Mark::ForfeitWin => "w f",
        Mark::ForfeitLoss => "l f",
        Mark::Draw => "d",
        Mark::NoBout => "n",
        Mark::Unknown => "u",
    }
}

/// Tells the bouts of a basho, with its wrestlers' names.
pub struct Narrator<'a> {
    roll: Roll<'a>,
    names: HashMap<Rid, &'a Shikona>,
}

impl<'a> Narrator<'a> {
    pub fn of(stored: &'a BashoData, ranked: &'a [Entry]) -> Self {
        let names = stored.entries.iter().chain(ranked).map(|entry| (entry.rid, &entry.shikona)).collect();
        Self { roll: Roll::of(stored), names }
    }

    /// His days, from the first through `last`.
    pub fn days(&self, rid: Rid, last: Option<Day>) -> Vec<DayCell> {
        let days = self.roll.man(rid).into_iter().flat_map(WrestlerDays::days);
        days.filter(|&(day, _)| Some(day) <= last).map(|(day, his_day)| self.cell(day, his_day)).collect()
    }

    fn cell(&self, day: Day, his_day: WrestlerDay) -> DayCell {
        let result = his_day.printed.filter(|mark| mark.is_bout());
        let told = |mark, story: String| DayCell { mark, story: Some(format!("Day {day}: {story}")) };
        if let Some(fight) = his_day.fight() {
            let dispute = (result.filter(|printed| printed.plain() != fight.mark().plain()))
                .map(|printed| format!(", but the banzuke shows {}", printed.describe()));
            return told(
                Some(his_day.result()),
                self.tell(fight.bout, fight.side) + &dispute.unwrap_or_default(),
            );
        }
        match (result, his_day.unfought().map(|(pairing, side)| self.opponent(pairing, side))) {
            (Some(mark), Some(opponent)) => told(result, format!("{} {opponent}", words::verb(mark))),
            (Some(mark), None) => told(result, format!("{} (bout not stored)", mark.describe())),
            (None, Some(opponent)) => told(None, format!("paired with {opponent}, no result yet")),
            (None, None) => DayCell { mark: his_day.printed, story: None },
        }
    }

    pub fn playoffs(&self, rid: Rid) -> Vec<String> {
        let told = |bout: &Bout| {
            let (side, _) = bout.pairing.wrestlers().find(|&(_, other)| other == rid)?;
            Some(self.tell(bout, side))
        };
        self.roll.data.bouts_on(Day::PLAYOFF).filter_map(told).collect()
    }

    /// `beat Hakuho (Y1e) by yorikiri`.
    fn tell(&self, bout: &Bout, side: Side) -> String {
        let how = match (bout.outcome(), &*bout.kimarite) {
            (Outcome::Forfeit(_), _) => " by forfeit".into(),
            (Outcome::DoubleForfeit, _) => {
                return format!("forfeited, as did {}", self.opponent(&bout.pairing, side));
            }
            (_, "") => String::new(),
            (Outcome::Win(_) | Outcome::Walkover(_), kimarite) => format!(" by {kimarite}"),
            (_, kimarite) => format!(": {kimarite}"),
        };
        format!("{} {}{how}", words::verb(bout.mark(side)), self.opponent(&bout.pairing, side))
    }

    fn opponent(&self, pairing: &Pairing, side: Side) -> String {
        let Corner { rid, rank } = pairing.corner(side.other());
        let Some(rid) = rid else { return "a missing opponent".into() };
        let name = words::name(self.names.get(rid).copied().unwrap_or(&Shikona::default()), *rid);
        if rank.as_str().is_empty() { name } else { format!("{name} ({rank})") }
    }
}
