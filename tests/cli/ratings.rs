//! `sumodata ratings`.
