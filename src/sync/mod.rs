//! The engine that keeps the tables in step with the site.
//!
//! `scrape` and `update` choose basho. For each, `read` asks the `plan` what every page calls for and gets
//! it from the `source`. The pages collect in a `revision`, and `commit` turns revisions into rows. A dry
//! run takes the same way, with a source that only notes what it is asked for.

mod commit;
mod compare;
mod content;
mod context;
mod error;
mod events;
mod guard;
mod log;
mod notes;
mod plan;
mod read;
mod refresh;
mod revision;
mod scrape;
mod session;
mod source;
mod summary;
mod survey;
mod update;
mod walk;
mod warnings;
mod wrestlers;

pub use context::Context;
pub use error::Error;
pub use log::FetchLog;
pub use plan::{Coverage, Task, coverage};
pub use scrape::{ScrapeOptions, scrape};
pub use session::{Ended, Session};
pub use source::RawCache;
pub use summary::{Summary, Totals};
pub use survey::{Survey, read_wrestlers};
pub use update::{Forecast, Updated, forecast, update};
