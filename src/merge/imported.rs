//! Tells what an imported row is: a copy of the site, an old copy, or the user's edit.

use std::cmp::Ordering;

use super::{Behind, Edits, Merged, Mode, Part, merge, site_rows, twins};
use crate::model::Timestamp;
use crate::store::{Fate, Row, Slice, Table};

/// A whole row. Its time is the file's, and empty if that gives none.
pub struct ImportedRow {
    pub row: Row,
    /// Whether the file has every column, as a table from another directory does.
    pub has_every_column: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provenance {
    /// It merges as a page would, and the next fetch replaces it.
    Site,
    /// It differs from a row that is, or may be, newer. It is left out.
    OldCopy,
    /// Each changed cell is a fix, as is an added row.
    Edit,
    /// It says what is stored, and is no newer.
    Stored,
}

/// Merges the rows of one day, banzuke or wrestler, and says what each of them is.
pub fn merge_imported(
    stored: Slice,
    imported: Vec<ImportedRow>,
    now: Timestamp,
) -> Result<(Merged, Vec<Provenance>), Behind> {
    let table = stored.table;
    let (rows, has_every_column): (Vec<Row>, Vec<bool>) =
        imported.into_iter().map(|imported| (imported.row, imported.has_every_column)).unzip();
    let newest = stored.rows.iter().max_by_key(|row| table.time_of(row));
    let twins = twins::find(table, &stored.rows, &rows, false);

    let (mut copies, mut edits, mut provenances) = (Vec::new(), Vec::new(), Vec::new());
    for ((row, has_every_column), twin) in rows.into_iter().zip(has_every_column).zip(twins) {
        let twin = twin.map(|at| &stored.rows[at]);
        let provenance = provenance(table, &row, has_every_column, twin, newest);
        match (provenance, table.time_column(), twin.or(newest)) {
            (Provenance::Site, Some(at), _) if row.cell(at).is_empty() => {
                copies.push(row.with_cell(at, &now.to_string()));
            }
            (Provenance::Site, ..) => copies.push(row),
            (Provenance::Edit, Some(at), Some(stored)) => edits.push(row.with_cell(at, stored.cell(at))),
            (Provenance::Edit, ..) => edits.push(row),
            (Provenance::OldCopy | Provenance::Stored, ..) => {}
        }
        provenances.push(provenance);
    }
    if !copies.is_empty() && !stored.fixes.is_empty() {
        // A copy from a directory that has the same fixes is not the site agreeing with them.
        copies = site_rows(&Slice { rows: copies, ..stored.clone() }).into_owned();
    }
    let edits = (!edits.is_empty()).then_some(Edits { rows: edits, imported_at: now });
    let mut merged =
        merge(vec![Part { edits, ..Part::new(stored, copies) }], Mode::Partial).unless_behind()?;
    for swap in &mut merged.swaps {
        // The rows that were left out count as unchanged.
        swap.fates.resize(provenances.len(), (swap.slice.owners.first().copied(), Fate::Unchanged));
    }
    Ok((merged, provenances))
}

/// `newest` is the stored row of its page that has the latest time.
fn provenance(
    table: &Table,
    row: &Row,
    has_every_column: bool,
    twin: Option<&Row>,
    newest: Option<&Row>,
) -> Provenance {
    let Some(stored) = twin.or(newest) else { return Provenance::Site };
    let by_time = match table.time_of(row) {
        Some(time) => Some(time).cmp(&table.time_of(stored)),
        None if table.time_column().is_none() && has_every_column => {
            if twin.is_none() {
                Ordering::Greater
            } else {
                Ordering::Less
            }
        }
        None => Ordering::Equal,
    };
    match table.as_of(row).cmp(&table.as_of(stored)).then(by_time) {
        Ordering::Greater => Provenance::Site,
        _ if twin.is_some_and(|twin| table.same_values(twin, row)) => Provenance::Stored,
        Ordering::Less => Provenance::OldCopy,
        Ordering::Equal => Provenance::Edit,
    }
}
