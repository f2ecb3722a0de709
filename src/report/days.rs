//! What happened to a wrestler on a day, as a mark and in words.

use std::collections::HashMap;

use super::words;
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

/// The basho's bouts and pairings, by wrestler and day.
pub struct BoutsByDay<'a> {
    names: HashMap<Rid, &'a Shikona>,
    fought: HashMap<(Rid, Day), Vec<(&'a Bout, Side)>>,
    unfought: HashMap<(Rid, Day), (&'a Pairing, Side)>,
}

impl<'a> BoutsByDay<'a> {
    pub fn of(stored: &'a BashoData, ranked: &'a [Entry]) -> Self {
        let names = stored.entries.iter().chain(ranked).map(|entry| (entry.rid, &entry.shikona)).collect();
        let mut cards = Self { names, fought: HashMap::new(), unfought: HashMap::new() };
        for bout in stored.bouts.iter().filter(|bout| bout.pairing.counts() || bout.pairing.day.is_playoff())
        {
            for (side, rid) in bout.pairing.wrestlers() {
                cards.fought.entry((rid, bout.pairing.day)).or_default().push((bout, side));
            }
        }
        for pairing in stored.scheduled.iter().filter(|pairing| pairing.counts()) {
            cards
                .unfought
                .extend(pairing.wrestlers().map(|(side, rid)| ((rid, pairing.day), (pairing, side))));
        }
        cards
    }

    fn bouts_of(&self, rid: Rid, day: Day) -> impl Iterator<Item = (&'a Bout, Side)> {
        self.fought.get(&(rid, day)).into_iter().flatten().copied()
    }

    /// A stored bout gives the mark, and the banzuke's strip stands in where there is none.
    pub fn cell(&self, entry: &Entry, day: Day) -> DayCell {
        let printed = entry.strip.marks().nth(day.number() - 1).map(|(_, mark)| mark);
        let result = printed.filter(|mark| mark.is_bout());
        let told = |mark, story: String| DayCell { mark, story: Some(format!("Day {day}: {story}")) };
        if let Some((bout, side)) = self.bouts_of(entry.rid, day).next() {
            let mark = bout.mark(side);
            let dispute = (result.filter(|printed| printed.plain() != mark.plain()))
                .map(|printed| format!(", but the banzuke shows {}", printed.describe()));
            return told(Some(mark), self.tell(bout, side) + &dispute.unwrap_or_default());
        }
        let paired =
            self.unfought.get(&(entry.rid, day)).map(|&(pairing, side)| self.opponent(pairing, side));
        match (result, paired) {
            (Some(mark), Some(opponent)) => told(result, format!("{} {opponent}", words::verb(mark))),
            (Some(mark), None) => told(result, format!("{} (bout not stored)", mark.describe())),
            (None, Some(opponent)) => told(None, format!("paired with {opponent}, no result yet")),
            (None, None) => DayCell { mark: printed, story: None },
        }
    }

    pub fn playoffs(&self, rid: Rid) -> Vec<String> {
        self.bouts_of(rid, Day::PLAYOFF).map(|(bout, side)| self.tell(bout, side)).collect()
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
