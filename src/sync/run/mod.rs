//! What a run holds from its start to its end, and what it tells the user.

pub mod context;
pub mod error;
pub mod session;
pub mod source;
pub mod summary;
pub mod warnings;
