//! Makes one whole row of the records that claim a key, or rejects them.

use super::claims::Claim;
use super::columns::Given;
use super::draft::Draft;
use super::oddities::Oddities;
use super::receipt::Receipt;
use super::rejects::Rejects;
use super::rules;
use crate::model::Timestamp;
use crate::store::{Changeset, DataDir, Kind, Mode, Pile, Row, Settler, StoreError, Table, moved_by_import};

pub fn sift(
    dir: &DataDir,
    table: &'static Table,
    claims: Pile<Claim>,
    now: Timestamp,
    receipt: &mut Receipt,
) -> Result<Changeset, StoreError> {
    let start = || Sieve {
        table,
        earlier_rejects: &receipt.rejects,
        draft: Draft::new(table),
        accepted: 0,
        repeated: 0,
        rejects: Rejects::default(),
        oddities: Oddities::default(),
    };
    let (changes, Sieve { accepted, repeated, rejects, oddities, .. }) =
        claims.into_changes(dir, Mode::Import(now), start)?;
    (receipt.accepted, receipt.repeated, receipt.warnings) = (accepted, repeated, oddities.warnings());
    receipt.rejects.absorb(rejects);
    Ok(changes)
}

/// Sifts the rows of one page.
struct Sieve<'a> {
    table: &'static Table,
    earlier_rejects: &'a Rejects,
    draft: Draft,
    accepted: usize,
    repeated: usize,
    rejects: Rejects,
    oddities: Oddities,
}

impl Settler<Claim> for Sieve<'_> {
    /// Takes one of the records that share a key if they agree, and otherwise none.
    fn settle(&mut self, page: &[Row], stored: Option<&Row>, rivals: &[(Row, Claim)]) -> Option<Row> {
        let table = self.table;
        let judged: Vec<_> =
            rivals.iter().map(|(row, claim)| (*claim, self.judge(page, stored, row, *claim))).collect();
        let ((first, first_row), others) = judged.split_first()?;
        let agrees = |row: &Option<Row>| {
            first_row.as_ref().zip(row.as_ref()).is_some_and(|(one, other)| table.same_values(one, other))
        };
        if let Some((dissenter, _)) = others.iter().find(|(_, row)| !agrees(row)) {
            let key = table.describe_key(&rivals.first()?.0);
            for (claim, row) in judged.iter().filter(|(_, row)| row.is_some()) {
                let other = if agrees(row) { dissenter.number } else { first.number };
                let why = format!("row {other} has the same key, {key}, and other values; keep one");
                self.rejects.add(claim.number, why);
            }
            return None;
        }
        self.repeated += others.len();
        let fetched = |row: &Row| row.cell(table.stamp()?).parse::<Timestamp>().ok();
        let rows = judged.into_iter().filter_map(|(claim, row)| Some((claim, row?)));
        let (claim, row) =
            rows.reduce(|one, other| if fetched(&other.1) > fetched(&one.1) { other } else { one })?;
        self.accepted += 1;
        self.oddities.note(table, stored, &row, claim);
        Some(row)
    }

    fn absorb(&mut self, later: Self) {
        self.accepted += later.accepted;
        self.repeated += later.repeated;
        self.rejects.absorb(later.rejects);
        self.oddities.absorb(later.oddities);
    }
}

impl Sieve<'_> {
    /// `None` if the record is rejected, now or already.
    fn judge(
        &mut self,
        page: &[Row],
        stored: Option<&Row>,
        row: &Row,
        Claim { number, given }: Claim,
    ) -> Option<Row> {
        if self.earlier_rejects.has(number) {
            return None;
        }
        let judged = self.whole_row(stored, row, given).and_then(|row| match stored {
            Some(stored) if given.is_fix(self.table) => self.refuse_move(page, stored, &row).map(|()| row),
            _ => Ok(row),
        });
        judged.map_err(|why| self.rejects.add(number, why)).ok()
    }

    /// A fix that named the wrestlers of another bout would move them here, and give them this bout's result.
    fn refuse_move(&self, page: &[Row], stored: &Row, fixed: &Row) -> Result<(), String> {
        let Some(other) = moved_by_import(self.table, page, stored, fixed) else { return Ok(()) };
        Err(format!(
            "these wrestlers meet in {} already. Check the key; to move that bout here, give the whole row",
            self.table.describe_key(other)
        ))
    }

    /// A column that is not given keeps its stored value, unless it follows from one that changes.
    fn whole_row(&mut self, stored: Option<&Row>, row: &Row, given: Given) -> Result<Row, String> {
        let Self { table, draft, .. } = self;
        if let Some(stored) = stored {
            // The stored time is that of the values which are being replaced.
            let is_kept = |at, kind| !given.has(at) && kind != Kind::Time;
            let columns = table.columns.iter().enumerate();
            draft.load(
                columns.map(|(at, column)| if is_kept(at, column.kind) { stored } else { row }.cell(at)),
            );
            rules::follow_changes(draft, stored, given);
        } else if given.is_fix(table) {
            let (key, missing) =
                (table.describe_key(row), given.missing(table).collect::<Vec<_>>().join(", "));
            return Err(format!(
                "{} has no row {key} to change. Check the key; a new row also needs {missing}",
                table.name
            ));
        } else {
            draft.load(row.cells());
        }
        rules::complete(draft)?;
        let row = draft.row();
        table.check(&row).map(|()| row)
    }
}
