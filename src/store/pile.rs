//! Rows that come in any order, as from a file, on their way to a changeset.

use std::collections::BTreeMap;

use super::cursor::{Cursor, in_key_order};
use super::key::Key;
use super::packed::Packed;
use super::{Changeset, DataDir, Mode, Row, StoreError, Table};

/// Rows of one table, each with a tag. Only their keys need be filled, and several may have one key.
pub struct Pile<T> {
    table: &'static Table,
    scopes: BTreeMap<Key, Scope<T>>,
    /// The scope of the row that came last.
    current: Key,
}

struct Scope<T> {
    rows: Packed,
    tags: Vec<T>,
    is_shrunk: bool,
}

impl<T: Copy> Pile<T> {
    pub fn new(table: &'static Table) -> Self {
        Self { table, scopes: BTreeMap::new(), current: Key::default() }
    }

    pub fn add(&mut self, row: &Row, tag: T) {
        let key = Key::scope_of(self.table, row);
        if key != self.current {
            // In a sorted file, a scope that has been left gets no more rows.
            if let Some(left) = self.scopes.get_mut(&self.current).filter(|scope| !scope.is_shrunk) {
                left.rows.shrink();
                (left.tags, left.is_shrunk) = (left.tags.clone(), true);
            }
            self.current.clone_from(&key);
        }
        let empty = || Scope { rows: Packed::default(), tags: Vec::new(), is_shrunk: false };
        let scope = self.scopes.entry(key).or_insert_with(empty);
        scope.rows.push(row);
        scope.tags.push(tag);
    }

    /// Has `settle` make at most one row for each key, from the stored row and the pile's in their order.
    pub fn into_changes(
        self,
        dir: &DataDir,
        mode: Mode,
        mut settle: impl FnMut(Option<&Row>, &[(Row, T)]) -> Option<Row>,
    ) -> Result<Changeset, StoreError> {
        let table = self.table;
        // The pile is used up as it goes, so it cannot start again if the table turns out to be unsorted.
        let unsorted = in_key_order(|unsorted| {
            Cursor::open(dir, table, unsorted)?.find(&Key::past_all()).map(|_| unsorted.clone())
        })?;
        let (mut stored, mut changes) = (Cursor::open(dir, table, &unsorted)?, Changeset::default());
        changes.ensure(table);
        for (scope, Scope { rows, tags, .. }) in self.scopes {
            let mut tagged: Vec<(Row, T)> = rows.unpack().into_iter().zip(tags).collect();
            tagged.sort_by_cached_key(|(row, _)| Key::of(table, row));
            let mut settled = Vec::new();
            for rivals in tagged.chunk_by(|(one, _), (other, _)| table.same_key(one, other)) {
                let Some((row, _)) = rivals.first() else { continue };
                settled.extend(settle(stored.find(&Key::of(table, row))?, rivals));
            }
            if !settled.is_empty() {
                changes.add_scope(table, scope, settled, mode);
            }
        }
        Ok(changes)
    }
}
