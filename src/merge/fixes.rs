//! Fixes last: takes them off the stored rows, carries them to the site's new rows, and lays them on again.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::changes::PLACE_COLUMNS;
use super::lineup::{Lineup, RowOutcome};
use super::{Mode, Part, twins};
use crate::model::{Basho, BashoData};
use crate::store::{BashoRows, Fix, Row, Slice, Table, WHOLE_ROW};

/// What a fix does.
enum Action {
    /// Gives the cell at this position another value.
    Set(usize),
    Add(Row),
    Remove(Row),
}

fn action(table: &Table, fix: &Fix) -> Action {
    match table.position(fix.column) {
        Some(at) => Action::Set(at),
        None if fix.value.is_empty() => Action::Remove(Row::from_line(&fix.site_value)),
        None => Action::Add(Row::from_line(&fix.value)),
    }
}

/// Where each row is, by its key as a fix spells it.
fn by_key(table: &Table, rows: &[Row]) -> BTreeMap<String, usize> {
    rows.iter().enumerate().map(|(at, row)| (table.describe_key(row), at)).collect()
}

/// The rows as the site gave them, in key order.
pub fn site_rows(Slice { table, rows, fixes, .. }: &Slice) -> Cow<'_, [Row]> {
    if fixes.is_empty() {
        return Cow::Borrowed(rows);
    }
    let (places, mut rows) = (by_key(table, rows), rows.iter().cloned().map(Some).collect::<Vec<_>>());
    for fix in fixes {
        match (action(table, fix), places.get(&fix.key).map(|&at| &mut rows[at])) {
            (Action::Set(at), Some(Some(row))) if row.cell(at) == fix.value => {
                *row = row.with_cell(at, &fix.site_value);
            }
            (Action::Add(added), Some(row)) => _ = row.take_if(|row| table.same_values(row, &added)),
            (Action::Remove(removed), None) => rows.push(Some(removed)),
            _ => {}
        }
    }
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
    let (places, mut rows) = (by_key(table, &site), site.into_iter().map(Some).collect::<Vec<_>>());
    for fix in fixes {
        match (action(table, fix), places.get(&fix.key).map(|&at| &mut rows[at])) {
            (Action::Set(at), Some(Some(row))) if fits(fix, row.cell(at)) => {
                *row = row.with_cell(at, &fix.value)
            }
            (Action::Add(added), None) => rows.push(Some(added)),
            (Action::Remove(_), Some(row)) => *row = None,
            _ => {}
        }
    }
    in_order(table, rows)
}

fn in_order(table: &Table, rows: Vec<Option<Row>>) -> Vec<Row> {
    let mut rows: Vec<Row> = rows.into_iter().flatten().collect();
    table.sort(&mut rows);
    rows
}

/// A fix stands while the site says what it said, or nothing.
fn fits(fix: &Fix, site_says: &str) -> bool {
    site_says == fix.site_value || site_says.is_empty()
}

/// Where the site now says nothing of a fixed cell, it has not changed its mind, and nothing is lost.
pub fn fill_silences(lineup: &mut Lineup, fixes: &[Fix]) {
    if fixes.is_empty() {
        return;
    }
    let places = by_key(lineup.table, lineup.stored);
    for fix in fixes {
        if let Action::Set(at) = action(lineup.table, fix)
            && let Some(&place) = places.get(&fix.key)
            && let RowOutcome::Becomes(new) = lineup.outcomes[place]
            && lineup.successor(place).is_some_and(|row| row.cell(at).is_empty())
        {
            lineup.incoming[new] = lineup.incoming[new].with_cell(at, &fix.site_value);
        }
    }
}

/// What becomes of a fix when the site's rows change.
enum Future {
    Stands(Fix),
    /// The site now says the same.
    Agreed,
    /// With what the site has done.
    Overruled(String),
}

/// The fixes that stand over the `site`'s new rows. Each that the site overrules adds to the `warnings`.
pub fn carry(part: &Part, lineup: &Lineup, site: &[Row], mode: Mode, warnings: &mut Vec<String>) -> Vec<Fix> {
    let (table, mut fixes, mut standing) = (lineup.table, Vec::from_iter(&part.stored.fixes), Vec::new());
    if fixes.is_empty() {
        return standing;
    }
    let (old_places, new_places) = (by_key(table, lineup.stored), by_key(table, site));
    let site_row = |key: &str| new_places.get(key).map(|&at| &site[at]);
    // An added row's future depends on the other fixes, since a bout that the user has moved is added and removed.
    fixes.sort_by_key(|fix| fix.column == WHOLE_ROW && !fix.value.is_empty());
    for fix in fixes {
        let old = old_places.get(&fix.key);
        // With no stored row, as in a rebuild, the key is all that there is to go by.
        let row = match old {
            Some(&at) => lineup.successor(at).and_then(|row| site_row(&table.describe_key(row))),
            None => site_row(&fix.key),
        };
        let moved_to = |row| Fix { key: table.describe_key(row), ..fix.clone() };
        let future = match (action(table, fix), row) {
            (Action::Set(at), Some(row)) if fits(fix, row.cell(at)) || part.is_provisional => {
                Future::Stands(moved_to(row))
            }
            (Action::Set(at), Some(row)) if row.cell(at) == fix.value => Future::Agreed,
            (Action::Set(at), Some(row)) => Future::Overruled(format!("now says {:?}", row.cell(at))),
            (Action::Set(_), None) if old.is_none() && matches!(mode, Mode::AddOnly | Mode::Partial) => {
                Future::Stands(fix.clone())
            }
            (Action::Set(_), None) => Future::Overruled("no longer has the row".into()),
            (Action::Remove(removed), Some(row)) if says_the_same(table, &removed, row) => {
                Future::Stands(Fix { site_value: row.to_line(), ..moved_to(row) })
            }
            (Action::Remove(_), Some(_)) => Future::Overruled("has changed the row".into()),
            (Action::Remove(_), None) => Future::Agreed,
            (Action::Add(added), _) => {
                match unfixed_bout_of(table, &added, site, &standing).or(site_row(&fix.key)) {
                    Some(row) if says_the_same(table, &added, row) => Future::Agreed,
                    Some(_) => Future::Overruled("now has a row of its own".into()),
                    None if mode == Mode::Withdraw => Future::Overruled("has withdrawn the page".into()),
                    None => Future::Stands(fix.clone()),
                }
            }
        };
        match future {
            Future::Stands(fix) => standing.push(fix),
            Future::Agreed => {}
            Future::Overruled(how) => {
                warnings.push(format!("your fix has ended, since the site {how}: {fix}"))
            }
        }
    }
    standing
}

/// The site's row of the same two men as `bout`, unless a fix stands on that.
fn unfixed_bout_of<'a>(table: &Table, bout: &Row, site: &'a [Row], fixes: &[Fix]) -> Option<&'a Row> {
    let wrestlers = twins::wrestlers_if_unique(table, bout)?;
    let row = site.iter().find(|row| twins::wrestlers(table, row) == Some(wrestlers))?;
    let key = table.describe_key(row);
    fixes.iter().all(|fix| fix.key != key).then_some(row)
}

fn says_the_same(table: &Table, one: &Row, other: &Row) -> bool {
    table.differences(one, other).all(|(at, _)| PLACE_COLUMNS.contains(&table.cols[at]))
}
