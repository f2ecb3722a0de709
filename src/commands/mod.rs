//! A file for each command, with its arguments and one `run`.

pub mod completions;
pub mod export;
pub mod import;
mod output;
pub mod ratings;
pub mod report;
pub mod scrape;
mod shared;
pub mod show;
pub mod status;
pub mod update;
pub mod verify;

use serde_json::Value;

use self::output::Output;
pub use self::output::print;
pub(crate) use self::shared::RawCache;
use crate::context::Context;
use crate::error::Error;
use crate::model::counted;

/// The keys of two JSON objects, as one.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}
