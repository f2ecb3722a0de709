//! A basho as a month of the calendar.

use chrono::NaiveDate;

use super::Basho;

impl Basho {
    /// Whether or not a basho is held in that month.
    pub fn months_later(self, months: u32) -> Self {
        let since_january = self.month() - 1 + months;
        Self::new(self.year() + since_january / 12, since_january % 12 + 1).unwrap_or(Self::MAX)
    }

    pub fn day_of_month(self, day: u32) -> Option<NaiveDate> {
        NaiveDate::from_ymd_opt(self.year().cast_signed(), self.month(), day)
    }
}
