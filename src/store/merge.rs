//! Merges patches into one table in flat memory: one pass to check and plan, one to write.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::path::Path;

use super::batches::{map_in_batches, work_through};
use super::cursor::{Cursor, Place, Unsorted, in_key_order};
use super::disk::Staged;
use super::effects::Effects;
use super::key::Key;
use super::packed::Packed;
use super::patch::{Patch, Patches};
use super::resolve::resolve;
use super::row::to_csv;
use super::{DataDir, Row, StoreError, Table};
use crate::sys::file_version::Version;

/// Stored rows to be swapped for these.
struct Edit {
    from: Place,
    to: Place,
    rows: Packed,
}

/// One table's next state, not yet written.
pub(super) struct TablePlan {
    pub table: &'static Table,
    pub effects: Effects,
    /// Rows outside the patches that repeat a key. They are kept.
    pub duplicates: u64,
    edits: Vec<Edit>,
    end: Place,
    verbatim: bool,
    unsorted: Unsorted,
    version: Option<Version>,
}

/// Which of a table's rows a plan reads and checks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    EveryRow,
    /// Those of the basho or wrestlers that have a patch: enough to tell that nothing changes.
    PatchedGroups,
}

impl TablePlan {
    pub fn new(
        dir: &DataDir,
        table: &'static Table,
        patches: &Patches,
        reading: Reading,
        logs_corrections: impl Fn(&Patch) -> bool + Sync,
    ) -> Result<Self, StoreError> {
        let version = Version::of(dir.table_path(table).metadata()).ok();
        let may_skim = |row: &Row| reading == Reading::PatchedGroups && !is_patched(table, row, patches);
        in_key_order(|unsorted| {
            let mut cursor = Cursor::open(dir, table, unsorted)?;
            let (mut effects, mut edits, mut duplicates) = (Effects::default(), Vec::new(), 0);
            work_through(
                patches.iter().map(|(scope, patch)| {
                    duplicates += skip_while(&mut cursor, |key| key < scope, may_skim)?;
                    Ok((patch, cursor.place(), cursor.take_scope(scope)?, cursor.place()))
                }),
                |(patch, from, stored, to)| {
                    let mut effects = Effects::default();
                    let rows = resolve(table, &stored, patch, logs_corrections(patch), &mut effects);
                    (rows.map(|rows| Edit { from, to, rows }), effects)
                },
                |(edit, its_effects)| {
                    edits.extend(edit);
                    effects.add(its_effects);
                },
            )?;
            duplicates += skip_while(&mut cursor, |_| true, may_skim)?;
            let (end, verbatim, unsorted) = (cursor.place(), cursor.is_verbatim(), unsorted.clone());
            effects.tally.total = end.row + effects.tally.new - effects.tally.removed;
            Ok(Self { table, effects, duplicates, edits, end, verbatim, unsorted, version })
        })
    }

    pub fn changes_file(&self) -> bool {
        !self.edits.is_empty() || !self.verbatim
    }

    pub fn write(&self, dir: &DataDir, out: &mut Staged) -> Result<(), StoreError> {
        let path = dir.table_path(self.table);
        if self.verbatim {
            self.splice(&path, out).map_err(StoreError::io("write", &path))
        } else {
            self.rewrite(dir, out)
        }?;
        if Version::of(path.metadata()).ok() == self.version {
            Ok(())
        } else {
            Err(StoreError::ChangedMeanwhile(path))
        }
    }

    /// Copies the bytes between the edits, which the system does without parsing them again.
    fn splice(&self, path: &Path, out: &mut Staged) -> io::Result<()> {
        let mut file = File::open(path)?;
        let mut copied = 0;
        for (edit, lines) in self.edits_with_lines() {
            out.copy(&mut file, edit.from.byte - copied)?;
            out.append(&lines)?;
            copied = file.seek(SeekFrom::Start(edit.to.byte))?;
        }
        out.copy(&mut file, self.end.byte - copied)
    }

    /// Writes every row afresh, for a table that is new or was saved in another form.
    fn rewrite(&self, dir: &DataDir, out: &mut Staged) -> Result<(), StoreError> {
        let path = dir.table_path(self.table);
        let mut append = |lines: &[u8]| out.append(lines).map_err(StoreError::io("write", &path));
        append(&to_csv([&self.table.column_names().collect()]))?;
        let mut cursor = Cursor::open(dir, self.table, &self.unsorted)?;
        let last = Edit { from: self.end, to: self.end, rows: Packed::default() };
        for (edit, lines) in self.edits_with_lines().chain([(&last, Vec::new())]) {
            while let Some(row) = cursor.row().filter(|_| cursor.place().row < edit.to.row) {
                if cursor.place().row < edit.from.row {
                    append(&to_csv([row]))?;
                }
                cursor.advance()?;
            }
            append(&lines)?;
        }
        Ok(())
    }

    fn edits_with_lines(&self) -> impl Iterator<Item = (&Edit, Vec<u8>)> {
        map_in_batches(&self.edits, |edit| edit.rows.to_csv())
    }
}

/// Moves past rows, and counts those that repeat a key.
fn skip_while(
    cursor: &mut Cursor,
    passes: impl Fn(&Key) -> bool,
    may_skim: impl Fn(&Row) -> bool,
) -> Result<u64, StoreError> {
    let mut duplicates = 0;
    while cursor.key().is_some_and(&passes) {
        duplicates += u64::from(cursor.is_duplicate());
        if cursor.row().is_some_and(&may_skim) { cursor.skim() } else { cursor.advance() }?;
    }
    Ok(duplicates)
}

/// Whether any patch is for the row's basho, event or wrestler.
fn is_patched(table: &Table, row: &Row, patches: &Patches) -> bool {
    let group = Key::group_of(table, row);
    patches.range(&group..).next().is_some_and(|(scope, _)| scope.is_within(&group))
}
