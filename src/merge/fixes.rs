//! Takes the fixes off the stored rows, and lays them on the site's.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::model::{Basho, BashoData};
use crate::store::{Anchor, BashoRows, Col, Fix, Row, Slice, Table};

/// What a fix does.
pub enum Action {
    /// Gives the cell at this position another value.
    Set(usize),
    Add(Row),
    Remove(Row),
}

pub fn action(table: &Table, fix: &Fix) -> Action {
    match table.position(fix.column) {
        Some(at) => Action::Set(at),
        None if fix.value.is_empty() => Action::Remove(Row::from_line(&fix.site_value)),
        None => Action::Add(Row::from_line(&fix.value)),
    }
}

/// Whether the fix gives a bout another man.
pub fn changes_men(table: &Table, fix: &Fix) -> bool {
    matches!(table.col_named(fix.column), Some(Col::east_rid | Col::west_rid))
}

/// Where each row is, by its key as a fix spells it.
pub fn by_key(table: &Table, rows: &[Row]) -> BTreeMap<String, usize> {
    rows.iter().enumerate().map(|(at, row)| (table.describe_key(row), at)).collect()
}

/// A fix that waits for its bout can have the key of another, and must leave that one alone.
pub fn has_its_men(table: &Table, fix: &Fix, site_row: &Row) -> bool {
    fix.anchor.men().is_none_or(|men| Anchor::of(table, site_row).men() == Some(men))
}

/// The rows as the site gave them, in key order.
pub fn site_rows(Slice { table, rows, fixes, .. }: &Slice) -> Cow<'_, [Row]> {
    if fixes.is_empty() {
        return Cow::Borrowed(rows);
    }
    let (places, mut rows) = (by_key(table, rows), rows.iter().cloned().map(Some).collect::<Vec<_>>());
    let mut removed = Vec::new();
    // The site's men come back first, since the other fixes are known by them.
    let (of_men, others): (Vec<&Fix>, Vec<&Fix>) = fixes.iter().partition(|fix| changes_men(table, fix));
    for fix in of_men.into_iter().chain(others) {
        match (action(table, fix), places.get(&fix.key).map(|&at| &mut rows[at])) {
            (Action::Set(at), Some(Some(row)))
                if row.cell(at) == fix.value && (changes_men(table, fix) || has_its_men(table, fix, row)) =>
            {
                *row = row.with_cell(at, &fix.site_value);
            }
            (Action::Add(added), Some(row)) => _ = row.take_if(|row| table.same_values(row, &added)),
            (Action::Remove(row), _) => removed.push((&fix.key, row)),
            _ => {}
        }
    }
    put_where_free(&mut rows, &places, removed);
    Cow::Owned(in_order(table, rows))
}

/// A basho as the site gave it, as far as these slices go.
pub fn site_data<'a>(basho: Basho, slices: impl IntoIterator<Item = &'a Slice>) -> BashoData {
    let mut rows = BashoRows::new(basho);
    for slice in slices.into_iter().filter(|slice| BashoRows::TABLES.contains(&slice.table)) {
        site_rows(slice).iter().for_each(|row| rows.add(slice.table, row));
    }
    rows.finish()
}

/// The site's rows with the fixes on them, in key order.
pub fn lay_over(table: &Table, site: Vec<Row>, fixes: &[Fix]) -> Vec<Row> {
    if fixes.is_empty() {
        return site;
    }
    let (places, mut rows) = (by_key(table, &site), site.iter().cloned().map(Some).collect::<Vec<_>>());
    let mut added = Vec::new();
    for fix in fixes {
        let place = places.get(&fix.key).filter(|&&at| has_its_men(table, fix, &site[at]));
        match (action(table, fix), place.map(|&at| &mut rows[at])) {
            (Action::Set(at), Some(Some(row))) if fits(fix, row.cell(at)) => {
                *row = row.with_cell(at, &fix.value)
            }
            (Action::Add(row), _) => added.push((&fix.key, row)),
            (Action::Remove(_), Some(row)) => *row = None,
            _ => {}
        }
    }
    put_where_free(&mut rows, &places, added);
    in_order(table, rows)
}

/// Adds those of `more` whose key none of the `rows` has any longer.
fn put_where_free(rows: &mut Vec<Option<Row>>, places: &BTreeMap<String, usize>, more: Vec<(&String, Row)>) {
    for (key, row) in more {
        if places.get(key).is_none_or(|&at| rows[at].is_none()) {
            rows.push(Some(row));
        }
    }
}

fn in_order(table: &Table, rows: Vec<Option<Row>>) -> Vec<Row> {
    let mut rows: Vec<Row> = rows.into_iter().flatten().collect();
    table.sort(&mut rows);
    rows
}

/// A fix stands while the site says what it said, or nothing.
pub fn fits(fix: &Fix, site_says: &str) -> bool {
    site_says == fix.site_value || site_says.is_empty()
}
