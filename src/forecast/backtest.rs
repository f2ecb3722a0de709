//! Scores Makuuchi's forecasts against what happened, beside a plain baseline.

use serde::Serialize;

use super::banzuke::Committee;
use super::constants::{ClaimTerms, ForecastConstants};
use super::evening::Evening;
use super::forecaster::Forecaster;
use super::odds::{PLAYOUTS, Prospect, ROUGH_PLAYOUTS};
use super::slot::Slot;
use crate::analysis::Analysed;
use crate::model::{Basho, Day, Division};

/// The evenings whose forecasts are scored, 0 being the eve.
pub const SCORED_DAYS: [usize; 4] = [0, 5, 10, 13];
/// A champion who was given less than this counts as given this, so that one upset cannot decide a score.
const LEAST_CHANCE: f64 = 0.0005;
/// The calibration table has a row from each of these chances to the next.
const BANDS: [f64; 8] = [0.0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0];

/// Is `null` in JSON while nothing has been added.
#[derive(Debug, Clone, Copy, Default, Serialize)]
#[serde(into = "Option<f64>")]
pub struct Mean {
    sum: f64,
    pub count: u32,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1;
    }

    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / f64::from(self.count))
    }
}

impl From<Mean> for Option<f64> {
    fn from(mean: Mean) -> Self {
        mean.value()
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct ForecastScores {
    pub title_log_loss: Mean,
    pub wins_error: Mean,
    pub kachikoshi_brier: Mean,
    /// Men in the right slot.
    pub banzuke_exact: Mean,
    /// Two for the right slot, and one for the right rank on the wrong side.
    pub banzuke_points: Mean,
}

/// The open chances that fell within some limits, and how often the thing then happened.
#[derive(Debug, Clone, Serialize)]
pub struct Band {
    pub from: f64,
    pub to: f64,
    pub forecasts: u32,
    pub chance: Mean,
    pub happened: Mean,
}

#[derive(Debug, Clone, Serialize)]
pub struct Calibration(pub Vec<Band>);

impl Default for Calibration {
    fn default() -> Self {
        let band = |&[from, to]: &[f64; 2]| Band {
            from,
            to,
            forecasts: 0,
            chance: Mean::default(),
            happened: Mean::default(),
        };
        Self(BANDS.array_windows().map(band).collect())
    }
}

impl Calibration {
    fn add(&mut self, chance: f64, happened: f64) {
        if let Some(band) =
            self.0.iter_mut().find(|band| band.from < chance && chance <= band.to && chance < 1.0)
        {
            band.forecasts += 1;
            band.chance.add(chance);
            band.happened.add(happened);
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub struct ForecastBacktest {
    /// Those that were scored, oldest first.
    #[serde(skip)]
    pub basho: Vec<Basho>,
    pub forecast: ForecastScores,
    /// Coin flips, and two places for each net win.
    pub baseline: ForecastScores,
    pub title_calibration: Calibration,
    pub kachikoshi_calibration: Calibration,
}

impl ForecastBacktest {
    /// Scores a basho, if Makuuchi's final records are stored. `weights` are those that it could have learned.
    pub fn add(&mut self, analysed: &Analysed, weights: ClaimTerms) {
        let Some(trial) = Trial::of(analysed) else { return };
        self.basho.push(analysed.data.basho);
        let (fitted, plain) = (ForecastConstants::FITTED, ForecastConstants::plain());
        for evening in &trial.evenings {
            let prospects = evening.makuuchi(&fitted, PLAYOUTS);
            trial.score_race(&prospects, &mut self.forecast);
            trial.score_race(&evening.makuuchi(&plain, ROUGH_PLAYOUTS), &mut self.baseline);
            for prospect in &prospects {
                let wins = trial.final_wins(prospect);
                self.title_calibration.add(prospect.yusho.to_f64(), trial.share_of_title(prospect));
                self.kachikoshi_calibration.add(prospect.kachikoshi.to_f64(), kachikoshi(prospect, wins));
            }
        }
        score_banzuke(&trial.end, analysed, weights, &mut self.forecast);
        score_banzuke(&trial.end, analysed, ClaimTerms::plain(), &mut self.baseline);
    }
}

/// A basho on the scored days, and at its end.
pub(super) struct Trial {
    pub evenings: [Evening; SCORED_DAYS.len()],
    pub end: Evening,
}

impl Trial {
    pub fn of(analysed: &Analysed) -> Option<Self> {
        let forecaster = Forecaster::new(analysed);
        let evenings = SCORED_DAYS.map(|day| forecaster.evening(Day::new(day)));
        let end = forecaster.evening(Some(Day::LAST));
        let is_whole = forecaster.covers(Division::Makuuchi)
            && end.has_final_records(Division::Makuuchi)
            && evenings.iter().all(|evening| evening.has_records(Division::Makuuchi));
        is_whole.then_some(Self { evenings, end })
    }

    pub fn score_race(&self, prospects: &[Prospect], scores: &mut ForecastScores) {
        // A playoff may be missing from the tables, so every man with the most wins counts as foreseen.
        let most_wins = self.end.men_of(Division::Makuuchi).map(|man| man.wins).max();
        let leaders = prospects.iter().filter(|prospect| Some(self.final_wins(prospect)) == most_wins);
        let foreseen: f64 = leaders.map(|prospect| prospect.yusho.to_f64()).sum();
        scores.title_log_loss.add(-foreseen.clamp(LEAST_CHANCE, 1.0).ln());
        for prospect in prospects {
            let wins = self.final_wins(prospect);
            scores.wins_error.add((prospect.expected_wins.to_f64() - f64::from(wins)).abs());
            scores.kachikoshi_brier.add((prospect.kachikoshi.to_f64() - kachikoshi(prospect, wins)).powi(2));
        }
    }

    fn final_wins(&self, prospect: &Prospect) -> u32 {
        self.end.man(prospect.man.entry.rid).map_or(0, |man| man.wins)
    }

    /// 1 for the champion. The men of a playoff that is not stored have equal shares.
    fn share_of_title(&self, prospect: &Prospect) -> f64 {
        let contenders = || self.end.men_of(Division::Makuuchi).filter(|man| man.can_win_yusho);
        let is_one = contenders().any(|man| man.entry.rid == prospect.man.entry.rid);
        f64::from(is_one) / contenders().count().max(1) as f64
    }
}

fn kachikoshi(prospect: &Prospect, wins: u32) -> f64 {
    f64::from(wins >= prospect.man.wins_for_kachikoshi())
}

/// Scores the banzuke that is predicted after `end`, if the real one is stored.
pub(super) fn score_banzuke(
    end: &Evening,
    analysed: &Analysed,
    weights: ClaimTerms,
    scores: &mut ForecastScores,
) {
    let Some(next) = analysed.next.filter(|next| !next.entries.is_empty()) else { return };
    let Ok(committee) = Committee::after(end, weights) else { return };
    let (mut exact, mut same_rank) = (0.0, 0.0);
    for (slot, number) in committee.decide() {
        let real = next.entry(end.men[number].entry.rid).and_then(|entry| Slot::of(&entry.rank));
        exact += f64::from(real == Some(slot));
        same_rank +=
            f64::from(real.is_some_and(|real| (real.tier, real.number()) == (slot.tier, slot.number())));
    }
    scores.banzuke_exact.add(exact);
    scores.banzuke_points.add(exact + same_rank);
}
