//! One copy of a page: what it says, and its rows.

pub mod backlog;
pub mod content;
pub mod rows;
