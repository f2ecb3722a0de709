//! `sumodata forecast`: the rest of a basho and the next banzuke, or how well past ones were foretold.

use std::num::NonZeroUsize;

use serde::Serialize;

use super::show::{Divisions, division, one_basho, top};
use super::{Context, Error, Output};
use crate::analysis::AsOf;
use crate::model::Which;
use crate::show::TextPage;
use crate::show::forecast::{self, backtest};

const EXAMPLES: &str = "\
Examples:
  sumodata forecast                          the title race, or the next banzuke
  sumodata forecast --basho 201609 --day 10  as it looked that evening
  sumodata forecast --division juryo --top 28
  sumodata forecast --backtest 2020..latest";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// One basho, such as 202601 [default: the newest]
    #[arg(long, value_name = "BASHO", value_parser = one_basho)]
    basho: Option<Which>,
    /// Count the results through this day, or none for 0 [default: the last with a result]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    day: Option<AsOf>,
    /// Makuuchi, Juryo, Makushita, Sandanme, Jonidan, Jonokuchi or all
    #[arg(long, value_name = "NAME", default_value = "Makuuchi", value_parser = division)]
    division: Divisions,
    /// How many wrestlers to list; --json has everyone
    #[arg(long, value_name = "N", default_value = "8", value_parser = top, allow_negative_numbers = true)]
    top: NonZeroUsize,
    /// Score Makuuchi's forecasts on these basho, beside a plain baseline
    #[arg(long, value_name = "WHICH", conflicts_with_all = ["basho", "day", "division", "top"])]
    backtest: Option<Which>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Json {
    Forecast(forecast::Json),
    Backtest(Box<backtest::Json>),
}

pub fn run(context: &Context, args: &Args) -> Result<Output<Json>, Error> {
    let (dir, mut page) = (&context.dir, TextPage::for_stdout());
    let as_of = args.day.unwrap_or(AsOf::Now);
    let json = match args.backtest {
        Some(which) => Json::Backtest(backtest::show(&mut page, dir, which)?.into()),
        None => Json::Forecast(forecast::show(&mut page, dir, args.basho, as_of, args.division.0, args.top)?),
    };
    Ok(Output { text: page.into_text(), json, failure: None })
}
