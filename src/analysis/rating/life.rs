//! A man's age and experience.

use chrono::Datelike;

use crate::model::{Basho, Rikishi};

// These stand in for what the tables do not say.
const USUAL_DEBUT_AGE: f64 = 18.0;
const USUAL_YEARS_IN_SUMO: f64 = 6.0;

pub fn months_between(earlier: Basho, later: Basho) -> u32 {
    let months = |basho: Basho| basho.year() * 12 + basho.month();
    months(later).saturating_sub(months(earlier))
}

/// The middle of a basho's month, in years.
pub fn time_of(basho: Basho) -> f64 {
    f64::from(basho.year()) + (f64::from(basho.month()) - 0.5) / 12.0
}

/// When a man was born and made his debut, in years.
#[derive(Debug, Clone, Copy)]
pub struct Life {
    born: f64,
    debut: f64,
}

impl Life {
    /// Guesses the dates that are missing, for a man who is first seen `now`.
    pub fn new(known: Option<&Rikishi>, now: f64, is_newcomer: bool) -> Self {
        let born = known.and_then(|man| man.born);
        let born = born.map(|date| f64::from(date.year()) + f64::from(date.ordinal0()) / 365.25);
        let likely_debut = match born {
            _ if is_newcomer => now,
            Some(born) => now.min(born + USUAL_DEBUT_AGE),
            None => now - USUAL_YEARS_IN_SUMO,
        };
        let debut = known.and_then(|man| man.debut).map_or(likely_debut, time_of);
        Self { born: born.unwrap_or(debut - USUAL_DEBUT_AGE), debut }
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
