//! `sumodata status`: what is held and how the last runs went, for people and for monitors.

use std::collections::BTreeSet;

use serde_json::json;

use super::shared::survey;
use super::{Context, Error, Output, counted};
use crate::model::{Basho, Status, Timestamp};
use crate::refresh::{self, Coverage, HeldBasho};
use crate::store::{Run, Runs};

const CORRECTIONS_SHOWN: usize = 5;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sumodata status --max-age 12 || echo 'sumodata needs a look'")]
pub struct Args {
    /// Fail if no run that asked the site has succeeded within this time
    #[arg(long, value_name = "HOURS", default_value = "48", value_parser = hours, allow_negative_numbers = true)]
    max_age: f64,
}

fn hours(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|hours| *hours >= 0.0).ok_or("expected a number of hours, such as 48")
}

pub fn run(context: &Context, args: &Args) -> Result<Output<serde_json::Value>, Error> {
    let (dir, now) = (&context.dir, context.clock.now());
    let (survey, history, runs) = (survey(dir)?, dir.history()?, dir.runs()?);
    let menu = dir.menu()?;
    let corrections = dir.recent_corrections(CORRECTIONS_SHOWN)?;
    let coverage = refresh::coverage(&survey, &history, now);
    let held: BTreeSet<Basho> = survey.basho.keys().copied().collect();
    let between = |basho: &&Basho| held.first() < Some(basho) && Some(*basho) < held.last();
    let gaps: BTreeSet<Basho> = menu.difference(&held).filter(between).copied().collect();
    let running = survey
        .basho
        .values()
        .rfind(|held| held.info.as_ref().is_some_and(|info| info.status == Status::Running));
    let failure = problem(&runs, args.max_age, now);

    let failing: Vec<Basho> =
        survey.basho.values().filter(|held| held.errors > 0).map(|held| held.basho).collect();

    let span =
        held.first().zip(held.last()).map(|(first, last)| format!("{}, from {first} to {last}", held.len()));
    let mut lines = vec![
        ("Basho held", span.unwrap_or_else(|| "none".into())),
        ("Gaps", describe_gaps(&gaps, &menu)),
        ("Running", describe_running(running)),
        ("Verify", describe_errors(&failing)),
        ("Last run", describe(runs.recent.back())),
        ("Last success", describe(runs.last_success.as_ref())),
        ("Failures in a row", runs.failures_in_a_row.to_string()),
    ];
    let last_error = runs.last_failure.as_ref().and_then(|run| run.error.clone());
    lines.extend(last_error.clone().map(|error| ("Last error", error)));
    lines.push(("Refresh", describe_coverage(&coverage)));
    let listed: Vec<String> = corrections.iter().map(ToString::to_string).collect();
    lines.push(("Recent corrections", if listed.is_empty() { "none".into() } else { listed.join("\n") }));
    lines.push(("Updates", if failure.is_some() { "need attention" } else { "ok" }.into()));

    let indent = format!("\n{:20}", "");
    Ok(Output {
        text: lines
            .iter()
            .map(|(label, value)| format!("{label:<20}{}\n", value.replace('\n', &indent)))
            .collect(),
        json: json!({
            "basho": held,
            "gaps": gaps,
            "basho_with_errors": failing,
            "running": running.map(|held| json!({ "basho": held.basho, "last_day": held.through_day })),
            "last_run": runs.recent.back(),
            "last_success": runs.last_success,
            "failures_in_a_row": runs.failures_in_a_row,
            "last_error": last_error,
            "corrections": corrections,
            "refresh": coverage,
        }),
        failure: failure.map(Error::Failed),
    })
}

/// Why a monitor should raise the alarm, if it should.
fn problem(runs: &Runs, max_age_hours: f64, now: Timestamp) -> Option<String> {
    if let Some(run) = &runs.last_failure {
        return Some(format!(
            "the last run that asked the site failed: {}",
            run.error.as_deref().unwrap_or_default()
        ));
    }
    let Some(at) = runs.last_success.as_ref().and_then(|run| run.ended_at) else {
        return Some("no run has asked the site yet; run `sumodata update`".into());
    };
    let hours = now.since(at).as_seconds_f64() / 3600.0;
    (hours >= max_age_hours)
        .then(|| format!("no run has succeeded since {at}; check the schedule, or run `sumodata update`"))
}

fn describe(run: Option<&Run>) -> String {
    let Some(Run { started_at, ended_at, command, outcome, requests, .. }) = run else {
        return "none".into();
    };
    let cost = ended_at.map(|_| format!(", {}", counted(requests, "request", "requests")));
    format!("{started_at}  {command}: {outcome}{}", cost.unwrap_or_default())
}

fn describe_running(running: Option<&HeldBasho>) -> String {
    match running.map(|held| (held.basho, held.through_day)) {
        Some((basho, Some(day))) => format!("{basho}, complete to day {day}"),
        Some((basho, None)) => format!("{basho}, no day complete yet"),
        None => "none".into(),
    }
}

fn describe_errors(failing: &[Basho]) -> String {
    failing.last().map_or("no errors".into(), |newest| {
        format!("errors in {} basho, the newest being {newest}; see `sumodata verify`", failing.len())
    })
}

fn describe_coverage(coverage: &Coverage) -> String {
    let Coverage {
        active_wrestlers,
        active_profiles,
        profiles,
        pages,
        pages_checked_within_a_year,
        changed,
        overdue,
    } = coverage;
    format!(
        "{active_profiles} of {active_wrestlers} active wrestlers have a profile ({profiles} profiles in all)\n\
         {pages_checked_within_a_year} of {pages} basho pages were checked within a year\n\
         waiting: {changed} changed, {overdue} overdue"
    )
}

/// The basho as ranges that `--basho` takes, joining neighbours in the menu.
fn describe_gaps(gaps: &BTreeSet<Basho>, menu: &BTreeSet<Basho>) -> String {
    if menu.is_empty() {
        return "unknown until a banzuke is read".into();
    }
    let menu: Vec<&Basho> = menu.iter().collect();
    let runs = menu.split(|basho| !gaps.contains(basho)).filter_map(|run| match run {
        [] => None,
        [only] => Some(only.to_string()),
        [first, .., last] => Some(format!("{first}..{last}")),
    });
    runs.reduce(|list, span| format!("{list}, {span}")).unwrap_or_else(|| "none".into())
}
