//! Fixes last: takes them off the stored rows, carries them to the site's new rows, and lays them on again.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::changes::PLACE_COLUMNS;
use super::lineup::Lineup;
use super::{Mode, Part, twins};
use crate::model::{Basho, BashoData, Timestamp};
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

#[derive(Default)]
pub struct Carried {
    pub standing: Vec<Fix>,
    /// One for each fix that has ended, unless the site now agrees with it.
    pub warnings: Vec<String>,
}

impl Carried {
    fn end(&mut self, fix: &Fix, why: &str) {
        self.warnings.push(format!("your fix has ended, since the site {why}: {fix}"));
    }
}

/// Moves each fix to the next version of its row among `site`, or ends it.
pub fn carry(part: &Part, lineup: &Lineup, site: &[Row], mode: Mode) -> Carried {
    let (table, mut carried) = (part.stored.table, Carried::default());
    if part.stored.fixes.is_empty() {
        return carried;
    }
    let (old_places, new_places) = (by_key(table, lineup.stored), by_key(table, site));
    let mut added = Vec::new();
    for fix in &part.stored.fixes {
        let old = old_places.get(&fix.key);
        // With no stored row, as in a rebuild, the key is all that there is to go by.
        let key = match old {
            Some(&at) => lineup.successor(at).map(|row| table.describe_key(row)),
            None => Some(fix.key.clone()),
        };
        let row = key.as_ref().and_then(|key| new_places.get(key)).map(|&at| &site[at]);
        let moved = Fix { key: key.unwrap_or_default(), ..fix.clone() };
        match (action(table, fix), row) {
            (Action::Add(row), _) => added.push((fix, row)),
            (Action::Set(at), Some(row)) if fits(fix, row.cell(at)) || part.is_provisional => {
                carried.standing.push(moved);
            }
            (Action::Set(at), Some(row)) if row.cell(at) == fix.value => {}
            (Action::Set(at), Some(row)) => carried.end(fix, &format!("now says {:?}", row.cell(at))),
            (Action::Set(_), None) if old.is_none() && matches!(mode, Mode::AddOnly | Mode::Partial) => {
                carried.standing.push(moved);
            }
            (Action::Set(_), None) => carried.end(fix, "no longer has the row"),
            (Action::Remove(removed), Some(row)) if says_the_same(table, &removed, row) => {
                carried.standing.push(Fix { site_value: row.to_line(), ..moved });
            }
            (Action::Remove(_), Some(_)) => carried.end(fix, "has changed the row"),
            (Action::Remove(_), None) => {}
        }
    }

    let fixed_keys: BTreeSet<String> = carried.standing.iter().map(|fix| fix.key.clone()).collect();
    for (fix, row) in added {
        let wrestlers = twins::wrestlers_if_unique(table, &row);
        let is_its_bout = |other: &&Row| {
            twins::wrestlers(table, other) == wrestlers && !fixed_keys.contains(&table.describe_key(other))
        };
        let elsewhere = wrestlers.and_then(|_| site.iter().find(is_its_bout));
        match elsewhere.or(new_places.get(&fix.key).map(|&at| &site[at])) {
            Some(sites) if says_the_same(table, &row, sites) => {}
            Some(_) => carried.end(fix, "now has a row of its own"),
            None if mode == Mode::Withdraw => carried.end(fix, "has withdrawn the page"),
            None => carried.standing.push(fix.clone()),
        }
    }
    carried
}

fn says_the_same(table: &Table, one: &Row, other: &Row) -> bool {
    table.differences(one, other).all(|(_, column)| PLACE_COLUMNS.contains(&column.name))
}

/// The fixes that turn the `site`'s rows into the `edited` ones. They were `fixed` by those `standing`.
pub fn after_edits(
    table: &'static Table,
    [site, fixed, edited]: [&[Row]; 3],
    mut standing: Vec<Fix>,
    now: Timestamp,
) -> Vec<Fix> {
    let [site, fixed, edited] = [site, fixed, edited]
        .map(|rows| rows.iter().map(|row| (table.describe_key(row), row)).collect::<BTreeMap<_, _>>());
    let keys: BTreeSet<&String> = fixed.keys().chain(edited.keys()).collect();
    let mut made = Vec::new();
    let mut remade = BTreeSet::new();
    for key in keys.into_iter().filter(|&key| fixed.get(key) != edited.get(key)) {
        let fix = |column, site_value, value| Fix {
            table: table.name,
            key: key.clone(),
            column,
            site_value,
            value,
            imported_at: now.to_string(),
        };
        let line = |row: Option<&&Row>| row.map(|row| row.to_line()).unwrap_or_default();
        match (site.get(key), fixed.get(key), edited.get(key)) {
            (Some(site), fixed, Some(edited)) => {
                remade.insert((key.as_str(), Some(WHOLE_ROW)));
                for (at, column) in table.differences(fixed.unwrap_or(site), edited) {
                    remade.insert((key, Some(column.name)));
                    if site.cell(at) != edited.cell(at) {
                        made.push(fix(column.name, site.cell(at).into(), edited.cell(at).into()));
                    }
                }
            }
            (site, _, edited) => {
                remade.insert((key, None));
                if site.or(edited).is_some() {
                    made.push(fix(WHOLE_ROW, line(site), line(edited)));
                }
            }
        }
    }
    standing
        .retain(|fix| ![None, Some(fix.column)].iter().any(|&column| remade.contains(&(&fix.key, column))));
    standing.extend(made);
    standing
}
