//! The one merge: stored rows, incoming rows and fixes in; the new rows and what changed out. No I/O.
//!
//! The stored rows less the fixes are what the site said. A `lineup` sets the incoming rows against those,
//! and what they would take away is counted as `losses`. `carry` then says which `fixes` are laid on top again.
//! Pages and imports both come this way.

mod carry;
mod changes;
mod edits;
mod emptied;
mod fixes;
mod imported;
mod lineup;
mod locate;
mod losses;
mod mode;
mod moves;
#[cfg(test)]
mod tests;
mod twins;

use carry::Carrier;
pub use carry::Freshness;
use edits::Edits;
pub use fixes::{site_data, site_rows};
pub use imported::{ImportedRow, Provenance, merge_imported};
use lineup::Lineup;
pub use lineup::is_result_of;
use losses::Losses;
pub use losses::{Behind, Verdict};
pub use mode::Mode;
pub use twins::wrestlers_if_unique;

use crate::store::tables::{BOUTS, SCHEDULED};
use crate::store::{Fix, Row, Slice, Swap};

/// One table's share of a merge.
pub struct Part {
    pub stored: Slice,
    /// What the site says.
    pub incoming: Vec<Row>,
    edits: Option<Edits>,
    freshness: Freshness,
}

impl Part {
    pub fn new(stored: Slice, incoming: Vec<Row>) -> Self {
        Self { stored, incoming, edits: None, freshness: Freshness::JustFetched }
    }

    pub fn dated(self, freshness: Freshness) -> Self {
        Self { freshness, ..self }
    }
}

#[derive(Debug, Default)]
pub struct Merged {
    /// One for each part, or none if the incoming rows are behind.
    pub swaps: Vec<Swap>,
    pub verdict: Verdict,
    /// Whether the incoming rows say something else than a stored value, rather than only add to them.
    pub contradicts: bool,
    /// Whether stored bouts or men that the incoming rows lack are kept, as an upsert keeps them.
    pub keeps_strays: bool,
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

/// Merges what one page says, in all the tables that it fills. A day's bouts come before its pairings.
pub fn merge(parts: Vec<Part>, mode: Mode) -> Merged {
    merge_parts(parts, mode, false)
}

/// The same for a copy that was thin when it was fetched. It stays so, however little it lacks now.
pub fn merge_thin(parts: Vec<Part>, mode: Mode) -> Merged {
    merge_parts(parts, mode, true)
}

fn merge_parts(mut parts: Vec<Part>, mode: Mode, was_thin: bool) -> Merged {
    let incoming: Vec<Vec<Row>> = parts.iter_mut().map(|part| std::mem::take(&mut part.incoming)).collect();
    let fixes = fixes_at_their_pairings(&parts, &incoming);
    let site: Vec<_> = parts.iter().map(|part| site_rows(&part.stored)).collect();
    let carriers: Vec<Carrier> = (parts.iter().zip(&fixes).zip(&site))
        .map(|((part, fixes), earlier)| Carrier {
            table: part.stored.table,
            fixes,
            earlier,
            mode,
            freshness: part.freshness,
        })
        .collect();

    let (mut lineups, mut spared) = (Vec::new(), Vec::new());
    for (carrier, incoming) in carriers.iter().zip(incoming) {
        lineups.push(Lineup::new(carrier.table, carrier.earlier, carrier.spare(incoming, &mut spared), mode));
    }
    lineup::settle_pairings(&mut lineups);

    let mut losses = Losses::default();
    lineups.iter().for_each(|lineup| losses.count(lineup));
    let verdict = match losses.verdict(mode) {
        behind @ Verdict::Behind(_) => return Merged { verdict: behind, ..Merged::default() },
        Verdict::Sound if was_thin => Verdict::Thin,
        verdict => verdict,
    };
    let is_thin = verdict == Verdict::Thin;
    let (mut kept, mut lost) = losses.describe(is_thin, mode);
    kept.extend(spared);

    let mut swaps: Vec<Swap> = Vec::new();
    for ((part, carrier), lineup) in parts.iter().zip(&carriers).zip(&lineups) {
        let site = lineup.rows(is_thin);
        let standing = carrier.carry(&site, &mut lost);
        let (mut rows, fixes) = match &part.edits {
            Some(edits) => edits.apply(lineup.table, site, standing, &mut lost),
            None => (fixes::lay_over(lineup.table, site, &standing), standing),
        };
        if let Some(bouts) = swaps.first().filter(|_| *lineup.table == SCHEDULED) {
            // An imported result ends its pairing, as the site's does.
            rows.retain(|pairing| !bouts.slice.rows.iter().any(|bout| is_result_of(bout, pairing)));
        }
        let edits = part.edits.iter().flat_map(|edits| &edits.rows);
        swaps.push(changes::between(&part.stored, rows, fixes, lineup.incoming.iter().chain(edits)));
    }
    Merged { swaps, verdict, contradicts: losses.contradicts, keeps_strays: losses.has_strays(), kept, lost }
}

/// Each part's fixes, where a result that the user has added has followed its pairing on the incoming card.
fn fixes_at_their_pairings(parts: &[Part], incoming: &[Vec<Row>]) -> Vec<Vec<Fix>> {
    let of_part = |Part { stored, .. }: &Part| match incoming {
        [_, pairings] if *stored.table == BOUTS => {
            stored.fixes.iter().map(|fix| moves::follow_pairing(fix, pairings)).collect()
        }
        _ => stored.fixes.clone(),
    };
    parts.iter().map(of_part).collect()
}
