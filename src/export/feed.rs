//! Works out rows on a second thread, a few basho ahead of the writing.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::{panic, thread};

use super::source::Selection;
use crate::analysis::analyse;
use crate::analysis::{Career, Focus, Matchup, Matchups};
use crate::store::StoreError;

const BATCHES_AHEAD: usize = 2;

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
    let read = move |writer: &SyncSender<Batch>| {
        // If the writer has gone, the next batch finds that out.
        let start = || _ = send(writer, Batch::Start);
        analyse(selection.dir, focus, start, |(), basho| {
            let careers = if wanted == Wanted::Matchups { Vec::new() } else { basho.careers().collect() };
            send(writer, Batch::Basho { matchups: basho.matchups, careers })
        })
    };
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

/// Why the reading ended early.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    Unreadable(#[from] StoreError),
    #[error("the writer has failed")]
    WriterGone,
}

fn send(writer: &SyncSender<Batch>, batch: Batch) -> Result<(), Stop> {
    writer.send(batch).map_err(|_| Stop::WriterGone)
}
