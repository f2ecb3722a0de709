//! `sumodata import`: merges rows from a file into the table whose columns it has.

use std::path::PathBuf;

use serde::Serialize;
use tracing::{info, warn};

use super::{Context, Error, Output};
use crate::fetch::Traffic;
use crate::import::{Import, Receipt};
use crate::model::Text;
use crate::store::Plan;
use crate::sync::{Ended, Session, Summary, Totals};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  sumodata import corrections.csv --dry-run  what would change, and be rejected
  sumodata import old/fact_bout_daily.csv    a table from another directory
  sumodata import bouts.json --json

To fix stored rows, give only the key and the columns to change: basho,day,division,bout_no,kimarite
Good rows land; bad ones go to a rejects file under raw/imports/, and the exit code is then 1.
Imported rows last until their page is next fetched.")]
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
    let plan = |receipt: &mut Receipt| import.plan(&context.dir, context.clock.now(), receipt);
    let Ended { totals, failure } = if *dry_run {
        Ended {
            totals: preview(context, &plan(&mut receipt)?),
            failure: receipt.verdict(file).err().map(Into::into),
        }
    } else {
        // The run log can end up in a report, so it gets no local path.
        let command = format!("import {}", file.file_name().unwrap_or_default().display());
        let mut session = Session::begin_local(context, Text::new(&command).to_string())?;
        let written = plan(&mut receipt).and_then(|plan| Ok(session.write(&plan, false)?));
        session.end(written.and_then(|()| receipt.verdict(file)).map_err(Into::into))
    };
    Ok(Output { text: String::new(), json: Json { receipt, totals }, failure: failure.map(Error::from) })
}

/// The totals of a run that had committed the plan.
fn preview(context: &Context, plan: &Plan) -> Totals {
    let mut summary = Summary::default();
    summary.count(plan);
    plan.warnings().flat_map(|(_, warnings)| warnings).for_each(|warning| warn!("{warning}"));
    let totals = summary.end(Traffic::default(), context.clock.elapsed());
    info!("this was a dry run: nothing was written");
    totals
}
