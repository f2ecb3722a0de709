//! Writes tables to SQLite.

use std::path::Path;

use rusqlite::types::Null;
use rusqlite::{Connection, Statement};

use super::dataset::Dataset;
use super::error::ExportError;
use super::rows::{self, Extract, Observer, RowsWritten, Values};
use super::schema;
use super::selection::Selection;
use crate::analysis::Value;

/// The file is thrown away if anything fails, and synced by whoever publishes it, so it needs no journal.
/// Large pages take fewer writes, and helper threads sort the indexes.
const SETTINGS: &str =
    "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA threads = 2;";
/// Tells the query planner that a wrestler narrows a search more than a basho does. A sample is enough for that.
const STATISTICS: &str = "PRAGMA analysis_limit = 10000; ANALYZE;";

/// Fills the empty file at `path` with every table and view.
pub fn write(selection: Selection, path: &Path) -> Result<RowsWritten, ExportError> {
    let mut connection = Connection::open(path)?;
    connection.execute_batch(SETTINGS)?;
    let database = connection.transaction()?;
    let tables: Vec<_> =
        Dataset::all().filter(|&dataset| dataset != Dataset::RikishiBouts).map(Extract::whole).collect();
    for table in &tables {
        database.execute_batch(&schema::keyed_table(table.dataset))?;
    }
    let counts = insert_rows(&database, selection, &tables, None)?;
    for statements in [schema::INDEXES, STATISTICS, &schema::bouts_view(), &schema::rikishi_bouts_view()] {
        database.execute_batch(statements)?;
    }
    database.commit()?;
    connection.close().map_err(|(_, error)| error)?;
    Ok(counts)
}

/// Adds each extract to the table of its name.
pub fn insert_rows(
    database: &Connection,
    selection: Selection,
    extracts: &[Extract],
    observer: Option<Observer>,
) -> Result<RowsWritten, ExportError> {
    let mut inserters: Vec<_> =
        extracts.iter().map(|extract| Inserter::new(database, extract)).collect::<Result<_, _>>()?;
    rows::each_row(selection, extracts, observer, |at, values| inserters[at].add_row(values))
}

struct Inserter<'a> {
    extract: &'a Extract,
    insert: Statement<'a>,
    /// The last row. Its values stay bound, so the many that the next row repeats need no binding.
    bound: Values,
}

impl<'a> Inserter<'a> {
    fn new(database: &'a Connection, extract: &'a Extract) -> rusqlite::Result<Self> {
        let names: Vec<_> = extract.column_names().collect();
        let (table, slots) = (extract.dataset.name(), vec!["?"; names.len()].join(", "));
        let sql = format!(
            "INSERT INTO {table} (\"{}\") VALUES ({slots}) ON CONFLICT DO NOTHING",
            names.join("\", \"")
        );
        Ok(Self { extract, insert: database.prepare(&sql)?, bound: Values::new() })
    }

    fn add_row(&mut self, values: Values) -> Result<(), ExportError> {
        for (at, value) in values.iter().enumerate() {
            if self.bound.get(at) != Some(value) {
                bind(&mut self.insert, at + 1, value)?;
            }
        }
        self.bound = values;
        match self.insert.raw_execute()? {
            0 => Err(ExportError::Duplicate { table: self.extract.dataset.name(), key: self.last_key() }),
            _ => Ok(()),
        }
    }

    /// For people: `honbasho-202601/3/Makuuchi/5`.
    fn last_key(&self) -> String {
        let key = self.extract.dataset.key();
        let cells = self.extract.column_names().zip(&self.bound).filter(|(name, _)| key.contains(name));
        cells.map(|(_, value)| value.to_string()).collect::<Vec<_>>().join("/")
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
