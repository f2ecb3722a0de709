//! Finds the row that a fix is about. A bout's fix belongs to its two men, wherever the site puts them.

use std::collections::BTreeMap;

use super::fixes::{by_key, changes_men};
use crate::model::Side;
use crate::store::{Anchor, Col, Fix, Row, Table};

/// The columns that trade places when the site swaps a bout's sides.
const BY_SIDE: [[Col; 2]; 2] = [[Col::east_rid, Col::west_rid], [Col::east_rank, Col::west_rank]];

/// The site's rows, ready to be searched.
pub struct Locator<'a> {
    table: &'a Table,
    rows: &'a [Row],
    places: BTreeMap<String, usize>,
    fixes_of_men: Vec<&'a Fix>,
}

impl<'a> Locator<'a> {
    pub fn new(table: &'a Table, rows: &'a [Row], fixes: &'a [Fix]) -> Self {
        let fixes_of_men = fixes.iter().filter(|fix| changes_men(table, fix)).collect();
        Self { table, rows, places: by_key(table, rows), fixes_of_men }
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
        let anchor = Anchor { as_of_basho: fix.anchor.as_of_basho, ..Anchor::of(self.table, row) };
        let moved = Fix { key: self.table.describe_key(row), anchor, ..fix.clone() };
        Some((at, if is_swapped { self.mirrored(moved) } else { moved }))
    }

    /// The bout of either pair, and whether its sides are swapped. Of several, only the one at `key` will do.
    fn find_men(&self, key: &str, pairs: [[u32; 2]; 2]) -> Option<(usize, bool)> {
        let with_sides = |at: usize, pairs: &[[u32; 2]]| {
            let [east, west] = Anchor::of(self.table, &self.rows[at]).men()?;
            let is_swapped = !pairs.contains(&[east, west]);
            (!is_swapped || pairs.contains(&[west, east])).then_some((at, is_swapped))
        };
        let only_bout_of = |pair| {
            let mut bouts = (0..self.rows.len()).filter_map(|at| with_sides(at, &[pair]));
            bouts.next().filter(|_| bouts.next().is_none())
        };
        let in_place = self.place_of(key).and_then(|at| with_sides(at, &pairs));
        in_place.or_else(|| pairs.into_iter().find_map(only_bout_of))
    }

    /// The men whom the user has put in the bout. The site may come to agree.
    fn as_fixed(&self, fix: &Fix, [east, west]: [u32; 2]) -> [u32; 2] {
        let fixed = |col| {
            let is_it = |other: &&&Fix| other.key == fix.key && self.col_of(other) == Some(col);
            self.fixes_of_men.iter().find(is_it)?.value.parse().ok()
        };
        [fixed(Col::east_rid).unwrap_or(east), fixed(Col::west_rid).unwrap_or(west)]
    }

    /// The fix that says the same of the same men, once they have swapped sides.
    fn mirrored(&self, fix: Fix) -> Fix {
        let col = self.col_of(&fix);
        if col == Some(Col::winner_side) {
            let other = |side: &str| side.parse().map_or("", |side: Side| side.other().into_str()).into();
            return Fix { site_value: other(&fix.site_value), value: other(&fix.value), ..fix };
        }
        let mut ways = BY_SIDE.into_iter().flat_map(|[east, west]| [(east, west), (west, east)]);
        let opposite = ways.find(|&(from, _)| Some(from) == col).and_then(|(_, to)| self.table.find(to));
        Fix { column: opposite.map_or(fix.column, |at| self.table.columns[at].name), ..fix }
    }

    fn col_of(&self, fix: &Fix) -> Option<Col> {
        self.table.position(fix.column).map(|at| self.table.cols[at])
    }
}
