//! `sumodata report`: one self-contained HTML page about a basho or a range.

use std::path::PathBuf;

use super::{Context, Error, Output};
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
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
}

pub fn run(context: &Context, args: &Args) -> Result<Output<Written>, Error> {
    Ok(Output { text: String::new(), json: write(context, args.basho, &args.out)?, failure: None })
}
