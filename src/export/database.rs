//! Streams the stored and the worked-out tables into SQLite, as their declarations describe them.

use std::path::Path;

use rusqlite::{Connection, Statement, types::Null};

use super::failure::Failure;
use super::feed::{self, Batch, Wanted};
use super::source::Selection;
use super::views::views;
use crate::analysis::{self, Career, Kimarite, Matchup, Row, Value};
use crate::store::{self, Table, tables};

/// The file is thrown away if anything fails, and synced by whoever publishes it, so it needs no journal.
/// Large pages take fewer writes, and the threads share the sorting of the indexes.
const FOR_SPEED: &str = "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
                         PRAGMA threads = 2;";

/// Fills the empty file at `path`, and returns each table's name and number of rows.
pub fn write(selection: Selection, path: &Path) -> Result<Vec<(&'static str, u64)>, Failure> {
    let mut connection = Connection::open(path)?;
    connection.execute_batch(FOR_SPEED)?;
    let database = connection.transaction()?;
    let mut counts = Vec::new();
    for table in tables::ALL {
        counts.push(copy(selection, table, &database)?);
    }
    counts.extend(work_out(selection, &database)?);
    database.execute_batch(include_str!("indexes.sql"))?;
    database.execute_batch(&views())?;
    database.commit()?;
    connection.close().map_err(|(_, error)| error)?;
    Ok(counts)
}

fn copy(
    selection: Selection,
    table: &'static Table,
    database: &Connection,
) -> Result<(&'static str, u64), Failure> {
    let columns: Vec<_> =
        table.columns.iter().map(|column| (column.name, stored_type(column.kind))).collect();
    let key: Vec<_> =
        table.key.iter().filter_map(|&at| table.columns.get(at)).map(|column| column.name).collect();
    let mut new = NewTable::create(database, table.name, &columns, &key)?;
    feed::stored(selection, table, |rows| {
        // A value stays bound, and half of a bout's cells, such as its page and its time, repeat the row above.
        let mut bound = vec![None; columns.len()];
        for row in rows {
            for (((slot, bound), cell), column) in (1..).zip(&mut bound).zip(row.cells()).zip(table.columns) {
                if bound.replace(cell) != Some(cell) {
                    bind_stored(&mut new.insert, slot, column.kind, cell)?;
                }
            }
            new.add_bound_row(|| table.describe_key(row))?;
        }
        Ok::<_, Failure>(())
    })?;
    Ok(new.count())
}

fn work_out(selection: Selection, database: &Connection) -> Result<[(&'static str, u64); 3], Failure> {
    let mut bouts = NewTable::of::<Matchup>(database)?;
    let mut wrestlers = NewTable::of::<Career>(database)?;
    feed::worked_out(selection, Wanted::Both, |batch| match batch {
        Batch::Start => bouts.clear().and_then(|()| wrestlers.clear()),
        Batch::Basho { matchups, careers } => {
            bouts.append(&matchups).and_then(|()| wrestlers.append(&careers))
        }
    })?;
    let mut kimarite = NewTable::of::<Kimarite>(database)?;
    kimarite.append(Kimarite::all())?;
    Ok([bouts.count(), wrestlers.count(), kimarite.count()])
}

/// A table that is being filled.
struct NewTable<'a> {
    database: &'a Connection,
    name: &'static str,
    insert: Statement<'a>,
    rows: u64,
}

impl<'a> NewTable<'a> {
    fn of<R: Row>(database: &'a Connection) -> Result<Self, Failure> {
        let columns: Vec<_> =
            R::COLUMNS.iter().map(|column| (column.name, worked_out_type(column.kind))).collect();
        Self::create(database, R::TABLE, &columns, R::KEY)
    }

    /// `columns` has each one's name and type.
    fn create(
        database: &'a Connection,
        name: &'static str,
        columns: &[(&str, &str)],
        key: &[&str],
    ) -> Result<Self, Failure> {
        let line = |(column, sql_type): &(&str, &str)| {
            let constraint = if key.contains(column) { " NOT NULL" } else { "" };
            format!("  \"{column}\" {sql_type}{constraint},\n")
        };
        let (lines, key) = (columns.iter().map(line).collect::<String>(), key.join("\", \""));
        database.execute_batch(&format!("CREATE TABLE {name} (\n{lines}  PRIMARY KEY (\"{key}\")\n)"))?;
        let slots = vec!["?"; columns.len()].join(", ");
        let insert =
            database.prepare(&format!("INSERT INTO {name} VALUES ({slots}) ON CONFLICT DO NOTHING"))?;
        Ok(Self { database, name, insert, rows: 0 })
    }

    fn append<R: Row>(&mut self, rows: &[R]) -> Result<(), Failure> {
        for row in rows {
            for (slot, value) in (1..).zip(row.values()) {
                bind(&mut self.insert, slot, value)?;
            }
            self.add_bound_row(|| describe_key(row))?;
        }
        Ok(())
    }

    fn add_bound_row(&mut self, key: impl FnOnce() -> String) -> Result<(), Failure> {
        if self.insert.raw_execute()? == 0 {
            return Err(Failure::Duplicate { table: self.name, key: key() });
        }
        self.rows += 1;
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Failure> {
        self.rows = 0;
        Ok(self.database.execute_batch(&format!("DELETE FROM {}", self.name))?)
    }

    fn count(&self) -> (&'static str, u64) {
        (self.name, self.rows)
    }
}

fn bind(insert: &mut Statement, slot: usize, value: Value) -> rusqlite::Result<()> {
    match value {
        Value::Null => insert.raw_bind_parameter(slot, Null),
        Value::Text(text) => insert.raw_bind_parameter(slot, &*text),
        Value::Integer(number) => insert.raw_bind_parameter(slot, number),
        Value::Decimal(decimal) => insert.raw_bind_parameter(slot, decimal.to_f64()),
        Value::Basho(basho) => insert.raw_bind_parameter(slot, basho.number()),
        Value::Date(date) => insert.raw_bind_parameter(slot, date.to_string()),
    }
}

/// SQLite would make a number of a numeric column's text too, but several times more slowly.
fn bind_stored(insert: &mut Statement, slot: usize, kind: store::Kind, cell: &str) -> rusqlite::Result<()> {
    use store::Kind;
    // The reader has checked each cell, so only an empty one is not a number.
    match kind {
        Kind::Integer | Kind::Basho | Kind::Day => insert.raw_bind_parameter(slot, cell.parse::<i64>().ok()),
        Kind::Decimal => insert.raw_bind_parameter(slot, cell.parse::<f64>().ok()),
        Kind::Text | Kind::Date | Kind::Time | Kind::OneOf(_) => {
            insert.raw_bind_parameter(slot, (!cell.is_empty()).then_some(cell))
        }
    }
}

fn describe_key<R: Row>(row: &R) -> String {
    let cells = R::COLUMNS.iter().zip(row.values()).filter(|(column, _)| R::KEY.contains(&column.name));
    cells.map(|(_, value)| value.to_string()).collect::<Vec<_>>().join("/")
}

fn stored_type(kind: store::Kind) -> &'static str {
    use store::Kind;
    match kind {
        Kind::Integer | Kind::Basho | Kind::Day => "INTEGER",
        Kind::Decimal => "REAL",
        Kind::Text | Kind::Date | Kind::Time | Kind::OneOf(_) => "TEXT",
    }
}

fn worked_out_type(kind: analysis::Kind) -> &'static str {
    use analysis::Kind;
    match kind {
        Kind::Integer | Kind::Basho => "INTEGER",
        Kind::Decimal => "REAL",
        Kind::Text | Kind::Date => "TEXT",
    }
}
