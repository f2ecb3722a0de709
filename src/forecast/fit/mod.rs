//! What `benches/fit` needs to try other constants in the product's own code. It is not a stable interface.

mod lessons;

use std::collections::BTreeMap;
use std::path::Path;

pub use self::lessons::Lessons;
pub use super::constants::{FITTED_ON as FORECAST_YEARS, ForecastConstants};
pub use crate::analysis::rating::Constants;
use crate::analysis::rating::{Ratings, days, winner_and_loser};
use crate::analysis::{Analysed, Focus, Matchups, analyse};
use crate::model::{BashoData, Division, Error, Rid, Rikishi};
use crate::store::DataDir;

/// What the stored basho of the forecast's fitted years have to teach. No later basho is scored.
pub fn lessons(data_dir: &Path) -> Result<Lessons, Box<dyn std::error::Error>> {
    let years = format!("{}..{}", FORECAST_YEARS.start(), FORECAST_YEARS.end()).parse()?;
    let mut lessons = Lessons::default();
    let add = |analysed: Analysed| {
        lessons.add(&analysed);
        Ok::<_, Error>(())
    };
    let focus = Focus { basho: Some(years), matchups: Matchups::None };
    analyse(&DataDir::new(data_dir.into()), focus, add)?;
    Ok(lessons)
}

/// Stored basho, held in memory.
pub struct RatingHistory {
    basho: Vec<BashoData>,
    wrestlers: BTreeMap<Rid, Rikishi>,
}

/// What the rating said before a bout that was won in the ring.
pub struct BoutForecast {
    pub year: u32,
    pub is_makuuchi: bool,
    pub winners_chance: f64,
}

impl RatingHistory {
    pub fn read(data_dir: &Path, first_year: u32) -> Result<Self, Box<dyn std::error::Error>> {
        let dir = DataDir::new(data_dir.into());
        let basho = dir.by_basho(|basho| basho.year() >= first_year, |data| data)?;
        Ok(Self { basho, wrestlers: dir.rikishi()? })
    }

    /// The year of each basho, oldest first.
    pub fn years(&self) -> impl Iterator<Item = u32> {
        self.basho.iter().map(|data| data.basho.year())
    }

    /// Rates the basho at these positions as if no others were stored, and hands over each forecast.
    pub fn replay(&self, constants: &Constants, positions: &[usize], mut note: impl FnMut(BoutForecast)) {
        let mut ratings = Ratings::with(constants.clone());
        for data in positions.iter().filter_map(|&position| self.basho.get(position)) {
            ratings.begin_basho(data, &self.wrestlers);
            for bouts in days(data) {
                for bout in bouts {
                    let chance = winner_and_loser(bout).and_then(|(won, lost)| ratings.win_chance(won, lost));
                    if let Some(winners_chance) = chance {
                        let is_makuuchi = &*bout.pairing.card == Division::Makuuchi.into_str();
                        note(BoutForecast { year: data.basho.year(), is_makuuchi, winners_chance });
                    }
                }
                ratings.learn_day(bouts);
            }
        }
    }
}
