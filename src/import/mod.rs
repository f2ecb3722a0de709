//! Reads rows from a file, for the table whose columns it has, and hands them to the merge.
//!
//! `read` finds the records of the `original` and puts each in the tables' spelling, and
//! `whole_rows` lays each record over its stored row and holds it to the `rules`. What fails goes to the `rejects`.

mod cautions;
mod delimited;
mod header;
mod json;
mod original;
mod read;
mod receipt;
mod record;
mod rejects;
mod row_builder;
mod rules;
mod whole_rows;

use std::path::{Path, PathBuf};

use cautions::{Cautions, way_to_fix};
use original::Original;
use read::{RowGroup, RowGroups, Sheet};
pub use receipt::Receipt;
use whole_rows::whole_rows;

use crate::merge::{ImportedRow, Provenance, is_result_of, merge_imported};
use crate::model::{Error, Page, Timestamp};
use crate::store::tables::{BOUTS, SCHEDULED};
use crate::store::{Store, StoreError, Table, Transaction};

/// A file that has been read, and has not met the tables yet.
pub struct Import {
    file: PathBuf,
    original: Original,
    table: &'static Table,
    /// Whether the header names the table, which says that the file is the user's work and no copy of a table.
    names_its_table: bool,
    groups: RowGroups,
}

impl Import {
    /// Fails if the file is refused as a whole.
    pub fn read(file: &Path, dry_run: bool) -> Result<(Self, Receipt), Error> {
        let original = Original::read(file).map_err(refusal(file))?;
        let sheet = Sheet::open(&original).map_err(refusal(file))?;
        let (table, names_its_table) = (sheet.header.table, sheet.header.names_its_table());
        let mut receipt = Receipt::new(table, dry_run);
        let groups = read::groups(&sheet, &mut receipt).map_err(refusal(file))?;
        Ok((Self { file: file.into(), original, table, names_its_table, groups }, receipt))
    }

    /// Keeps the file, writes its good rows, and lists the others. Fails if there are any of those.
    pub fn commit(self, store: &mut Store, now: Timestamp, receipt: &mut Receipt) -> Result<(), Error> {
        let Self { file, original, table, names_its_table, groups } = self;
        let kept = (!receipt.dry_run).then(|| original.keep(store.dir())).transpose()?;
        receipt.original = kept.as_ref().map(|kept| kept.display().to_string());
        drop(original);

        let tables = &mut store.transaction;
        tables.ensure(table)?;
        let mut merger = Merger { tables, table, names_its_table, now, cautions: Cautions::default() };
        groups.into_iter().try_for_each(|((_, owner), group)| merger.merge(owner, &group, receipt))?;
        receipt.warnings.extend(merger.cautions.warnings());
        receipt.log(&file);

        if let Some(kept) = kept.filter(|_| receipt.rejects.count() > 0) {
            let original = Original::read(&kept).map_err(refusal(&file))?;
            let sheet = Sheet::open(&original).map_err(refusal(&file))?;
            let list =
                receipt.rejects.write_beside(&kept, &sheet.header.names, |visit| sheet.each_record(visit))?;
            receipt.rejects_file = Some(list.display().to_string());
        }
        store.commit(None, now)?;
        receipt.verdict(&file)
    }
}

fn refusal(file: &Path) -> impl Fn(String) -> Error {
    move |problem| Error::Failed(format!("nothing was imported from {}: {problem}", file.display()))
}

struct Merger<'a> {
    tables: &'a mut Transaction,
    table: &'static Table,
    names_its_table: bool,
    now: Timestamp,
    cautions: Cautions,
}

impl Merger<'_> {
    fn merge(&mut self, owner: Page, group: &RowGroup, receipt: &mut Receipt) -> Result<(), StoreError> {
        let (table, stored) = (self.table, self.tables.slice(self.table, vec![owner])?);
        let pairings = (*table == BOUTS).then(|| self.tables.slice(&SCHEDULED, vec![owner])).transpose()?;
        let pairings = pairings.filter(|pairings| !pairings.rows.is_empty());
        let with_pairings =
            pairings.as_ref().map(|pairings| whole_rows::with_pairings(&stored, pairings, self.now));
        let mut rows = whole_rows(with_pairings.as_ref().unwrap_or(&stored), group.rows(), receipt);
        if *table == SCHEDULED {
            let bouts = self.tables.slice(&BOUTS, vec![owner])?.rows;
            for (_, origin) in
                rows.extract_if(.., |(row, _)| bouts.iter().any(|bout| is_result_of(bout, row)))
            {
                self.cautions.note_fought(origin.number);
                receipt.accepted += 1;
            }
        }
        let imported = rows.iter().map(|(row, origin)| ImportedRow {
            row: row.clone(),
            has_every_column: origin.given.has_every_column(table) && !self.names_its_table,
        });
        let (merged, provenances) =
            match merge_imported(stored.clone(), pairings, imported.collect(), self.now) {
                Ok(outcome) => outcome,
                Err(behind) => {
                    let why = format!(
                        "its page is behind the stored rows: {behind}. To make it a fix, {}",
                        way_to_fix(table)
                    );
                    rows.iter().for_each(|(_, origin)| receipt.rejects.add(origin.number, why.clone()));
                    return Ok(());
                }
            };
        receipt.accepted += rows.len();
        for ((row, origin), provenance) in rows.iter().zip(provenances) {
            match provenance {
                Provenance::OldCopy => self.cautions.note_old_copy(origin.number, table),
                Provenance::Site | Provenance::Edit => {
                    self.cautions.note(table, stored.row_with_key_of(row), row, *origin)
                }
                Provenance::Stored => {}
            }
        }
        let warnings = merged.kept.iter().chain(&merged.lost);
        receipt.warnings.extend(warnings.map(|warning| format!("{}: {warning}", owner.url())));
        if let Some(basho) =
            owner.basho().filter(|_| [&BOUTS, &SCHEDULED].contains(&table) && !rows.is_empty())
        {
            self.tables.mark_ranks_only(basho, false)?;
        }
        merged.swaps.into_iter().try_for_each(|swap| self.tables.swap(swap))
    }
}
