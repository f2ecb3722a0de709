//! `sumodata update`: follows the site, then spends a small budget on keeping older data fresh.

mod follow;
mod guard;
mod needs;
mod spend;

use std::collections::BTreeSet;

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::shared::{RawCache, Session, survey};
use super::{Context, Error, Output, counted, joined};
use crate::model::{Page, SITE, Timestamp};
use crate::refresh::{self, Survey, Task};
use crate::store::History;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  sumodata update --log-level WARN    the line for cron, every four hours
  sumodata update --dry-run           what the next run would ask for, and why
  sumodata update --budget 700        load every active wrestler's profile")]
pub struct Args {
    /// Requests to spend on refreshing older pages [default: 1 to 5 by the hour, at most 24 a day]
    #[arg(long, value_name = "N", value_parser = budget, allow_negative_numbers = true)]
    budget: Option<u32>,
    /// Print the plan; make no request and no change
    #[arg(long)]
    dry_run: bool,
}

fn budget(text: &str) -> Result<u32, &'static str> {
    text.parse().map_err(|_| "expected a number of requests, such as 10")
}

pub fn run(context: &Context, args: &Args) -> Result<Output<serde_json::Value>, Error> {
    if args.dry_run {
        return dry_run(context, args);
    }
    let command = args.budget.map_or("update".into(), |budget| format!("update --budget {budget}"));
    let (mut budget, mut refreshed) = (0, Vec::new());
    let mut outcome = Session::online(context, command, RawCache::On, |session| {
        follow::follow(session)?;
        let is_offline = session.source.is_offline();
        budget = if is_offline { 0 } else { args.budget(&session.history, context.clock.now()) };
        if budget == 0 && !is_offline {
            return Ok(());
        }
        let mut held = survey(&context.dir)?;
        if spend::load_cached_profiles(session, &held)? {
            held = survey(&context.dir)?;
        }
        let tasks = args.tasks(&held, &session.history, context.clock.now(), session.source.asked());
        spend::spend(session, &held, tasks, budget, &mut refreshed)
    })?;
    outcome.json = joined(outcome.json, json!({ "budget": budget, "refresh": tasks_json(&refreshed) }));
    Ok(outcome)
}

impl Args {
    fn budget(&self, history: &History, now: Timestamp) -> u32 {
        self.budget.unwrap_or_else(|| refresh::default_budget(history, now))
    }

    /// The plan, less the pages that following the site takes care of.
    fn tasks(
        &self,
        survey: &Survey,
        history: &History,
        now: Timestamp,
        followed: &BTreeSet<Page>,
    ) -> Vec<Task> {
        // The default budget is a ceiling, and is not spent on a page that was checked today.
        let min_age = if self.budget.is_some() { TimeDelta::zero() } else { TimeDelta::days(1) };
        let mut tasks = refresh::plan(survey, history, now, min_age);
        tasks.retain(|task| !followed.contains(&task.page));
        tasks
    }
}

fn dry_run(context: &Context, args: &Args) -> Result<Output<serde_json::Value>, Error> {
    let (survey, history, now) = (survey(&context.dir)?, context.dir.history()?, context.clock.now());
    let follow = follow::expected(&survey);
    let newest = survey.basho.keys().last().map(|&basho| Page::Banzuke(basho));
    let followed = follow.iter().map(|task| task.page).chain(newest).collect();
    let budget = args.budget(&history, now);
    let mut refresh = args.tasks(&survey, &history, now, &followed);
    refresh.truncate(budget as usize);

    let line = |task: &Task| format!("  {:<28} {}\n", task.page.to_string(), task.reason);
    let (latest, why) = (Page::LATEST_BANZUKE, "the latest banzuke, and any new day or basho that it shows");
    let text = format!(
        "Follow the site:\n  {latest:<28} {why}\n{}Refresh, with a budget of {}:\n{}",
        follow.iter().map(line).collect::<String>(),
        counted(budget, "request", "requests"),
        if refresh.is_empty() { "  nothing\n".into() } else { refresh.iter().map(line).collect::<String>() },
    );
    let follow =
        [vec![json!({ "url": format!("{SITE}/{latest}"), "reason": why })], tasks_json(&follow)].concat();
    Ok(Output {
        text,
        json: json!({ "follow": follow, "budget": budget, "refresh": tasks_json(&refresh) }),
        failure: None,
    })
}

fn tasks_json(tasks: &[Task]) -> Vec<Value> {
    tasks.iter().map(|task| json!({ "url": task.page.url(), "reason": task.reason })).collect()
}
