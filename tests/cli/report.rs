//! `sumodata report`.
