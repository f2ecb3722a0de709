//! Makes an imported row later than its page's stored rows, so that it counts as the newer one.

use std::borrow::Cow;

use chrono::TimeDelta;

use super::{Row, Table};
use crate::model::Timestamp;

pub(super) struct Restamper {
    /// The position of the time, if the table has one.
    column: Option<usize>,
    /// The latest time of a stored row.
    latest: Option<Timestamp>,
    /// What an imported row gets unless its own time is later than that.
    new_time: String,
}

impl Restamper {
    pub fn new(table: &Table, stored: &[Row], now: Timestamp) -> Self {
        let column = table.stamp();
        // A page's rows mostly share one time, which is slow to parse.
        let mut times: Vec<&str> = stored.iter().filter_map(|row| Some(row.cell(column?))).collect();
        times.dedup();
        let latest = times.iter().filter_map(|time| time.parse::<Timestamp>().ok()).max();
        let new_time = latest.map_or(now, |latest| latest.plus(TimeDelta::seconds(1)).max(now));
        Self { column, latest, new_time: new_time.to_string() }
    }

    pub fn restamp<'a>(&self, row: &'a Row) -> Cow<'a, Row> {
        let is_outdated =
            |time: &str| time.is_empty() || self.latest.is_some() && time.parse().ok() <= self.latest;
        match self.column {
            Some(at) if is_outdated(row.cell(at)) => Cow::Owned(row.with_cell(at, &self.new_time)),
            _ => Cow::Borrowed(row),
        }
    }
}
