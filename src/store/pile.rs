//! Rows that come in any order, as from a file, on their way to a changeset.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::cursor::{Cursor, SCOPES_AT_ONCE, in_key_order};
use super::key::Key;
use super::packed::Packed;
use super::patch::Patch;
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

impl<T: Copy + Send> Pile<T> {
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

    /// Has a `Settler` from `start` make each scope's rows, on several threads, and then hands it to `finish`.
    pub fn into_changes<S: Settler<T> + Send>(
        self,
        dir: &DataDir,
        mode: Mode,
        start: impl Fn() -> S + Sync,
        mut finish: impl FnMut(S),
    ) -> Result<Changeset, StoreError> {
        let table = self.table;
        // The pile is used up as it goes, so it cannot start again if the table turns out to be unsorted.
        let unsorted = in_key_order(|unsorted| {
            Cursor::open(dir, table, unsorted)?.advance_to(&Key::past_all()).map(|()| unsorted.clone())
        })?;
        let (mut cursor, mut changes) = (Cursor::open(dir, table, &unsorted)?, Changeset::default());
        changes.ensure(table);
        let mut scopes = self.scopes.into_iter();
        while scopes.len() > 0 {
            let mut batch = Vec::new();
            for (key, scope) in scopes.by_ref().take(SCOPES_AT_ONCE) {
                batch.push((cursor.take_scope(&key)?, key, scope));
            }
            let settled = batch.into_par_iter().map(|(stored, key, scope)| {
                let mut settler = start();
                (key, scope.settle(table, &stored, &mut settler), settler)
            });
            for (key, rows, settler) in settled.collect::<Vec<_>>() {
                if rows.count() > 0 {
                    changes.add_patch(table, key, Patch { rows, mode });
                }
                finish(settler);
            }
        }
        Ok(changes)
    }
}

pub trait Settler<T> {
    /// The row to merge for one key, if any, given the stored row and the pile's in their order.
    fn settle(&mut self, stored: Option<&Row>, rivals: &[(Row, T)]) -> Option<Row>;
}

impl<T> Scope<T> {
    fn settle(self, table: &Table, stored: &[Row], settler: &mut impl Settler<T>) -> Packed {
        let mut tagged: Vec<(Row, T)> = self.rows.unpack().into_iter().zip(self.tags).collect();
        tagged.sort_by_cached_key(|(row, _)| Key::of(table, row));
        let mut stored = stored.iter().map(|row| (Key::of(table, row), row)).peekable();
        let mut settled = Packed::default();
        for rivals in tagged.chunk_by(|(one, _), (other, _)| table.same_key(one, other)) {
            let Some(key) = rivals.first().map(|(row, _)| Key::of(table, row)) else { continue };
            while stored.next_if(|(earlier, _)| *earlier < key).is_some() {}
            let old = stored.next_if(|(old, _)| *old == key).map(|(_, row)| row);
            settler.settle(old, rivals).iter().for_each(|row| settled.push(row));
        }
        settled.shrink();
        settled
    }
}
