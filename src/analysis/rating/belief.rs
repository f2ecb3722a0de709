//! What is believed about one wrestler, and how a bout changes it: a Kalman filter on three numbers.

use std::f64::consts::{LN_10, PI};

/// The log-odds that one Elo point is worth: 400 points are odds of ten to one.
pub const PER_POINT: f64 = LN_10 / 400.0;

/// A wrestler's strength on the Elo scale.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rating {
    pub value: f64,
    /// The standard deviation of `value`.
    pub deviation: f64,
}

/// One number that is not known for certain.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub variance: f64,
}

impl Estimate {
    pub fn new(mean: f64, deviation: f64) -> Self {
        Self { mean, variance: deviation * deviation }
    }

    fn move_toward(&mut self, other: Self, share: f64) {
        self.mean += share * (other.mean - self.mean);
        self.variance += share * (other.variance - self.variance);
    }

    fn learn(&mut self, leverage: f64, evidence: Evidence) {
        self.mean += leverage * evidence.surprise;
        self.variance -= leverage * leverage * evidence.information;
    }
}

/// A man's rating is his strength plus his form. All are in Elo points.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Belief {
    /// What lasts from basho to basho.
    strength: Estimate,
    /// How much faster than others like him he gains strength, per basho.
    trend: Estimate,
    /// How far above his strength he fights in this basho alone.
    form: Estimate,
    // The covariances of those three.
    strength_trend: f64,
    strength_form: f64,
    trend_form: f64,
}

/// What one bout says about one man's rating.
#[derive(Debug, Clone, Copy)]
struct Evidence {
    surprise: f64,
    information: f64,
}

impl Belief {
    pub fn new(strength: Estimate, trend: Estimate) -> Self {
        Self { strength, trend, ..Self::default() }
    }

    pub fn strength(&self) -> f64 {
        self.strength.mean
    }

    pub fn rating(&self) -> Rating {
        Rating { value: self.value(), deviation: self.variance().sqrt() }
    }

    pub fn value(&self) -> f64 {
        self.strength.mean + self.form.mean
    }

    fn variance(&self) -> f64 {
        self.strength.variance + self.form.variance + 2.0 * self.strength_form
    }

    /// Lets one basho's time pass. His strength gains his trend and `change`, and the trend fades.
    pub fn advance(&mut self, change: Estimate, trend_kept: f64) {
        self.strength.mean += self.trend.mean + change.mean;
        self.strength.variance += self.trend.variance + 2.0 * self.strength_trend + change.variance;
        self.strength_trend = (self.strength_trend + self.trend.variance) * trend_kept;
        self.trend.mean *= trend_kept;
        self.trend.variance *= trend_kept * trend_kept;
    }

    /// Gives up `share` of this belief, from 0 to 1, for a fresh one.
    pub fn move_toward(&mut self, fresh: &Self, share: f64) {
        self.strength.move_toward(fresh.strength, share);
        self.trend.move_toward(fresh.trend, share);
        self.strength_trend *= 1.0 - share;
    }

    /// Forgets the last basho's form.
    pub fn start_form(&mut self, form: Estimate) {
        (self.form, self.strength_form, self.trend_form) = (form, 0.0, 0.0);
    }

    /// The chance of a win, and the log-odds per point of difference. Doubt about either man lowers the latter.
    fn odds_against(&self, other: &Self) -> (f64, f64) {
        let doubt = PI / 8.0 * PER_POINT * PER_POINT * (self.variance() + other.variance());
        let per_point = PER_POINT / (1.0 + doubt).sqrt();
        (1.0 / (1.0 + (per_point * (other.value() - self.value())).exp()), per_point)
    }

    pub fn chance_against(&self, other: &Self) -> f64 {
        self.odds_against(other).0
    }

    /// Learns from a win over `loser`, which moves both men by `weight` times the usual step.
    pub fn beat(&mut self, loser: &mut Self, weight: f64) {
        let (chance, per_point) = self.odds_against(loser);
        let surprise = weight * per_point * (1.0 - chance);
        let information = per_point * per_point * chance * (1.0 - chance);
        self.learn(Evidence { surprise, information });
        loser.learn(Evidence { surprise: -surprise, information });
    }

    /// Each number moves in proportion to its covariance with the rating, which is all that a bout tests.
    fn learn(&mut self, evidence: Evidence) {
        let strength = self.strength.variance + self.strength_form;
        let trend = self.strength_trend + self.trend_form;
        let form = self.form.variance + self.strength_form;
        self.strength.learn(strength, evidence);
        self.trend.learn(trend, evidence);
        self.form.learn(form, evidence);
        self.strength_trend -= strength * trend * evidence.information;
        self.strength_form -= strength * form * evidence.information;
        self.trend_form -= trend * form * evidence.information;
    }
}
