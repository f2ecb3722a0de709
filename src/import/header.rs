//! Knows a table from the names of its columns.

use std::cmp::Reverse;
use std::fmt;

use csv::StringRecord;

use super::spelling::{is_blank, quoted, spells};
use crate::store::{Column, Kind, Table, tables};

/// A file's column names, set against the table that they come nearest to.
pub struct Header {
    pub table: &'static Table,
    /// As the file spells them. A blank one names no column.
    pub names: StringRecord,
    /// Where each of the table's columns is among the names.
    places: Vec<Option<usize>>,
}

impl Header {
    /// `None` unless the names include two columns of some table.
    pub fn nearest(names: &StringRecord) -> Option<Self> {
        let headers = tables::ALL.into_iter().map(|table| Self::against(table, names));
        headers.filter(|header| header.known() >= 2).min_by_key(Self::distance)
    }

    pub fn against(table: &'static Table, names: &StringRecord) -> Self {
        let place = |column| names.iter().position(|name| spells(name, column));
        Self { table, names: names.clone(), places: table.column_names().map(place).collect() }
    }

    /// Sorts the better of two headers first.
    pub fn distance(&self) -> (bool, Reverse<usize>, usize) {
        (!self.fits(), Reverse(self.known()), self.missing().count())
    }

    pub fn fits(&self) -> bool {
        self.missing().next().is_none() && self.surplus().next().is_none()
    }

    pub fn accepted(self) -> Result<Self, String> {
        if self.fits() {
            return Ok(self);
        }
        let all = self.table.column_names().collect::<Vec<_>>().join(", ");
        Err(format!(
            "its columns fit no table. The nearest is {}, but {self}. Its columns are: {all}",
            self.table.name
        ))
    }

    pub fn places(&self) -> &[Option<usize>] {
        &self.places
    }

    pub fn has(&self, column: &str) -> bool {
        self.names.iter().any(|name| spells(name, column))
    }

    /// The table's columns, each with its cell in a record. One that the file lacks is empty.
    pub fn arrange<'a>(&self, cells: &'a StringRecord) -> impl Iterator<Item = (&'static Column, &'a str)> {
        let cell = |place: &Option<usize>| place.and_then(|at| cells.get(at)).unwrap_or_default();
        self.table.columns.iter().zip(self.places.iter().map(cell))
    }

    /// How many of the table's columns the file has.
    pub fn known(&self) -> usize {
        self.places.iter().flatten().count()
    }

    fn missing(&self) -> impl Iterator<Item = &'static str> {
        let columns = self.table.columns.iter().zip(&self.places);
        columns
            .filter(|(column, place)| place.is_none() && !is_optional(self.table, column))
            .map(|(column, _)| column.name)
    }

    /// Names that are unknown, or that name a column for the second time.
    fn surplus(&self) -> impl Iterator<Item = &str> {
        let names = self.names.iter().enumerate();
        names.filter(|&(at, name)| !is_blank(name) && !self.places.contains(&Some(at))).map(|(_, name)| name)
    }
}

/// Says which columns are at fault.
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_known = |name| self.table.column_names().any(|column| spells(name, column));
        let surplus = self.surplus().take(20).map(|name| {
            format!("{} is {}", quoted(name), if is_known(name) { "there twice" } else { "unknown" })
        });
        let missing = self.missing().map(|name| format!("{name} is missing"));
        f.write_str(&missing.chain(surplus).collect::<Vec<_>>().join(", "))
    }
}

/// Whether the column follows from the others, or may be unknown.
fn is_optional(table: &Table, column: &Column) -> bool {
    match column.name {
        "event_type" | "is_regular" | "note" => true,
        // There it says which banzuke the name is from, which the key does not.
        "source_url" => table.name != tables::CURRENT_NAMES.name,
        _ => column.kind == Kind::Time || column.is_appended,
    }
}
