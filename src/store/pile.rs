//! Rows that come in any order, as from a file, on their way to a changeset.

use std::collections::BTreeMap;

use super::batches::work_through;
use super::cursor::{Cursor, in_key_order};
use super::key::Key;
use super::packed::Packed;
use super::patch::Patch;
use super::{Changeset, DataDir, Mode, Row, StoreError, Table};

/// Rows of one table, each with a tag. Only their keys need be filled, and several may have one key.
pub struct Pile<T> {
    table: &'static Table,
    scopes: BTreeMap<Key, Scope<T>>,
}

struct Scope<T> {
    rows: Packed,
    tags: Vec<T>,
}

impl<T: Copy + Sync> Pile<T> {
    pub fn new(table: &'static Table) -> Self {
        Self { table, scopes: BTreeMap::new() }
    }

    pub fn add(&mut self, row: &Row, tag: T) {
        let empty = || Scope { rows: Packed::default(), tags: Vec::new() };
        let key = Key::scope_of(self.table, row);
        let scope = match self.scopes.last_entry() {
            // A sorted file needs no search.
            Some(last) if *last.key() == key => last.into_mut(),
            _ => self.scopes.entry(key).or_insert_with(empty),
        };
        scope.rows.push(row);
        scope.tags.push(tag);
    }

    /// Has a `Settler` from `start` make each scope's rows, on several threads. Returns them joined into one.
    pub fn into_changes<S: Settler<T> + Send>(
        self,
        dir: &DataDir,
        mode: Mode,
        start: impl Fn() -> S + Sync,
    ) -> Result<(Changeset, S), StoreError> {
        let table = self.table;
        in_key_order(|unsorted| {
            let mut cursor = Cursor::open(dir, table, unsorted)?;
            let (mut changes, mut all) = (Changeset::default(), start());
            changes.ensure(table);
            work_through(
                self.scopes.iter().map(|(key, scope)| Ok((key, scope, cursor.take_scope(key)?))),
                |(key, scope, stored)| {
                    let mut settler = start();
                    (key, scope.settle(table, &stored, &mut settler), settler)
                },
                |(key, rows, settler)| {
                    if rows.count() > 0 {
                        changes.add_patch(table, key.clone(), Patch { rows, mode });
                    }
                    all.absorb(settler);
                },
            )?;
            // In a table that is not sorted, any row further down may be of one of these scopes.
            cursor.advance_to(&Key::past_all())?;
            Ok((changes, all))
        })
    }
}

pub trait Settler<T> {
    /// The row to merge for one key, if any, given its page's stored rows, its own, and the pile's in their order.
    fn settle(&mut self, page: &[Row], stored: Option<&Row>, rivals: &[(Row, T)]) -> Option<Row>;

    /// Takes over what the settler of a later scope has found.
    fn absorb(&mut self, later: Self);
}

impl<T: Copy> Scope<T> {
    fn settle(&self, table: &Table, page: &[Row], settler: &mut impl Settler<T>) -> Packed {
        let mut tagged: Vec<(Row, T)> =
            self.rows.unpack().into_iter().zip(self.tags.iter().copied()).collect();
        tagged.sort_by_cached_key(|(row, _)| Key::of(table, row));
        let mut stored = page.iter().peekable();
        let mut settled = Packed::default();
        for rivals in tagged.chunk_by(|(one, _), (other, _)| table.same_key(one, other)) {
            let Some((first, _)) = rivals.first() else { continue };
            while stored.next_if(|old| table.precedes(old, first)).is_some() {}
            let old = stored.next_if(|old| table.same_key(old, first));
            settler.settle(page, old, rivals).iter().for_each(|row| settled.push(row));
        }
        settled.shrink();
        settled
    }
}
