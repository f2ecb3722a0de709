//! How much of a basho the stored bouts cover, so that no partial count passes for a whole one.

use super::words::{count, number};
use crate::model::{BashoData, Status};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// The banzuke's records add up to more wins than the bouts do.
    Partial {
        stored: usize,
        fought: usize,
    },
    /// The basho is not over.
    SoFar,
    NoBouts,
    /// The records are missing, or too few to vouch for the bouts.
    Unchecked,
}

impl Extent {
    pub fn of(basho: &BashoData) -> Self {
        let counted = basho.bouts.iter().filter(|bout| bout.pairing.counts());
        let stored = counted.filter(|bout| bout.outcome().winner().is_some()).count();
        // Records are the better witness: the site's strips have the odd wrong mark.
        let ranked = basho.entries.iter().filter(|entry| entry.division.is_ranked());
        let fought = ranked.filter_map(|entry| entry.record).map(|record| record.wins as usize).sum();
        match basho.info.as_ref().map(|info| info.status) {
            _ if basho.bouts.is_empty() => Self::NoBouts,
            _ if stored < fought => Self::Partial { stored, fought },
            Some(Status::Announced | Status::Running) => Self::SoFar,
            Some(Status::Finished) if fought > 0 && stored == fought => Self::Whole,
            _ => Self::Unchecked,
        }
    }

    pub fn is_whole(&self) -> bool {
        *self == Self::Whole
    }

    /// What a reader must know about any count of bouts.
    pub fn caveat(&self) -> Option<String> {
        Some(match self {
            Self::Whole => return None,
            Self::Partial { stored, fought } => format!(
                "Partial data: the tables hold {} of the {} that the banzuke counts.",
                number(stored),
                count(fought, "bout")
            ),
            Self::SoFar => "The basho is not over: these are the results so far.".into(),
            Self::NoBouts => "No bouts are stored for this basho.".into(),
            Self::Unchecked => "Only the stored bouts are counted, and some may be missing.".into(),
        })
    }
}
