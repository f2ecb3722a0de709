//! Streams the stored and the worked-out tables into SQLite, as their declarations describe them.

use std::fs::File;
use std::path::Path;

use rusqlite::{Connection, Statement, types::Null};

use super::failure::Failure;
use super::feed::{self, Batch, Wanted};
use super::source::Selection;
use super::views::views;
use crate::analysis::{Career, Kimarite, Matchup, Tabular, Value};
use crate::store::{self, Claim, Table, tables};
use crate::sys::file_system;

/// The file is thrown away if anything fails, and synced by whoever publishes it, so it needs no journal.
/// Large pages take fewer writes.
const FOR_SPEED: &str = "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;";
/// Tells the query planner that a wrestler narrows a search more than a basho does. A sample is enough for that.
const ANALYSE: &str = "PRAGMA analysis_limit = 10000; ANALYZE main;";

/// A table's name and number of rows.
type Count = (&'static str, u64);
type Counts = Vec<Count>;

/// Fills the empty file at `path`.
///
/// A database takes one writer at a time. To keep two cores busy, `matchups` and `careers` are made in a
/// scratch database each, and then moved.
pub fn write(selection: Selection, path: &Path) -> Result<Counts, Failure> {
    let claim = || Claim::new(path.parent().unwrap_or(path), "sumodata".as_ref());
    let scratch = [claim()?, claim()?];
    let [matchups, careers] = &scratch.each_ref().map(Claim::staging_path);

    let (stored, worked_out) = rayon::join(
        || change(path, |database| add_stored(selection, database)),
        || write_worked_out(selection, matchups, careers),
    );
    let mut counts = [stored?, worked_out?].concat();

    // Indexing `matchups` takes about as long as all else that is left.
    let (kimarite_count, indexed) = rayon::join(
        || add_careers_and_kimarite(careers, path),
        || change(matchups, |database| Ok(database.execute_batch(include_str!("matchup_indexes.sql"))?)),
    );
    indexed?;
    counts.push(kimarite_count?);

    change(path, |database| {
        copy(Matchup::TABLE, matchups, database)?;
        database.execute_batch(ANALYSE)?;
        Ok(database.execute_batch(&views())?)
    })?;
    Ok(counts)
}

fn write_worked_out(selection: Selection, matchups: &Path, careers: &Path) -> Result<Counts, Failure> {
    change(matchups, |for_matchups| {
        change(careers, |for_careers| add_worked_out(selection, for_matchups, for_careers))
    })
}

/// Returns the count of `kimarite`. It also syncs the file, which leaves less to wait for at the end.
fn add_careers_and_kimarite(careers: &Path, path: &Path) -> Result<Count, Failure> {
    let count = change(path, |database| {
        copy(Career::TABLE, careers, database)?;
        database.execute_batch("CREATE INDEX careers_by_rid ON careers (rid, basho)")?;
        let mut kimarite = NewTable::of::<Kimarite>(database)?;
        kimarite.append(Kimarite::all())?;
        Ok(kimarite.count())
    })?;
    file_system::sync(&File::options().write(true).open(path)?)?;
    Ok(count)
}

/// Opens or creates a database, and does `work` in one transaction.
fn change<T>(path: &Path, work: impl FnOnce(&Connection) -> Result<T, Failure>) -> Result<T, Failure> {
    let mut connection = Connection::open(path)?;
    connection.execute_batch(FOR_SPEED)?;
    let database = connection.transaction()?;
    let outcome = work(&database)?;
    database.commit()?;
    connection.close().map_err(|(_, error)| error)?;
    Ok(outcome)
}

/// Copies the one table of a scratch database.
///
/// Between tables that are declared alike, SQLite copies rows and indexes without decoding them.
fn copy(table: &str, from: &Path, database: &Connection) -> rusqlite::Result<()> {
    database.execute("ATTACH ? AS other", [from.as_os_str().as_encoded_bytes()])?;
    let declarations = "SELECT group_concat(sql, ';' ORDER BY rowid) FROM other.sqlite_schema";
    database.execute_batch(&database.query_row(declarations, [], |row| row.get::<_, String>(0))?)?;
    database.execute_batch(&format!("INSERT INTO main.{table} SELECT * FROM other.{table}"))
}

fn add_stored(selection: Selection, database: &Connection) -> Result<Counts, Failure> {
    let counts =
        tables::ALL.iter().map(|table| add_table(selection, table, database)).collect::<Result<_, _>>()?;
    database.execute_batch(include_str!("stored_indexes.sql"))?;
    Ok(counts)
}

fn add_table(selection: Selection, table: &'static Table, database: &Connection) -> Result<Count, Failure> {
    let columns: Vec<_> =
        table.columns.iter().map(|column| (column.name, stored_type(column.kind))).collect();
    let key: Vec<_> =
        table.key.iter().filter_map(|&at| table.columns.get(at)).map(|column| column.name).collect();
    let mut new = NewTable::create(database, table.name, &columns, &key)?;
    // At first, as for a row of empty cells, every slot is NULL.
    let mut above = store::Row::default();
    selection.each_row(table, |row| {
        for (at, column) in table.columns.iter().enumerate().filter(|&(at, _)| !row.agrees_at(at, &above)) {
            bind_stored(&mut new.insert, at + 1, column.kind, row.cell(at))?;
        }
        above.copy_from(row);
        new.add_bound_row(|| table.describe_key(row))
    })?;
    Ok(new.count())
}

fn add_worked_out(
    selection: Selection,
    for_matchups: &Connection,
    for_careers: &Connection,
) -> Result<Counts, Failure> {
    let mut bouts = NewTable::of::<Matchup>(for_matchups)?;
    let mut wrestlers = NewTable::of::<Career>(for_careers)?;
    feed::worked_out(selection, Wanted::Both, |batch| match batch {
        Batch::Start => bouts.clear().and_then(|()| wrestlers.clear()),
        Batch::Basho { matchups, careers } => {
            bouts.append(&matchups).and_then(|()| wrestlers.append(&careers))
        }
    })?;
    Ok(vec![bouts.count(), wrestlers.count()])
}

/// A table that is being filled.
struct NewTable<'a> {
    database: &'a Connection,
    name: &'static str,
    /// A value stays bound, so the many that repeat the row above, such as its basho, are not bound again.
    insert: Statement<'a>,
    rows: u64,
}

impl<'a> NewTable<'a> {
    fn of<R: Tabular>(database: &'a Connection) -> Result<Self, Failure> {
        let columns: Vec<_> =
            R::COLUMNS.iter().map(|column| (column.name, stored_type(column.kind))).collect();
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

    fn append<R: Tabular>(&mut self, rows: &[R]) -> Result<(), Failure> {
        let mut bound = vec![None; R::COLUMNS.len()];
        for row in rows {
            for ((slot, bound), value) in (1..).zip(&mut bound).zip(row.values()) {
                if bound.as_ref() != Some(&value) {
                    bind(&mut self.insert, slot, bound.insert(value))?;
                }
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

    fn count(&self) -> Count {
        (self.name, self.rows)
    }
}

fn bind(insert: &mut Statement, slot: usize, value: &Value) -> rusqlite::Result<()> {
    match value {
        Value::Null => insert.raw_bind_parameter(slot, Null),
        Value::Text(text) => insert.raw_bind_parameter(slot, &**text),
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

fn describe_key<R: Tabular>(row: &R) -> String {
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
