//! Walks a table in key order: straight from the file, or from memory if the file is not sorted.

use super::bookmarks::Pass;
use super::key::Key;
use super::reader::Reader;
use super::{DataDir, Row, StoreError, Table};

/// The tables that have turned out to be unsorted.
#[derive(Default, Clone)]
pub(super) struct Unsorted(Vec<&'static str>);

/// Runs `pass`, and again each time that one of its cursors finds its table unsorted.
pub(super) fn in_key_order<T>(
    mut pass: impl FnMut(&Unsorted) -> Result<T, StoreError>,
) -> Result<T, StoreError> {
    let mut unsorted = Unsorted::default();
    loop {
        match pass(&unsorted) {
            Err(StoreError::Unsorted(table)) => unsorted.0.push(table),
            outcome => return outcome,
        }
    }
}

/// A point between two rows.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Place {
    pub row: u64,
    pub byte: u64,
}

enum Source {
    File(Box<Reader>),
    Memory(std::vec::IntoIter<Row>),
}

pub(super) struct Cursor {
    table: &'static Table,
    source: Source,
    pass: Option<Pass>,
    row: Row,
    key: Key,
    previous_key: Key,
    passed: u64,
    is_duplicate: bool,
    at_end: bool,
}

impl Cursor {
    pub fn open(dir: &DataDir, table: &'static Table, unsorted: &Unsorted) -> Result<Self, StoreError> {
        let source = if unsorted.0.contains(&table.name) {
            let mut rows = dir.collect(table, |row| Some(row.cells().collect::<Row>()))?;
            rows.sort_by_cached_key(|row| Key::of(table, row));
            Source::Memory(rows.into_iter())
        } else {
            Reader::open(dir, table)?
                .map_or(Source::Memory(Default::default()), |reader| Source::File(reader.into()))
        };
        let version = if let Source::File(reader) = &source { reader.version() } else { None };
        let (key, previous_key) = Default::default();
        let mut cursor = Self {
            table,
            source,
            pass: version.map(|version| dir.bookmarks.begin_pass(table, version)),
            row: Row::default(),
            key,
            previous_key,
            passed: 0,
            is_duplicate: false,
            at_end: false,
        };
        cursor.load()?;
        Ok(cursor)
    }

    pub fn row(&self) -> Option<&Row> {
        (!self.at_end).then_some(&self.row)
    }

    pub fn key(&self) -> Option<&Key> {
        (!self.at_end).then_some(&self.key)
    }

    /// Whether the row before this one has the same key.
    pub fn is_duplicate(&self) -> bool {
        self.is_duplicate && !self.at_end
    }

    /// The point before the current row.
    pub fn place(&self) -> Place {
        let byte = match &self.source {
            Source::File(reader) => reader.offset(),
            Source::Memory(_) => 0,
        };
        Place { row: self.passed, byte }
    }

    /// Whether the file's bytes, so far, can be copied in place of its rows.
    pub fn is_verbatim(&self) -> bool {
        matches!(&self.source, Source::File(reader) if reader.is_verbatim())
    }

    pub fn advance(&mut self) -> Result<(), StoreError> {
        self.passed += 1;
        self.load()
    }

    pub fn advance_to(&mut self, key: &Key) -> Result<(), StoreError> {
        while self.key().is_some_and(|current| current < key) {
            self.advance()?;
        }
        Ok(())
    }

    /// Advances past the rows of a scope, and returns them.
    pub fn take_scope(&mut self, scope: &Key) -> Result<Vec<Row>, StoreError> {
        self.advance_to(scope)?;
        let mut rows = Vec::new();
        while self.key().is_some_and(|key| key.is_within(scope)) {
            rows.push(self.row.clone());
            self.advance()?;
        }
        Ok(rows)
    }

    /// Advances past this row, and with little work past others that have the same first cell. Those are
    /// not checked, nor is their order. Some of them may be left.
    pub fn skim(&mut self) -> Result<(), StoreError> {
        let bookmark = self.pass.as_ref().and_then(|pass| pass.next_after(self.place()));
        let Source::File(reader) = &mut self.source else { return self.advance() };
        if let Some(next) = bookmark {
            reader.jump_to(next.byte)?;
            self.passed = next.row;
        } else {
            self.passed += 1 + reader.skip(self.row.cell(0));
        }
        self.load()
    }

    fn load(&mut self) -> Result<(), StoreError> {
        self.read_row().inspect_err(|_| self.pass = None)?;
        self.leave_bookmark();
        Ok(())
    }

    fn read_row(&mut self) -> Result<(), StoreError> {
        self.at_end = match &mut self.source {
            Source::File(reader) => !reader.read(&mut self.row)?,
            Source::Memory(rows) => rows.next().map(|row| self.row = row).is_none(),
        };
        if !self.at_end {
            std::mem::swap(&mut self.key, &mut self.previous_key);
            self.key.set(self.table, &self.row);
            let order = self.key.cmp(&self.previous_key);
            self.is_duplicate = order.is_eq();
            if order.is_lt() {
                return Err(StoreError::Unsorted(self.table.name));
            }
        }
        Ok(())
    }

    fn leave_bookmark(&mut self) {
        let place = self.place();
        if self.at_end {
            if let Some(pass) = self.pass.take().filter(|_| self.is_verbatim()) {
                pass.finish(place);
            }
        } else if let Some(pass) = &mut self.pass {
            pass.note(&self.row, place);
        }
    }
}

impl DataDir {
    /// What `pick` makes of each row of a table, in the file's order.
    pub(super) fn collect<T>(
        &self,
        table: &'static Table,
        mut pick: impl FnMut(&Row) -> Option<T>,
    ) -> Result<Vec<T>, StoreError> {
        let mut picked = Vec::new();
        self.each_row(table, |row| {
            picked.extend(pick(row));
            Ok::<_, StoreError>(())
        })?;
        Ok(picked)
    }

    /// Each row that repeats the key of another.
    pub fn duplicates(&self, table: &'static Table) -> Result<Vec<Row>, StoreError> {
        in_key_order(|unsorted| {
            let (mut cursor, mut found) = (Cursor::open(self, table, unsorted)?, Vec::new());
            while let Some(row) = cursor.row() {
                found.extend(cursor.is_duplicate().then(|| row.clone()));
                cursor.advance()?;
            }
            Ok(found)
        })
    }
}
