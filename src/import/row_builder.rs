//! A row on its way in, whose cells go by their columns' names.

use std::fmt::Display;
use std::str::FromStr;

use crate::model::{Page, quoted};
use crate::store::{Col, Row, Table};

pub struct RowBuilder {
    pub table: &'static Table,
    cells: Vec<String>,
}

impl RowBuilder {
    pub fn new(table: &'static Table) -> Self {
        Self { table, cells: vec![String::new(); table.columns.len()] }
    }

    /// Starts on another row.
    pub fn load<'a>(&mut self, cells: impl Iterator<Item = &'a str>) {
        self.cells.iter_mut().zip(cells).for_each(|(own, cell)| cell.clone_into(own));
    }

    pub fn cells(&self) -> &[String] {
        &self.cells
    }

    pub fn row(&self) -> Row {
        self.cells.iter().collect()
    }

    /// The first column of the key that is empty.
    pub fn gap_in_key(&self) -> Option<&'static str> {
        self.table.gap_in_key(|at| self.cells.get(at).is_none_or(String::is_empty))
    }

    /// The day, banzuke or wrestler that it belongs to.
    pub fn owner(&self) -> Option<Page> {
        let part = |part: usize| self.table.key.get(part).map_or("", |&at| self.cells[at].as_str());
        self.table.owner_of_key(part(0), part(1))
    }

    /// Empty if the table has no such column.
    #[inline]
    pub fn get(&self, col: Col) -> &str {
        self.table.find(col).and_then(|at| self.cells.get(at)).map_or("", |cell| cell)
    }

    /// The value of a cell that must not be empty.
    #[inline]
    pub fn require<T: FromStr<Err: Display>>(&self, col: Col) -> Result<T, String> {
        match self.get(col) {
            "" => Err(format!("{col} is empty")),
            cell => cell.parse().map_err(|error| format!("{col} is {}: {error}", quoted(cell))),
        }
    }

    /// Gives an empty cell a value.
    pub fn fill(&mut self, col: Col, value: impl FnOnce() -> String) {
        if self.get(col).is_empty() {
            self.set(col, &value());
        }
    }

    /// Sets a cell that follows from the `source` column, unless it says something else.
    pub fn derive(&mut self, col: Col, value: &str, source: Col) -> Result<(), String> {
        let found = self.get(col);
        if found == value {
            return Ok(());
        }
        if !found.is_empty() && !found.eq_ignore_ascii_case(value) {
            return Err(format!(
                "{col} is {}, but {source} {} makes it {value:?}",
                quoted(found),
                self.get(source)
            ));
        }
        self.set(col, value);
        Ok(())
    }

    #[inline]
    pub fn set(&mut self, col: Col, value: &str) {
        if let Some(cell) = self.table.find(col).and_then(|at| self.cells.get_mut(at)) {
            value.clone_into(cell);
        }
    }
}
