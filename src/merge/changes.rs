//! Says how a slice's new rows differ from its stored ones.

use rustc_hash::FxHashMap;

use super::twins;
use crate::store::{Col, Correction, Fate, Fix, Row, Slice, Swap, Table, WHOLE_ROW};

/// A bout whose only change is in these has moved on the page, which corrects nothing.
pub const PLACE_COLUMNS: [Col; 2] = [Col::bout_no, Col::source_row_index];

/// `incoming` are the rows that came in, whether or not they were taken.
pub fn between<'a>(
    stored: &Slice,
    rows: Vec<Row>,
    fixes: Vec<Fix>,
    incoming: impl Iterator<Item = &'a Row>,
) -> Swap {
    let table = stored.table;
    let [old, new] = [&stored.rows, &rows]
        .map(|rows| rows.iter().map(|row| (table.key_of(row), row)).collect::<FxHashMap<_, _>>());
    let fate = |row| match (old.get(&table.key_of(row)), new.get(&table.key_of(row))) {
        (None, Some(_)) => Fate::New,
        (Some(old), Some(new)) if old != new => Fate::Updated,
        _ => Fate::Unchanged,
    };
    let fates = incoming.map(|row| (table.owner_of(row), fate(row))).collect();
    let added = new.keys().filter(|key| !old.contains_key(*key)).count();
    let removed = (stored.rows.len() + added).saturating_sub(rows.len()) as u64;
    let corrections = if stored.rows == rows { Vec::new() } else { corrections(table, &stored.rows, &rows) };
    Swap { slice: Slice { table, owners: stored.owners.clone(), rows, fixes }, fates, removed, corrections }
}

/// One for each stored value that differs, or one for a whole row that has no next version.
fn corrections(table: &Table, old: &[Row], new: &[Row]) -> Vec<Correction> {
    let mut successors = vec![None; old.len()];
    for (row, twin) in new.iter().zip(twins::find(table, old, new, true)) {
        twin.into_iter().for_each(|twin| successors[twin] = Some(row));
    }
    let correction = |row, column: &str, old: &str, new: &str| Correction {
        table: table.name.into(),
        key: table.describe_key(row),
        column: column.into(),
        old: old.into(),
        new: new.into(),
    };
    let mut corrections = Vec::new();
    for (old, new) in old.iter().zip(successors) {
        let Some(new) = new else {
            corrections.push(correction(old, WHOLE_ROW, &old.to_line(), ""));
            continue;
        };
        for (at, column) in table.differences(old, new) {
            let is_first_value = column.is_appended && old.cell(at).is_empty();
            if !is_first_value && !PLACE_COLUMNS.contains(&table.cols[at]) {
                corrections.push(correction(new, column.name, old.cell(at), new.cell(at)));
            }
        }
    }
    corrections
}
