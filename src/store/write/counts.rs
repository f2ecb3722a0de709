//! Counts what a run does to the tables' rows.

use rustc_hash::FxHashMap;

use crate::model::{Page, Rid};
use crate::store::{Fate, RowCounts, RowCountsByTable, Swap, Table};

#[derive(Debug, Clone, Default)]
pub struct Counts {
    pub by_table: RowCountsByTable,
    /// The lines added to the change log.
    pub corrections: usize,
}

impl RowCounts {
    fn count_of(&mut self, fate: Fate) -> &mut u64 {
        match fate {
            Fate::Unchanged => &mut self.unchanged,
            Fate::Updated => &mut self.updated,
            Fate::New => &mut self.new,
        }
    }
}

#[derive(Default)]
pub(in crate::store) struct Counter {
    pub counts: Counts,
    /// Many banzuke list a wrestler, and he is to count once.
    wrestlers: FxHashMap<(&'static Table, Rid), Fate>,
}

impl Counter {
    pub fn add(&mut self, swap: &Swap) {
        let table = swap.slice.table;
        let rows = self.counts.by_table.entry(table.name.into()).or_default();
        rows.removed += swap.removed;
        for &(owner, fate) in &swap.fates {
            *rows.count_of(fate) += 1;
            if let Some(Page::Rikishi(rid)) = owner
                && let Some(earlier) = self.wrestlers.insert((table, rid), fate)
            {
                *rows.count_of(fate.min(earlier)) -= 1;
                self.wrestlers.insert((table, rid), fate.max(earlier));
            }
        }
    }
}
