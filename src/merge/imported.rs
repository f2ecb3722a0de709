//! Tells what an imported row is: a copy of the site, an old copy, or the user's edit.

use std::cmp::Ordering;

use super::{Behind, Edits, Merged, Mode, Part, merge, twins};
use crate::model::{Basho, Timestamp};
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

/// Merges the rows of one day, banzuke or wrestler, and says what each of them is. For bouts, `pairings`
/// are their day's unfought ones, if it has any.
pub fn merge_imported(
    stored: Slice,
    pairings: Option<Slice>,
    imported: Vec<ImportedRow>,
    now: Timestamp,
) -> Result<(Merged, Vec<Provenance>), Behind> {
    let table = stored.table;
    let (rows, has_every_column): (Vec<Row>, Vec<bool>) =
        imported.into_iter().map(|imported| (imported.row, imported.has_every_column)).unzip();
    let may_be_backup = rows.iter().any(|row| table.time_of(row).is_some());
    let of_page = [&stored].into_iter().chain(&pairings);
    let newest = of_page.flat_map(|slice| slice.rows.iter().map(|row| Vintage::of(slice.table, row))).max();
    let twins = twins::find(table, &stored.rows, &rows, false);

    let (mut copies, mut edits, mut provenances) = (Vec::new(), Vec::new(), Vec::new());
    for ((row, has_every_column), twin) in rows.into_iter().zip(has_every_column).zip(twins) {
        let twin = twin.map(|at| &stored.rows[at]);
        let against = twin.map(|twin| Vintage::of(table, twin)).or(newest);
        let provenance = provenance(table, &row, has_every_column, twin, against);
        match (provenance, table.time_column(), against.and_then(|stored| stored.time)) {
            (Provenance::Site, Some(at), _) if row.cell(at).is_empty() => {
                copies.push(row.with_cell(at, &now.to_string()));
            }
            (Provenance::Site, ..) => copies.push(row),
            (Provenance::Edit, Some(at), Some(time)) => edits.push(row.with_cell(at, &time.to_string())),
            (Provenance::Edit, ..) => edits.push(row),
            (Provenance::OldCopy | Provenance::Stored, ..) => {}
        }
        provenances.push(provenance);
    }
    let edits = (!edits.is_empty()).then_some(Edits { rows: edits, imported_at: now, may_be_backup });
    let mut parts = vec![Part { edits, ..Part::new(stored, copies) }];
    parts.extend(pairings.map(|pairings| Part::new(pairings, Vec::new())));
    let mut merged = merge(parts, Mode::Partial).unless_behind()?;
    if let Some(swap) = merged.swaps.first_mut() {
        // The rows that were left out count as unchanged.
        swap.fates.resize(provenances.len(), (swap.slice.owners.first().copied(), Fate::Unchanged));
    }
    Ok((merged, provenances))
}

/// How new a row is: by its banzuke first, and then by its time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Vintage {
    as_of: Option<Basho>,
    time: Option<Timestamp>,
}

impl Vintage {
    fn of(table: &Table, row: &Row) -> Self {
        Self { as_of: table.as_of(row), time: table.time_of(row) }
    }
}

/// `against` is that of its twin, or else of the newest stored row of its page.
fn provenance(
    table: &Table,
    row: &Row,
    has_every_column: bool,
    twin: Option<&Row>,
    against: Option<Vintage>,
) -> Provenance {
    let Some(stored) = against else { return Provenance::Site };
    let by_time = match table.time_of(row) {
        Some(time) => Some(time).cmp(&stored.time),
        None if table.time_column().is_none() && has_every_column => {
            if twin.is_none() {
                Ordering::Greater
            } else {
                Ordering::Less
            }
        }
        None => Ordering::Equal,
    };
    match table.as_of(row).cmp(&stored.as_of).then(by_time) {
        Ordering::Greater => Provenance::Site,
        _ if twin.is_some_and(|twin| table.same_values(twin, row)) => Provenance::Stored,
        Ordering::Less => Provenance::OldCopy,
        Ordering::Equal => Provenance::Edit,
    }
}
