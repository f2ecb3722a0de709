//! Lays text out for a terminal or a pipe. It knows nothing of sumo.

pub mod excerpt;
pub mod page;
pub mod style;
pub mod table;
pub mod wrap;
