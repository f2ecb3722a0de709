//! Finds the row that a fix is about. A bout's fix belongs to its two men, wherever the site puts them.

use std::collections::BTreeMap;

use super::fixes::{Action, action, by_key, changes_men};
use super::twins;
use crate::model::Side;
use crate::store::{Anchor, Col, Fix, Row, Table};

/// The site's rows, ready to be searched.
pub struct Locator<'a> {
    table: &'a Table,
    rows: &'a [Row],
    /// The site's rows as they were before, which a rebuild lacks.
    earlier: &'a [Row],
    places: BTreeMap<String, usize>,
    fixes_of_men: Vec<&'a Fix>,
}

impl<'a> Locator<'a> {
    pub fn new(table: &'a Table, rows: &'a [Row], earlier: &'a [Row], fixes: &'a [Fix]) -> Self {
        let fixes_of_men = fixes.iter().filter(|fix| changes_men(table, fix)).collect();
        Self { table, rows, earlier, places: by_key(table, rows), fixes_of_men }
    }

    /// The position of the row that has this key.
    pub fn place_of(&self, key: &str) -> Option<usize> {
        self.places.get(key).copied()
    }

    /// The position of the fix's row, and the fix as it reads there.
    pub fn find(&self, fix: &Fix) -> Option<(usize, Fix)> {
        let (at, is_swapped) = match fix.anchor.men() {
            Some(men) => self.find_men(&fix.key, [men, self.as_fixed(fix, men)])?,
            None => (self.place_of(&fix.key)?, false),
        };
        let row = &self.rows[at];
        // A pair that can meet again has room for another bout.
        let is_rematch =
            self.table.describe_key(row) != fix.key && twins::wrestlers_if_unique(self.table, row).is_none();
        if is_rematch && matches!(action(self.table, fix), Action::Add(_)) {
            return None;
        }
        let anchor = Anchor { as_of_basho: fix.anchor.as_of_basho, ..Anchor::of(self.table, row) };
        let moved = Fix { key: self.table.describe_key(row), anchor, ..fix.clone() };
        Some((at, if is_swapped { self.mirrored(moved) } else { moved }))
    }

    /// The bout of either pair, and whether its sides are swapped.
    fn find_men(&self, key: &str, pairs: [[u32; 2]; 2]) -> Option<(usize, bool)> {
        pairs.into_iter().find_map(|[east, west]| {
            let at = self.meeting([east, west], key)?;
            Some((at, Anchor::of(self.table, &self.rows[at]).men() != Some([east, west])))
        })
    }

    /// In Mae-zumo and playoffs a pair can meet again, and the fix is about the first meeting, or the second.
    fn meeting(&self, [east, west]: [u32; 2], key: &str) -> Option<usize> {
        let bouts_in = |rows: &[Row]| -> Vec<usize> {
            let is_theirs = |men| men == [east, west] || men == [west, east];
            (0..rows.len())
                .filter(|&at| Anchor::of(self.table, &rows[at]).men().is_some_and(is_theirs))
                .collect()
        };
        let (before, now) = (bouts_in(self.earlier), bouts_in(self.rows));
        let nth = before.iter().position(|&at| self.table.describe_key(&self.earlier[at]) == key);
        match (nth, &now[..]) {
            (Some(nth), _) if before.len() == now.len() => Some(now[nth]),
            (_, &[only]) if before.len() <= 1 => Some(only),
            _ => self.place_of(key).filter(|at| now.contains(at)),
        }
    }

    /// The men whom the user has put in the bout. The site may come to agree.
    fn as_fixed(&self, fix: &Fix, [east, west]: [u32; 2]) -> [u32; 2] {
        let fixed = |col| {
            let is_it =
                |other: &&&Fix| other.key == fix.key && self.table.col_named(other.column) == Some(col);
            self.fixes_of_men.iter().find(is_it)?.value.parse().ok()
        };
        [fixed(Col::east_rid).unwrap_or(east), fixed(Col::west_rid).unwrap_or(west)]
    }

    /// The fix that says the same of the same men, once they have swapped sides.
    fn mirrored(&self, fix: Fix) -> Fix {
        match self.table.col_named(fix.column) {
            Some(Col::winner_side) => Fix {
                site_value: other_side(&fix.site_value).into(),
                value: other_side(&fix.value).into(),
                ..fix
            },
            col => {
                let at = col.and_then(|col| self.table.find(opposite(col)));
                Fix { column: at.map_or(fix.column, |at| self.table.columns[at].name), ..fix }
            }
        }
    }
}

/// The same bout with its sides swapped. A row of any other table stays as it is.
pub fn mirror(table: &Table, row: &Row) -> Row {
    let cell = |&col: &Col| {
        let cell = table.cell(row, opposite(col)).unwrap_or_default();
        if col == Col::winner_side { other_side(cell) } else { cell }
    };
    table.cols.iter().map(cell).collect()
}

/// The column that takes this one's value when a bout's sides are swapped.
fn opposite(col: Col) -> Col {
    match col {
        Col::east_rid => Col::west_rid,
        Col::west_rid => Col::east_rid,
        Col::east_rank => Col::west_rank,
        Col::west_rank => Col::east_rank,
        other => other,
    }
}

fn other_side(side: &str) -> &'static str {
    side.parse().map_or("", |side: Side| side.other().into_str())
}
