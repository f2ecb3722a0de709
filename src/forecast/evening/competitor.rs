//! All that the forecast knows of one wrestler.

use crate::analysis::rating::Rating;
use crate::forecast::slot::Tier;
use crate::forecast::stake::{Conditions, KACHIKOSHI};
use crate::model::{Entry, Mark, Record, Rid};

/// The wins of a winning record below Juryo.
const LOWER_KACHIKOSHI: u32 = 4;

#[derive(Debug, Clone)]
pub struct Competitor {
    /// Without his record, strip and awards, which may be later than the evening.
    pub entry: Entry,
    /// `None` if a result so far is not stored. Such a bout is played out like one to come.
    pub record: Option<Record>,
    pub can_win_yusho: bool,
    pub is_champion: bool,
    /// He is taken to fight no more, though he may return.
    pub is_out: bool,
    pub has_retired: bool,
    pub conditions: Conditions,
    /// Whether the banzuke has him, and not only the bouts.
    pub is_listed: bool,
    pub marks: Vec<Mark>,
    /// This and `losses` count the results that are known.
    pub wins: u32,
    pub losses: u32,
    pub most_wins: u32,
    /// Those whom he has met, or meets on a published card.
    pub opponents: Vec<Rid>,
    pub rating: Rating,
}

impl Competitor {
    pub fn tier(&self) -> Option<Tier> {
        Tier::of(&self.entry.rank)
    }

    pub fn is_ozeki_or_above(&self) -> bool {
        self.tier().is_some_and(|tier| tier <= Tier::Ozeki)
    }

    pub fn wins_for_kachikoshi(&self) -> u32 {
        if self.entry.division.is_sekitori() { KACHIKOSHI } else { LOWER_KACHIKOSHI }
    }

    pub fn bouts_to_fight(&self) -> u32 {
        if self.is_out { 0 } else { self.most_wins.saturating_sub(self.wins) }
    }

    /// Whether he has not entered the ring, and is taken to stay away.
    pub fn is_absent(&self) -> bool {
        let forfeits = self.marks.iter().filter(|&&mark| mark == Mark::ForfeitLoss).count();
        self.bouts_to_fight() == 0 && self.record.is_some_and(|record| record.bouts() as usize <= forfeits)
    }

    pub fn has_just_lost(&self) -> bool {
        self.marks.iter().rfind(|mark| mark.is_bout()) == Some(&Mark::Loss)
    }
}
