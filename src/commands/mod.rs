//! A file for each command, with its arguments and one `run`.

pub mod completions;
pub mod export;
pub mod import;
mod output;
pub mod ratings;
pub mod report;
pub mod scrape;
pub mod show;
pub mod status;
pub mod update;
pub mod verify;

use self::output::Output;
pub use self::output::print;
use crate::context::Context;
use crate::error::Error;
use crate::model::counted;
