//! A man's age and experience.

use chrono::{Datelike, NaiveDate};

use crate::model::{Basho, Division, Rikishi};

/// Stands in for a birth date that the tables do not give.
const USUAL_DEBUT_AGE: f64 = 18.0;

/// The middle of a basho's month, in years.
pub fn time_of(basho: Basho) -> f64 {
    f64::from(basho.year()) + (f64::from(basho.month()) - 0.5) / 12.0
}

/// How long a man is taken to have been in sumo if his debut is not stored. The guess is short on purpose:
/// a veteran taken for new is soon rated rightly, but a rising man taken for settled lags for years.
pub fn guess_years(division: Division) -> f64 {
    match division {
        Division::Makuuchi | Division::Juryo => 6.0,
        Division::Makushita => 1.5,
        _ => 0.5,
    }
}

/// When a man was born and made his debut, in years.
#[derive(Debug, Clone, Copy)]
pub struct Life {
    born: f64,
    debut: f64,
}

impl Life {
    /// `likely_debut` stands in if the tables do not give his debut.
    pub fn new(known: Option<&Rikishi>, likely_debut: f64) -> Self {
        let debut = known.and_then(|man| man.debut).map_or(likely_debut, time_of);
        let in_years = |date: NaiveDate| f64::from(date.year()) + f64::from(date.ordinal0()) / 365.25;
        Self { born: known.and_then(|man| man.born).map_or(debut - USUAL_DEBUT_AGE, in_years), debut }
    }

    pub fn age(self, now: f64) -> f64 {
        now - self.born
    }

    pub fn age_at_debut(self) -> f64 {
        self.age(self.debut)
    }

    pub fn years_in_sumo(self, now: f64) -> f64 {
        now - self.debut
    }
}
