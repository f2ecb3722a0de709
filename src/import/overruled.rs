//! Finds the imported values that a page is about to replace, by reading the kept files again.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::header::Fit;
use super::kept;
use super::normalise::Normaliser;
use super::original::Original;
use super::sheet::Sheet;
use crate::store::{Column, DataDir, Kind, Plan, Replaced, Table};

/// Rows of one kept file that give way to the site's.
pub struct Overruled {
    pub file: PathBuf,
    pub table: &'static str,
    pub keys: Vec<String>,
}

pub fn overruled(dir: &DataDir, plan: &Plan) -> Vec<Overruled> {
    if plan.replaced().all(|(_, rows)| rows.is_empty()) {
        return Vec::new();
    }
    let files = fs::read_dir(kept::folder(dir)).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = files.filter(|file| !file.to_string_lossy().ends_with(".rejects.csv")).collect();
    files.sort();
    files.iter().filter_map(|file| in_file(file, plan)).collect()
}

/// A row that only comes from a later fetch or a later banzuke has lost nothing.
fn is_value(column: &Column) -> bool {
    column.kind != Kind::Time && !["as_of_basho", "source_url"].contains(&column.name)
}

/// `None` too for a file that can no longer be read, since it then has nothing to put back.
fn in_file(file: &Path, plan: &Plan) -> Option<Overruled> {
    let replaced_in = |table: &Table| {
        plan.replaced()
            .find(|(other, rows)| other.name == table.name && !rows.is_empty())
            .map(|(_, rows)| rows)
    };
    let original = Original::open(file).ok()?;
    if Sheet::table_of(&original).is_some_and(|table| replaced_in(table).is_none()) {
        return None;
    }
    let sheet = Sheet::open(&original).ok()?;
    let (table, replaced) = (sheet.header.table, replaced_in(sheet.header.table)?);
    let mut by_key: HashMap<_, _> = replaced.iter().map(|row| (table.describe_key(&row.old), row)).collect();

    let (mut keys, mut normaliser) = (Vec::new(), Normaliser::new(&sheet.header));
    let visited = sheet.each_record(&mut |record| {
        let imported = normaliser.read(&record.cells).0.row();
        let key = table.describe_key(&imported);
        if let Some(Replaced { old, new }) = by_key.get(&key) {
            let values = table.columns.iter().enumerate().filter(|(_, column)| is_value(column));
            // An empty cell of a whole row may have been filled in, whereas one of a fix was meant.
            let is_given = |&at: &usize| {
                !imported.cell(at).is_empty() || sheet.header.fit == Fit::Fixes && record.given.has(at)
            };
            let given = || values.clone().map(|(at, _)| at).filter(is_given);
            let was_imported = given().all(|at| old.cell(at) == imported.cell(at));
            let survives = new.as_ref().is_some_and(|new| given().all(|at| new.cell(at) == old.cell(at)));
            if was_imported && !survives {
                by_key.remove(&key);
                keys.push(key);
            }
        }
        Ok(())
    });
    (visited.is_ok() && !keys.is_empty()).then(|| Overruled { file: file.into(), table: table.name, keys })
}
