//! Writes the tables in the formats of other programs.

mod additions;
mod csv_file;
mod database;
mod failure;
mod format;
mod rows;
mod selection;
mod source;
mod views;
mod workbook;

use std::path::Path;

use serde::Serialize;
use tracing::info;

use self::additions::additions;
pub use self::format::{FileType, Format};
use self::rows::Counts;
use self::selection::Selection;
pub use self::source::Source;
use crate::model::{Error, Which, counted};
use crate::store::{DataDir, StoreError, approve_output, replace_file};

pub struct Request<'a> {
    pub out: &'a Path,
    pub format: Format,
    /// `None` for all of them.
    pub basho: Option<Which>,
    /// The one table of a CSV file.
    pub table: Source,
}

#[derive(Serialize)]
pub struct Exported {
    out: String,
    format: Format,
    rows: u64,
    tables: Counts,
}

pub fn export(dir: &DataDir, Request { out, format, basho, table }: Request) -> Result<Exported, Error> {
    let (kind, example) = match format {
        Format::Csv => ("a CSV file", "sumo.csv"),
        Format::Xlsx => ("an Excel workbook", "sumo.xlsx"),
        Format::Sqlite => ("an SQLite database", "sumo.sqlite"),
    };
    let target = approve_output(dir, out, example)?;
    if format.would_replace_another(&target).map_err(StoreError::io("read", out))? {
        return Err(Error::Failed(format!(
            "cannot write {}: it is not {kind}, and would be replaced by one; \
             choose another name, such as --out {example}, or delete it first",
            out.display()
        )));
    }
    refuse_if_in_use(&target)?;
    let added = additions(format, &target).map_err(StoreError::io("read", out))?;
    if !added.is_empty() {
        let names: Vec<_> = added.iter().map(|name| format!("\"{name}\"")).collect();
        return Err(Error::Failed(format!(
            "cannot write {}: it holds {}, which no export writes and which would be lost; \
             choose another name for --out, or move or delete the file first",
            out.display(),
            names.join(", ")
        )));
    }
    let selection = Selection::new(dir, basho)?;
    let mut counts = Counts::new();
    replace_file(&target, |staging| {
        let written = match format {
            Format::Csv => csv_file::write(selection, table, staging),
            Format::Xlsx => workbook::write(selection, staging),
            Format::Sqlite => database::write(selection, staging),
        };
        counts = written.map_err(|failure| failure.explain(dir, out))?;
        Ok::<_, Error>(())
    })?;

    let total: u64 = counts.values().sum();
    counts.iter().for_each(|(table, rows)| info!("{table:<22}{rows:>9}"));
    info!("wrote {} to {}", counted(total, "row", "rows"), out.display());
    Ok(Exported { out: out.display().to_string(), format, rows: total, tables: counts })
}

/// SQLite would replay the old file's log into the new one, and corrupt it.
fn refuse_if_in_use(database: &Path) -> Result<(), Error> {
    for suffix in ["-wal", "-journal"] {
        let mut log = database.as_os_str().to_owned();
        log.push(suffix);
        if Path::new(&log).exists() {
            let (database, log) = (database.display(), log.display());
            return Err(Error::Failed(format!(
                "cannot write {database}: {log} shows that it is in use; \
                 close the program that has it open, or else delete that file"
            )));
        }
    }
    Ok(())
}
