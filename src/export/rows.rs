//! Reads or works out the rows of an export on a second thread, a little ahead of the writing.

use std::collections::BTreeMap;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::{mem, panic, thread};

use super::dataset::Dataset;
use super::error::ExportError;
use super::selection::Selection;
use crate::analysis::{Focus, Kimarite, Matchups, Tabular, Value, analyse};
use crate::store::{Column, Kind, Row};

const ROWS_IN_A_BATCH: usize = 128;
/// About two basho of matchups and careers.
const BATCHES_AHEAD: usize = 48;

/// A value for each column of a table.
pub type Values = Vec<Value>;
/// The number of rows in each table, by its name.
pub type RowCounts = BTreeMap<&'static str, u64>;
/// Rows, each with the position of its table among the datasets.
type Batch = Vec<(usize, Values)>;

/// Hands `write` each selected row, with the position of its table in `datasets`.
pub fn each_row(
    selection: Selection,
    datasets: &[Dataset],
    mut write: impl FnMut(usize, Values) -> Result<(), ExportError>,
) -> Result<RowCounts, ExportError> {
    let mut counts = vec![0; datasets.len()];
    thread::scope(|scope| {
        let (writer, batches) = sync_channel(BATCHES_AHEAD);
        let reader = scope.spawn(move || read(selection, datasets, Outbox { writer, batch: Batch::new() }));
        for (table, values) in batches.into_iter().flatten() {
            counts[table] += 1;
            write(table, values)?;
        }
        reader.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })?;
    Ok(datasets.iter().map(|dataset| dataset.name()).zip(counts).collect())
}

fn read(selection: Selection, datasets: &[Dataset], mut outbox: Outbox) -> Result<(), ExportError> {
    let (mut matchups, mut careers) = (None, None);
    for (at, dataset) in datasets.iter().enumerate() {
        match dataset {
            Dataset::Matchups => matchups = Some(at),
            Dataset::Careers => careers = Some(at),
            Dataset::Kimarite => Kimarite::all().iter().try_for_each(|row| outbox.add(at, row.values()))?,
            Dataset::Stored(table) => {
                selection.each_row(table, |row| outbox.add(at, stored_values(table.columns, row)))?;
            }
        }
    }
    // One walk through history gives both.
    if matchups.is_some() || careers.is_some() {
        let wanted = if matchups.is_some() { Matchups::All } else { Matchups::None };
        analyse(selection.dir, Focus { basho: selection.which, matchups: wanted }, |basho| {
            if let Some(at) = matchups {
                basho.matchups.iter().try_for_each(|row| outbox.add(at, row.values()))?;
            }
            if let Some(at) = careers {
                basho.careers().try_for_each(|row| outbox.add(at, row.values()))?;
            }
            Ok::<_, ExportError>(())
        })?;
    }
    outbox.send()
}

/// Whole numbers become numbers. Any other cell stays as it is spelled.
fn stored_values(columns: &[Column], row: &Row) -> impl Iterator<Item = Value> {
    columns.iter().enumerate().map(|(at, column)| match column.kind {
        // The reader has checked each cell, so only an empty one is not a number.
        Kind::Integer | Kind::Basho | Kind::Day => row.cell(at).parse::<u32>().ok().into(),
        _ => row.cell(at).into(),
    })
}

/// Gathers rows for the writer, since handing over each alone would cost more than writing it.
struct Outbox {
    writer: SyncSender<Batch>,
    batch: Batch,
}

impl Outbox {
    fn add(&mut self, table: usize, values: impl Iterator<Item = Value>) -> Result<(), ExportError> {
        self.batch.push((table, values.collect()));
        if self.batch.len() < ROWS_IN_A_BATCH { Ok(()) } else { self.send() }
    }

    fn send(&mut self) -> Result<(), ExportError> {
        self.writer.send(mem::take(&mut self.batch)).map_err(|_| ExportError::WriterStopped)
    }
}
