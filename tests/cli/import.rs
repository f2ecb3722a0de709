//! `sumodata import`.
