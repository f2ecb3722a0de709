//! How much of a basho the stored bouts cover, so that no partial count passes for a whole one.

use super::words::{count, number};
use crate::audit::Audit;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// `verify` finds bouts lacking.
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
    pub fn of(audit: &Audit, is_over: bool) -> Self {
        let (stored, fought) = (audit.counted_bouts, audit.implied_bouts);
        // A count that falls short with no finding is the site's records contradicting its bouts.
        let is_in_doubt = audit.partial || audit.errors().next().is_some();
        if audit.bouts == 0 {
            Self::NoBouts
        } else if is_in_doubt && stored < fought {
            Self::Partial { stored, fought }
        } else if !is_over {
            Self::SoFar
        } else if audit.partial || audit.wrestlers == 0 {
            Self::Unchecked
        } else {
            Self::Whole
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
