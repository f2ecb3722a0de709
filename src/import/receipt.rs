//! What became of a file's rows.

use std::path::Path;

use serde::Serialize;
use tracing::{info, warn};

use super::rejects::Rejects;
use crate::model::Error;
use crate::model::counted;
use crate::store::Table;

/// How many reasons are logged when a file has them all.
const REASONS_SHOWN: usize = 10;

#[derive(Serialize)]
pub struct Receipt {
    table: &'static str,
    pub(super) dry_run: bool,
    /// Each row that was read is accepted, repeated or rejected.
    pub(super) rows: usize,
    pub(super) accepted: usize,
    /// Rows that say what another has said.
    pub(super) repeated: usize,
    #[serde(flatten)]
    pub(super) rejects: Rejects,
    /// What was accepted, but may not be what the user meant.
    pub(super) warnings: Vec<String>,
    pub(super) original: Option<String>,
    pub(super) rejects_file: Option<String>,
}

impl Receipt {
    pub(super) fn new(table: &Table, dry_run: bool) -> Self {
        Self {
            table: table.name,
            dry_run,
            rows: 0,
            accepted: 0,
            repeated: 0,
            rejects: Rejects::default(),
            warnings: Vec::new(),
            original: None,
            rejects_file: None,
        }
    }

    pub(super) fn log(&self, file: &Path) {
        let Self { table, accepted, repeated, .. } = self;
        let (file, rows, rejected) =
            (file.display(), counted(self.rows, "row", "rows"), self.rejects.count());
        info!("{file}: {rows} for {table}: {accepted} accepted, {repeated} repeated, {rejected} rejected");
        self.warnings.iter().for_each(|warning| warn!("{warning}"));
        self.rejects.log(if self.dry_run { usize::MAX } else { REASONS_SHOWN });
    }

    /// An error if any row of `file` was rejected.
    pub(super) fn verdict(&self, file: &Path) -> Result<(), Error> {
        if self.rejects.count() == 0 {
            return Ok(());
        }
        let (rows, file) = (counted(self.rejects.count(), "row", "rows"), file.display());
        Err(Error::Failed(match &self.rejects_file {
            Some(list) => format!(
                "rejected {rows} of {file}, and imported any others. {list} has the reasons; \
                 mend those rows and import the file again"
            ),
            None => {
                format!("an import would reject {rows} of {file}; mend them first, or go on without them")
            }
        }))
    }
}
