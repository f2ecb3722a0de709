//! The one merge: stored rows, incoming rows and fixes in; the new rows and what changed out. No I/O.
//!
//! The stored rows less the fixes are what the site said. A `lineup` sets the incoming rows against those,
//! and what they would take away is counted as `losses`. The `fixes` are then carried over and laid on top again.
//! Pages and imports both come this way.

mod changes;
mod edits;
mod fixes;
mod imported;
mod lineup;
mod losses;
#[cfg(test)]
mod tests;
mod twins;

use edits::Edits;
pub use fixes::{site_data, site_rows};
pub use imported::{ImportedRow, Provenance, merge_imported};
use lineup::Lineup;
pub use lineup::is_result_of;
use losses::Losses;
pub use losses::{Behind, Verdict};
pub use twins::wrestlers_if_unique;

use crate::store::{Row, Slice, Swap};

/// How far the incoming rows are believed against the stored ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// They are older. They add the rows that are missing, and change none.
    AddOnly,
    /// They are some of a page's rows, and say nothing of the others.
    Partial,
    /// They are a whole page, but a stored row whose key it lacks is kept.
    Upsert,
    /// They are a whole page.
    Replace,
    /// They are a whole page, and are taken whatever they lose.
    Force,
    /// As `Force`, for when the site has taken back the page that the stored rows come from.
    Withdraw,
}

/// One table's share of a merge.
pub struct Part {
    pub stored: Slice,
    /// What the site says.
    pub incoming: Vec<Row>,
    edits: Option<Edits>,
    /// Whether a later banzuke is still to be read. A wrestler's fix may be meant for that one, so it waits.
    is_provisional: bool,
}

impl Part {
    pub fn new(stored: Slice, incoming: Vec<Row>) -> Self {
        Self { stored, incoming, edits: None, is_provisional: false }
    }

    pub fn provisional_if(self, is_provisional: bool) -> Self {
        Self { is_provisional, ..self }
    }
}

#[derive(Debug, Default)]
pub struct Merged {
    /// One for each part, or none if the incoming rows are behind.
    pub swaps: Vec<Swap>,
    pub verdict: Verdict,
    /// Whether the incoming rows say something else than a stored value, rather than only add to them.
    pub contradicts: bool,
    /// What the incoming rows lack, and the tables keep all the same. It holds until the page changes.
    pub kept: Vec<String>,
    /// What the tables have lost, and the fixes that have ended.
    pub lost: Vec<String>,
}

impl Merged {
    pub fn changes_rows(&self) -> bool {
        self.swaps.iter().any(Swap::changes_rows)
    }

    pub fn unless_behind(self) -> Result<Self, Behind> {
        if let Verdict::Behind(behind) = self.verdict { Err(behind) } else { Ok(self) }
    }
}

/// Merges what one page says, in all the tables that it fills.
pub fn merge(mut parts: Vec<Part>, mode: Mode) -> Merged {
    let incoming: Vec<Vec<Row>> = parts.iter_mut().map(|part| std::mem::take(&mut part.incoming)).collect();
    let site: Vec<_> = parts.iter().map(|part| site_rows(&part.stored)).collect();
    let mut lineups: Vec<Lineup> = (parts.iter().zip(&site).zip(incoming))
        .map(|((part, site), incoming)| Lineup::new(part.stored.table, site, incoming, mode))
        .collect();
    lineup::settle_pairings(&mut lineups);

    let mut losses = Losses::default();
    for (part, lineup) in parts.iter().zip(&mut lineups) {
        fixes::fill_silences(lineup, &part.stored.fixes);
        losses.count(lineup);
    }
    let verdict = losses.verdict(mode);
    if let Verdict::Behind(_) = verdict {
        return Merged { verdict, ..Merged::default() };
    }
    let (kept, mut lost) = losses.describe(&verdict, mode);

    let mut swaps = Vec::new();
    for (part, lineup) in parts.iter().zip(&lineups) {
        let site = lineup.rows(verdict == Verdict::Thin);
        let standing = fixes::carry(part, lineup, &site, mode, &mut lost);
        let (rows, fixes) = match &part.edits {
            Some(edits) => edits.apply(lineup.table, site, standing, &mut lost),
            None => (fixes::lay_over(lineup.table, site, &standing), standing),
        };
        let edits = part.edits.iter().flat_map(|edits| &edits.rows);
        swaps.push(changes::between(&part.stored, rows, fixes, lineup.incoming.iter().chain(edits)));
    }
    Merged { swaps, verdict, contradicts: losses.contradicts, kept, lost }
}
