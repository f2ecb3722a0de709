//! Reconciles a basho's bouts with the banzuke's own account of it: the strips and the records. No I/O.
//!
//! An error is what fetching the basho afresh would mend. Tables that are faithful to the site's pages
//! get warnings at most, however the site contradicts itself.

mod basho;
mod coverage;
mod finding;
mod ledger;
mod lines;
mod rows;
mod stored;
#[cfg(test)]
mod tests;
mod titles;
mod wrestler;

pub use basho::Audit;
pub use finding::{Cause, Finding};
pub use lines::{basho_lines, finding_lines};
pub use stored::{Inspection, Inspector, as_the_site_has_it, basho_with_errors, is_the_sites};
