//! What becomes of the rows that the user has added or moved.
//!
//! A moved bout is two fixes: the site's row is removed, and the user's is added. A bout that had the new number
//! is removed too. A removal ends with the added row that it makes way for, so that no bout is lost by it.

use std::collections::BTreeSet;

use super::changes::PLACE_COLUMNS;
use super::fixes::{Action, action, by_key};
use super::locate::mirror;
use super::twins::{self, have_the_same_men};
use crate::store::tables::{BOUTS, SCHEDULED, cells};
use crate::store::{Anchor, Col, Fix, Row, Table};

/// A fix of a whole row, set against the site's new rows.
pub struct RowFix {
    pub fix: Fix,
    /// Where the site has this bout, or in another table, this key.
    pub place: Option<usize>,
    /// Whether the site's rows are known to be newer than the fix.
    pub may_end: bool,
}

struct Addition {
    of: RowFix,
    row: Row,
}

struct Removal {
    of: RowFix,
    row: Row,
    cause: RemovalCause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RemovalCause {
    /// The user has the same bout in another place.
    Moved,
    /// An added bout has its number.
    Displaced,
    /// It was moved, and then displaced from there.
    Dropped,
}

impl Removal {
    /// Why it is needed, given these additions.
    fn cause_among(&self, table: &Table, additions: &[Addition]) -> RemovalCause {
        if additions.iter().any(|added| have_the_same_men(table, &added.row, &self.row)) {
            RemovalCause::Moved
        } else if additions.iter().any(|added| added.of.fix.key == self.of.fix.key) {
            RemovalCause::Displaced
        } else {
            RemovalCause::Dropped
        }
    }

    /// What to tell when it ends. A moved bout's addition speaks for both.
    fn ending(&self, how: &str) -> Option<(Fix, String)> {
        (self.cause != RemovalCause::Moved).then(|| (self.of.fix.clone(), how.into()))
    }
}

/// The fixes that stand. Each that the site overrules joins the `ended`, with what the site has done.
pub fn carry(table: &Table, site: &[Row], fixes: Vec<RowFix>, ended: &mut Vec<(Fix, String)>) -> Vec<Fix> {
    let (mut additions, mut removals) = (Vec::new(), Vec::new());
    for of in fixes {
        match action(table, &of.fix) {
            Action::Add(row) => additions.push(Addition { of, row }),
            Action::Remove(row) => removals.push(Removal { of, row, cause: RemovalCause::Dropped }),
            Action::Set(_) => {}
        }
    }
    for removal in &mut removals {
        removal.cause = removal.cause_among(table, &additions);
    }
    let mut card = FixedCard { table, site, additions, removals };
    card.follow_removed_rows(ended);
    // A removal that ends brings back a row, which can leave no room for another addition.
    loop {
        card.end_additions(ended);
        if !card.end_idle_removals(ended) {
            break;
        }
    }
    card.renumber_additions();
    let additions = card.additions.into_iter().map(|added| added.of.fix);
    card.removals.into_iter().map(|removal| removal.of.fix).chain(additions).collect()
}

/// The site's rows, and the fixes that still stand on them.
struct FixedCard<'a> {
    table: &'a Table,
    site: &'a [Row],
    additions: Vec<Addition>,
    removals: Vec<Removal>,
}

impl FixedCard<'_> {
    /// A removal follows its bout, and ends if the site has changed or dropped that.
    fn follow_removed_rows(&mut self, ended: &mut Vec<(Fix, String)>) {
        let Self { table, site, .. } = *self;
        self.removals.retain_mut(|removal| {
            let Some(now) = removal.of.place.map(|at| &site[at]) else { return !removal.of.may_end };
            if removal.of.may_end && !is_same_bout(table, &removal.row, now) {
                ended.extend(removal.ending("has changed the row"));
                return false;
            }
            let fix = &mut removal.of.fix;
            (fix.key, fix.anchor, fix.site_value) =
                (table.describe_key(now), Anchor::of(table, now), now.to_line());
            true
        });
    }

    fn is_removed(&self, place: usize) -> bool {
        self.removals.iter().any(|removal| removal.of.place == Some(place))
    }

    fn end_additions(&mut self, ended: &mut Vec<(Fix, String)>) {
        let (table, places) = (self.table, by_key(self.table, self.site));
        for added in std::mem::take(&mut self.additions) {
            let own = added.of.place.map(|at| (&self.site[at], self.is_removed(at)));
            let is_number_taken = places.get(&added.of.fix.key).is_some_and(|&at| !self.is_removed(at));
            let how = match own {
                _ if !added.of.may_end => None,
                Some((own, false)) if is_same_bout(table, &added.row, own) => continue,
                Some((own, true))
                    if table.compare(&added.row, own).is_eq() && says_the_same(table, &added.row, own) =>
                {
                    continue;
                }
                Some((_, false)) => Some("now has a row of its own"),
                Some((_, true)) => is_number_taken.then_some("has given its number to another bout"),
                None => (is_number_taken && self.has_either_man(&added.row))
                    .then_some("has matched its men otherwise"),
            };
            match how {
                Some(how) => ended.push((added.of.fix, how.into())),
                None => self.additions.push(added),
            }
        }
    }

    fn has_either_man(&self, added: &Row) -> bool {
        let Some(men) = twins::wrestlers_if_unique(self.table, added) else { return false };
        let theirs = self.site.iter().filter_map(|row| twins::wrestlers_if_unique(self.table, row));
        theirs.flatten().any(|rid| men.contains(&rid))
    }

    /// Ends the removals that no longer make way for anything. Returns whether there were any.
    fn end_idle_removals(&mut self, ended: &mut Vec<(Fix, String)>) -> bool {
        let Self { table, ref additions, ref mut removals, .. } = *self;
        let is_idle = |removal: &mut Removal| {
            let has_lost_its_cause = removal.cause_among(table, additions) != removal.cause;
            removal.of.may_end && removal.cause != RemovalCause::Dropped && has_lost_its_cause
        };
        let idle: Vec<Removal> = removals.extract_if(.., is_idle).collect();
        ended.extend(idle.iter().filter_map(|removal| removal.ending("has renumbered the card")));
        !idle.is_empty()
    }

    /// An added bout whose number the site has given to other men gets the next one that is free.
    fn renumber_additions(&mut self) {
        let (table, Some(number_at)) = (self.table, self.table.find(Col::bout_no)) else { return };
        let shown = (0..self.site.len()).filter(|&at| !self.is_removed(at));
        let of_site: BTreeSet<String> = shown.map(|at| table.describe_key(&self.site[at])).collect();
        let mut taken = of_site.clone();
        taken.extend(self.additions.iter().map(|added| added.of.fix.key.clone()));
        for Addition { of, row } in
            self.additions.iter_mut().filter(|added| of_site.contains(&added.of.fix.key))
        {
            let after: u32 = table.value(row, Col::bout_no).unwrap_or(0);
            let mut later =
                (after..u32::MAX).map(|number| row.with_cell(number_at, &(number + 1).to_string()));
            if let Some(moved) = later.find(|moved| taken.insert(table.describe_key(moved))) {
                of.fix = moved_to(table, &of.fix, &moved);
            }
        }
    }
}

fn moved_to(table: &Table, added: &Fix, row: &Row) -> Fix {
    Fix { key: table.describe_key(row), value: row.to_line(), ..added.clone() }
}

/// Whether two rows say the same, wherever they are on the page and whichever way round.
pub fn is_same_bout(table: &Table, one: &Row, other: &Row) -> bool {
    says_the_same(table, one, other) || says_the_same(table, one, &mirror(table, other))
}

fn says_the_same(table: &Table, one: &Row, other: &Row) -> bool {
    table.differences(one, other).all(|(at, _)| PLACE_COLUMNS.contains(&table.cols[at]))
}

/// The user's result for an unfought pairing keeps that pairing's place on the card. Any other fix stays as it is.
pub fn follow_pairing(fix: &Fix, pairings: &[Row]) -> Fix {
    let Action::Add(result) = action(&BOUTS, fix) else { return fix.clone() };
    let men = twins::wrestlers_if_unique(&BOUTS, &result);
    let Some(pairing) = pairings.iter().find(|row| men.is_some() && twins::wrestlers(&SCHEDULED, row) == men)
    else {
        return fix.clone();
    };
    cells!(SCHEDULED, pairing => division, bout_no);
    let moved = result.with_cell(const { BOUTS.at(Col::division) }, division);
    moved_to(&BOUTS, fix, &moved.with_cell(const { BOUTS.at(Col::bout_no) }, bout_no))
}
