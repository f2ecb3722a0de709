//! Where a table's first cell changes, as one pass found it, so that the run's later passes can jump there.
//!
//! Bookmarks are never stored, and serve only the version of the file that they were taken from. A file
//! that is untidy or has an error gets none, since a jump would hide that.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::cursor::Place;
use super::{Row, Table};
use crate::sys::file_version::Version;

/// For each table's name: the first row of each basho, event or wrestler, and then the end.
type ByTable = BTreeMap<&'static str, (Version, Vec<Place>)>;

/// Its clones share what they hold.
#[derive(Debug, Clone, Default)]
pub(super) struct Bookmarks(Arc<Mutex<ByTable>>);

impl Bookmarks {
    pub fn begin_pass(&self, table: &Table, version: Version) -> Pass {
        let kept = self.lock().get(table.name).filter(|(taken_from, _)| *taken_from == version).cloned();
        Pass {
            bookmarks: self.clone(),
            table: table.name,
            version,
            known: kept.map(|(_, places)| places).unwrap_or_default(),
            found: Vec::new(),
            first_cell: String::new(),
        }
    }

    /// For a writer, since a file system may give two quick writes one time.
    pub fn forget(&self) {
        self.lock().clear();
    }

    fn lock(&self) -> MutexGuard<'_, ByTable> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One reading of a file: the bookmarks that an earlier one left, and those that it finds itself.
pub(super) struct Pass {
    bookmarks: Bookmarks,
    table: &'static str,
    version: Version,
    known: Vec<Place>,
    found: Vec<Place>,
    first_cell: String,
}

impl Pass {
    /// Where the first cell next changes. `None` if no earlier pass has left bookmarks.
    pub fn next_after(&self, place: Place) -> Option<Place> {
        self.known.get(self.known.partition_point(|known| known.row <= place.row)).copied()
    }

    pub fn note(&mut self, row: &Row, place: Place) {
        if row.cell(0) != self.first_cell {
            row.cell(0).clone_into(&mut self.first_cell);
            self.found.push(place);
        }
    }

    pub fn finish(mut self, end: Place) {
        self.found.push(end);
        self.bookmarks.lock().insert(self.table, (self.version, self.found));
    }
}
