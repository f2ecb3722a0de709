//! What is stored, what is wrong with it, and how the last runs went.

mod text;

use std::collections::BTreeSet;

use serde::Serialize;

use crate::audit::basho_with_errors;
use crate::model::{Basho, Day, Page, Status, Timestamp, counted};
use crate::store::{DataDir, FetchLog, Fix, LoggedCorrection, Run, StoreError};
use crate::sync::{Coverage, Survey, coverage, read_wrestlers, standing_warnings};

const CORRECTIONS_SHOWN: usize = 5;
const MOST_DAYS_BEHIND: i64 = 2;
/// By this hour in Japan, a day's bouts are over.
const EVENING: u32 = 19;
/// A basho is held every other month. It starts on the 8th at the earliest, and its banzuke is out by the 1st.
const ANNOUNCED_BY_THE: u32 = 8;

/// The keys of `status --json`.
#[derive(Serialize)]
pub struct Overview {
    basho: BTreeSet<Basho>,
    gaps: BTreeSet<Basho>,
    /// As `verify` counts them.
    errors: usize,
    basho_with_errors: BTreeSet<Basho>,
    /// Those of which the site, and so the tables, have only some of the bouts.
    partial: BTreeSet<Basho>,
    /// Those that were downloaded with `--bouts off`.
    ranks_only: BTreeSet<Basho>,
    running: Option<Running>,
    days_behind: i64,
    /// The basho that the calendar says should have been announced by now, if the site has not done so.
    unannounced: Option<Basho>,
    failing: Vec<FailingPage>,
    /// The addresses of the pages that stand as thin or behind.
    standing: Vec<String>,
    warnings: Vec<String>,
    last_run: Option<Run>,
    last_success: Option<Run>,
    failures_in_a_row: u32,
    last_error: Option<String>,
    corrections: Vec<LoggedCorrection>,
    fixes: Vec<Fix>,
    refresh: Coverage,
    #[serde(skip)]
    menu: BTreeSet<Basho>,
}

#[derive(Serialize)]
struct Running {
    basho: Basho,
    last_day: Option<Day>,
}

#[derive(Serialize)]
struct FailingPage {
    url: String,
    failures: u32,
    last_failed_at: Timestamp,
    error: String,
}

/// What a monitor puts up with.
pub struct Limits {
    pub max_age_hours: f64,
    pub max_failures: u32,
    pub is_strict: bool,
}

impl Overview {
    pub fn read(dir: &DataDir, now: Timestamp) -> Result<Self, StoreError> {
        let (log, mut runs) = (FetchLog::read(dir)?, dir.runs()?);
        let (survey, findings) = Survey::with_findings(dir, &log, |_| true)?;
        let stored: BTreeSet<Basho> = survey.stored().map(|outline| outline.basho).collect();
        let is_between = |basho: &&Basho| stored.first() < Some(basho) && Some(*basho) < stored.last();
        let running = survey.stored().rfind(|outline| outline.audit.status == Some(Status::Running));

        let newest =
            survey.stored().next_back().filter(|outline| !outline.is_finished() && !outline.is_ranks_only);
        let days_behind = newest.and_then(|outline| {
            let since_start = (now.date_in_japan() - outline.info.as_ref()?.start?).num_days();
            let days_over = since_start + i64::from(now.hour_in_japan() >= EVENING);
            Some((days_over - outline.audit.through_day.map_or(0, |day| day.number() as i64)).max(0))
        });
        let next = stored.last().max(log.menu.last()).map(|newest| newest.months_later(2));
        let unannounced =
            next.filter(|next| next.day_of_month(ANNOUNCED_BY_THE) <= Some(now.date_in_japan()));
        let is_wanted = |basho| log.menu.contains(&basho) || stored.contains(&basho);
        let failing =
            log.failures().filter(|(page, _)| page.basho().is_none_or(is_wanted)).map(|(page, failure)| {
                FailingPage {
                    url: page.url(),
                    failures: failure.count,
                    last_failed_at: failure.last_at,
                    error: failure.error.clone(),
                }
            });
        let awaited = findings.iter().rev().filter(|finding| finding.can_be_mended() && !finding.is_error());
        let awaited = awaited.filter_map(|finding| Some(format!("{}: {}", finding.basho?, finding.message)));
        Ok(Self {
            gaps: log.menu.difference(&stored).filter(is_between).copied().collect(),
            errors: findings.iter().filter(|finding| finding.is_error()).count(),
            basho_with_errors: basho_with_errors(&findings),
            running: running
                .map(|outline| Running { basho: outline.basho, last_day: outline.audit.through_day }),
            partial: survey.audits().filter(|audit| audit.partial).map(|audit| audit.basho).collect(),
            ranks_only: survey
                .stored()
                .filter(|outline| outline.is_ranks_only)
                .map(|outline| outline.basho)
                .collect(),
            standing: log.standing().map(Page::url).collect(),
            days_behind: days_behind.unwrap_or(0),
            unannounced,
            failing: failing.collect(),
            warnings: standing_warnings(&log).into_iter().chain(awaited).collect(),
            last_run: runs.recent.pop_back(),
            last_success: runs.last_success,
            failures_in_a_row: runs.failures_in_a_row,
            last_error: runs.last_failure.and_then(|run| run.error),
            corrections: dir.recent_corrections(CORRECTIONS_SHOWN)?,
            fixes: dir.fixes()?.all().cloned().collect(),
            refresh: coverage(&survey, &read_wrestlers(dir, &survey)?, &log, now),
            basho: stored,
            menu: log.menu,
        })
    }

    /// Why a monitor should raise the alarm, if it should.
    pub fn alarm(&self, limits: &Limits, now: Timestamp) -> Option<String> {
        if self.failures_in_a_row >= limits.max_failures {
            let error = self.last_error.as_deref().unwrap_or_default();
            return Some(format!("the last run that asked the site failed: {error}"));
        }
        let Some(at) = self.last_success.as_ref().and_then(|run| run.ended_at) else {
            let how = if self.failures_in_a_row > 0 { "succeeded" } else { "asked the site" };
            return Some(format!("no run has {how} yet; run `sumodata update`"));
        };
        if now.since(at).as_seconds_f64() / 3600.0 >= limits.max_age_hours {
            return Some(format!(
                "no run has succeeded since {at}; check the schedule, or run `sumodata update`"
            ));
        }
        self.flaw().filter(|_| limits.is_strict)
    }

    fn flaw(&self) -> Option<String> {
        if self.errors > 0 {
            Some(format!(
                "the tables have {}; `sumodata verify` says how to repair them",
                counted(self.errors, "error", "errors")
            ))
        } else if let Some(page) = self.failing.first() {
            Some(format!("{} failing: {}", counted(self.failing.len(), "page is", "pages are"), page.error))
        } else if self.days_behind > MOST_DAYS_BEHIND {
            let days = self.days_behind;
            Some(format!(
                "the running basho is {days} days behind the calendar; run `sumodata update`, and see whether the site has them"
            ))
        } else {
            self.unannounced.map(|basho| {
                format!(
                    "by the calendar, {basho} should have been announced; \
                     run `sumodata update`, and see whether the site is still kept up"
                )
            })
        }
    }
}
