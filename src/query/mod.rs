//! Answers questions. There is one engine, SQL on the tables of the export: `find` and `records` only write SQL.
//!
//! Each makes an [`Inquiry`]. A [`QueryAnswer`] fills the engine with what that reads, and hands out its rows.

mod answer;
pub mod choices;
mod engine;
mod filter;
mod find;
mod gaps;
mod group;
mod inquiry;
mod nearest;
mod phrases;
mod reads;
mod record_kinds;
mod records;
mod scope;
mod text;

pub use answer::{QueryAnswer, RowsError};
pub use find::{BashoSearch, BoutSearch, Search, find_basho, find_bouts};
pub use group::Grouping;
pub use inquiry::Inquiry;
pub use record_kinds::{KINDS, RecordKind};
pub use records::{RecordsRequest, records};
pub use text::NamedRow;
