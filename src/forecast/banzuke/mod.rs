//! The next Makuuchi banzuke, from the records of Makuuchi and Juryo.

mod claimant;
mod committee;
mod next;
mod precedents;
mod seating;
#[cfg(test)]
mod tests;

pub use committee::{Committee, NoBanzuke};
pub use next::{Move, NextBanzuke, Placing};
pub use precedents::Precedents;
