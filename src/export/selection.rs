//! Which basho an export or a question takes.

use crate::analysis::newest_basho;
use crate::model::{Basho, Error, Rid, Which};
use crate::store::{DataDir, Row, StoreError, Table, tables};

/// The rows of some basho, or of all.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub dir: &'a DataDir,
    /// Never `Latest`, so that each row can be judged alone.
    pub which: Option<Which>,
    /// If there is one, only his bouts are worked out.
    pub man: Option<Rid>,
}

impl<'a> Selection<'a> {
    /// Fails if nothing of it is stored.
    pub fn new(dir: &'a DataDir, asked: Option<Which>) -> Result<Self, Error> {
        let which = match asked {
            Some(Which::Latest) => {
                Some(Which::One(newest_basho(dir)?.ok_or_else(|| dir.nothing_stored(asked))?))
            }
            other => other,
        };
        let selection = Self { dir, which, man: None };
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
        let Some(column) = self.which.and(table.position("basho")) else {
            return self.dir.each_row(table, visit);
        };
        self.dir.each_row(table, |row| match row.cell(column).parse() {
            Ok(basho) if self.includes(basho) => visit(row),
            _ => Ok(()),
        })
    }

    fn is_stored(self) -> Result<bool, StoreError> {
        // From the last, since the small `dim_basho` nearly always answers.
        for table in tables::ALL.into_iter().rev() {
            if self.which.is_some() && table.position("basho").is_none() {
                continue;
            }
            match self.each_row(table, |_| Err(SearchEnd::Found)) {
                Err(SearchEnd::Found) => return Ok(true),
                Err(SearchEnd::Unreadable(error)) => return Err(error),
                Ok(()) => {}
            }
        }
        Ok(false)
    }
}

/// Why the search for a row ended before the table did.
enum SearchEnd {
    Found,
    Unreadable(StoreError),
}

impl From<StoreError> for SearchEnd {
    fn from(error: StoreError) -> Self {
        Self::Unreadable(error)
    }
}
