//! One rating for every wrestler, and a win chance for every bout. docs/rating.md gives the method.

mod backtest;
mod belief;
mod constants;
mod entrant;
mod ladder;
mod life;
mod outlook;
mod ratings;
#[cfg(test)]
mod tests;
mod watch;
mod wrestler;

pub use backtest::{Backtest, Score, Scorecard, Scores};
pub use belief::{PER_POINT, Rating};
pub use constants::{Constants, FITTED_ON};
pub use ratings::{Ratings, days, winner_and_loser};
