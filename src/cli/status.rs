//! `sumodata status`: what is stored and how the last runs went, for people and for monitors.

use super::{Context, Error, Output};
use crate::status::{Limits, Overview};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sumodata status --max-age 12 || echo 'sumodata needs a look'")]
pub struct Args {
    /// Fail if no run that asked the site has succeeded within this time
    #[arg(long, value_name = "HOURS", default_value = "48", value_parser = hours, allow_negative_numbers = true)]
    max_age: f64,
    /// Fail once this many runs in a row have failed
    #[arg(long, value_name = "N", default_value = "1", value_parser = failures, allow_negative_numbers = true)]
    max_failures: u32,
    /// Also fail on a verify error, a failing page, or a basho that has fallen behind
    #[arg(long)]
    strict: bool,
}

fn hours(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|hours| *hours >= 0.0).ok_or("expected a number of hours, such as 48")
}

fn failures(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|&runs| runs > 0).ok_or("expected a number of runs from 1 up, such as 3")
}

pub fn run(context: &Context, args: &Args) -> Result<Output<Overview>, Error> {
    let now = context.clock.now();
    let status = Overview::read(&context.dir, now)?;
    let limits =
        Limits { max_age_hours: args.max_age, max_failures: args.max_failures, is_strict: args.strict };
    let alarm = status.alarm(&limits, now);
    Ok(Output { text: status.text(alarm.is_some()), json: status, failure: alarm.map(Error::Failed) })
}
