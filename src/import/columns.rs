//! Which of a table's columns a file, or one record of it, gives.

use crate::store::{Col, Kind, Table, tables};

/// A set of positions in a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Given(u32);

impl Given {
    pub fn has(self, at: usize) -> bool {
        self.0 & 1 << at != 0
    }

    /// The columns that a new row needs, and that are not among these.
    pub fn missing(self, table: &Table) -> impl Iterator<Item = &'static str> {
        let absent = table.columns.iter().enumerate().filter(move |&(at, _)| !self.has(at));
        absent.filter(|&(at, _)| !is_optional(table, at)).map(|(_, column)| column.name)
    }

    /// Whether these are too few for a new row, and so can only change a stored one.
    pub fn is_partial(self, table: &Table) -> bool {
        self.missing(table).next().is_some()
    }

    pub fn has_every_column(self, table: &Table) -> bool {
        (0..table.columns.len()).all(|at| self.has(at))
    }

    /// The key's columns that are not among these. `basho` and `day` tell the event.
    pub fn missing_from_key(self, table: &Table) -> impl Iterator<Item = &'static str> {
        let has_basho = table.find(Col::basho).is_some_and(|at| self.has(at));
        let follows = move |at: usize| table.cols[at] == Col::event_id && has_basho;
        table.key.iter().filter(move |&&at| !self.has(at) && !follows(at)).map(|&at| table.columns[at].name)
    }

    /// Whether these say more than which row is meant.
    pub fn has_values(self, table: &Table) -> bool {
        let mut columns = table.cols.iter().enumerate();
        columns.any(|(at, &col)| {
            self.has(at) && !table.key.contains(&at) && col != Col::basho && col != Col::ranks_only
        })
    }
}

impl FromIterator<usize> for Given {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        Self(positions.into_iter().fold(0, |set, at| set | 1 << at))
    }
}

/// Whether the column follows from the others, or may be unknown.
fn is_optional(table: &Table, at: usize) -> bool {
    let column = &table.columns[at];
    match table.cols[at] {
        Col::event_type | Col::is_regular | Col::note => true,
        // There it says which banzuke the name is from, which the key does not.
        Col::source_url => table.name != tables::CURRENT_NAMES.name,
        _ => column.kind == Kind::Time || column.is_appended,
    }
}
