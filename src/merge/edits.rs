//! Turns the user's own rows into fixes.

use std::collections::{BTreeMap, BTreeSet};

use super::lineup::Lineup;
use super::{Mode, fixes, losses, twins};
use crate::model::Timestamp;
use crate::store::{Anchor, Fix, Row, Table, WHOLE_ROW};

pub struct Edits {
    pub rows: Vec<Row>,
    pub imported_at: Timestamp,
    /// A file that has times may be an old backup of the table, so it never ends a fix.
    pub may_be_backup: bool,
}

impl Edits {
    /// The rows with these edits, and all the fixes that make them of the `site`'s.
    pub fn apply(
        &self,
        table: &'static Table,
        site: Vec<Row>,
        mut standing: Vec<Fix>,
        warnings: &mut Vec<String>,
    ) -> (Vec<Row>, Vec<Fix>) {
        let before = fixes::lay_over(table, site.clone(), &standing);
        let mut edits = self.rows.clone();
        if self.may_be_backup && !standing.is_empty() {
            leave_out_moves(table, &mut edits, &before, &standing, warnings);
            restore_fixed_cells(table, &mut edits, &standing, warnings);
        }
        let lineup = Lineup::new(table, &before, edits, Mode::Partial);
        warnings.extend(losses::displaced_by_edits(&lineup));
        let rows = lineup.rows(false);

        let [site, before, after] = [&site, &before, &rows]
            .map(|rows| rows.iter().map(|row| (table.describe_key(row), row)).collect::<BTreeMap<_, _>>());
        let keys: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
        for key in keys.into_iter().filter(|&key| before.get(key) != after.get(key)) {
            let earlier: Vec<Fix> = standing.extract_if(.., |fix| fix.key == *key).collect();
            let (site, edited) = (site.get(key).copied(), after.get(key).copied());
            let anchor = site.or(edited).map(|row| Anchor::of(table, row)).unwrap_or_default();
            for (column, site_value, value) in differences(table, site, edited) {
                let (key, imported_at) = (key.clone(), self.imported_at.to_string());
                let mut fix = Fix { table: table.name, key, column, site_value, value, imported_at, anchor };
                match earlier.iter().find(|old| old.column == column) {
                    Some(old) if old.value == fix.value => fix.imported_at.clone_from(&old.imported_at),
                    Some(old) if self.may_be_backup => {
                        warnings.push(format!("the file changes your fix from {:?}: {fix}", old.value));
                    }
                    None if self.may_be_backup && site.is_none() => {
                        warnings.push(format!("the site lacks this row, so it is now your fix: {fix}"));
                    }
                    _ => {}
                }
                standing.push(fix);
            }
        }
        (rows, standing)
    }
}

/// Leaves out every bout that would change places, if any of those places has a fix.
fn leave_out_moves(
    table: &Table,
    edits: &mut Vec<Row>,
    stored: &[Row],
    fixes: &[Fix],
    warnings: &mut Vec<String>,
) {
    let (mut staying, mut places) = (Vec::new(), BTreeSet::new());
    for (row, twin) in edits.iter().zip(twins::find(table, stored, edits, false)) {
        match twin.map(|at| &stored[at]) {
            Some(twin) if table.compare(twin, row).is_eq() && keeps_its_place(table, twin, row, fixes) => {
                staying.push(row.clone());
            }
            twin => places.extend(twin.into_iter().chain([row]).map(|row| table.describe_key(row))),
        }
    }
    let at_risk: Vec<String> = fixes.iter().filter(|fix| places.contains(&fix.key)).map(spared).collect();
    if !at_risk.is_empty() {
        *edits = staying;
        warnings.extend(at_risk);
    }
}

/// A bout of two other men would push a row that the user has added out of its place.
fn keeps_its_place(table: &Table, stored: &Row, edited: &Row, fixes: &[Fix]) -> bool {
    let is_added = |fix: &Fix| fix.column == WHOLE_ROW && fix.key == table.describe_key(stored);
    twins::are_about_the_same(table, stored, edited) || !fixes.iter().any(is_added)
}

/// Puts the user's value back into each fixed cell that has the site's.
fn restore_fixed_cells(table: &Table, edits: &mut [Row], fixes: &[Fix], warnings: &mut Vec<String>) {
    let places = fixes::by_key(table, edits);
    for fix in fixes {
        if let Some((at, &place)) = table.position(fix.column).zip(places.get(&fix.key))
            && edits[place].cell(at) == fix.site_value
        {
            edits[place] = edits[place].with_cell(at, &fix.value);
            warnings.push(spared(fix));
        }
    }
}

fn spared(fix: &Fix) -> String {
    format!(
        "the file has times and may be an old backup, so your fix stands: {fix}. To end it, import the site's value with no time"
    )
}

/// Each as its column, the site's value and the user's.
fn differences(
    table: &Table,
    site: Option<&Row>,
    edited: Option<&Row>,
) -> Vec<(&'static str, String, String)> {
    let line = |row: Option<&Row>| row.map(Row::to_line).unwrap_or_default();
    match (site, edited) {
        (Some(site), Some(edited)) => {
            let cells = table.differences(site, edited);
            cells.map(|(at, column)| (column.name, site.cell(at).into(), edited.cell(at).into())).collect()
        }
        (None, None) => Vec::new(),
        _ => vec![(WHOLE_ROW, line(site), line(edited))],
    }
}
