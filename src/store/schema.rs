//! What a table is: its columns, their types, and how the merge treats its rows.

use chrono::NaiveDate;

use super::Row;
use crate::model::{Basho, Day, Expected, Measure, Page};

pub struct Table {
    pub name: &'static str,
    pub columns: &'static [Column],
    /// The positions of the key's columns, in the order that rows are sorted by.
    pub key: &'static [usize],
    /// How many of the key's columns the rows from one page share.
    pub(super) scope: usize,
    /// Whether a row holds a wrestler's latest facts, which those from an older basho never replace.
    pub(super) has_latest_facts: bool,
    pub(super) corrections: Corrections,
    /// The position of the first cell that its column does not admit. Each table has its own, with every
    /// column's test compiled in, which takes half as long as a loop over the columns.
    pub(super) first_misfit: fn(&Row) -> Option<usize>,
}

/// Which changes to a table go to the change log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Corrections {
    Never,
    Always,
    OnceFinished,
}

impl Table {
    /// The position of a column. In a constant, an unknown name does not compile.
    pub(super) const fn at(&self, name: &str) -> usize {
        position(self.columns, name)
    }

    /// Whether these are the names of the table's columns, in their order.
    pub(super) const fn has_columns(&self, names: &[&str]) -> bool {
        let mut at = 0;
        while at < names.len() && self.at(names[at]) == at {
            at += 1;
        }
        at == names.len() && at == self.columns.len()
    }

    /// `fact` or `dim`.
    pub(super) fn folder(&self) -> &'static str {
        self.name.split('_').next().unwrap_or_default()
    }

    pub fn column_names(&self) -> impl Iterator<Item = &'static str> {
        self.columns.iter().map(|column| column.name)
    }

    #[inline]
    pub fn position(&self, name: &str) -> Option<usize> {
        self.column_names().position(|column| column == name)
    }

    /// A row's cell in the column of this name, if the table has one.
    pub fn cell<'a>(&self, row: &'a Row, name: &str) -> Option<&'a str> {
        self.position(name).map(|at| row.cell(at))
    }

    /// The page that a row comes from.
    pub fn page_of(&self, row: &Row) -> Option<Page> {
        let cell = |name| self.cell(row, name);
        match (cell("basho").or(cell("as_of_basho")), cell("day")) {
            (Some(basho), Some(day)) => Some(Page::Results(basho.parse().ok()?, day.parse().ok()?)),
            (Some(basho), None) => Some(Page::Banzuke(basho.parse().ok()?)),
            (None, _) => cell("source_url")?.parse().ok(),
        }
    }

    /// In a table of latest facts, the basho that a row speaks for.
    pub(super) fn as_of(&self, row: &Row) -> Option<Basho> {
        self.has_latest_facts.then(|| self.page_of(row)?.basho())?
    }

    /// The position of the column that says when a row's page was fetched.
    pub fn stamp(&self) -> Option<usize> {
        self.columns.iter().position(|column| column.kind == Kind::Time)
    }

    pub(super) fn same_key(&self, one: &Row, other: &Row) -> bool {
        self.key.iter().rev().all(|&at| one.agrees_at(at, other))
    }

    /// Whether two rows are equal apart from their times.
    pub fn same_values(&self, one: &Row, other: &Row) -> bool {
        one == other || self.differences(one, other).next().is_none()
    }

    /// Each column but the time in which two rows differ, and its position.
    pub(super) fn differences(&self, one: &Row, other: &Row) -> impl Iterator<Item = (usize, &Column)> {
        let values = self.columns.iter().enumerate().filter(|(_, column)| column.kind != Kind::Time);
        values.filter(|&(at, _)| !one.agrees_at(at, other))
    }

    /// A row's key for people: `honbasho-202601/3/Makuuchi/5`.
    pub fn describe_key(&self, row: &Row) -> String {
        let mut key = String::with_capacity(48);
        self.key.iter().for_each(|&at| key.extend([row.cell(at), "/"]));
        key.pop();
        key
    }

    /// The first column of the key whose cell is empty.
    pub fn gap_in_key(&self, is_empty: impl Fn(usize) -> bool) -> Option<&'static str> {
        self.column_names().nth(*self.key.iter().find(|&&at| is_empty(at))?)
    }

    /// Checks that each cell fits its column. Outside the key, any cell may be empty.
    pub fn check(&self, row: &Row) -> Result<(), String> {
        if let Some(at) = (self.first_misfit)(row) {
            let (Column { name, kind, .. }, cell) = (self.columns[at], row.cell(at));
            let shown: String = cell.chars().take(60).collect();
            return Err(format!("{name} is {shown:?}: {}", kind.expectation()));
        }
        if let Some(column) = self.gap_in_key(|at| row.bytes(at).is_empty()) {
            return Err(format!("{column} is empty"));
        }
        Ok(())
    }
}

/// Only for constants, where a name that is missing stops the build.
pub(super) const fn position(columns: &[Column], name: &str) -> usize {
    let mut at = 0;
    while !columns[at].name.eq_ignore_ascii_case(name) {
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
    pub(super) fn sorts_as_number(self) -> bool {
        matches!(self, Self::Integer | Self::Day)
    }

    /// Any column admits an empty cell.
    #[inline(always)]
    pub(super) fn admits(self, cell: &[u8]) -> bool {
        match self {
            _ if cell.is_empty() => true,
            Self::Text => true,
            Self::Integer => integer(cell).is_some(),
            Self::Decimal => str::from_utf8(cell).is_ok_and(Measure::is_spelled_by),
            Self::Basho => {
                integer(cell).is_some_and(|number| Basho::new(number / 100, number % 100).is_some())
            }
            Self::Day => integer(cell).is_some_and(|number| Day::new(number as usize).is_some()),
            Self::Date => {
                cell.len() == 10 && str::from_utf8(cell).is_ok_and(|cell| cell.parse::<NaiveDate>().is_ok())
            }
            // Only its shape: a time is parsed when its row is about to change.
            Self::Time => matches!(cell.get(..19), Some([_, _, _, _, b'-', _, _, b'-', .., b':', _, _])),
            Self::OneOf(spellings) => spellings.iter().any(|spelling| spelling.as_bytes() == cell),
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

/// Reads a `Kind::Integer`. Unlike `str::parse`, it takes no sign or leading zero.
#[inline(always)]
fn integer(cell: &[u8]) -> Option<u32> {
    if cell.len() > 10 || matches!(cell, [b'0', _, ..]) {
        return None;
    }
    let append = |number: u64, byte: u8| byte.is_ascii_digit().then(|| number * 10 + u64::from(byte - b'0'));
    cell.iter().copied().try_fold(0, append)?.try_into().ok()
}
