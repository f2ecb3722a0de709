//! What the walk's rows add up to for a reader: a basho, a career, a head-to-head, a list of ratings.

mod biography;
mod leaderboard;
mod rivalry;
mod tournament;

pub use biography::Biography;
pub use leaderboard::{Rated, leaderboard};
pub use rivalry::{Rivalry, WinsAndLosses};
pub use tournament::{DivisionDay, StandingRow, Tournament};
