//! Reads rows from a file, for the table whose columns it has.
//!
//! `original` reads the file, and `sheet` finds its records. `claims` judges each `cell` of a record, and
//! `sift` lays it over the stored row and holds it to the `rules`. What fails goes to the `rejects`.

mod cell;
mod claims;
mod columns;
mod delimited;
mod draft;
mod header;
mod json;
mod normalise;
mod oddities;
mod original;
mod overruled;
mod receipt;
mod record;
mod rejects;
mod rules;
mod sheet;
mod sift;
mod spelling;

use std::path::{Path, PathBuf};

use claims::Claim;
use original::Original;
pub use overruled::{Overruled, overruled};
pub use receipt::Receipt;
use sheet::Sheet;

use crate::error::Error;
use crate::model::Timestamp;
use crate::store::{DataDir, Pile, Plan, Table};

/// A file that has been read, and has not met the tables yet.
pub struct Import {
    file: PathBuf,
    original: Original,
    table: &'static Table,
    claims: Pile<Claim>,
}

impl Import {
    /// Fails if the file is refused as a whole.
    pub fn read(file: &Path, dry_run: bool) -> Result<(Self, Receipt), Error> {
        let original = Original::read(file).map_err(refusal(file))?;
        let sheet = Sheet::open(&original).map_err(refusal(file))?;
        let table = sheet.header.table;
        let mut receipt = Receipt::new(table, dry_run);
        let claims = claims::read(&sheet, &mut receipt).map_err(refusal(file))?;
        Ok((Self { file: file.into(), original, table, claims }, receipt))
    }

    /// Plans the merge of the good rows. Unless it is a dry run, this keeps the file and lists its rejects.
    pub fn plan(self, dir: &DataDir, now: Timestamp, receipt: &mut Receipt) -> Result<Plan, Error> {
        let Self { file, original, table, claims } = self;
        let changes = sift::sift(dir, table, claims, now, receipt)?;
        receipt.log(&file);
        if !receipt.dry_run {
            let kept = original.keep(dir)?;
            receipt.original = Some(kept.display().to_string());
            if receipt.rejects.count() > 0 {
                let sheet = Sheet::open(&original).map_err(refusal(&file))?;
                receipt.rejects_file =
                    Some(receipt.rejects.write_beside(&kept, &sheet)?.display().to_string());
            }
        }
        // The file's text and the plan are the two large things, and are never held together.
        drop(original);
        Ok(dir.plan(&changes)?)
    }
}

fn refusal(file: &Path) -> impl Fn(String) -> Error {
    move |problem| Error::Failed(format!("nothing was imported from {}: {problem}", file.display()))
}
