//! `sumodata export`: every table, and two views, as one SQLite file.

mod database;

use std::path::{Path, PathBuf};

use serde_json::{Map, json};
use tracing::info;

use super::shared::{approve_output, nothing_stored};
use super::{Context, Error, Outcome, counted};
use crate::store::replace_file;

const EXAMPLES: &str = "\
Examples:
  sumodata export --out sumo.sqlite
  sqlite3 sumo.sqlite 'SELECT * FROM bouts WHERE basho = 202601 AND day = 15'";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The SQLite file to write; an existing one is replaced whole
    #[arg(long, value_name = "FILE.sqlite")]
    out: PathBuf,
}

pub(super) fn run(Context { dir, .. }: &Context, Args { out }: &Args) -> Result<Outcome, Error> {
    let target = approve_output(dir, out, "sumo.sqlite")?;
    refuse_if_in_use(&target)?;
    let mut counts = Vec::new();
    replace_file(&target, |staging| {
        counts = database::write(dir, staging).map_err(|failure| failure.explain(dir, out))?;
        if counts.iter().all(|&(_, rows)| rows == 0) { Err(nothing_stored(dir, None)) } else { Ok(()) }
    })?;

    let total: u64 = counts.iter().map(|(_, rows)| rows).sum();
    counts.iter().for_each(|(table, rows)| info!("{table:<22}{rows:>9}"));
    info!("wrote {} to {}", counted(total, "row", "rows"), out.display());
    let tables: Map<_, _> = counts.iter().map(|&(table, rows)| (table.into(), rows.into())).collect();
    Ok(Outcome {
        text: String::new(),
        json: json!({ "out": out.to_string_lossy(), "rows": total, "tables": tables }),
        failure: None,
    })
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
