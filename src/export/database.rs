//! Writes every table to SQLite, as its declaration describes it.

use std::path::Path;

use rusqlite::types::Null;
use rusqlite::{Connection, Statement};

use super::dataset::Dataset;
use super::error::ExportError;
use super::rows::{self, RowCounts, Values};
use super::schema::views;
use super::selection::Selection;
use crate::analysis::Value;
use crate::store::{Column, Kind};

/// The file is thrown away if anything fails, and synced by whoever publishes it, so it needs no journal.
/// Large pages take fewer writes, and helper threads sort the indexes.
const SETTINGS: &str =
    "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA threads = 2;";

/// Fills the empty file at `path`.
pub fn write(selection: Selection, path: &Path) -> Result<RowCounts, ExportError> {
    let mut connection = Connection::open(path)?;
    connection.execute_batch(SETTINGS)?;
    let database = connection.transaction()?;
    let counts = add_tables(&database, selection)?;
    database.execute_batch(include_str!("indexes.sql"))?;
    database.execute_batch(&views())?;
    database.commit()?;
    connection.close().map_err(|(_, error)| error)?;
    Ok(counts)
}

fn add_tables(database: &Connection, selection: Selection) -> Result<RowCounts, ExportError> {
    let datasets: Vec<_> = Dataset::all().collect();
    let mut tables: Vec<_> =
        datasets.iter().map(|&dataset| NewTable::create(database, dataset)).collect::<Result<_, _>>()?;
    rows::each_row(selection, &datasets, |at, values| tables[at].add_row(values))
}

/// A table that is being filled.
struct NewTable<'a> {
    dataset: Dataset,
    insert: Statement<'a>,
    /// The last row. Its values stay bound, so the many that the next row repeats need no binding.
    bound: Values,
}

impl<'a> NewTable<'a> {
    fn create(database: &'a Connection, dataset: Dataset) -> rusqlite::Result<Self> {
        let (table, key) = (dataset.name(), dataset.key());
        let line = |Column { name, kind, .. }: &Column| {
            let constraint = if key.contains(name) { " NOT NULL" } else { "" };
            format!("  \"{name}\" {}{constraint},\n", sql_type(*kind))
        };
        let lines: String = dataset.columns().iter().map(line).collect();
        let key = key.join("\", \"");
        database.execute_batch(&format!("CREATE TABLE {table} (\n{lines}  PRIMARY KEY (\"{key}\")\n)"))?;
        let slots = vec!["?"; dataset.columns().len()].join(", ");
        let insert =
            database.prepare(&format!("INSERT INTO {table} VALUES ({slots}) ON CONFLICT DO NOTHING"))?;
        Ok(Self { dataset, insert, bound: Values::new() })
    }

    fn add_row(&mut self, values: Values) -> Result<(), ExportError> {
        for (at, value) in values.iter().enumerate() {
            if self.bound.get(at) != Some(value) {
                bind(&mut self.insert, at + 1, value)?;
            }
        }
        self.bound = values;
        match self.insert.raw_execute()? {
            0 => Err(ExportError::Duplicate {
                table: self.dataset.name(),
                key: describe_key(self.dataset, &self.bound),
            }),
            _ => Ok(()),
        }
    }
}

fn sql_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Integer | Kind::Basho | Kind::Day => "INTEGER",
        Kind::Decimal => "REAL",
        Kind::Text | Kind::Date | Kind::Time | Kind::OneOf(_) => "TEXT",
    }
}

/// A row's key for people: `honbasho-202601/3/Makuuchi/5`.
fn describe_key(dataset: Dataset, values: &[Value]) -> String {
    let key = dataset.key();
    let cells = dataset.columns().iter().zip(values).filter(|(column, _)| key.contains(&column.name));
    cells.map(|(_, value)| value.to_string()).collect::<Vec<_>>().join("/")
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
