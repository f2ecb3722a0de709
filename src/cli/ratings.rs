//! `sumodata ratings`: the best wrestlers of a basho, or how well the rating predicts.

use std::num::NonZeroUsize;

use serde::Serialize;

use super::show::{Divisions, division, one_basho, top};
use super::{Context, Error, Output};
use crate::model::Which;
use crate::show::{TextPage, backtest, ratings};

const EXAMPLES: &str = "\
Examples:
  sumodata ratings                       the best twenty of the newest basho
  sumodata ratings --basho 201001 --top 5
  sumodata ratings --division makushita
  sumodata ratings --backtest 2020..latest";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// One basho, such as 202601 [default: the newest]
    #[arg(long, value_name = "BASHO", value_parser = one_basho)]
    basho: Option<Which>,
    /// Makuuchi, Juryo, Makushita, Sandanme, Jonidan, Jonokuchi or all
    #[arg(long, value_name = "NAME", default_value = "all", value_parser = division)]
    division: Divisions,
    /// How many wrestlers to list
    #[arg(long, value_name = "N", default_value = "20", value_parser = top, allow_negative_numbers = true)]
    top: NonZeroUsize,
    /// Score the win chances on these basho, beside plain Elo, the higher rank and a coin
    #[arg(long, value_name = "WHICH", conflicts_with_all = ["basho", "division", "top"])]
    backtest: Option<Which>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Json {
    Ratings(ratings::Json),
    Backtest(backtest::Json),
}

pub fn run(context: &Context, args: &Args) -> Result<Output<Json>, Error> {
    let (dir, mut page) = (&context.dir, TextPage::for_stdout());
    let json = match args.backtest {
        Some(which) => Json::Backtest(backtest::show(&mut page, dir, which)?),
        None => Json::Ratings(ratings::show(&mut page, dir, args.basho, args.division.0, args.top)?),
    };
    Ok(Output { text: page.into_text(), json, failure: None })
}
