//! What is worked out from the tables, and never stored. Nothing here does I/O.

pub mod rating;
