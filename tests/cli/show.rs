//! `sumodata show`.
