//! Reads rows from a file, for the table whose columns it has.
//!
//! `original` opens the file, and `sheet` finds its records. `claims` judges each `cell` of a record, and
//! `sift` lays it over the stored row and holds it to the `rules`. What fails goes to the `rejects`.

mod cell;
mod claims;
mod columns;
mod delimited;
mod draft;
mod header;
mod json;
mod kept;
mod lines;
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
use original::{Original, unreadable};
pub use overruled::{Overruled, overruled};
pub use receipt::Receipt;
use sheet::Sheet;

use crate::model::Error;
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
        let read = || {
            let original = Original::open(file)?;
            original.check_text()?;
            let sheet = Sheet::open(&original)?;
            let table = sheet.header.table;
            let mut receipt = Receipt::new(table, dry_run);
            let claims = claims::read(&sheet, &mut receipt)?;
            Ok((Self { file: file.into(), original, table, claims }, receipt))
        };
        read().map_err(refusal(file))
    }

    /// Plans the merge of the good rows. Unless it is a dry run, this keeps the file and lists its rejects.
    pub fn plan(self, dir: &DataDir, now: Timestamp, receipt: &mut Receipt) -> Result<Plan, Error> {
        let Self { file, original, table, claims } = self;
        let is_dry_run = receipt.dry_run;
        let (changes, kept) = rayon::join(
            || sift::sift(dir, table, claims, now, receipt),
            || (!is_dry_run).then(|| keep(&original, &file, dir)),
        );
        let kept = kept.transpose()?;
        receipt.original = kept.as_ref().map(|kept| kept.display().to_string());
        let changes = changes?;
        receipt.log(&file);
        if let Some(kept) = kept.filter(|_| receipt.rejects.count() > 0) {
            let sheet = Sheet::open(&original).map_err(refusal(&file))?;
            receipt.rejects_file = Some(receipt.rejects.write_beside(&kept, &sheet)?.display().to_string());
        }
        Ok(dir.plan(&changes)?)
    }
}

/// Copies the file into the data directory, provided that it still has the rows that were read.
fn keep(original: &Original, file: &Path, dir: &DataDir) -> Result<PathBuf, Error> {
    let name = kept::name(original).map_err(unreadable).map_err(refusal(file))?;
    let path = kept::folder(dir).join(name);
    kept::save(&path, || original.bytes(), || original.check_unchanged().map_err(refusal(file)))?;
    Ok(path)
}

fn refusal(file: &Path) -> impl Fn(String) -> Error {
    move |problem| Error::Failed(format!("nothing was imported from {}: {problem}", file.display()))
}
