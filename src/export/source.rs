//! The tables that can be exported, and which of their rows are wanted.

use std::fmt;

use crate::analysis::{Career, Kimarite, Matchup, Tabular as _};
use crate::model::Error;
use crate::model::{Basho, Which};
use crate::store::{DataDir, Row, StoreError, Table, tables};

#[derive(Clone, Copy)]
pub enum Source {
    Matchups,
    Careers,
    Kimarite,
    Stored(&'static Table),
}

impl Source {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Matchups, Self::Careers, Self::Kimarite].into_iter().chain(tables::ALL.map(Self::Stored))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Matchups => Matchup::TABLE,
            Self::Careers => Career::TABLE,
            Self::Kimarite => Kimarite::TABLE,
            Self::Stored(table) => table.name,
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The rows of some basho, or of all.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub dir: &'a DataDir,
    /// Never `Latest`, so that each row can be judged alone.
    pub which: Option<Which>,
}

impl<'a> Selection<'a> {
    /// Fails if nothing of it is stored.
    pub fn new(dir: &'a DataDir, asked: Option<Which>) -> Result<Self, Error> {
        let which = if asked == Some(Which::Latest) { newest(dir)?.map(Which::One) } else { asked };
        let selection = Self { dir, which };
        if selection.is_stored()? { Ok(selection) } else { Err(dir.nothing_stored(asked)) }
    }

    pub fn includes(self, basho: Basho) -> bool {
        self.which.is_none_or(|which| which.may_include(basho))
    }

    /// Visits the wanted rows of a stored table. One that has no `basho` is wanted whole.
    pub fn each_row<E: From<StoreError>>(
        self,
        table: &'static Table,
        mut visit: impl FnMut(&Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let column = self.which.and(table.position("basho"));
        self.dir.each_row(table, |row| {
            let is_wanted =
                column.is_none_or(|at| row.cell(at).parse().is_ok_and(|basho| self.includes(basho)));
            if is_wanted { visit(row) } else { Ok(()) }
        })
    }

    fn is_stored(self) -> Result<bool, StoreError> {
        // From the last, since the small `dim_basho` nearly always answers.
        let tables = tables::ALL.into_iter().rev();
        for table in tables.filter(|table| self.which.is_none() || table.position("basho").is_some()) {
            // The first row ends the reading, with no error.
            if let Err(ending) = self.each_row(table, |_| Err(None::<StoreError>)) {
                return ending.map_or(Ok(true), Err);
            }
        }
        Ok(false)
    }
}

/// The newest basho in any table. An imported one has no row in `dim_basho`.
fn newest(dir: &DataDir) -> Result<Option<Basho>, StoreError> {
    let mut newest = None;
    for table in tables::ALL {
        let Some(at) = table.position("basho") else { continue };
        dir.each_row(table, |row| {
            newest = newest.max(row.cell(at).parse().ok());
            Ok::<_, StoreError>(())
        })?;
    }
    Ok(newest)
}
