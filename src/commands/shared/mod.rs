//! What several commands do the same way.

mod batch;
mod collect;
mod copies;
mod harvest;
mod session;
mod source;
mod summary;
mod survey;

pub(super) use collect::collect;
pub(super) use copies::Copies;
pub(super) use harvest::{Harvest, Writing, warn_of_oddities};
pub(super) use session::Session;
pub(crate) use source::RawCache;
pub(super) use source::Source;
pub(super) use summary::Summary;
pub(super) use survey::survey;
