//! Reads on a second thread, a few batches ahead of the writing.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::{mem, panic, thread};

use super::source::Selection;
use crate::analyse::analyse;
use crate::analysis::{Career, Focus, Matchup, Matchups};
use crate::store::{Row, StoreError, Table};

const BATCHES_AHEAD: usize = 2;
const ROWS_IN_A_BATCH: usize = 2000;

/// Which of the worked-out tables to make rows for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Matchups,
    Careers,
    Both,
}

pub enum Batch {
    /// Comes first, and again if a table turns out to be unsorted: forget the rows so far.
    Start,
    Basho {
        matchups: Vec<Matchup>,
        careers: Vec<Career>,
    },
}

/// Hands `write` the worked-out rows, a basho at a time.
pub fn worked_out<E: From<StoreError>>(
    selection: Selection,
    wanted: Wanted,
    write: impl FnMut(Batch) -> Result<(), E>,
) -> Result<(), E> {
    let matchups = if wanted == Wanted::Careers { Matchups::None } else { Matchups::All };
    let focus = Focus { basho: selection.which, matchups };
    let read = |writer: &SyncSender<Batch>| {
        // If the writer has gone, the next batch finds that out.
        let start = || _ = send(writer, Batch::Start);
        analyse(selection.dir, focus, start, |(), basho| {
            let careers = if wanted == Wanted::Matchups { Vec::new() } else { basho.careers().collect() };
            send(writer, Batch::Basho { matchups: basho.matchups, careers })
        })
    };
    overlap(read, write)
}

/// Hands `write` the wanted rows of a stored table, some at a time.
pub fn stored<E: From<StoreError>>(
    selection: Selection,
    table: &'static Table,
    mut write: impl FnMut(&[Row]) -> Result<(), E>,
) -> Result<(), E> {
    let read = |writer: &SyncSender<Vec<Row>>| {
        let mut rows = Vec::new();
        selection.each_row(table, |row| {
            rows.push(row.clone());
            if rows.len() < ROWS_IN_A_BATCH { Ok(()) } else { send(writer, mem::take(&mut rows)) }
        })?;
        send(writer, rows)
    };
    overlap(read, |rows| write(&rows))
}

/// Why the reading ended early.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    Unreadable(#[from] StoreError),
    #[error("the writer has failed")]
    WriterGone,
}

fn send<T>(writer: &SyncSender<T>, batch: T) -> Result<(), Stop> {
    writer.send(batch).map_err(|_| Stop::WriterGone)
}

fn overlap<T: Send, E: From<StoreError>>(
    read: impl FnOnce(&SyncSender<T>) -> Result<(), Stop> + Send,
    write: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    thread::scope(|scope| {
        let (writer, batches) = sync_channel(BATCHES_AHEAD);
        let reader = scope.spawn(move || read(&writer));
        batches.into_iter().try_for_each(write)?;
        match reader.join().unwrap_or_else(|cause| panic::resume_unwind(cause)) {
            Err(Stop::Unreadable(error)) => Err(error.into()),
            Ok(()) | Err(Stop::WriterGone) => Ok(()),
        }
    })
}
