//! The status as people read it.

use std::collections::BTreeSet;

use super::{FailingPage, Overview, Running};
use crate::model::{Basho, Text, Which, counted};
use crate::store::Run;
use crate::sync::Coverage;

const LINES_SHOWN: usize = 5;

impl Overview {
    pub fn text(&self, needs_attention: bool) -> String {
        let span = self.basho.first().zip(self.basho.last());
        let span = span.map(|(first, last)| format!("{}, from {first} to {last}", self.basho.len()));
        let failing = self.failing.iter().map(|FailingPage { failures, error, .. }| {
            format!("{}: {error}", counted(failures, "time", "times"))
        });
        let mut lines = vec![
            ("Basho held", span.unwrap_or_else(|| "none".into())),
            ("Gaps", describe_gaps(&self.gaps, &self.menu)),
        ];
        lines.extend(self.describe_ranks_only().map(|text| ("Ranks only", text)));
        lines.extend(self.describe_partial().map(|text| ("Partial", text)));
        lines.extend([
            ("Running", self.describe_running()),
            ("Verify", self.describe_errors()),
            ("Failing pages", list(failing.collect())),
        ]);
        if !self.standing.is_empty() {
            let way_out = "If the site is right, `sumodata update --force` takes each as it is";
            lines.push(("Thin or behind", format!("{}\n{way_out}", list(self.standing.clone()))));
        }
        lines.extend([
            ("Warnings", list(self.warnings.clone())),
            ("Last run", describe(self.last_run.as_ref())),
            ("Last success", describe(self.last_success.as_ref())),
            ("Failures in a row", self.failures_in_a_row.to_string()),
        ]);
        lines.extend(self.last_error.clone().map(|error| ("Last error", error)));
        lines.extend([
            ("Refresh", describe_coverage(&self.refresh)),
            ("Recent corrections", list(self.corrections.iter().map(ToString::to_string).collect())),
            ("Your fixes", list(self.fixes.iter().map(ToString::to_string).collect())),
            ("Updates", if needs_attention { "need attention" } else { "ok" }.into()),
        ]);
        let indent = format!("\n{:20}", "");
        lines.iter().map(|(label, value)| format!("{label:<20}{}\n", value.replace('\n', &indent))).collect()
    }

    fn describe_ranks_only(&self) -> Option<String> {
        let which = Which::between(*self.ranks_only.first()?, *self.ranks_only.last()?);
        let count = self.ranks_only.len();
        Some(format!("{count} basho; `sumodata --basho {which} --only-missing` gets the bouts"))
    }

    fn describe_partial(&self) -> Option<String> {
        let (count, newest) = (counted(self.partial.len(), "basho is", "basho are"), self.partial.last()?);
        Some(format!("{count} partial, the newest being {newest}; see `sumodata verify`"))
    }

    fn describe_running(&self) -> String {
        let behind = if self.days_behind > 1 {
            format!(" ({} days behind the calendar)", self.days_behind)
        } else {
            String::new()
        };
        match self.running {
            Some(Running { basho, last_day: Some(day) }) => format!("{basho}, complete to day {day}{behind}"),
            Some(Running { basho, last_day: None }) => format!("{basho}, no day complete yet{behind}"),
            None => match self.unannounced {
                Some(basho) => format!("none, and {basho} is overdue{behind}"),
                None => format!("none{behind}"),
            },
        }
    }

    fn describe_errors(&self) -> String {
        match self.basho_with_errors.last() {
            Some(newest) => format!(
                "errors in {} basho, the newest being {newest}; see `sumodata verify`",
                self.basho_with_errors.len()
            ),
            None if self.errors > 0 => "errors in the wrestlers' tables; see `sumodata verify`".into(),
            None => "no errors".into(),
        }
    }
}

/// The first few lines, and a count of the rest.
fn list(lines: Vec<String>) -> String {
    let mut shown: Vec<String> =
        lines.iter().take(LINES_SHOWN).map(|line| Text::new(line).to_string()).collect();
    if lines.len() > LINES_SHOWN {
        shown.push(format!("and {} more, which --json lists", lines.len() - LINES_SHOWN));
    }
    if shown.is_empty() { "none".into() } else { shown.join("\n") }
}

fn describe(run: Option<&Run>) -> String {
    let Some(Run { started_at, ended_at, command, outcome, requests, .. }) = run else {
        return "none".into();
    };
    let cost = ended_at.map(|_| format!(", {}", counted(requests, "request", "requests")));
    format!("{started_at}  {command}: {outcome}{}", cost.unwrap_or_default())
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
