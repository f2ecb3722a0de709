//! Turns the user's own rows into fixes.

use std::collections::{BTreeMap, BTreeSet};

use super::lineup::Lineup;
use super::{Mode, fixes, losses};
use crate::model::Timestamp;
use crate::store::{Fix, Row, Table, WHOLE_ROW};

pub struct Edits {
    pub rows: Vec<Row>,
    pub imported_at: Timestamp,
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
        let lineup = Lineup::new(table, &before, self.rows.clone(), Mode::Partial);
        warnings.extend(losses::displaced_by_edits(&lineup));
        let rows = lineup.rows(false);

        let [site, before, after] = [&site, &before, &rows]
            .map(|rows| rows.iter().map(|row| (table.describe_key(row), row)).collect::<BTreeMap<_, _>>());
        let keys: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
        for key in keys.into_iter().filter(|&key| before.get(key) != after.get(key)) {
            let earlier: Vec<Fix> = standing.extract_if(.., |fix| fix.key == *key).collect();
            for (column, site_value, value) in
                differences(table, site.get(key).copied(), after.get(key).copied())
            {
                let same = earlier.iter().find(|fix| fix.column == column && fix.value == value);
                let imported_at =
                    same.map_or_else(|| self.imported_at.to_string(), |fix| fix.imported_at.clone());
                standing.push(Fix {
                    table: table.name,
                    key: key.clone(),
                    column,
                    site_value,
                    value,
                    imported_at,
                });
            }
        }
        (rows, standing)
    }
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
