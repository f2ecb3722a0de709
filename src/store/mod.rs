//! The data directory: sorted CSV tables and the state files. It knows nothing of how rows are merged.
//!
//! A [`DataDir`] reads the tables as of one commit. A [`Transaction`] swaps rows in memory, and a [`Store`],
//! which holds the lock, commits it. Each folder rests on those before it: `schema`, `convert`, `file`, `dir`,
//! `state`, `write`.

mod convert;
mod dir;
mod error;
mod file;
mod read;
mod schema;
mod slice;
mod state;
#[cfg(test)]
mod tests;
mod write;

pub use convert::basho_rows::BashoRows;
pub use convert::decode::StoredProfile;
pub use convert::encode;
pub use dir::DataDir;
pub use dir::paths::StateFile;
pub use error::StoreError;
pub use schema::col::Col;
pub use schema::row::Row;
pub use schema::table::{Column, Kind, Table};
pub use schema::tables;
pub use slice::{Fate, Slice, Swap};
pub use state::changes::{Correction, LoggedCorrection, WHOLE_ROW};
pub use state::fetch_log::{self, FetchLog};
pub use state::fixes::{Anchor, Fix, Fixes};
pub use state::run_log::{Ending, RowCounts, RowCountsByTable, Run};
pub use write::commit::Store;
pub use write::counts::Counts;
pub use write::output::{approve_output, replace_file};
pub use write::transaction::Transaction;
