//! Reads or works out rows on a second thread, a little ahead of the writing.

use std::collections::BTreeMap;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::{mem, panic, thread};

use super::dataset::Dataset;
use super::error::ExportError;
use super::rikishi_bout::RikishiBout;
use super::selection::Selection;
use crate::analysis::{Analysed, Career, Focus, Kimarite, Matchups, Tabular, Value, analyse};
use crate::store::{Kind, tables};

const ROWS_IN_A_BATCH: usize = 128;
/// About two basho of matchups and careers.
const BATCHES_AHEAD: usize = 48;

/// A value for each column of an extract.
pub type Values = Vec<Value>;
/// The number of rows in each table, by its name.
pub type RowsWritten = BTreeMap<&'static str, u64>;
/// Sees each basho that rows are worked out from, with its rows of `careers` if those are wanted.
pub type Observer<'a> = &'a mut (dyn FnMut(&Analysed, &[Career]) + Send);
/// The position of a column, and what a row must have there to be wanted.
pub type RowTest = (usize, Box<dyn Fn(&Value) -> bool + Sync>);
/// Rows, each with the position of its extract.
type Batch = Vec<(usize, Values)>;

/// Some columns of some rows of a table.
pub struct Extract {
    pub dataset: Dataset,
    /// Their positions. There is at least one.
    pub columns: Vec<usize>,
    pub tests: Vec<RowTest>,
}

impl Extract {
    pub fn whole(dataset: Dataset) -> Self {
        Self { dataset, columns: (0..dataset.columns().len()).collect(), tests: Vec::new() }
    }

    pub fn column_names(&self) -> impl Iterator<Item = &'static str> {
        self.columns.iter().map(|&at| self.dataset.columns()[at].name)
    }
}

/// Hands `write` each selected row, with the position of its extract.
pub fn each_row(
    selection: Selection,
    extracts: &[Extract],
    observer: Option<Observer>,
    mut write: impl FnMut(usize, Values) -> Result<(), ExportError>,
) -> Result<RowsWritten, ExportError> {
    let mut counts = vec![0; extracts.len()];
    thread::scope(|scope| {
        let (writer, batches) = sync_channel(BATCHES_AHEAD);
        let mut outbox = Outbox { extracts, writer, batch: Batch::new() };
        let reader = scope.spawn(move || {
            read_stored(selection, &mut outbox)?;
            work_out(selection, &mut outbox, observer)?;
            outbox.send()
        });
        for (extract, values) in batches.into_iter().flatten() {
            counts[extract] += 1;
            write(extract, values)?;
        }
        reader.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })?;
    Ok(extracts.iter().map(|extract| extract.dataset.name()).zip(counts).collect())
}

fn read_stored(selection: Selection, outbox: &mut Outbox) -> Result<(), ExportError> {
    for (at, extract) in outbox.extracts.iter().enumerate() {
        if let Dataset::Stored(table) = extract.dataset {
            selection.each_row(table, |row| {
                outbox.add(at, |column| stored_value(table.columns[column].kind, row.cell(column)))
            })?;
        }
    }
    outbox.add_all(Dataset::Kimarite, Kimarite::all().iter().copied())
}

/// Whole numbers become numbers. Any other cell stays as it is spelled.
fn stored_value(kind: Kind, cell: &str) -> Value {
    match kind {
        // The reader has checked each cell, so only an empty one is not a number.
        Kind::Integer | Kind::Basho | Kind::Day => cell.parse::<u32>().ok().into(),
        _ => cell.into(),
    }
}

/// One walk through history gives all three of its tables. An observer also gets it for the stored bouts, since
/// only the walk can tell what they lack.
fn work_out(
    selection: Selection,
    outbox: &mut Outbox,
    mut observer: Option<Observer>,
) -> Result<(), ExportError> {
    let wants = |dataset| outbox.place_of(dataset).is_some();
    let (wants_bouts, wants_careers) =
        (wants(Dataset::Matchups) || wants(Dataset::RikishiBouts), wants(Dataset::Careers));
    let observes_bouts = observer.is_some() && wants(Dataset::Stored(&tables::BOUTS));
    let matchups = match (wants_bouts, wants_careers || observes_bouts) {
        (true, _) => selection.man.map_or(Matchups::All, Matchups::Of),
        (false, true) => Matchups::None,
        (false, false) => return Ok(()),
    };
    analyse(selection.dir, Focus { basho: selection.which, matchups }, |mut basho| {
        let careers = if wants_careers { basho.careers().collect() } else { Vec::new() };
        if let Some(observe) = &mut observer {
            observe(&basho, &careers);
        }
        outbox.add_all(Dataset::RikishiBouts, basho.matchups.iter().flat_map(RikishiBout::of))?;
        outbox.add_all(Dataset::Matchups, basho.matchups.drain(..))?;
        outbox.add_all(Dataset::Careers, careers)
    })
}

/// Gathers rows for the writer, since handing over each alone would cost more than writing it.
struct Outbox<'a> {
    extracts: &'a [Extract],
    writer: SyncSender<Batch>,
    batch: Batch,
}

impl Outbox<'_> {
    fn place_of(&self, dataset: Dataset) -> Option<usize> {
        self.extracts.iter().position(|extract| extract.dataset == dataset)
    }

    /// Does nothing if the table is not wanted.
    fn add_all(
        &mut self,
        dataset: Dataset,
        rows: impl IntoIterator<Item: Tabular>,
    ) -> Result<(), ExportError> {
        let Some(at) = self.place_of(dataset) else { return Ok(()) };
        rows.into_iter().try_for_each(|row| self.add(at, |column| row.value(column)))
    }

    fn add(&mut self, at: usize, value_in: impl Fn(usize) -> Value) -> Result<(), ExportError> {
        let Extract { columns, tests, .. } = &self.extracts[at];
        if tests.iter().all(|(column, passes)| passes(&value_in(*column))) {
            self.batch.push((at, columns.iter().map(|&column| value_in(column)).collect()));
        }
        if self.batch.len() < ROWS_IN_A_BATCH { Ok(()) } else { self.send() }
    }

    fn send(&mut self) -> Result<(), ExportError> {
        let full = mem::replace(&mut self.batch, Batch::with_capacity(ROWS_IN_A_BATCH));
        self.writer.send(full).map_err(|_| ExportError::WriterStopped)
    }
}
