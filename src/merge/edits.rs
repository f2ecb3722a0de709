//! Turns the user's own rows into fixes.

use std::collections::BTreeSet;

use super::fixes::Action;
use super::lineup::Lineup;
use super::{Mode, fixes, losses, twins};
use crate::model::Timestamp;
use crate::store::{Anchor, Col, Fix, Row, Table, WHOLE_ROW};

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

        // The fixes are made afresh, but for those that wait for a row which the user has not touched.
        let (old_places, new_places) = (fixes::by_key(table, &before), fixes::by_key(table, &rows));
        let waits = |fix: &mut Fix| {
            let (old, new) = (
                old_places.get(&fix.key).map(|&at| &before[at]),
                new_places.get(&fix.key).map(|&at| &rows[at]),
            );
            old == new && !is_applied(table, fix, &site, old)
        };
        let mut fixes: Vec<Fix> = standing.extract_if(.., waits).collect();
        for fix in self.between(table, &site, &rows) {
            let is_its_last = |old: &&Fix| {
                (&old.key, old.column) == (&fix.key, fix.column)
                    && (fix.column != WHOLE_ROW || old.value.is_empty() == fix.value.is_empty())
            };
            fixes.push(self.in_place_of(standing.iter().find(is_its_last), fix, warnings));
        }
        (rows, fixes)
    }

    /// The fixes that make the `edited` rows of the `site`'s. A bout that has another number, other sides or
    /// two other men is removed and added, so that no fix of a cell comes to stand for another bout.
    fn between(&self, table: &'static Table, site: &[Row], edited: &[Row]) -> Vec<Fix> {
        let imported_at = self.imported_at.to_string();
        let fix = |row: &Row, column, site_value: &str, value: &str| Fix {
            table: table.name,
            key: table.describe_key(row),
            column,
            site_value: site_value.into(),
            value: value.into(),
            imported_at: imported_at.clone(),
            anchor: Anchor::of(table, row),
        };
        let (mut fixes, mut removed) = (Vec::new(), site.iter().map(Some).collect::<Vec<_>>());
        for (row, twin) in edited.iter().zip(twins::find(table, site, edited, false)) {
            let Some(twin) = twin.filter(|&at| is_in_place(table, &site[at], row)) else {
                fixes.push(fix(row, WHOLE_ROW, "", &row.to_line()));
                continue;
            };
            removed[twin] = None;
            let cells = table.differences(&site[twin], row);
            fixes.extend(
                cells.map(|(at, column)| fix(&site[twin], column.name, site[twin].cell(at), row.cell(at))),
            );
        }
        fixes.extend(removed.into_iter().flatten().map(|row| fix(row, WHOLE_ROW, &row.to_line(), "")));
        fixes
    }

    /// A fix that is made again keeps its time. What a backup changes or adds is told.
    fn in_place_of(&self, old: Option<&Fix>, fix: Fix, warnings: &mut Vec<String>) -> Fix {
        match old {
            Some(old) if (&old.site_value, &old.value) == (&fix.site_value, &fix.value) => {
                return old.clone();
            }
            Some(old) if self.may_be_backup => {
                warnings.push(format!("the file changes your fix from {:?}: {fix}", old.value))
            }
            None if self.may_be_backup && fix.column == WHOLE_ROW && !fix.value.is_empty() => {
                warnings.push(format!("the site lacks this row, so it is now your fix: {fix}"));
            }
            _ => {}
        }
        fix
    }
}

fn is_in_place(table: &Table, site: &Row, edited: &Row) -> bool {
    let east = |row| table.cell(row, Col::east_rid);
    let is_swapped = twins::have_the_same_men(table, site, edited) && east(site) != east(edited);
    table.compare(site, edited).is_eq() && twins::are_about_the_same(table, site, edited) && !is_swapped
}

/// `shown` is the row that the table has under the fix's key.
fn is_applied(table: &Table, fix: &Fix, site: &[Row], shown: Option<&Row>) -> bool {
    match fixes::action(table, fix) {
        Action::Set(at) => shown.is_some_and(|row| row.cell(at) == fix.value),
        Action::Add(added) => shown.is_some_and(|row| table.same_values(row, &added)),
        Action::Remove(removed) => site.iter().any(|row| table.same_values(row, &removed)),
    }
}

/// Leaves out every bout that would change its place, its sides or its men, if any of those places has a fix.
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
            Some(twin) if is_in_place(table, twin, row) => staying.push(row.clone()),
            twin => places.extend(twin.into_iter().chain([row]).map(|row| table.describe_key(row))),
        }
    }
    let at_risk: Vec<String> = fixes.iter().filter(|fix| places.contains(&fix.key)).map(spared).collect();
    if !at_risk.is_empty() {
        *edits = staying;
        warnings.extend(at_risk);
    }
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
