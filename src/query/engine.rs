//! SQLite in memory, with the tables and views of the export. They start empty, and get what a statement reads.

use std::fmt;

use rusqlite::config::DbConfig;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, Statement};
use serde::{Serialize, Serializer};

use super::nearest::nearest_or;
use super::reads::Reads;
use crate::export::{Dataset, ExportError, Extract, Observer, Selection, insert_rows, schema};
use crate::model::{Error, Text, hex};

const MOST_GIB: u64 = 2;
/// Sorting would otherwise spill into temporary files. Nothing is ever rolled back.
const SETTINGS: &str = "PRAGMA temp_store = MEMORY; PRAGMA journal_mode = OFF; PRAGMA page_size = 16384;";
/// An export has `rikishi_bouts` as a view, which the indexes of its tables serve.
const INDEX_BY_RID: &str = "CREATE INDEX rikishi_bouts_by_rid ON rikishi_bouts (rid, basho, day)";
const ONLY_READS: &str = "a statement can only read; start it with SELECT or WITH";
const SEE_TABLES: &str = "`sumodata query` lists the tables and their columns";

pub struct Engine {
    database: Connection,
}

/// One cell of an answer.
#[derive(Clone, Copy, PartialEq)]
pub struct Datum<'a>(pub ValueRef<'a>);

impl Engine {
    pub fn new() -> Result<Self, Error> {
        let open = || {
            let mut database = Connection::open_in_memory()?;
            database.execute_batch(SETTINGS)?;
            database.pragma_update(None, "hard_heap_limit", (MOST_GIB << 30).to_string())?;
            // Otherwise a mistyped "column" is taken for a text, and the answer is wrong in silence.
            database.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
            Dataset::all().try_for_each(|dataset| database.execute_batch(&schema::plain_table(dataset)))?;
            database.execute_batch(&schema::bouts_view())?;
            database.authorizer(Some(allow_only_reading))?;
            Ok(Self { database })
        };
        open().map_err(|error| explain(error, ""))
    }

    /// Fails unless it is one statement that only reads.
    pub fn reads(&self, sql: &str) -> Result<Reads, Error> {
        if self.prepare(sql)?.is_explain() > 0 {
            return Ok(Reads::default());
        }
        Reads::of(&self.database, sql).map_err(|error| explain(error, sql))
    }

    /// Fills the tables for these statements, which [`Self::reads`] has passed.
    pub fn fill(
        &mut self,
        statements: &[&str],
        selection: Selection,
        extracts: &[Extract],
        observer: Observer,
    ) -> Result<(), Error> {
        let mut fill = || {
            self.database.authorizer(None::<fn(AuthContext) -> Authorization>)?;
            let database = self.database.transaction()?;
            let indexes = useful_indexes(&database, statements)?;
            insert_rows(&database, selection, extracts, Some(observer))?;
            indexes.iter().try_for_each(|index| database.execute_batch(index))?;
            database.commit()?;
            Ok(self.database.authorizer(Some(allow_only_reading))?)
        };
        fill().map_err(|error| match error {
            ExportError::Store(error) => error.into(),
            other => Error::Failed(format!("cannot hold the tables in memory: {other}; read fewer columns")),
        })
    }

    /// The names of a statement's columns. One that is repeated gets a number, as in `wins:1`.
    pub fn columns(&self, sql: &str) -> Result<Vec<String>, Error> {
        let mut names: Vec<String> = Vec::new();
        for name in self.prepare(sql)?.column_names() {
            let mut spellings =
                std::iter::once(name.to_owned()).chain((1..).map(|nth| format!("{name}:{nth}")));
            names.extend(spellings.find(|spelling| !names.contains(spelling)));
        }
        Ok(names)
    }

    pub fn each_row<E: From<Error>>(
        &self,
        sql: &str,
        mut visit: impl FnMut(&[Datum]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut statement = self.prepare(sql)?;
        let width = statement.column_count();
        let mut rows = statement.raw_query();
        while let Some(row) = rows.next().map_err(|error| explain(error, sql))? {
            let cells: Vec<_> =
                (0..width).map(|at| Datum(row.get_ref(at).unwrap_or(ValueRef::Null))).collect();
            visit(&cells)?;
        }
        Ok(())
    }

    fn prepare(&self, sql: &str) -> Result<Statement<'_>, Error> {
        let statement = self.database.prepare(sql).map_err(|error| explain(error, sql))?;
        // VACUUM does not ask the authorizer.
        if !statement.readonly() || statement.column_count() == 0 {
            Err(Error::Failed(ONLY_READS.into()))
        } else if statement.parameter_count() > 0 {
            Err(Error::Failed("the statement has a parameter; write its value in place".into()))
        } else {
            Ok(statement)
        }
    }
}

fn allow_only_reading(context: AuthContext) -> Authorization {
    match context.action {
        AuthAction::Select
        | AuthAction::Read { .. }
        | AuthAction::Function { .. }
        | AuthAction::Recursive
        | AuthAction::Pragma { pragma_name: "table_info", .. } => Authorization::Allow,
        _ => Authorization::Deny,
    }
}

/// The statements that create those of the export's indexes in which a join or a subquery would search.
/// For a single pass over a table, making an index costs more than it saves.
fn useful_indexes(database: &Connection, statements: &[&str]) -> rusqlite::Result<Vec<String>> {
    let mut joins = Vec::new();
    for sql in statements {
        if database.prepare(sql)?.is_explain() == 0 && Reads::of(database, sql)?.opened > 1 {
            joins.push(sql);
        }
    }
    for dataset in Dataset::all() {
        let (table, key) = (dataset.name(), dataset.key().join(", "));
        database.execute_batch(&format!("CREATE INDEX {table}_by_key ON {table} ({key})"))?;
    }
    database.execute_batch(schema::INDEXES)?;
    database.execute_batch(INDEX_BY_RID)?;
    let plans: Vec<Reads> = joins.iter().map(|sql| Reads::of(database, sql)).collect::<Result<_, _>>()?;
    let indexes: Vec<(String, String)> = database
        .prepare("SELECT name, sql FROM sqlite_schema WHERE type = 'index'")?
        .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect::<Result<_, _>>()?;
    // Rows go in far faster without them.
    indexes.iter().try_for_each(|(name, _)| database.execute_batch(&format!("DROP INDEX {name}")))?;
    let useful = indexes.into_iter().filter(|(name, _)| plans.iter().any(|plan| plan.searches(name)));
    Ok(useful.map(|(_, sql)| sql).collect())
}

/// Says what is wrong with a statement, and what to do next.
fn explain(error: rusqlite::Error, sql: &str) -> Error {
    let problem = match &error {
        rusqlite::Error::SqlInputError { msg, .. } => Text::new(msg),
        other => Text::new(&other.to_string()),
    };
    Error::Failed(match (&error, error.sqlite_error_code()) {
        (rusqlite::Error::Empty, _) => format!("the statement is empty; {SEE_TABLES}"),
        (rusqlite::Error::MultipleStatement, _) => {
            "there is more than one statement; give one at a time".into()
        }
        (_, Some(ErrorCode::AuthorizationForStatementDenied)) => ONLY_READS.into(),
        (_, Some(ErrorCode::OutOfMemory)) => {
            format!("the statement needs more than {MOST_GIB} GiB of memory; ask for fewer rows or columns")
        }
        _ => format!("the SQL fails: {problem}; {}", advice(&problem, sql)),
    })
}

fn advice(problem: &str, sql: &str) -> String {
    let last_word = |name: &'_ str| name.rsplit('.').next().unwrap_or_default().to_owned();
    if let Some(name) = problem.strip_prefix("no such table: ") {
        let tables = Dataset::all().map(Dataset::name).chain([schema::BOUTS_VIEW]);
        nearest_or(&last_word(name), tables, SEE_TABLES)
    } else if let Some(name) = problem.strip_prefix("no such column: ") {
        let sql = sql.to_lowercase();
        let named = Dataset::all().filter(|dataset| sql.contains(dataset.name()));
        let columns = named.flat_map(Dataset::columns).map(|column| column.name);
        nearest_or(&last_word(name.split(" - ").next().unwrap_or(name)), columns, SEE_TABLES)
    } else {
        SEE_TABLES.into()
    }
}

impl fmt::Display for Datum<'_> {
    /// Null is empty, and a blob is in hex.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ValueRef::Null => Ok(()),
            ValueRef::Integer(number) => number.fmt(f),
            ValueRef::Real(number) => number.fmt(f),
            ValueRef::Text(bytes) => f.write_str(&String::from_utf8_lossy(bytes)),
            ValueRef::Blob(bytes) => f.write_str(&hex(bytes)),
        }
    }
}

impl Serialize for Datum<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            ValueRef::Null => serializer.serialize_none(),
            ValueRef::Integer(number) => serializer.serialize_i64(number),
            ValueRef::Real(number) => serializer.serialize_f64(number),
            ValueRef::Text(_) | ValueRef::Blob(_) => serializer.collect_str(self),
        }
    }
}
