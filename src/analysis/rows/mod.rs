//! The rows of the two worked-out tables. The walk fills them in.

mod career;
mod matchup;

pub use career::{Appearance, Career, age, measured};
pub use matchup::{Contender, Matchup};
