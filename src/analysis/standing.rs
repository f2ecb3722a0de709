//! How one wrestler stands after a day.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::career::Career;
use super::table::Value;
use crate::model::{Award, Day, Mark, Record};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Standing {
    pub career: Career,
    /// One for each day so far, from day 1. It is `Unknown` for a day of which nothing is stored.
    pub marks: Vec<Mark>,
    /// `None` if an earlier day is not stored.
    pub record: Option<Record>,
    /// Empty until the basho is over.
    pub awards: Vec<Award>,
}

/// The start of a wrestler's absence, or its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attendance {
    /// He has forfeited or sat out every day from this one.
    OutSince(Day),
    /// He was out, and has fought again from this day.
    BackOn(Day),
}

impl Standing {
    pub fn is_champion(&self) -> bool {
        self.awards.contains(&Award::Yusho)
    }

    pub fn strip(&self) -> String {
        self.marks.iter().map(|mark| mark.symbol()).collect()
    }

    /// The last change in whether he takes part. `None` if he has missed nothing.
    pub fn attendance(&self) -> Option<Attendance> {
        // Below Juryo a man fights on only seven days, so there only a forfeit tells.
        let fights_daily = self.career.entry.division.is_sekitori();
        let mut change = None;
        for (day, &mark) in Day::regular().zip(&self.marks) {
            let was_out = matches!(change, Some(Attendance::OutSince(_)));
            let is_out = match mark {
                Mark::ForfeitLoss => true,
                Mark::NoBout if fights_daily => true,
                Mark::NoBout | Mark::Unknown => was_out,
                Mark::Win | Mark::Loss | Mark::ForfeitWin | Mark::Draw => false,
            };
            if is_out != was_out {
                change = Some(if is_out { Attendance::OutSince(day) } else { Attendance::BackOn(day) });
            }
        }
        change
    }
}

impl Serialize for Standing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Career { entry, previous, .. } = &self.career;
        let (out_since, back_on) = match self.attendance() {
            Some(Attendance::OutSince(day)) => (Some(day), None),
            Some(Attendance::BackOn(day)) => (None, Some(day)),
            None => (None, None),
        };
        let mut row = serializer.serialize_struct("Standing", 12)?;
        row.serialize_field("rid", &entry.rid)?;
        row.serialize_field("shikona_ja", &Value::from(&entry.shikona.ja))?;
        row.serialize_field("shikona_en", &Value::from(&entry.shikona.en))?;
        row.serialize_field("division", &entry.division)?;
        row.serialize_field("rank", &Value::from(entry.rank.as_str()))?;
        row.serialize_field("prev_rank", &previous.as_ref().map(|place| place.rank.as_str()))?;
        row.serialize_field("wins", &self.record.map(|record| record.wins))?;
        row.serialize_field("losses", &self.record.map(|record| record.losses))?;
        row.serialize_field("hoshitori", &Value::from(self.strip()))?;
        row.serialize_field("yusho", &Value::from(self.is_champion()))?;
        row.serialize_field("out_since", &out_since)?;
        row.serialize_field("back_on", &back_on)?;
        row.end()
    }
}
