//! Writes the tables in the formats of other programs.

mod csv_file;
mod database;
mod dataset;
mod error;
mod format;
mod rikishi_bout;
mod rows;
pub mod schema;
mod selection;
mod target;
mod workbook;

use std::path::Path;

use serde::Serialize;
use tracing::info;

pub use self::database::insert_rows;
pub use self::dataset::Dataset;
pub use self::error::ExportError;
pub use self::format::{FileType, Format};
use self::rows::RowsWritten;
pub use self::rows::{Extract, Observer, RowTest};
pub use self::selection::Selection;
use self::target::approve_target;
use crate::model::{Error, Which, counted};
use crate::store::{DataDir, replace_file};

pub struct ExportRequest<'a> {
    pub out: &'a Path,
    pub format: Format,
    /// `None` for all of them.
    pub basho: Option<Which>,
    /// The one table of a CSV file.
    pub table: Dataset,
}

#[derive(Serialize)]
pub struct Exported {
    out: String,
    format: Format,
    rows: u64,
    tables: RowsWritten,
}

pub fn export(
    dir: &DataDir,
    ExportRequest { out, format, basho, table }: ExportRequest,
) -> Result<Exported, Error> {
    let target = approve_target(dir, out, format)?;
    let selection = Selection::new(dir, basho)?;
    let mut counts = RowsWritten::new();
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
