//! What a table is: its columns, their types, and its key.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use chrono::NaiveDate;

use crate::model::{Basho, Event, Expected, Measure, Page, Timestamp};
use crate::store::{Col, Row};

#[derive(Debug)]
pub struct Table {
    pub name: &'static str,
    pub columns: &'static [Column],
    /// The same columns, as the code names them.
    pub cols: &'static [Col],
    /// The positions of the key's columns, in the order that rows are sorted by. The first is always 0.
    pub key: &'static [usize],
}

/// The cells of a row's key, padded with empty ones.
pub type Key<'a> = [&'a str; 4];

/// Each table is one static.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Table {
    /// The position of a column. In a constant, one that the table lacks does not compile.
    pub const fn at(&self, col: Col) -> usize {
        position(self.cols, col)
    }

    /// Whether these are the names of the table's columns, in their order.
    pub(in crate::store) const fn has_columns(&self, names: &[Col]) -> bool {
        let mut at = 0;
        while at < names.len() && self.at(names[at]) == at {
            at += 1;
        }
        at == names.len() && at == self.columns.len()
    }

    pub fn column_names(&self) -> impl Iterator<Item = &'static str> {
        self.columns.iter().map(|column| column.name)
    }

    /// The position of a column that a user has named.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.column_names().position(|column| column == name)
    }

    /// The same column, as the code names it.
    pub fn col_named(&self, name: &str) -> Option<Col> {
        self.position(name).map(|at| self.cols[at])
    }

    #[inline]
    pub fn find(&self, col: Col) -> Option<usize> {
        self.cols.iter().position(|&other| other == col)
    }

    /// `None` if the table has no such column. Where the table is known, `cells!` checks that as it compiles.
    #[inline]
    pub fn cell<'a>(&self, row: &'a Row, col: Col) -> Option<&'a str> {
        self.find(col).map(|at| row.cell(at))
    }

    /// `None` also if the cell is empty, or does not spell such a value.
    pub fn value<T: FromStr>(&self, row: &Row, col: Col) -> Option<T> {
        self.cell(row, col)?.parse().ok()
    }

    /// Whether the key starts with a basho or an event of one. Otherwise it is a rid.
    pub fn is_by_basho(&self) -> bool {
        matches!(self.cols[0], Col::basho | Col::event_id)
    }

    /// The day, banzuke or wrestler that a row belongs to. Rows of one owner are merged together.
    pub fn owner_of(&self, row: &Row) -> Option<Page> {
        let [first, second, ..] = self.key_of(row);
        self.owner_of_key(first, second)
    }

    /// The same, by the first two cells of its key.
    pub fn owner_of_key(&self, first: &str, second: &str) -> Option<Page> {
        if !self.is_by_basho() {
            return first.parse().ok().map(Page::Rikishi);
        }
        let basho = basho_named(first)?;
        match self.key.get(1).map(|&at| self.columns[at].kind) {
            Some(Kind::Day) => Some(Page::Results(basho, second.parse().ok()?)),
            _ => Some(Page::Banzuke(basho)),
        }
    }

    /// The position of the column that says when a row's page was fetched.
    pub fn time_column(&self) -> Option<usize> {
        self.columns.iter().position(|column| column.kind == Kind::Time)
    }

    pub fn time_of(&self, row: &Row) -> Option<Timestamp> {
        row.cell(self.time_column()?).parse().ok()
    }

    pub fn key_of<'a>(&self, row: &'a Row) -> Key<'a> {
        std::array::from_fn(|part| self.key.get(part).map_or("", |&at| row.cell(at)))
    }

    /// The order of the rows in the file: numbers as numbers, and text by bytes.
    pub fn compare(&self, one: &Row, other: &Row) -> Ordering {
        let mut orders = self.key.iter().map(|&at| {
            let (one, other) = (one.cell(at), other.cell(at));
            // With no leading zeros, a longer number is a larger one.
            let is_number = self.columns[at].kind.sorts_as_number();
            if is_number { (one.len(), one).cmp(&(other.len(), other)) } else { one.cmp(other) }
        });
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }

    pub fn sort(&self, rows: &mut [Row]) {
        rows.sort_by(|one, other| self.compare(one, other));
    }

    /// Whether the column has what a page says. The others note how the row was got: when, or without bouts.
    pub fn is_from_the_page(&self, at: usize) -> bool {
        self.columns[at].kind != Kind::Time && self.cols[at] != Col::ranks_only
    }

    /// Whether two rows say the same.
    pub fn same_values(&self, one: &Row, other: &Row) -> bool {
        self.differences(one, other).next().is_none()
    }

    /// Each column in which two rows say different things, and its position.
    pub fn differences(&self, one: &Row, other: &Row) -> impl Iterator<Item = (usize, &'static Column)> {
        let columns = self.columns.iter().enumerate().zip(one.cells().zip(other.cells()));
        columns.filter(|&((at, _), (one, other))| one != other && self.is_from_the_page(at)).map(|(at, _)| at)
    }

    /// A row's key for people: `honbasho-202601/3/Makuuchi/5`.
    pub fn describe_key(&self, row: &Row) -> String {
        self.key_of(row)[..self.key.len()].join("/")
    }

    /// The first column of the key whose cell is empty.
    pub fn gap_in_key(&self, is_empty: impl Fn(usize) -> bool) -> Option<&'static str> {
        self.column_names().nth(*self.key.iter().find(|&&at| is_empty(at))?)
    }
}

/// The basho of a key's first cell, such as `202601` or `honbasho-202601-playoff`.
pub(in crate::store) fn basho_named(cell: &str) -> Option<Basho> {
    cell.parse().map(|event: Event| event.basho).or_else(|_| cell.parse()).ok()
}

/// Only for constants, where a name that is missing stops the build.
pub(in crate::store) const fn position(cols: &[Col], col: Col) -> usize {
    let mut at = 0;
    while cols[at] as usize != col as usize {
        at += 1;
    }
    at
}

#[derive(Debug, Clone, Copy)]
pub struct Column {
    pub name: &'static str,
    pub kind: Kind,
    /// Whether it was added after the table's first release, so that a stored or imported file may lack it.
    pub is_appended: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// A whole number that fits 32 bits, with no sign and no leading zero.
    Integer,
    Decimal,
    Basho,
    Day,
    Date,
    Time,
    OneOf(&'static [&'static str]),
}

impl Kind {
    fn sorts_as_number(self) -> bool {
        matches!(self, Self::Integer | Self::Day)
    }

    /// Whether the cell is empty, or has the shape of a value in the tables' own spelling. A value is parsed
    /// only where it is used.
    #[inline]
    pub(in crate::store) fn admits(self, cell: &str) -> bool {
        match self {
            _ if cell.is_empty() => true,
            Self::Text => true,
            Self::Integer => is_short_number(cell),
            Self::Decimal => Measure::is_spelled_by(cell),
            Self::Basho => {
                let month = cell.as_bytes().get(4..);
                is_short_number(cell) && matches!(month, Some([b'0', b'1'..=b'9'] | [b'1', b'0'..=b'2']))
            }
            Self::Day => matches!(cell.as_bytes(), [b'1'..=b'9'] | [b'1', b'0'..=b'6']),
            Self::Date => cell.len() == 10 && cell.parse::<NaiveDate>().is_ok(),
            Self::Time => {
                matches!(cell.as_bytes().get(..19), Some([_, _, _, _, b'-', _, _, b'-', .., b':', _, _]))
            }
            Self::OneOf(spellings) => spellings.contains(&cell),
        }
    }

    pub fn expectation(self) -> String {
        match self {
            Self::Text => Expected("text"),
            Self::Integer => Expected("a whole number such as 12"),
            Self::Decimal => Expected("a number such as 152.5"),
            Self::Basho => Expected("a basho such as 202601"),
            Self::Day => Expected("a day from 1 to 16"),
            Self::Date => Expected("a date such as 2026-01-20"),
            Self::Time => Expected("a time such as 2026-01-20T12:00:00+09:00"),
            Self::OneOf(spellings) => return format!("expected one of {}", spellings.join(", ")),
        }
        .to_string()
    }
}

/// Up to nine digits, which always fit 32 bits, with no leading zero.
#[inline]
fn is_short_number(cell: &str) -> bool {
    cell.len() <= 9
        && cell.bytes().all(|byte| byte.is_ascii_digit())
        && !matches!(cell.as_bytes(), [b'0', _, ..])
}
