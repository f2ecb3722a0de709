//! Parts a file's records into rows to merge, each key once, and rejects.

use super::draft::Draft;
use super::header::Header;
use super::record::Record;
use super::rejects::Rejects;
use super::rules;
use super::sheet::Sheet;
use crate::model::Timestamp;
use crate::store::{Row, Table};

/// Bounds the memory that a file of very short rows can take.
const MAX_ROWS: usize = 5_000_000;

#[derive(Default)]
pub struct Sifted {
    pub rows: Vec<Row>,
    /// Each record that was read is among the rows, repeated or rejected.
    pub read: usize,
    /// Records that say what another has said.
    pub repeated: usize,
    pub rejects: Rejects,
}

/// A record whose key could be read.
struct Claim {
    key: String,
    number: usize,
    /// `None` if it is rejected for its other values.
    row: Option<Row>,
}

pub fn sift(sheet: &Sheet) -> Result<Sifted, String> {
    let (mut sifted, mut claims) = (Sifted::default(), Vec::new());
    sheet.each_record(&mut |record| {
        sifted.read += 1;
        if sifted.read > MAX_ROWS {
            return Err(format!("it is over the limit of {MAX_ROWS} rows; split it, and import each part"));
        }
        claims.extend(sifted.judge(&sheet.header, record));
        Ok(())
    })?;
    claims.sort_by(|one, other| one.key.cmp(&other.key));
    for rivals in claims.chunk_by_mut(|one, other| one.key == other.key) {
        sifted.settle(sheet.header.table, rivals);
    }
    Ok(sifted)
}

impl Sifted {
    fn judge(&mut self, header: &Header, Record { number, cells, flaw }: Record) -> Option<Claim> {
        if let Some(flaw) = flaw {
            self.rejects.add(number, flaw);
            return None;
        }
        let table = header.table;
        let (mut draft, problems) = Draft::new(header, cells);
        let verdict =
            if problems.is_empty() { rules::complete(&mut draft) } else { Err(problems.join("; ")) };
        let row = draft.row();
        let is_good =
            verdict.and_then(|()| table.check(&row)).map_err(|why| self.rejects.add(number, why)).is_ok();
        draft.has_key().then(|| Claim { key: table.describe_key(&row), number, row: is_good.then_some(row) })
    }

    /// Takes one of the records that share a key if they agree, and otherwise none.
    fn settle(&mut self, table: &Table, rivals: &mut [Claim]) {
        let Some(first) = rivals.first() else { return };
        let agrees = |claim: &&Claim| {
            first
                .row
                .as_ref()
                .zip(claim.row.as_ref())
                .is_some_and(|(one, other)| table.same_values(one, other))
        };
        if let Some(dissenter) = rivals.iter().skip(1).find(|claim| !agrees(claim)) {
            for claim in rivals.iter().filter(|claim| claim.row.is_some()) {
                let other = if agrees(&claim) { dissenter.number } else { first.number };
                let why = format!("row {other} has the same key, {}, and other values; keep one", claim.key);
                self.rejects.add(claim.number, why);
            }
            return;
        }
        self.repeated += rivals.len() - 1;
        let rows = rivals.iter_mut().filter_map(|claim| claim.row.take());
        let fetched = |row: &Row| row.cell(table.stamp()?).parse::<Timestamp>().ok();
        self.rows.extend(rows.reduce(|one, other| if fetched(&other) > fetched(&one) { other } else { one }));
    }
}
