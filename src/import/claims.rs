//! Reads a file's records into rows in the tables' spelling, each of which claims a key.

use super::columns::Given;
use super::normalise::Normaliser;
use super::receipt::Receipt;
use super::record::Record;
use super::sheet::Sheet;
use crate::store::Pile;

/// Bounds the memory that a file of very short rows can take.
const MAX_ROWS: usize = 5_000_000;

/// Where a row came from.
#[derive(Clone, Copy)]
pub struct Claim {
    pub number: u32,
    pub given: Given,
}

/// Rejects the records that have a bad cell. If its key can be read, such a record still claims it.
pub fn read(sheet: &Sheet, receipt: &mut Receipt) -> Result<Pile<Claim>, String> {
    let table = sheet.header.table;
    let (mut claims, mut normaliser) = (Pile::new(table), Normaliser::new(&sheet.header));
    sheet.each_record(&mut |Record { number, cells, given, flaw }| {
        receipt.rows += 1;
        if receipt.rows > MAX_ROWS {
            return Err(format!("it is over the limit of {MAX_ROWS} rows; split it, and import each part"));
        }
        if let Some(flaw) = flaw {
            receipt.rejects.add(number, flaw);
            return Ok(());
        }
        let (draft, problems) = normaliser.read(cells);
        if !problems.is_empty() {
            receipt.rejects.add(number, problems.join("; "));
        } else if let Some(column) = draft.gap_in_key() {
            // A file may leave out `event_id`, which then follows from those two.
            let has_column = table.position(column).is_some_and(|at| given.has(at));
            let column = if has_column { column } else { "basho or day" };
            receipt.rejects.add(number, format!("{column} is empty"));
        }
        if draft.gap_in_key().is_none() {
            claims.add(&draft.row(), Claim { number, given });
        }
        Ok(())
    })?;
    Ok(claims)
}
