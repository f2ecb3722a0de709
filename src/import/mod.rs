//! Reads rows from a file, for the table whose columns it has.
//!
//! `original` reads the file, `sheet` finds its records, and `sift` parts the good from the `rejects`,
//! with `cell` judging each value and `rules` each row.

mod cell;
mod delimited;
mod draft;
mod header;
mod json;
pub mod notes;
mod original;
mod overruled;
mod record;
pub mod rejects;
mod rules;
mod sheet;
mod sift;
mod spelling;

pub use original::Original;
pub use overruled::{Overruled, overruled};
pub use sheet::Sheet;
pub use sift::{Sifted, sift};
