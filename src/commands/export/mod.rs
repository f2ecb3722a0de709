//! `sumodata export`: every table, and two views, as one SQLite file.

mod database;
mod destination;

use std::path::PathBuf;

use serde_json::{Map, json};

use super::shared::nothing_stored;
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
    let mut counts = Vec::new();
    replace_file(&destination::approve(dir, out)?, |staging| {
        counts = database::write(dir, staging).map_err(|failure| failure.explain(dir, out))?;
        if counts.iter().all(|&(_, rows)| rows == 0) { Err(nothing_stored(dir, None)) } else { Ok(()) }
    })?;

    let total: u64 = counts.iter().map(|(_, rows)| rows).sum();
    let lines: String = counts.iter().map(|(table, rows)| format!("{table:<22}{rows:>9}\n")).collect();
    let tables: Map<_, _> = counts.iter().map(|&(table, rows)| (table.into(), rows.into())).collect();
    Ok(Outcome {
        text: format!("{lines}\nWrote {} to {}\n", counted(total, "row", "rows"), out.display()),
        json: json!({ "out": out.to_string_lossy(), "rows": total, "tables": tables }),
        failure: None,
    })
}
