//! Takes a basho from its pages to the tables.
//!
//! `sequence` goes through the chosen basho. For each, `read` hands its pages to the `intake`, which merges them
//! into a `draft`. `landing` then swaps that into the tables.

pub mod day_table;
pub mod draft;
pub mod intake;
pub mod landing;
mod mismatches;
pub mod read;
pub mod sequence;
pub mod withdrawal;
