//! Says which pages are wanted, and why, from the tables, the fetch log, the banzuke and the time.
//!
//! Only the `survey`, which reads the tables, does I/O. `basho` chooses the basho to follow, `page` says what one page calls for,
//! `days` which day of a basho is next, and `queue` orders the older pages that the refresh budget goes to.

mod basho;
mod days;
mod page;
mod planner;
mod queue;
pub mod survey;
#[cfg(test)]
mod tests;

pub use days::BashoFacts;
pub use page::{Cached, Held, PageFacts, Step};
pub use planner::{Budget, FAILURES_IN_A_ROW, Goal, Planner, STANDS, Task};
pub use queue::{Candidate, Coverage, coverage};
