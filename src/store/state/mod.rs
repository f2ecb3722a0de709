//! What the files under `state/` hold.

pub mod changes;
pub mod fetch_log;
pub mod fixes;
pub mod run_log;
