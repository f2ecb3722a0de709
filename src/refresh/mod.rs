//! Decides which older pages `update` checks again: a pure function of the tables, the history and the time.

mod budget;
mod plan;
mod survey;
#[cfg(test)]
mod tests;

pub use budget::default_budget;
pub use plan::{Coverage, Task, coverage, plan};
pub use survey::{HeldBasho, Survey, Wrestler};
