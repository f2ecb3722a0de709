//! `sumodata export`: every table, and two views, as one SQLite file.

use std::path::PathBuf;

use super::{Context, Error, Output};
use crate::export::{Exported, export};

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

pub fn run(context: &Context, args: &Args) -> Result<Output<Exported>, Error> {
    Ok(Output { text: String::new(), json: export(&context.dir, &args.out)?, failure: None })
}
