//! A line of a division's standings: how a man stands, with who he is and what he has won.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::analysis::account::{Attendance, Standing};
use crate::analysis::rows::Career;
use crate::analysis::table::Value;
use crate::model::Award;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StandingRow {
    pub career: Career,
    pub standing: Standing,
    /// Those won so far. `None` for a maegashira with a win whose bout is not stored.
    pub kinboshi: Option<u32>,
    /// The title once it is decided, and the rest once the division is over.
    pub awards: Vec<Award>,
}

impl Serialize for StandingRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Career { entry, previous, .. }, standing) = (&self.career, &self.standing);
        let (out_since, back_on) = match standing.attendance {
            Some(Attendance::OutSince(day)) => (Some(day), None),
            Some(Attendance::BackOn(day)) => (None, Some(day)),
            None => (None, None),
        };
        let mut row = serializer.serialize_struct("StandingRow", 14)?;
        row.serialize_field("rid", &entry.rid)?;
        row.serialize_field("shikona_ja", &Value::from(&entry.shikona.ja))?;
        row.serialize_field("shikona_en", &Value::from(&entry.shikona.en))?;
        row.serialize_field("division", &entry.division)?;
        row.serialize_field("rank", &Value::from(entry.rank.as_str()))?;
        row.serialize_field("prev_rank", &previous.as_ref().map(|place| place.rank.as_str()))?;
        row.serialize_field("wins", &standing.record.map(|record| record.wins))?;
        row.serialize_field("losses", &standing.record.map(|record| record.losses))?;
        row.serialize_field("hoshitori", &Value::from(standing.strip()))?;
        row.serialize_field("yusho", &Value::from(standing.is_champion))?;
        row.serialize_field("out_since", &out_since)?;
        row.serialize_field("back_on", &back_on)?;
        row.serialize_field("kinboshi", &self.kinboshi)?;
        row.serialize_field("awards", &self.awards)?;
        row.end()
    }
}
