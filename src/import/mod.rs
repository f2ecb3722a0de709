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
use original::{Original, kept_folder};
pub use overruled::{Overruled, overruled};
pub use receipt::Receipt;
use sheet::Sheet;

use crate::error::Error;
use crate::model::Timestamp;
use crate::store::{DataDir, Pile, Plan, Table};

/// A file that has been read, and has not met the tables yet.
pub struct Import {
    file: PathBuf,
    /// The file, and the name to keep it under. `None` in a dry run.
    to_keep: Option<(Original, String)>,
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
        let (claims, kept_name) =
            rayon::join(|| claims::read(&sheet, &mut receipt), || (!dry_run).then(|| original.kept_name()));
        let (claims, to_keep) = (claims.map_err(refusal(file))?, kept_name.map(|name| (original, name)));
        Ok((Self { file: file.into(), to_keep, table, claims }, receipt))
    }

    /// Plans the merge of the good rows. Unless it is a dry run, this keeps the file and lists its rejects.
    pub fn plan(self, dir: &DataDir, now: Timestamp, receipt: &mut Receipt) -> Result<Plan, Error> {
        let Self { file, to_keep, table, claims } = self;
        // The file goes first, to make room in memory.
        let keep = |(original, name): (Original, String)| {
            let path = kept_folder(dir).join(name);
            original.save_as(&path).map(|()| path)
        };
        let kept = to_keep.map(keep).transpose()?;
        receipt.original = kept.as_ref().map(|kept| kept.display().to_string());
        let changes = sift::sift(dir, table, claims, now, receipt)?;
        receipt.log(&file);
        if let Some(kept) = kept.filter(|_| receipt.rejects.count() > 0) {
            let original = Original::read(&kept).map_err(refusal(&kept))?;
            let sheet = Sheet::open(&original).map_err(refusal(&kept))?;
            receipt.rejects_file = Some(receipt.rejects.write_beside(&kept, &sheet)?.display().to_string());
        }
        Ok(dir.plan(&changes)?)
    }
}

fn refusal(file: &Path) -> impl Fn(String) -> Error {
    move |problem| Error::Failed(format!("nothing was imported from {}: {problem}", file.display()))
}
