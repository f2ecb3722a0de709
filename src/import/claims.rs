//! Reads a file's records into rows in the tables' spelling, each of which claims a key.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use super::columns::Given;
use super::normalise::Normaliser;
use super::receipt::Receipt;
use super::record::Record;
use super::sheet::Sheet;
use crate::store::Pile;

/// Bounds the memory that a file of very short rows can take.
const MAX_ROWS: usize = 5_000_000;
/// Enough that waking the other thread for each batch costs little.
const RECORDS_IN_A_BATCH: usize = 2000;

/// Where a row came from.
#[derive(Clone, Copy)]
pub struct Claim {
    pub number: u32,
    pub given: Given,
}

/// Rejects the records that have a bad cell. If its key can be read, such a record still claims it.
pub fn read(sheet: &Sheet, receipt: &mut Receipt) -> Result<Pile<Claim>, String> {
    // Another thread finds the records while this one judges them.
    let (sender, batches) = mpsc::sync_channel(2);
    thread::scope(|scope| {
        let finder = scope.spawn(move || find_records(sheet, &sender));
        let (mut claims, mut normaliser) = (Pile::new(sheet.header.table), Normaliser::new(&sheet.header));
        for Record { number, cells, given, flaw } in batches.into_iter().flatten() {
            receipt.rows += 1;
            if let Some(flaw) = flaw {
                receipt.rejects.add(number, flaw);
                continue;
            }
            let (draft, problems) = normaliser.read(&cells);
            let gap = draft.gap_in_key();
            if !problems.is_empty() {
                receipt.rejects.add(number, problems.join("; "));
            } else if let Some(column) = gap {
                // A file may leave out `event_id`, which then follows from those two.
                let has_column = draft.table.position(column).is_some_and(|at| given.has(at));
                let column = if has_column { column } else { "basho or day" };
                receipt.rejects.add(number, format!("{column} is empty"));
            }
            if gap.is_none() {
                claims.add(&draft.row(), Claim { number, given });
            }
        }
        finder.join().unwrap_or_else(|panic| resume_unwind(panic)).map(|()| claims)
    })
}

fn find_records(sheet: &Sheet, batches: &SyncSender<Vec<Record>>) -> Result<(), String> {
    let (mut batch, mut count) = (Vec::new(), 0);
    let send = |batch| batches.send(batch).map_err(|error| error.to_string());
    sheet.each_record(&mut |record| {
        count += 1;
        if count > MAX_ROWS {
            return Err(format!("it is over the limit of {MAX_ROWS} rows; split it, and import each part"));
        }
        batch.push(record);
        if batch.len() == RECORDS_IN_A_BATCH { send(std::mem::take(&mut batch)) } else { Ok(()) }
    })?;
    send(batch)
}
