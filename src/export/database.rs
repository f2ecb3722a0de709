//! Streams the tables into SQLite, as their declarations describe them.

use std::io;
use std::path::Path;

use rusqlite::{Connection, ErrorCode, params_from_iter};

use crate::error::Error;
use crate::store::{Column, DataDir, Kind, StoreError, Table, tables};

/// The file is thrown away if anything fails, and synced by whoever publishes it.
const NO_JOURNAL: &str = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;";

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("{table} holds the key {key} more than once")]
    Duplicate { table: &'static str, key: String },
}

impl Failure {
    /// Adds where it happened and what to do next.
    pub fn explain(self, dir: &DataDir, out: &Path) -> Error {
        match self {
            Self::Store(error) => error.into(),
            Self::Sqlite(error) => {
                let is_full = error.sqlite_error_code() == Some(ErrorCode::DiskFull);
                let kind = if is_full { io::ErrorKind::StorageFull } else { io::ErrorKind::Other };
                StoreError::io("write", out)(io::Error::new(kind, error)).into()
            }
            Self::Duplicate { .. } => Error::Failed(format!(
                "in {}, {self}, so nothing was exported; `sumodata verify` lists every repeated key \
                 and says how to repair it",
                dir.root().display()
            )),
        }
    }
}

/// Fills the empty file at `path`, and returns each table's name and number of rows.
pub fn write(dir: &DataDir, path: &Path) -> Result<Vec<(&'static str, u64)>, Failure> {
    let mut connection = Connection::open(path)?;
    connection.execute_batch(NO_JOURNAL)?;
    let transaction = connection.transaction()?;
    let mut counts = Vec::new();
    for table in tables::ALL {
        counts.push((table.name, copy(dir, table, &transaction)?));
    }
    transaction.execute_batch(include_str!("indexes.sql"))?;
    transaction.execute_batch(include_str!("views.sql"))?;
    transaction.commit()?;
    connection.close().map_err(|(_, error)| error)?;
    Ok(counts)
}

fn copy(dir: &DataDir, table: &'static Table, database: &Connection) -> Result<u64, Failure> {
    database.execute_batch(&definition(table))?;
    let slots = vec!["?"; table.columns.len()].join(", ");
    let mut insert =
        database.prepare(&format!("INSERT INTO {} VALUES ({slots}) ON CONFLICT DO NOTHING", table.name))?;
    let mut rows = 0;
    dir.each_row(table, |row| {
        // The reader has checked each cell, so a numeric column's affinity always makes a number of it.
        let cells = row.cells().map(|cell| (!cell.is_empty()).then_some(cell));
        if insert.execute(params_from_iter(cells))? == 0 {
            return Err(Failure::Duplicate { table: table.name, key: table.describe_key(row) });
        }
        rows += 1;
        Ok(())
    })?;
    Ok(rows)
}

fn definition(table: &Table) -> String {
    let column = |(at, Column { name, kind, .. }): (usize, &Column)| {
        let constraint = if table.key.contains(&at) { " NOT NULL" } else { "" };
        format!("  \"{name}\" {}{constraint},\n", sql_type(*kind))
    };
    let columns: String = table.columns.iter().enumerate().map(column).collect();
    let key = table.key.iter().filter_map(|&at| table.columns.get(at));
    let key: Vec<String> = key.map(|column| format!("\"{}\"", column.name)).collect();
    format!("CREATE TABLE {} (\n{columns}  PRIMARY KEY ({})\n)", table.name, key.join(", "))
}

fn sql_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Integer | Kind::Basho | Kind::Day => "INTEGER",
        Kind::Decimal => "REAL",
        Kind::Text | Kind::Date | Kind::Time | Kind::OneOf(_) => "TEXT",
    }
}
