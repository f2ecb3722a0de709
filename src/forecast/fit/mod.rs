//! What `benches/fit` needs to try other constants in the product's own code. It is not a stable interface.

mod lessons;

use std::collections::BTreeMap;
use std::error::Error;
use std::ops::RangeInclusive;
use std::path::Path;

pub use self::lessons::Lessons;
use super::backtest::{ForecastScores, score_banzuke};
use super::banzuke::Precedents;
use super::constants::ClaimTerms;
pub use super::constants::{CLAIM_FITTED_ON, ForecastConstants, RACE_FITTED_ON};
use super::forecaster::Forecaster;
pub use super::logit::{Matrix, add_scaled, solve};
pub use crate::analysis::rating::Constants;
use crate::analysis::rating::{Ratings, days, winner_and_loser};
use crate::analysis::{Analysed, Focus, Matchups, analyse};
use crate::model::{BashoData, Day, Division, Rid, Rikishi};
use crate::store::{DataDir, StoreError};

/// Learning that starts again from its own result has forgotten its first start after so many rounds.
const ROUNDS: usize = 50;

type Years = RangeInclusive<u32>;

/// What the stored basho of these years have to teach of the race.
pub fn lessons(data_dir: &Path, years: &Years) -> Result<Lessons, Box<dyn Error>> {
    let mut lessons = Lessons::default();
    each_basho(&DataDir::new(data_dir.into()), years, |analysed| {
        lessons.add(&analysed);
        Ok(())
    })?;
    Ok(lessons)
}

/// The weights of a claim that the last banzuke up to this year teach, with no help from the shipped ones.
pub fn claim_weights(data_dir: &Path, last_year: u32) -> Result<ClaimTerms, Box<dyn Error>> {
    let dir = DataDir::new(data_dir.into());
    let last = dir.stored_basho()?.into_iter().rfind(|basho| basho.year() <= last_year);
    let precedents = Precedents::read(&dir, last.ok_or(format!("no basho up to {last_year} is stored"))?)?;
    Ok((0..ROUNDS).fold(ClaimTerms::plain(), |weights, _| precedents.teach(weights)))
}

/// The scores of these years' banzuke, had `start` been shipped: with learning from it, and without.
pub fn banzuke_scores(
    data_dir: &Path,
    years: &Years,
    start: ClaimTerms,
) -> Result<[ForecastScores; 2], Box<dyn Error>> {
    let dir = DataDir::new(data_dir.into());
    let [mut learning, mut fixed] = <[ForecastScores; 2]>::default();
    each_basho(&dir, years, |analysed| {
        let end = Forecaster::new(&analysed).evening(Some(Day::LAST));
        let learned = Precedents::read(&dir, analysed.data.basho)?.teach(start);
        score_banzuke(&end, &analysed, learned, &mut learning);
        score_banzuke(&end, &analysed, start, &mut fixed);
        Ok(())
    })?;
    Ok([learning, fixed])
}

fn each_basho(
    dir: &DataDir,
    years: &Years,
    visit: impl FnMut(Analysed) -> Result<(), StoreError>,
) -> Result<(), Box<dyn Error>> {
    let years = format!("{}..{}", years.start(), years.end()).parse()?;
    Ok(analyse(dir, Focus { basho: Some(years), matchups: Matchups::None }, visit)?)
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
    pub fn read(data_dir: &Path, first_year: u32) -> Result<Self, Box<dyn Error>> {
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
