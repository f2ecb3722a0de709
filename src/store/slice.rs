//! What goes to the merge, and what comes back from it.

use super::{Correction, Fix, Row, Table};
use crate::model::Page;

/// The rows and the fixes that one table has for some [owners](Table::owner_of).
#[derive(Debug, Clone)]
pub struct Slice {
    pub table: &'static Table,
    /// Pages of one basho, or wrestlers.
    pub owners: Vec<Page>,
    /// In key order.
    pub rows: Vec<Row>,
    pub fixes: Vec<Fix>,
}

impl Slice {
    /// Rows that are not stored, and so have no fixes.
    pub fn of(table: &'static Table, mut rows: Vec<Row>) -> Self {
        table.sort(&mut rows);
        Self { table, owners: Vec::new(), rows, fixes: Vec::new() }
    }

    pub fn row_with_key_of(&self, row: &Row) -> Option<&Row> {
        self.rows.get(self.rows.binary_search_by(|stored| self.table.compare(stored, row)).ok()?)
    }
}

/// A slice's next state, and how it differs from the stored one.
#[derive(Debug)]
pub struct Swap {
    pub slice: Slice,
    /// For each incoming row, with its owner.
    pub fates: Vec<(Option<Page>, Fate)>,
    pub removed: u64,
    pub corrections: Vec<Correction>,
}

impl Swap {
    pub fn changes_rows(&self) -> bool {
        self.removed > 0 || self.fates.iter().any(|&(_, fate)| fate != Fate::Unchanged)
    }
}

/// What became of an incoming row, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Unchanged,
    Updated,
    New,
}
