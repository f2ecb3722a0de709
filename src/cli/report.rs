//! `sumodata report`: one self-contained HTML page about a basho or a range.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Context, Error, Output};
use crate::export::FileType;
use crate::model::Which;
use crate::report::{Written, write};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  sumodata report --out basho.html\n  \
                        sumodata report --basho 2010..2019 --out decade.html")]
pub struct Args {
    /// A basho, or a year or range for an overview [default: the newest basho that has bouts]
    #[arg(long, value_name = "WHICH")]
    basho: Option<Which>,
    /// The file to write, or to replace
    #[arg(long, value_name = "FILE.html", value_parser = PathBufValueParser::new().try_map(html_file))]
    out: PathBuf,
}

/// Refuses a name that promises another format.
fn html_file(path: PathBuf) -> Result<PathBuf, String> {
    let advice = match FileType::of(&path) {
        None | Some(FileType::Html) => return Ok(path),
        Some(FileType::Document) => "write --out basho.html, and print or save that from a browser",
        Some(FileType::Archive) => "write --out basho.html, and compress that",
        Some(FileType::Exported(_) | FileType::Data | FileType::Spreadsheet) => {
            "write --out basho.html, or for the rows run `sumodata export --out sumo.csv`"
        }
    };
    Err(format!("a report is HTML, and not this format; {advice}"))
}

pub fn run(context: &Context, args: &Args) -> Result<Output<Written>, Error> {
    Ok(Output { text: String::new(), json: write(context, args.basho, &args.out)?, failure: None })
}
