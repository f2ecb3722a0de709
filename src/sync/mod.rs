//! What to fetch and why, and the path from a page to a commit.
//!
//! `scrape` and `update` choose basho. For each, `read` offers the cached files to the merge, and fetches what
//! the `plan` still wants. The merged pages collect in a `draft`, which `landing` swaps into the tables.
//! A dry run takes the same way, with a `source` that only notes what it is asked for.

mod backlog;
mod content;
mod context;
mod day_table;
mod draft;
mod dry_run;
mod error;
mod events;
mod intake;
mod landing;
mod old_fixes;
mod old_rids;
mod page_rows;
mod plan;
mod read;
mod refresh;
mod scrape;
mod sequence;
mod session;
mod source;
mod summary;
mod survey;
mod update;
mod warnings;
mod withdrawal;

pub use context::Context;
pub use dry_run::{PlannedUpdate, dry_run};
use error::SyncError;
pub use plan::{Coverage, Task, coverage};
pub use scrape::{ScrapeOptions, scrape};
pub use session::{Ended, open_store};
pub use source::RawCache;
pub use summary::Totals;
pub use survey::{Survey, read_wrestlers};
pub use update::{Updated, update};
pub use warnings::standing_warnings;
