//! One rating for every wrestler, and a win chance for every bout. docs/rating.md gives the method.

mod backtest;
mod belief;
mod constants;
mod entrant;
mod intake;
mod ladder;
mod life;
mod man;
mod outlook;
mod ratings;
#[cfg(test)]
mod tests;
mod watch;

#[allow(unused_imports, reason = "the command that uses it is being added")]
pub use backtest::{Backtest, Score, Scorecard, Scores};
#[allow(unused_imports, reason = "the command that uses it is being added")]
pub use belief::Rating;
#[allow(unused_imports, reason = "the command that uses it is being added")]
pub use constants::{Constants, FITTED_ON};
pub use ratings::{Ratings, days, winner_and_loser};
