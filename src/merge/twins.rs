//! Finds which old row each new row is the next version of.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::model::counts_in_records;
use crate::store::tables::{BOUTS, SCHEDULED};
use crate::store::{Col, Row, Table};

/// For each new row, the position of its old twin: the same two men wherever they stand on the page, or
/// else the row that has its key. `is_whole_page` says whether `new` has every bout of the day.
pub fn find(table: &Table, old: &[Row], new: &[Row], is_whole_page: bool) -> Vec<Option<usize>> {
    let mut pairs = Pairs { old, new, twins: vec![None; new.len()], is_taken: vec![false; old.len()] };
    if has_bouts(table) {
        pairs.join_by(|row| Some((table.key_of(row), wrestlers(table, row))));
        pairs.join_by(
            |row| if is_whole_page { wrestlers(table, row) } else { wrestlers_if_unique(table, row) },
        );
    }
    pairs.join_by(|row| Some(table.key_of(row)));
    pairs.twins
}

struct Pairs<'a> {
    old: &'a [Row],
    new: &'a [Row],
    twins: Vec<Option<usize>>,
    /// For each old row.
    is_taken: Vec<bool>,
}

impl<'a> Pairs<'a> {
    /// Pairs off the rows that are still single and have the same `identity`, in their order.
    fn join_by<K: Hash + Eq>(&mut self, identity: impl Fn(&'a Row) -> Option<K>) {
        let mut single: FxHashMap<K, Vec<usize>> = FxHashMap::default();
        for (at, row) in self.old.iter().enumerate().rev() {
            if !self.is_taken[at]
                && let Some(identity) = identity(row)
            {
                single.entry(identity).or_default().push(at);
            }
        }
        if single.is_empty() {
            return;
        }
        for (row, twin) in self.new.iter().zip(&mut self.twins).filter(|(_, twin)| twin.is_none()) {
            *twin = identity(row).and_then(|identity| single.get_mut(&identity)?.pop());
            twin.iter().for_each(|&at| self.is_taken[at] = true);
        }
    }
}

fn has_bouts(table: &Table) -> bool {
    *table == BOUTS || *table == SCHEDULED
}

/// A bout's two wrestlers, on whichever side.
pub fn wrestlers<'a>(table: &Table, row: &'a Row) -> Option<[&'a str; 2]> {
    let mut rids = [table.cell(row, Col::east_rid)?, table.cell(row, Col::west_rid)?];
    rids.sort_unstable();
    Some(rids)
}

/// The same, unless the bout is in Mae-zumo or a playoff, where a pair can meet twice in a day.
pub fn wrestlers_if_unique<'a>(table: &Table, row: &'a Row) -> Option<[&'a str; 2]> {
    let (day, card) = (table.value(row, Col::day)?, table.cell(row, Col::division)?);
    wrestlers(table, row).filter(|_| counts_in_records(day, card))
}

/// Whether twins are about the same thing. A bout that has only taken another's number is not.
pub fn are_about_the_same(table: &Table, old: &Row, new: &Row) -> bool {
    match wrestlers(table, old).zip(wrestlers(table, new)) {
        Some((old, new)) => old.iter().any(|rid| new.contains(rid) || *rid == "0") || new.contains(&"0"),
        None => true,
    }
}

pub fn have_the_same_men(table: &Table, one: &Row, other: &Row) -> bool {
    wrestlers(table, one).is_some_and(|men| Some(men) == wrestlers(table, other))
}
