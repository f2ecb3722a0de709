//! `sumodata export`: the tables as CSV, Excel or SQLite, whichever the file's name asks for.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};

use super::{Context, Error, Output};
use crate::export::{Dataset, ExportRequest, Exported, Format, export};
use crate::model::Which;

const EXAMPLES: &str = "\
Examples:
  sumodata export --out matchups.csv                 every bout
  sumodata export --out careers.csv --table careers  every man in every basho
  sumodata export --out 2025.xlsx --basho 2025       both, as sheets
  sumodata export --out b.csv --table rikishi_bouts  every man in every bout
  sumodata export --out sumo.sqlite                  every table, and two views";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write, or to replace: .csv, .xlsx, or SQLite under any other name
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(with_format))]
    out: (PathBuf, Format),
    /// Only the rows of a basho, a year or a range; earlier bouts still count towards them [default: all]
    #[arg(long, value_name = "WHICH")]
    basho: Option<Which>,
    /// The table for a .csv file [default: matchups]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = table_names())]
    table: Option<Dataset>,
}

fn with_format(path: PathBuf) -> Result<(PathBuf, Format), String> {
    Format::of(&path).map(|format| (path, format))
}

fn table_names() -> impl TypedValueParser<Value = Dataset> {
    PossibleValuesParser::new(Dataset::all().map(Dataset::name)).try_map(|name| {
        Dataset::all().find(|dataset| dataset.name().eq_ignore_ascii_case(&name)).ok_or("no such table")
    })
}

impl Args {
    /// What is wrong with the flags taken together.
    pub fn conflict(&self) -> Option<&'static str> {
        let (_, format) = self.out;
        (self.table.is_some() && format != Format::Csv)
            .then_some("--table chooses the one table of a .csv file; drop it, or write --out sumo.csv")
    }
}

pub fn run(context: &Context, args: &Args) -> Result<Output<Exported>, Error> {
    let Args { out: (out, format), basho, table } = args;
    let request =
        ExportRequest { out, format: *format, basho: *basho, table: table.unwrap_or(Dataset::Matchups) };
    Ok(Output { text: String::new(), json: export(&context.dir, request)?, failure: None })
}
