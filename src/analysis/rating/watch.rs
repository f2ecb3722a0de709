//! Tells a man who missed a basho from a basho whose bouts are not stored.

use crate::model::{Day, Division};

/// A division's basho counts as watched once bouts of this many days are known.
const ENOUGH_DAYS: u32 = 8;

/// How much has been seen of each of the six divisions.
#[derive(Debug, Clone, Default)]
pub struct Watch([Seen; 6]);

#[derive(Debug, Clone, Copy, Default)]
struct Seen {
    basho: u32,
    /// Of the current basho.
    days: u32,
    last_day: Option<Day>,
}

impl Watch {
    pub fn begin_basho(&mut self) {
        self.0 = self.0.map(|seen| Seen { basho: seen.basho, ..Seen::default() });
    }

    pub fn saw(&mut self, division: Division, day: Day) {
        if let Some(seen) = self.0.get_mut(division as usize).filter(|seen| seen.last_day != Some(day)) {
            seen.last_day = Some(day);
            seen.days += 1;
            seen.basho += u32::from(seen.days == ENOUGH_DAYS);
        }
    }

    /// How many of the division's basho have been watched so far.
    pub fn count(&self, division: Division) -> u32 {
        self.0.get(division as usize).map_or(0, |seen| seen.basho)
    }
}
