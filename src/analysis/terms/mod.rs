//! Sumo's own terms: its techniques and its ranks.

pub mod kimarite;
pub mod ranks;
