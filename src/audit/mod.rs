//! Reconciles a basho's bouts with the banzuke's own account of it: the strips and the records. No I/O.

mod coverage;
mod ledger;
mod rows;
#[cfg(test)]
mod tests;
mod wrestler;

use serde::Serialize;

use crate::model::{Basho, BashoData, Day, Entry, Rid, Status};
use coverage::Coverage;
use ledger::Ledger;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, serde_with::SerializeDisplay,
)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// Our tables are wrong or incomplete.
    Error,
    /// The site disagrees with itself, or has no data.
    Warning,
}

/// What most likely lies behind a finding. That says how grave it is, and whether a fetch can mend it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The tables are wrong or incomplete. This alone is an error.
    BadRows,
    /// The site will mend the day's page, or has done so since: a reissued rank, or kimarite still to come.
    OutdatedPage,
    /// The site disagrees with itself. One fetch of the day tells whether it still does.
    Contradiction,
    /// The site has no such data.
    Gap,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub severity: Severity,
    #[serde(skip)]
    pub cause: Cause,
    pub basho: Option<Basho>,
    pub rid: Option<Rid>,
    pub day: Option<Day>,
    pub message: String,
}

impl Finding {
    pub fn new(
        cause: Cause,
        basho: Option<Basho>,
        rid: Option<Rid>,
        day: Option<Day>,
        message: String,
    ) -> Self {
        let severity = if cause == Cause::BadRows { Severity::Error } else { Severity::Warning };
        Self { severity, cause, basho, rid, day, message }
    }

    /// Whether a later fetch is expected to end it.
    pub fn can_be_mended(&self) -> bool {
        self.cause <= Cause::OutdatedPage
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Audit {
    pub basho: Basho,
    pub status: Option<Status>,
    pub bouts: usize,
    /// The last day that was checked.
    pub through_day: Option<Day>,
    /// The ranked wrestlers who could be checked.
    pub wrestlers: usize,
    /// Those whose bouts, strip and record all agree.
    pub agreeing: usize,
    #[serde(skip)]
    pub findings: Vec<Finding>,
}

impl Audit {
    pub fn of(data: &BashoData) -> Self {
        let mut audit = Self::against_banzuke(data);
        for flaw in &data.flaws {
            audit.report(Cause::BadRows, flaw.rid, flaw.day, flaw.message.clone());
        }
        audit
    }

    fn against_banzuke(data: &BashoData) -> Self {
        let mut audit = Self {
            basho: data.basho,
            status: data.status(),
            bouts: data.bouts.len(),
            through_day: None,
            wrestlers: 0,
            agreeing: 0,
            findings: Vec::new(),
        };
        if data.entries.is_empty() || data.status().is_none() {
            let table = if data.entries.is_empty() { "fact_banzuke" } else { "dim_basho" };
            audit.report(
                Cause::BadRows,
                None,
                None,
                format!("the basho is not in {table}, so its bouts cannot be checked"),
            );
            return audit;
        }
        let ledger = Ledger::of(data);
        let coverage = Coverage::of(data, &mut audit);
        rows::check(data, &ledger, &mut audit);

        for entry in data.entries.iter().filter(|entry| coverage.includes(entry.division)) {
            wrestler::check(entry, &ledger, &coverage, &mut audit);
        }
        audit.findings.sort_by_key(|finding| (finding.severity, finding.day, finding.rid));
        audit
    }

    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_error())
    }

    /// The command that fetches the basho afresh and replaces its rows.
    pub fn repair_command(basho: Basho) -> String {
        format!("sumodata --basho {basho} --force --raw-cache refresh")
    }

    pub fn report(&mut self, cause: Cause, rid: Option<Rid>, day: Option<Day>, message: String) {
        self.findings.push(Finding::new(cause, Some(self.basho), rid, day, message));
    }
}

/// A wrestler's name beside his id.
fn who(entry: &Entry) -> String {
    format!("{} (rid {}, {})", entry.shikona.en, entry.rid, entry.rank)
}
