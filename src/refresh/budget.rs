//! How many requests a run may spend on refreshing.

use crate::model::Timestamp;
use crate::store::History;

const MOST_IN_A_DAY: u32 = 24;

/// More while Japan sleeps, and less during the bouts, when the site is busiest.
pub fn default_budget(history: &History, now: Timestamp) -> u32 {
    let by_hour = match now.hour_in_japan() {
        2..6 => 5,
        10..16 => 1,
        _ => 2,
    };
    MOST_IN_A_DAY.saturating_sub(history.spent_in_last_day(now)).min(by_hour)
}
