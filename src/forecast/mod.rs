//! Who will win, what is at stake, and the next banzuke. docs/forecast.md gives the method.
//!
//! A [`Forecaster`] goes back to an [`Evening`]. From there the basho is played out many times, and the count
//! of the endings gives each man his [`Prospect`]. A committee turns an ending into a banzuke, by
//! custom and by what its [`Precedents`] teach.

mod backtest;
mod banzuke;
mod chance;
mod constants;
mod evening;
pub mod fit;
mod forecaster;
mod logit;
mod odds;
mod playout;
mod slot;
mod stake;

pub use backtest::{Calibration, ForecastBacktest, ForecastScores, Mean, SCORED_DAYS};
pub use banzuke::{Move, NextBanzuke, NoBanzuke, Placing, Precedents};
pub use chance::Chance;
pub use constants::{CLAIM_FITTED_ON, RACE_FITTED_ON};
pub use evening::{Competitor, Evening};
pub use forecaster::Forecaster;
pub use odds::{DivisionForecast, KeyBout, KeyCorner, PLAYOUTS, Prospect};
pub use stake::{Stake, StakeKind};
