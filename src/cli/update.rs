//! `sumodata update`: follows the site, then spends a small budget on keeping older data fresh.

use serde::Serialize;

use super::{Context, Error, Output, counted};
use crate::model::SITE;
use crate::sync::{self, Ended, PlannedUpdate, Task, Totals, Updated};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  sumodata update --log-level WARN    the line for cron, every four hours
  sumodata update --dry-run           what the next run would ask for, and why
  sumodata update --budget 700        load every active wrestler's profile
  sumodata update --force             take the pages that are thin or behind")]
pub struct Args {
    /// Requests to spend on refreshing older pages [default: 1 to 5 by the hour, at most 24 a day]
    #[arg(long, value_name = "N", value_parser = budget, allow_negative_numbers = true)]
    budget: Option<u32>,
    /// Fetch each page that stands as thin or behind, and take it as it is
    #[arg(long)]
    force: bool,
    /// Print the plan; make no request and no change
    #[arg(long)]
    pub dry_run: bool,
}

fn budget(text: &str) -> Result<u32, &'static str> {
    text.parse().map_err(|_| "expected a number of requests, such as 10")
}

#[derive(Serialize)]
pub struct Json {
    #[serde(flatten)]
    totals: Totals,
    #[serde(flatten)]
    updated: Updated,
}

pub fn run(context: &Context, args: &Args) -> Result<Output<Json>, Error> {
    let (Ended { totals, failure }, updated) = sync::update(context, args.budget, args.force)?;
    Ok(Output { text: String::new(), json: Json { totals, updated }, failure })
}

pub fn dry_run(context: &Context, args: &Args) -> Result<Output<PlannedUpdate>, Error> {
    let plan = sync::dry_run(context, args.budget, args.force)?;
    let text = format!(
        "Follow the site, with {}:\n{}Refresh, with a budget of {}:\n{}\
         A basho that the site has announced since the last run adds up to 17 requests.\n",
        counted(plan.follow.len(), "request", "requests"),
        list(&plan.follow),
        counted(plan.budget, "request", "requests"),
        list(&plan.refresh),
    );
    Ok(Output { text, json: plan, failure: None })
}

fn list(tasks: &[Task]) -> String {
    let line = |task: &Task| {
        format!("  {:<28} {}\n", task.url.trim_start_matches(SITE).trim_start_matches('/'), task.reason)
    };
    if tasks.is_empty() { "  nothing\n".into() } else { tasks.iter().map(line).collect() }
}
