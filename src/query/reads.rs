//! Which columns a statement reads.
//!
//! They are taken from the program that SQLite compiles it to. Its authorizer would miss a column that is only in
//! `USING` or a natural join, and would name every column of a view.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::Connection;

use crate::export::Dataset;

/// The instructions that look a key up in an index.
const SEEKS: [&str; 6] = ["SeekGE", "SeekGT", "SeekLE", "SeekLT", "Found", "NotFound"];

#[derive(Default)]
pub struct Reads {
    /// The positions of the columns, by the name of each table or index that is opened.
    columns: BTreeMap<String, BTreeSet<usize>>,
    /// The indexes in which it looks keys up.
    searched: BTreeSet<String>,
    /// How many times it opens a table or an index.
    pub opened: usize,
}

impl Reads {
    pub fn of(database: &Connection, sql: &str) -> rusqlite::Result<Self> {
        let mut schema = database.prepare("SELECT rootpage, name FROM sqlite_schema")?;
        let names: BTreeMap<i64, String> =
            schema.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?;
        let mut listing = database.prepare(&format!("EXPLAIN {sql}"))?;
        let program: Vec<(String, i64, i64)> = listing
            .query_map([], |row| Ok((row.get("opcode")?, row.get("p1")?, row.get("p2")?)))?
            .collect::<Result<_, _>>()?;

        let mut reads = Self::default();
        let openings = program.iter().filter(|(opcode, ..)| opcode == "OpenRead" || opcode == "ReopenIdx");
        for (_, cursor, root_page) in openings {
            let Some(name) = names.get(root_page) else { continue };
            reads.opened += 1;
            let columns = reads.columns.entry(name.clone()).or_default();
            for (opcode, _, column) in program.iter().filter(|(_, other, _)| other == cursor) {
                if opcode == "Column" {
                    columns.extend(usize::try_from(*column));
                } else if SEEKS.contains(&opcode.as_str()) {
                    reads.searched.insert(name.clone());
                }
            }
        }
        Ok(reads)
    }

    pub fn add(&mut self, other: &Self) {
        for (table, columns) in &other.columns {
            self.columns.entry(table.clone()).or_default().extend(columns);
        }
    }

    /// `None` if the table is not opened. One whose rows are only counted has no columns.
    pub fn columns_of(&self, dataset: Dataset) -> Option<&BTreeSet<usize>> {
        self.columns.get(dataset.name())
    }

    pub fn has_table(&self, dataset: Dataset) -> bool {
        self.columns_of(dataset).is_some()
    }

    /// The names of the columns, of whichever table.
    pub fn column_names(&self) -> impl Iterator<Item = &'static str> {
        Dataset::all().flat_map(|dataset| {
            let positions = self.columns_of(dataset).into_iter().flatten();
            positions.filter_map(move |&at| Some(dataset.columns().get(at)?.name))
        })
    }

    pub fn searches(&self, index: &str) -> bool {
        self.searched.contains(index)
    }
}
