//! `sumodata export`.
