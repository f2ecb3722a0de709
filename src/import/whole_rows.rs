//! Makes one whole row of the records that have one key, or rejects them.

use super::header::Given;
use super::read::RecordOrigin;
use super::receipt::Receipt;
use super::row_builder::RowBuilder;
use super::rules;
use crate::merge::{site_data, wrestlers_if_unique};
use crate::model::{Bout, Pairing, Results, Text, Timestamp};
use crate::store::{Kind, Row, Slice, encode};

/// The rows of one day, banzuke or wrestler that are fit to merge.
pub fn whole_rows(
    stored: &Slice,
    mut records: Vec<(Row, RecordOrigin)>,
    receipt: &mut Receipt,
) -> Vec<(Row, RecordOrigin)> {
    let (table, mut builder) = (stored.table, RowBuilder::new(stored.table));
    records.sort_by(|(one, _), (other, _)| table.compare(one, other));
    let mut accepted = Vec::new();
    for same_key in records.chunk_by(|(one, _), (other, _)| table.compare(one, other).is_eq()) {
        let mut completed = Vec::new();
        for (row, origin) in same_key {
            let whole = (!receipt.rejects.has(origin.number))
                .then(|| complete(&mut builder, stored, row, origin.given));
            let whole =
                whole.and_then(|whole| whole.map_err(|why| receipt.rejects.add(origin.number, why)).ok());
            completed.push((whole, *origin));
        }
        accepted.extend(one_of(stored, completed, receipt));
    }
    accepted
}

/// A day's bouts, and a bout with no result for each unfought pairing, so that a result needs only its key.
pub fn with_pairings(bouts: &Slice, pairings: &Slice, now: Timestamp) -> Slice {
    let mut rows = bouts.rows.clone();
    if let Some((basho, day)) = bouts.owners.first().and_then(|page| page.basho().zip(page.day())) {
        let data = site_data(basho, [bouts, pairings]);
        // The page has the six divisions from the top, and then the other cards.
        let place = |pairing: &Pairing| (pairing.division().is_none(), pairing.division(), pairing.number);
        let unfought = |pairing: &Pairing| Bout {
            pairing: pairing.clone(),
            row_index: data.pairings().filter(|other| place(other) <= place(pairing)).count() as u32,
            winner: None,
            kimarite: Text::default(),
            result_type: rules::fought_on(day),
            note: Text::default(),
        };
        let bouts = data.scheduled.iter().map(unfought).collect();
        let (unfought, oddities) = Default::default();
        rows.extend(encode::bouts(
            &Results { basho, day, date: None, bouts, unfought, lists_playoff: false, oddities },
            now,
        ));
    }
    Slice::of(bouts.table, rows)
}

/// Takes the latest of rows with one key if they agree, and otherwise none. `None` stands for a rejected one.
fn one_of(
    stored: &Slice,
    rows: Vec<(Option<Row>, RecordOrigin)>,
    receipt: &mut Receipt,
) -> Option<(Row, RecordOrigin)> {
    let (table, ((first_row, first), others)) = (stored.table, rows.split_first()?);
    let agrees = |row: &Option<Row>| {
        first_row.as_ref().zip(row.as_ref()).is_some_and(|(one, other)| table.same_values(one, other))
    };
    if let Some((_, dissenter)) = others.iter().find(|(row, _)| !agrees(row)) {
        for (row, origin) in &rows {
            let Some(key) = row.as_ref().map(|row| table.describe_key(row)) else { continue };
            let other = if agrees(row) { dissenter.number } else { first.number };
            receipt.rejects.add(
                origin.number,
                format!("row {other} has the same key, {key}, and other values; keep one"),
            );
        }
        return None;
    }
    receipt.repeated += others.len();
    let rows = rows.into_iter().filter_map(|(row, origin)| Some((row?, origin)));
    rows.reduce(|one, other| if table.time_of(&other.0) > table.time_of(&one.0) { other } else { one })
}

/// A column that is not given keeps its stored value, unless it follows from one that changes.
fn complete(builder: &mut RowBuilder, stored: &Slice, row: &Row, given: Given) -> Result<Row, String> {
    let (table, old) = (stored.table, stored.row_with_key_of(row));
    if let Some(old) = old {
        // The time is left as the file has it, since that tells what kind of row this is.
        let is_kept = |at, kind| !given.has(at) && kind != Kind::Time;
        let columns = table.columns.iter().enumerate();
        builder.load(columns.map(|(at, column)| if is_kept(at, column.kind) { old } else { row }.cell(at)));
        rules::follow_changes(builder, old, given);
    } else if given.is_partial(table) {
        let (key, missing) = (table.describe_key(row), given.missing(table).collect::<Vec<_>>().join(", "));
        return Err(format!(
            "{} has no row {key} to change. Check the key; a new row also needs {missing}",
            table.name
        ));
    } else {
        builder.load(row.cells());
    }
    rules::complete(builder)?;
    let mut row = builder.row();
    table.tidy(&mut row)?;
    match old
        .filter(|_| given.is_partial(table))
        .and_then(|old| other_bout_of_its_wrestlers(stored, old, &row))
    {
        Some(other) => Err(format!(
            "these wrestlers meet in {} already. Check the key; to move that bout here, give the whole row",
            table.describe_key(other)
        )),
        None => Ok(row),
    }
}

/// A fix that named the wrestlers of another bout would move them here, and give them this bout's result.
fn other_bout_of_its_wrestlers<'a>(stored: &'a Slice, old: &Row, new: &Row) -> Option<&'a Row> {
    let wrestlers = |row| wrestlers_if_unique(stored.table, row);
    let named = wrestlers(new).filter(|&named| Some(named) != wrestlers(old))?;
    stored.rows.iter().find(|row| wrestlers_if_unique(stored.table, row) == Some(named))
}
