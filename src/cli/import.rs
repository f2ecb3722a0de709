//! `sumodata import`: merges rows from a file into the table whose columns it has.

use std::path::PathBuf;

use serde::Serialize;
use tracing::info;

use super::{Context, Error, Output};
use crate::import::{Import, Receipt};
use crate::model::Text;
use crate::store::Ending;
use crate::sync::{Totals, open_store};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  sumodata import corrections.csv --dry-run  what would change, and be rejected
  sumodata import old/fact_bout_daily.csv    a table from another directory
  sumodata import bouts.json --json

To fix stored rows, give only the key and the columns to change: basho,day,division,bout_no,kimarite
Good rows land; bad ones go to a rejects file under raw/imports/, and the exit code is then 1.
A fix lasts until the site changes that value, or you delete its line from state/fixes.csv.")]
pub struct Args {
    /// CSV with a header, or a JSON array of objects; UTF-8, at most 512 MiB
    file: PathBuf,
    /// Count and check the rows; change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Serialize)]
pub struct Json {
    #[serde(flatten)]
    receipt: Receipt,
    #[serde(flatten)]
    totals: Totals,
}

pub fn run(context: &Context, Args { file, dry_run }: &Args) -> Result<Output<Json>, Error> {
    let (import, mut receipt) = Import::read(file, *dry_run)?;
    let ((mut store, _), clock) = (open_store(context, *dry_run)?, &context.clock);
    // The run log can end up in a report, so it gets no local path.
    let command = format!("import {}", file.file_name().unwrap_or_default().display());
    let run = store.begin_run(Text::new(&command).to_string(), clock.now(), false)?;

    let failure = import.commit(&mut store, clock.now(), &mut receipt).err();
    let totals = Totals::of_rows(&store.committed, clock.elapsed());
    if *dry_run {
        info!("this was a dry run: nothing was written");
    }
    let outcome = if failure.is_some() { Ending::Failed } else { Ending::Ok };
    let failure = store.end_run(run, clock.now(), outcome, failure);
    Ok(Output { text: String::new(), json: Json { receipt, totals }, failure })
}
