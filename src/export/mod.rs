//! Writes the tables in the formats of other programs.

mod database;

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use tracing::info;

use crate::error::Error;
use crate::model::counted;
use crate::store::{DataDir, approve_output, replace_file};

#[derive(Serialize)]
pub struct Exported {
    out: String,
    rows: u64,
    tables: BTreeMap<&'static str, u64>,
}

pub fn export(dir: &DataDir, out: &Path) -> Result<Exported, Error> {
    let target = approve_output(dir, out, "sumo.sqlite")?;
    refuse_if_in_use(&target)?;
    let mut counts = Vec::new();
    replace_file(&target, |staging| {
        counts = database::write(dir, staging).map_err(|failure| failure.explain(dir, out))?;
        if counts.iter().all(|&(_, rows)| rows == 0) { Err(Error::nothing_stored(dir, None)) } else { Ok(()) }
    })?;

    let total: u64 = counts.iter().map(|(_, rows)| rows).sum();
    counts.iter().for_each(|(table, rows)| info!("{table:<22}{rows:>9}"));
    info!("wrote {} to {}", counted(total, "row", "rows"), out.display());
    Ok(Exported { out: out.display().to_string(), rows: total, tables: counts.into_iter().collect() })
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
