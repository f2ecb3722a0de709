//! What a run wants to change, before it meets the stored rows.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::key::Key;
use super::packed::Packed;
use super::{Row, Table, tables};
use crate::model::Timestamp;

/// What becomes of the stored rows in a patch's scope.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The patch is a whole page. Stored rows that it lacks are kept and warned of, unless they moved.
    Upsert,
    /// The patch is a whole page. Stored rows that it lacks are removed.
    Replace,
    /// As `Replace`, and what is removed goes to the change log whatever the table.
    Withdraw,
    /// The patch adds rows and fills empty cells. Where it differs from a stored value, that value stays.
    FillGaps,
    /// The patch is some rows from a file, imported at this time.
    Import(Timestamp),
}

impl Mode {
    pub(super) fn is_import(self) -> bool {
        matches!(self, Self::Import(_))
    }

    pub fn removes(self) -> bool {
        matches!(self, Self::Replace | Self::Withdraw)
    }
}

/// The rows for one scope of a table: usually all that one page says.
#[derive(Debug)]
pub(super) struct Patch {
    /// Sorted by key, each key once.
    pub rows: Packed,
    pub mode: Mode,
}

pub(super) type Patches = BTreeMap<Key, Patch>;

/// Patches for any number of tables, to be written together.
#[derive(Debug, Default)]
pub struct Changeset(BTreeMap<&'static str, Patches>);

impl Changeset {
    /// Has the table created, with only its header if need be.
    pub fn ensure(&mut self, table: &'static Table) {
        self.0.entry(table.name).or_default();
    }

    /// Adds rows of any scopes, each key once.
    pub fn add(&mut self, table: &'static Table, rows: impl IntoIterator<Item = Row>, mode: Mode) {
        let mut scopes: BTreeMap<Key, Vec<Row>> = BTreeMap::new();
        for row in rows {
            scopes.entry(Key::scope_of(table, &row)).or_default().push(row);
        }
        self.ensure(table);
        for (scope, rows) in scopes {
            self.add_scope(table, scope, rows, mode);
        }
    }

    /// Adds all the rows of one scope, which may be none.
    pub(super) fn add_scope(&mut self, table: &'static Table, scope: Key, mut rows: Vec<Row>, mode: Mode) {
        rows.sort_by_cached_key(|row| Key::of(table, row));
        self.add_patch(table, scope, Patch { rows: rows.iter().collect(), mode });
    }

    pub(super) fn add_patch(&mut self, table: &'static Table, scope: Key, patch: Patch) {
        let as_of = |patch: &Patch| table.as_of(patch.rows.last()?);
        match self.0.entry(table.name).or_default().entry(scope) {
            Entry::Vacant(place) => drop(place.insert(patch)),
            Entry::Occupied(mut earlier) if as_of(earlier.get()) <= as_of(&patch) => {
                drop(earlier.insert(patch))
            }
            Entry::Occupied(_) => {}
        }
    }

    /// Takes over another's patches, which win where both have a scope.
    pub fn absorb(&mut self, mut other: Self) {
        for table in tables::ALL {
            let Some(patches) = other.0.remove(table.name) else { continue };
            self.ensure(table);
            patches.into_iter().for_each(|(scope, patch)| self.add_patch(table, scope, patch));
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.0.values().flat_map(Patches::values).map(|patch| patch.rows.count()).sum()
    }

    pub(super) fn patches(&self, table: &Table) -> Option<&Patches> {
        self.0.get(table.name)
    }
}
