//! What to fetch and why, and the path from a page to a commit.
//!
//! `scrape` and `update` choose basho, and `basho` takes each from its pages to the tables. They rest on a `run`,
//! on the copies of a `page`, and on the `plan`, which says what is wanted. A dry run takes the same way, with
//! a source that only notes what it is asked for.

mod basho;
mod page;
mod plan;
mod run;
mod scrape;
mod update;
mod upgrade;

pub use plan::survey::{Survey, read_wrestlers};
pub use plan::{Coverage, Task, coverage};
pub use run::context::Context;
use run::error::SyncError;
pub use run::session::{Ended, open_store};
pub use run::source::RawCache;
pub use run::summary::Totals;
pub use run::warnings::standing_warnings;
pub use scrape::{ScrapeOptions, scrape};
pub use update::{PlannedUpdate, Updated, dry_run, update};
