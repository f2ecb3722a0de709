//! Who will win, what is at stake, and the next banzuke. docs/forecast.md gives the method.
//!
//! A [`Forecaster`] goes back to an [`Evening`]. From there the basho is played out many times, and the count
//! of the endings gives each man his [`Prospect`]. A committee turns an ending into a banzuke.

mod backtest;
mod banzuke;
mod cards;
mod chance;
mod constants;
mod cut;
mod evening;
mod field;
pub mod fit;
mod forecaster;
mod key_bout;
mod lessons;
mod man;
mod playoff;
mod playout;
mod prospect;
mod schedule;
mod slot;
mod stake;
mod tally;

pub use backtest::{Backtest, Calibration, Mean, SCORED_DAYS, Scores};
pub use banzuke::{Move, NextBanzuke, NoBanzuke, Placing};
pub use chance::Chance;
pub use constants::{Constants, FITTED_ON};
pub use evening::Evening;
pub use forecaster::Forecaster;
pub use key_bout::{KeyBout, KeyCorner};
pub use lessons::Lessons;
pub use man::Man;
pub use prospect::{Outlook, Prospect};
pub use stake::{Stake, StakeKind};
pub use tally::PLAYOUTS;
