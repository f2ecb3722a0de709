//! What several commands do the same way.

mod batch;
mod collect;
mod copies;
mod harvest;
mod output;
mod session;
mod source;
mod stored;
mod summary;

pub(super) use collect::collect;
pub(super) use copies::Copies;
pub(super) use harvest::{Harvest, Writing, warn_of_oddities};
pub(super) use output::approve_output;
pub(super) use session::Session;
pub(crate) use source::RawCache;
pub(super) use source::Source;
pub(super) use stored::{all_findings, audit_stored, nothing_stored, survey};
pub(super) use summary::Summary;
