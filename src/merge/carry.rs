//! Carries the fixes over to the site's new rows, and decides which of them end.
//!
//! Only a page that is known to be newer than a fix can end it. Any other is first made to say, of the fixed
//! cells, what the site said when the fix was made.

use std::collections::BTreeSet;

use super::changes::PLACE_COLUMNS;
use super::fixes::{Action, action, fits};
use super::locate::Locator;
use super::{Mode, twins};
use crate::model::Timestamp;
use crate::store::tables::{BOUTS, SCHEDULED, cells};
use crate::store::{Anchor, Col, Fix, Row, Table, WHOLE_ROW};

/// When the site said what the incoming rows say.
#[derive(Debug, Clone, Copy)]
pub enum Freshness {
    JustFetched,
    FetchedAt(Timestamp),
    Unknown,
}

/// Carries the fixes of one table.
pub struct Carrier<'a> {
    pub table: &'static Table,
    pub fixes: &'a [Fix],
    pub mode: Mode,
    pub freshness: Freshness,
}

/// What becomes of a fix when the site's rows change.
enum Future {
    Stands(Fix),
    /// The site now says the same.
    Agreed,
    /// With what the site has done.
    Overruled(String),
}

impl Carrier<'_> {
    /// Whether the incoming rows are known to be newer than the fix. `row` is the one that it is about.
    fn may_end(&self, fix: &Fix, row: Option<&Row>) -> bool {
        if matches!(self.mode, Mode::AddOnly | Mode::Partial) {
            return false;
        }
        match (row.and_then(|row| self.table.as_of(row)).zip(fix.anchor.as_of_basho), self.freshness) {
            (Some((theirs, ours)), _) if theirs != ours => theirs > ours,
            (_, Freshness::JustFetched) => true,
            (_, Freshness::FetchedAt(at)) => Some(at) >= fix.imported_at.parse().ok(),
            (_, Freshness::Unknown) => false,
        }
    }

    /// The incoming rows, less whatever they say against a fix that they may not end. Each such fix adds to the
    /// `warnings`. A fixed cell that they leave empty is no change of mind, and so no loss either.
    pub fn spare(&self, incoming: Vec<Row>, warnings: &mut Vec<String>) -> Vec<Row> {
        if self.fixes.is_empty() {
            return incoming;
        }
        let (table, locator) = (self.table, Locator::new(self.table, &incoming, self.fixes));
        let mut spared: Vec<Option<Row>> = incoming.iter().cloned().map(Some).collect();
        let mut fixed_rows = BTreeSet::new();
        for fix in additions_last(self.fixes) {
            let found = match action(table, fix) {
                Action::Add(added) => rival(table, &added, &incoming, &locator, &fixed_rows)
                    .filter(|at| !fixed_rows.contains(at))
                    .map(|at| (at, fix.clone())),
                Action::Set(_) | Action::Remove(_) => locator.find(fix),
            };
            let Some((place, fix)) = found else { continue };
            fixed_rows.insert(place);
            let (row, may_end) = (&incoming[place], self.may_end(&fix, Some(&incoming[place])));
            let disagrees = match action(table, &fix) {
                Action::Set(at) if !may_end || row.cell(at).is_empty() => {
                    spared[place] = spared[place].as_ref().map(|row| row.with_cell(at, &fix.site_value));
                    !fits(&fix, row.cell(at)) && row.cell(at) != fix.value
                }
                Action::Add(added) if !may_end => {
                    spared[place] = None;
                    !says_the_same(table, &added, row)
                }
                Action::Remove(removed) if !may_end && !says_the_same(table, &removed, row) => {
                    spared[place] = None;
                    true
                }
                _ => false,
            };
            // An earlier banzuke is expected to differ, and so is a copy that only fills gaps.
            if disagrees && self.mode != Mode::AddOnly && table.as_of(row) >= fix.anchor.as_of_basho {
                warnings
                    .push(format!("this copy says otherwise but may be older, so your fix stands: {fix}"));
            }
        }
        spared.into_iter().flatten().collect()
    }

    /// The fixes that stand over the `site`'s new rows. Each that the site overrules adds to the `warnings`.
    pub fn carry(&self, site: &[Row], warnings: &mut Vec<String>) -> Vec<Fix> {
        let mut standing = Vec::new();
        if self.fixes.is_empty() {
            return standing;
        }
        let (locator, mut fixed_rows) = (Locator::new(self.table, site, self.fixes), BTreeSet::new());
        for fix in additions_last(self.fixes) {
            let future = match action(self.table, fix) {
                Action::Add(added) => {
                    let rival = rival(self.table, &added, site, &locator, &fixed_rows);
                    self.future_of_addition(fix, &added, rival.map(|at| &site[at]))
                }
                _ => self.future(fix, locator.find(fix).map(|(at, moved)| (&site[at], moved))),
            };
            match future {
                Future::Stands(fix) => {
                    fixed_rows.extend(locator.place_of(&fix.key));
                    standing.push(fix);
                }
                Future::Agreed => {}
                Future::Overruled(how) => {
                    warnings.push(format!("your fix has ended, since the site {how}: {fix}"))
                }
            }
        }
        standing
    }

    /// `found` is the fix's row, and the fix as it reads there.
    fn future(&self, fix: &Fix, found: Option<(&Row, Fix)>) -> Future {
        let Some((row, mut moved)) = found else {
            return match action(self.table, fix) {
                _ if !self.may_end(fix, None) => Future::Stands(fix.clone()),
                Action::Remove(_) => Future::Agreed,
                _ => Future::Overruled("no longer has the row".into()),
            };
        };
        let may_end = self.may_end(fix, Some(row));
        if may_end {
            moved.anchor = Anchor::of(self.table, row);
        }
        match action(self.table, &moved) {
            Action::Set(at) if fits(&moved, row.cell(at)) || !may_end => Future::Stands(moved),
            Action::Set(at) if row.cell(at) == moved.value => Future::Agreed,
            Action::Set(at) => Future::Overruled(format!("now says {:?}", row.cell(at))),
            Action::Remove(removed) if says_the_same(self.table, &removed, row) || !may_end => {
                Future::Stands(Fix { site_value: row.to_line(), ..moved })
            }
            Action::Remove(_) | Action::Add(_) => Future::Overruled("has changed the row".into()),
        }
    }

    fn future_of_addition(&self, fix: &Fix, added: &Row, rival: Option<&Row>) -> Future {
        match rival {
            _ if !self.may_end(fix, rival) => Future::Stands(fix.clone()),
            Some(row) if says_the_same(self.table, added, row) => Future::Agreed,
            Some(_) => Future::Overruled("now has a row of its own".into()),
            None if self.mode == Mode::Withdraw => Future::Overruled("has withdrawn the page".into()),
            None => Future::Stands(fix.clone()),
        }
    }
}

/// An added row's future depends on the other fixes, since a bout that the user has moved is added and removed.
fn additions_last(fixes: &[Fix]) -> Vec<&Fix> {
    let mut fixes = Vec::from_iter(fixes);
    fixes.sort_by_key(|fix| fix.column == WHOLE_ROW && !fix.value.is_empty());
    fixes
}

/// The site's row that leaves no room for an added one: a bout of its two men that is not among the
/// `fixed_rows`, or else the row that has its key.
fn rival(
    table: &Table,
    added: &Row,
    site: &[Row],
    locator: &Locator,
    fixed_rows: &BTreeSet<usize>,
) -> Option<usize> {
    let men = twins::wrestlers_if_unique(table, added);
    let of_its_men = men.and_then(|_| site.iter().position(|row| twins::wrestlers(table, row) == men));
    of_its_men.filter(|at| !fixed_rows.contains(at)).or(locator.place_of(&table.describe_key(added)))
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
    let moved = moved.with_cell(const { BOUTS.at(Col::bout_no) }, bout_no);
    Fix { key: BOUTS.describe_key(&moved), value: moved.to_line(), ..fix.clone() }
}
