//! Carries the fixes over to the site's new rows, and decides which of them end.
//!
//! Only a page that is known to be newer than a fix can end it. Any other is first made to say, of the fixed
//! cells, what the site said when the fix was made.

use super::fixes::{Action, action, fits};
use super::locate::Locator;
use super::moves::{self, RowFix, is_same_bout};
use super::{Mode, twins};
use crate::model::Timestamp;
use crate::store::{Anchor, Col, Fix, Row, Table, WHOLE_ROW};

/// Columns of a row that follow from one another, so that their fixes end together.
const BOUND_TOGETHER: [&[Col]; 2] = [
    &[Col::rank, Col::division, Col::rank_name, Col::rank_no, Col::side],
    &[Col::kimarite, Col::result_type],
];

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
    /// The site's rows as they are stored.
    pub earlier: &'a [Row],
    pub mode: Mode,
    pub freshness: Freshness,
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
        let (table, locator) = (self.table, Locator::new(self.table, &incoming, self.earlier, self.fixes));
        let mut spared: Vec<Option<Row>> = incoming.iter().cloned().map(Some).collect();
        for fix in self.fixes {
            let Some((place, fix)) = locator.find(fix) else { continue };
            let (row, may_end) = (&incoming[place], self.may_end(&fix, Some(&incoming[place])));
            let disagrees = match action(table, &fix) {
                Action::Set(at) if !may_end || row.cell(at).is_empty() => {
                    spared[place] = spared[place].as_ref().map(|row| row.with_cell(at, &fix.site_value));
                    !fits(&fix, row.cell(at)) && row.cell(at) != fix.value
                }
                Action::Add(added) if !may_end && !self.is_moved(&added) => {
                    spared[place] = None;
                    !is_same_bout(table, &added, row)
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

    /// Whether a fix removes the site's row of this bout.
    fn is_moved(&self, added: &Row) -> bool {
        self.fixes.iter().any(|fix| {
            matches!(action(self.table, fix), Action::Remove(removed) if twins::have_the_same_men(self.table, &removed, added))
        })
    }

    /// The fixes that stand over the `site`'s new rows. Each that the site overrules adds to the `warnings`.
    pub fn carry(&self, site: &[Row], warnings: &mut Vec<String>) -> Vec<Fix> {
        if self.fixes.is_empty() {
            return Vec::new();
        }
        let locator = Locator::new(self.table, site, self.earlier, self.fixes);
        let (of_rows, of_cells): (Vec<&Fix>, Vec<&Fix>) =
            self.fixes.iter().partition(|fix| fix.column == WHOLE_ROW);
        let mut ended = Vec::new();
        let mut standing = self.carry_cells(of_cells, site, &locator, &mut ended);
        let row_fix = |fix: &Fix| {
            let place = locator.find(fix).map(|(at, _)| at);
            RowFix { fix: fix.clone(), place, may_end: self.may_end(fix, place.map(|at| &site[at])) }
        };
        if self.mode == Mode::Withdraw {
            ended.extend(of_rows.into_iter().map(|fix| (fix.clone(), "has withdrawn the page".into())));
        } else {
            standing.extend(moves::carry(
                self.table,
                site,
                of_rows.into_iter().map(row_fix).collect(),
                &mut ended,
            ));
        }
        warnings.extend(
            ended.iter().map(|(fix, how)| format!("your fix has ended, since the site {how}: {fix}")),
        );
        standing
    }

    /// Each fix that the site overrules joins the `ended`, with what the site has done.
    fn carry_cells(
        &self,
        fixes: Vec<&Fix>,
        site: &[Row],
        locator: &Locator,
        ended: &mut Vec<(Fix, String)>,
    ) -> Vec<Fix> {
        let mut standing = Vec::new();
        for fix in fixes {
            let Some((place, mut moved)) = locator.find(fix) else {
                if self.may_end(fix, None) {
                    ended.push((fix.clone(), "no longer has the row".into()));
                } else {
                    standing.push(fix.clone());
                }
                continue;
            };
            let row = &site[place];
            let site_says = self.table.position(moved.column).map_or("", |at| row.cell(at));
            if !self.may_end(fix, Some(row)) {
                standing.push(moved);
            } else if fits(&moved, site_says) {
                moved.anchor = Anchor::of(self.table, row);
                standing.push(moved);
            } else if site_says != moved.value {
                ended.push((moved, format!("now says {site_says:?}")));
            }
        }
        standing.retain(|fix| !ended.iter().any(|(other, _)| self.are_bound(fix, other)));
        standing
    }

    fn are_bound(&self, one: &Fix, other: &Fix) -> bool {
        let is_in = |group: &[Col], fix: &Fix| {
            self.table.col_named(fix.column).is_some_and(|col| group.contains(&col))
        };
        one.key == other.key && BOUND_TOGETHER.iter().any(|group| is_in(group, one) && is_in(group, other))
    }
}
