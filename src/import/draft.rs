//! A row on its way in, whose cells go by their columns' names.

use std::fmt::Display;
use std::str::FromStr;

use csv::StringRecord;

use super::cell;
use super::header::Header;
use super::spelling::quoted;
use crate::store::{Row, Table};

pub struct Draft {
    pub table: &'static Table,
    cells: Vec<String>,
}

impl Draft {
    /// Normalises each cell. One that cannot be read is left empty, and its problem is returned.
    pub fn new(header: &Header, cells: &StringRecord) -> (Self, Vec<String>) {
        let mut problems = Vec::new();
        let cells = header.arrange(cells).map(|(column, raw)| {
            cell::normalise(column, raw).map_err(|problem| problems.push(problem)).unwrap_or_default()
        });
        (Self { table: header.table, cells: cells.collect() }, problems)
    }

    pub fn row(&self) -> Row {
        self.cells.iter().collect()
    }

    pub fn has_key(&self) -> bool {
        self.table.key.iter().all(|&at| self.cells.get(at).is_some_and(|cell| !cell.is_empty()))
    }

    /// Empty if the table has no such column.
    pub fn get(&self, column: &str) -> &str {
        self.table
            .column_names()
            .zip(&self.cells)
            .find(|(name, _)| *name == column)
            .map_or("", |(_, cell)| cell)
    }

    /// The value of a cell that must not be empty.
    pub fn require<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T, String> {
        match self.get(column) {
            "" => Err(format!("{column} is empty")),
            cell => cell.parse().map_err(|error| format!("{column} is {}: {error}", quoted(cell))),
        }
    }

    /// Gives an empty cell this value.
    pub fn fill(&mut self, column: &str, value: impl Display) {
        if self.get(column).is_empty() {
            self.set(column, value.to_string());
        }
    }

    /// Sets a cell that follows from the `source` column, unless it says something else.
    pub fn derive(&mut self, column: &str, value: &str, source: &str) -> Result<(), String> {
        let found = self.get(column);
        if !found.is_empty() && !found.eq_ignore_ascii_case(value) {
            return Err(format!(
                "{column} is {}, but {source} {} makes it {value:?}",
                quoted(found),
                self.get(source)
            ));
        }
        self.set(column, value.into());
        Ok(())
    }

    fn set(&mut self, column: &str, value: String) {
        if let Some((_, cell)) =
            self.table.column_names().zip(&mut self.cells).find(|(name, _)| *name == column)
        {
            *cell = value;
        }
    }
}
