//! The one account of a basho: whether a division is over, its standings, who is out or back, and who has
//! the title. Every command and the events ask here. It needs one basho's rows, in any order, and no rating.

mod days;
mod kinboshi;
mod newest;
mod reconcile;
mod roll;
mod stand_in;
mod standing;
#[cfg(test)]
mod tests;
mod title;
mod track;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::str::FromStr;

use self::days::DivisionDays;
pub use self::kinboshi::{is_maegashira, is_yokozuna, kinboshi_winner};
pub use self::newest::Recency;
pub use self::reconcile::{reconcile, strip_adds_up};
pub use self::roll::{Fight, Roll, WrestlerDay, WrestlerDays};
pub use self::stand_in::Background;
use self::stand_in::stand_in;
pub use self::standing::{Attendance, Standing};
use self::title::Playoffs;
pub use self::title::Title;
pub use self::track::Track;
use crate::model::{Basho, BashoData, Day, Division, Entry, Expected, Rid, Status};

/// The moment that is asked about. Nothing later counts, but for who is on the next day's card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum AsOf {
    /// Before day 1.
    Eve,
    /// That day's evening. The playoffs are fought on day 15, so its evening has them too.
    Day(Day),
    /// With all that is stored.
    Now,
}

impl FromStr for AsOf {
    type Err = Expected;

    /// Reads the number of a day, or 0 for the eve.
    fn from_str(text: &str) -> Result<Self, Expected> {
        if text == "0" {
            return Ok(Self::Eve);
        }
        text.parse().map(Self::Day).map_err(|_| Expected("a day from 1 to 16, or 0 for the eve"))
    }
}

pub struct Account {
    basho: Basho,
    /// Whether nothing more will be fought, whatever the tables lack.
    is_past: bool,
    /// Whether it was fought to its end, as far as can be told without daily results.
    was_fought: bool,
    lacks_every_bout: bool,
    playoffs: Playoffs,
    divisions: BTreeMap<Division, DivisionDays>,
}

/// One division at one moment.
#[derive(Debug, Clone)]
pub struct DivisionAccount {
    /// It is finished when its last bout is in and its title is decided, or can no longer be learned.
    pub status: Status,
    /// `None` while the title is open, and in a finished division whose champion is unknown.
    pub title: Option<Title>,
    /// Everyone: the champion, then by wins, losses and rank.
    pub standings: Vec<Standing>,
}

impl Account {
    /// A basho is superseded once a later one is stored: see [`Recency::supersedes`].
    pub fn new(data: &BashoData, is_superseded: bool) -> Self {
        Self::of(&Roll::of(data), is_superseded)
    }

    pub fn of(roll: &Roll, is_superseded: bool) -> Self {
        let data = roll.data;
        let is_past = is_superseded || data.basho < Basho::FIRST_OF_FIFTEEN_DAYS && data.is_finished();
        Self {
            basho: data.basho,
            is_past,
            was_fought: (is_past || data.is_finished()) && !data.is_unfought(),
            lacks_every_bout: days::lacks_every_bout(data, is_past),
            playoffs: Playoffs::of(data),
            divisions: days::by_division(roll, is_past),
        }
    }

    /// Those of the six that have wrestlers, from the top down.
    pub fn divisions(&self) -> impl DoubleEndedIterator<Item = Division> {
        self.divisions.keys().copied()
    }

    /// The last regular day on which one of the division's men has a result.
    pub fn last_day(&self, division: Division) -> Option<Day> {
        self.divisions.get(&division)?.last_fought
    }

    /// Whether the whole basho is over.
    pub fn is_over(&self) -> bool {
        self.is_past || self.status(AsOf::Now) == Status::Finished
    }

    /// Whether it has begun, and none of its bouts is stored.
    pub fn lacks_every_bout(&self) -> bool {
        self.lacks_every_bout
    }

    /// The status of the six divisions together.
    pub fn status(&self, as_of: AsOf) -> Status {
        let statuses = self.divisions().map(|division| self.division(division, as_of).status);
        let together = |one, other| if one == other { one } else { Status::Running };
        statuses.reduce(together).unwrap_or(Status::Announced)
    }

    /// A division without wrestlers has no standings, and the status of the whole basho.
    pub fn division(&self, division: Division, as_of: AsOf) -> DivisionAccount {
        let Some(days) = self.divisions.get(&division) else {
            return DivisionAccount { status: self.status(as_of), title: None, standings: Vec::new() };
        };
        let through = match as_of {
            AsOf::Eve => None,
            AsOf::Day(day) => days.reached.min(Some(day)),
            AsOf::Now => days.reached,
        };
        let has_ended = self.includes_last_day(as_of) && self.has_ended(days);
        let by_bouts = self.title_by_bouts(days, through, has_ended);
        let awaits_playoff =
            !self.is_past && days.men.iter().any(|man| self.playoffs.waiting.contains(&man.rid));
        let title = match marked_champion(days) {
            Some(champion) if has_ended && !awaits_playoff => {
                Some(title::as_marked(champion, by_bouts, days))
            }
            _ => by_bouts,
        };
        let is_settled = title.is_some() || self.is_past || days.reached.is_none();
        let status = if has_ended && is_settled && !awaits_playoff {
            Status::Finished
        } else if through.is_some() {
            Status::Running
        } else {
            Status::Announced
        };

        let mut standings: Vec<_> =
            days.men.iter().map(|man| Standing::of(man, through, has_ended)).collect();
        standings.sort_by_key(|man| Reverse(man.record.map(|record| (record.wins, Reverse(record.losses)))));
        title::mark_champion(&mut standings, title, status);
        DivisionAccount { status, title, standings }
    }

    /// The title as the results decide it, whomever the banzuke marks as champion.
    pub fn title_by_results(&self, division: Division) -> Option<Title> {
        let days = self.divisions.get(&division)?;
        self.title_by_bouts(days, days.reached, self.has_ended(days))
    }

    /// Each man of the six divisions, with his results on the days that his division has reached.
    pub fn tracks(&self) -> impl Iterator<Item = (Rid, Track<'_>)> {
        let men = self.divisions.values().flat_map(|days| days.men.iter().map(|man| (man, days.reached)));
        men.map(|(man, reached)| (man.rid, man.track(reached)))
    }

    /// What the bouts tell of each man who is not on the stored banzuke, by rid.
    pub fn stand_ins(&self, background: Background) -> Vec<Entry> {
        let mut entries = Vec::new();
        for days in self.divisions.values() {
            for (man, rank) in days.men.iter().filter_map(|man| Some((man, man.unlisted_as.as_ref()?))) {
                let standing = Standing::of(man, days.reached, self.has_ended(days));
                let name = (background.spare_name)(self.basho, man.rid);
                entries.push(stand_in(&standing, man.division, rank, name));
            }
        }
        entries.sort_by_key(|entry| entry.rid);
        entries
    }

    fn title_by_bouts(&self, days: &DivisionDays, through: Option<Day>, has_ended: bool) -> Option<Title> {
        // Before then a basho could be shorter, and the title went by other rules.
        if self.basho < Basho::FIRST_OF_FIFTEEN_DAYS {
            return None;
        }
        title::by_lead(days, through)
            .or_else(|| title::by_playoff(days, &self.playoffs).filter(|_| has_ended))
    }

    fn includes_last_day(&self, as_of: AsOf) -> bool {
        let last_day = if self.basho < Basho::FIRST_OF_FIFTEEN_DAYS && self.is_past {
            self.divisions.values().filter_map(|days| days.reached).max()
        } else {
            None
        };
        as_of >= AsOf::Day(last_day.unwrap_or(Day::LAST))
    }

    /// Whether the division's last regular bout is in.
    fn has_ended(&self, days: &DivisionDays) -> bool {
        let is_short = self.basho < Basho::FIRST_OF_FIFTEEN_DAYS;
        match days.reached {
            // It has no daily results, as in old basho, or has not begun.
            None => self.was_fought,
            Some(day) if self.is_past => day == Day::LAST || is_short || marked_champion(days).is_some(),
            Some(day) => day == Day::LAST && days.has_last_day_whole(),
        }
    }
}

impl DivisionAccount {
    pub fn is_over(&self) -> bool {
        self.status == Status::Finished
    }
}

/// The man whom the banzuke gives the title.
fn marked_champion(days: &DivisionDays) -> Option<Rid> {
    days.men.iter().find(|man| man.is_marked_champion).map(|man| man.rid)
}
