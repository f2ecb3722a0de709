//! Reads one table a basho at a time.

use super::cursor::{Cursor, Unsorted};
use super::{DataDir, Row, StoreError, Table};
use crate::model::{Basho, Event, Flaw, Page, Text, Timestamp};

/// A table whose first column names a basho, or an event of one.
pub(super) struct Groups {
    table: &'static Table,
    cursor: Cursor,
    /// The first cell of the cursor's row, and the basho that it names.
    first_cell: String,
    basho: Option<Basho>,
}

/// What one basho's rows hold.
pub(super) struct Group<T> {
    pub values: Vec<T>,
    pub stamps: Vec<(Page, Timestamp)>,
    pub flaws: Vec<Flaw>,
}

impl Groups {
    pub fn open(dir: &DataDir, table: &'static Table, unsorted: &Unsorted) -> Result<Self, StoreError> {
        let cursor = Cursor::open(dir, table, unsorted)?;
        let mut groups = Self { table, cursor, first_cell: String::new(), basho: None };
        groups.find_basho()?;
        Ok(groups)
    }

    /// The basho that comes next. `None` at the table's end.
    pub fn basho(&self) -> Option<Basho> {
        self.basho
    }

    /// Passes over the rows of events that are no basho's.
    fn find_basho(&mut self) -> Result<(), StoreError> {
        while let Some(first) = self.cursor.row().map(|row| row.cell(0)) {
            if first != self.first_cell {
                self.basho = first.parse().map(|event: Event| event.basho).or_else(|_| first.parse()).ok();
                first.clone_into(&mut self.first_cell);
            }
            if self.basho.is_some() {
                return Ok(());
            }
            self.cursor.advance()?;
        }
        self.basho = None;
        Ok(())
    }

    /// Moves past the basho's rows, most of them unread.
    pub fn skip(&mut self, basho: Basho) -> Result<(), StoreError> {
        while self.basho == Some(basho) {
            self.cursor.skim()?;
            self.find_basho()?;
        }
        Ok(())
    }

    pub fn take<T>(
        &mut self,
        basho: Basho,
        decode: impl Fn(&Row) -> Option<T>,
    ) -> Result<Group<T>, StoreError> {
        let mut group = Group { values: Vec::new(), stamps: Vec::new(), flaws: Vec::new() };
        let columns = [self.table.position("day"), self.table.stamp()];
        let mut last_stamped = Row::default();
        while let Some(row) = self.cursor.row().filter(|_| self.basho == Some(basho)) {
            if self.cursor.is_duplicate() {
                group.flaws.push(self.table.duplicate(row));
            }
            match decode(row) {
                Some(value) => group.values.push(value),
                None => group.flaws.push(self.table.flaw(row, "its columns do not fit together")),
            }
            // A page's rows mostly share one time, which is slow to parse.
            if columns.iter().flatten().any(|&at| !row.agrees_at(at, &last_stamped)) {
                let [day, time] = columns.map(|at| at.map_or("", |at| row.cell(at)));
                let page = day.parse().map_or(Page::Banzuke(basho), |day| Page::Results(basho, day));
                group.stamps.extend(time.parse().ok().map(|time| (page, time)));
                last_stamped.copy_from(row);
            }
            self.cursor.advance()?;
            self.find_basho()?;
        }
        Ok(group)
    }
}

impl Table {
    fn flaw(&self, row: &Row, problem: &str) -> Flaw {
        let cell = |name| self.cell(row, name);
        Flaw {
            basho: cell("basho").and_then(|basho| basho.parse().ok()),
            rid: cell("rid").and_then(|rid| rid.parse().ok()),
            day: cell("day").and_then(|day| day.parse().ok()),
            message: format!("{} {}: {problem}", self.name, Text::new(&self.describe_key(row))),
        }
    }

    /// The flaw of a row that repeats the key of another.
    pub fn duplicate(&self, row: &Row) -> Flaw {
        self.flaw(row, "duplicate key")
    }
}
