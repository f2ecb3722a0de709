//! Everything that writes: a transaction and its commit, the logs, and the user's `--out`.

mod append;
pub mod commit;
pub mod counts;
pub mod output;
pub mod transaction;
