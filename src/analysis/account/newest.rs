//! Which stored basho is the newest.

use crate::model::{Basho, BashoData};

/// Fewer wrestlers and bouts than this, without a page of their own, are a slip in an edit or an import.
const FEWEST_ROWS: usize = 6;

/// A stored basho's claim to be the newest, which is the one with the greatest.
///
/// A few stray rows under a later date never go before a basho that has a banzuke or a card of bouts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Recency {
    has_substance: bool,
    pub basho: Basho,
}

impl Recency {
    pub fn of(data: &BashoData) -> Self {
        let has_banzuke = data.info.is_some() && !data.entries.is_empty();
        let has_substance = has_banzuke || data.entries.len() + data.bouts.len() >= FEWEST_ROWS;
        Self { has_substance, basho: data.basho }
    }

    pub fn is_stray(self) -> bool {
        !self.has_substance
    }

    /// Whether this basho shows that the other is past.
    pub fn supersedes(self, other: Basho) -> bool {
        self.has_substance && self.basho > other
    }
}
