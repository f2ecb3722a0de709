//! `sumodata import`: merges rows from a file into the table whose columns it has.

use std::path::PathBuf;

use serde::Serialize;
use tracing::{info, warn};

use super::{Context, Error, Output, counted};
use crate::fetch::Traffic;
use crate::import::{Original, Sheet, Sifted, notes, rejects, sift};
use crate::model::Text;
use crate::store::{Changeset, Mode, Plan, Row};
use crate::sync::{Ended, Session, Summary, Totals};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  sumodata import corrections.csv --dry-run  what would change, and be rejected
  sumodata import old/fact_bout_daily.csv    a table from another directory
  sumodata import bouts.json --json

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
    table: &'static str,
    dry_run: bool,
    rows: usize,
    accepted: usize,
    repeated: usize,
    rejected: usize,
    rejects: serde_json::Value,
    original: Option<String>,
    rejects_file: Option<String>,
    #[serde(flatten)]
    totals: Totals,
}

pub fn run(context: &Context, args: &Args) -> Result<Output<Json>, Error> {
    let name = args.file.display();
    let refuse = |problem: String| Error::Failed(format!("nothing was imported from {name}: {problem}"));
    let original = Original::read(&args.file).map_err(refuse)?;
    let sheet = Sheet::open(&original).map_err(refuse)?;
    let Sifted { rows, read, repeated, rejects } = sift(&sheet).map_err(refuse)?;
    let (table, accepted, rejected) = (sheet.header.table.name, rows.len(), rejects.count());
    let read_rows = counted(read, "row", "rows");
    info!("{name}: {read_rows} for {table}: {accepted} accepted, {repeated} repeated, {rejected} rejected");

    let (mut kept, mut rejects_file) = (None, None);
    let Ended { totals, failure } = if args.dry_run {
        rejects.log(usize::MAX);
        preview(context, &plan(context, &sheet, rows)?, rejects.verdict(&args.file, None).err())
    } else {
        // The run log can end up in a report, so it gets no local path.
        let command = format!("import {}", args.file.file_name().unwrap_or_default().display());
        let mut session = Session::begin_local(context, Text::new(&command).to_string())?;
        let import = || {
            let plan = plan(context, &sheet, rows)?;
            let path = kept.insert(original.keep(&context.dir)?);
            rejects_file = rejects.write_beside(path, &sheet)?;
            session.write(&plan, false)?;
            rejects.log(rejects::SHOWN);
            rejects.verdict(&args.file, rejects_file.as_deref())
        };
        let worked = import();
        session.end(worked)
    };
    let [original, rejects_file] =
        [kept, rejects_file].map(|path| path.map(|path| path.display().to_string()));
    let (dry_run, rejects) = (args.dry_run, rejects.json());
    let json = Json {
        table,
        dry_run,
        rows: read,
        accepted,
        repeated,
        rejected,
        rejects,
        original,
        rejects_file,
        totals,
    };
    Ok(Output { text: String::new(), json, failure })
}

fn plan(context: &Context, sheet: &Sheet, mut rows: Vec<Row>) -> Result<Plan, Error> {
    notes::carry_over(&context.dir, &sheet.header, &mut rows)?;
    let mut changes = Changeset::default();
    changes.add(sheet.header.table, rows, Mode::Import(context.clock.now()));
    Ok(context.dir.plan(&changes)?)
}

/// Ends as a run that had committed the plan would.
fn preview(context: &Context, plan: &Plan, failure: Option<Error>) -> Ended {
    let mut summary = Summary::default();
    summary.count(plan);
    plan.warnings().flat_map(|(_, warnings)| warnings).for_each(|warning| warn!("{warning}"));
    let totals = summary.end(Traffic::default(), context.clock.elapsed());
    info!("this was a dry run: nothing was written");
    Ended { totals, failure }
}
