//! Knows a table from the names of its columns.

use std::cmp::Reverse;
use std::fmt;

use csv::StringRecord;

use crate::model::{is_blank, quoted, spells};
use crate::store::{Col, Kind, Table, tables};

/// A file's column names, set against the table that they come nearest to.
pub struct Header {
    pub table: &'static Table,
    /// As the file spells them. A blank one names no column.
    pub names: StringRecord,
    /// Where each of the table's columns is among the names.
    places: Vec<Option<usize>>,
    pub given: Given,
    fit: Fit,
}

/// How well names suit a table, from the best down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// They are enough for a new row.
    WholeRows,
    /// They are the key and some other columns, which is enough to change a stored row.
    Fixes,
    None,
}

impl Header {
    /// `None` unless the names include two columns of some table.
    pub fn nearest(names: &StringRecord) -> Option<Self> {
        let headers = tables::ALL.into_iter().map(|table| Self::against(table, names));
        headers.filter(|header| header.known() >= 2).min_by_key(Self::distance)
    }

    pub fn against(table: &'static Table, names: &StringRecord) -> Self {
        let place = |column| names.iter().position(|name| names_column(name, table, column));
        let places: Vec<_> = table.column_names().map(place).collect();
        let given: Given = (0..).zip(&places).filter_map(|(at, place)| place.and(Some(at))).collect();
        let mut header = Self { table, names: names.clone(), places, given, fit: Fit::None };
        if header.surplus().next().is_none() {
            if !given.is_partial(table) {
                header.fit = Fit::WholeRows;
            } else if given.missing_from_key(table).next().is_none() && given.has_values(table) {
                header.fit = Fit::Fixes;
            }
        }
        header
    }

    /// Sorts the better of two headers first.
    pub fn distance(&self) -> (Fit, Reverse<usize>, usize) {
        (self.fit, Reverse(self.known()), self.given.missing(self.table).count())
    }

    pub fn fits(&self) -> bool {
        self.fit != Fit::None
    }

    /// Fails unless the names are those of one table alone.
    pub fn accepted(self) -> Result<Self, String> {
        if !self.fits() {
            let all = self.table.column_names().collect::<Vec<_>>().join(", ");
            let table = self.table.name;
            return Err(format!(
                "its columns fit no table. The nearest is {table}, but {self}. \
                 Give its key, and no columns but these: {all}"
            ));
        }
        let fits_as_well = |table: &&'static Table| Self::against(table, &self.names).fit == self.fit;
        let rivals: Vec<_> = tables::ALL.into_iter().filter(fits_as_well).map(|table| table.name).collect();
        if rivals.len() == 1 {
            return Ok(self);
        }
        let column = (0..self.names.len()).rev().find_map(|place| self.column_at(place)).unwrap_or_default();
        let choices: Vec<_> = rivals.iter().map(|table| format!("{table}.{column}")).collect();
        Err(format!(
            "its columns could be those of {}. Say which in the header: write {column} as {}",
            rivals.join(" or "),
            choices.join(" or ")
        ))
    }

    /// Whether a name is written as `dim_basho_day.date`, which no table's own header is.
    pub fn names_its_table(&self) -> bool {
        self.names
            .iter()
            .any(|name| name.split_once('.').is_some_and(|(first, _)| spells(first, self.table.name)))
    }

    pub fn places(&self) -> &[Option<usize>] {
        &self.places
    }

    /// The column that the name at this place stands for.
    pub fn column_at(&self, place: usize) -> Option<&'static str> {
        self.table.column_names().nth(self.places.iter().position(|&found| found == Some(place))?)
    }

    /// How many of the table's columns the file has.
    pub fn known(&self) -> usize {
        self.places.iter().flatten().count()
    }

    /// A record's cells in the order of the table's columns. One that the file lacks is empty.
    pub fn arrange<'a>(&self, cells: &'a StringRecord) -> impl Iterator<Item = &'a str> {
        self.places.iter().map(|place| place.and_then(|at| cells.get(at)).unwrap_or_default())
    }

    /// Names that are unknown, or that name a column for the second time.
    fn surplus(&self) -> impl Iterator<Item = &str> {
        let names = self.names.iter().enumerate();
        names.filter(|&(at, name)| !is_blank(name) && !self.places.contains(&Some(at))).map(|(_, name)| name)
    }
}

/// Whether `name` is the column's, with or without the table's before it: `heya` or `dim_rikishi.heya`.
pub fn names_column(name: &str, table: &Table, column: &str) -> bool {
    let qualified = name.split_once('.').filter(|(first, _)| spells(first, table.name));
    spells(qualified.map_or(name, |(_, name)| name), column)
}

/// Says which columns are at fault.
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { table, given, .. } = *self;
        let is_known = |name| table.column_names().any(|column| names_column(name, table, column));
        let surplus = self.surplus().take(20).map(|name| {
            format!("{} is {}", quoted(name), if is_known(name) { "there twice" } else { "unknown" })
        });
        let mut missing: Vec<_> = given.missing(table).collect();
        if missing.len() > self.known() / 2 {
            // It is meant as a fix, which needs only the key.
            missing = given.missing_from_key(table).collect();
        }
        let faults: Vec<_> = missing.iter().map(|name| format!("{name} is missing")).chain(surplus).collect();
        f.write_str(&if faults.is_empty() {
            "no column to change is given".into()
        } else {
            faults.join(", ")
        })
    }
}

/// A set of positions in a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Given(u32);

impl Given {
    pub fn has(self, at: usize) -> bool {
        self.0 & 1 << at != 0
    }

    /// The columns that a new row needs, and that are not among these.
    pub fn missing(self, table: &Table) -> impl Iterator<Item = &'static str> {
        let absent = table.columns.iter().enumerate().filter(move |&(at, _)| !self.has(at));
        absent.filter(|&(at, _)| !is_optional(table, at)).map(|(_, column)| column.name)
    }

    /// Whether these are too few for a new row, and so can only change a stored one.
    pub fn is_partial(self, table: &Table) -> bool {
        self.missing(table).next().is_some()
    }

    pub fn has_every_column(self, table: &Table) -> bool {
        (0..table.columns.len()).all(|at| self.has(at))
    }

    /// The key's columns that are not among these. `basho` and `day` tell the event.
    pub fn missing_from_key(self, table: &Table) -> impl Iterator<Item = &'static str> {
        let has_basho = table.find(Col::basho).is_some_and(|at| self.has(at));
        let follows = move |at: usize| table.cols[at] == Col::event_id && has_basho;
        table.key.iter().filter(move |&&at| !self.has(at) && !follows(at)).map(|&at| table.columns[at].name)
    }

    /// Whether these say more than which row is meant.
    pub fn has_values(self, table: &Table) -> bool {
        let mut columns = table.cols.iter().enumerate();
        columns.any(|(at, &col)| {
            self.has(at) && !table.key.contains(&at) && col != Col::basho && col != Col::ranks_only
        })
    }
}

impl FromIterator<usize> for Given {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        Self(positions.into_iter().fold(0, |set, at| set | 1 << at))
    }
}

/// Whether the column follows from the others, or may be unknown.
fn is_optional(table: &Table, at: usize) -> bool {
    let column = &table.columns[at];
    match table.cols[at] {
        Col::event_type | Col::is_regular | Col::note => true,
        // There it says which banzuke the name is from, which the key does not.
        Col::source_url => table.name != tables::CURRENT_NAMES.name,
        _ => column.kind == Kind::Time || column.is_appended,
    }
}
