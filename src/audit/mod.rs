//! Reconciles a basho's bouts with the banzuke's own account of it: the strips and the records. No I/O.

mod coverage;
mod ledger;
mod rows;
#[cfg(test)]
mod tests;
mod wrestler;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::model::{Basho, BashoData, Day, Entry, Rid, Status, fingerprint};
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

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub severity: Severity,
    pub basho: Option<Basho>,
    pub rid: Option<Rid>,
    pub day: Option<Day>,
    pub message: String,
}

impl Finding {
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
    /// For each day whose bouts differ from the strips, a fingerprint of the difference.
    #[serde(skip)]
    pub disputes: BTreeMap<Day, String>,
}

impl Audit {
    pub fn of(data: &BashoData) -> Self {
        let mut audit = Self::against_banzuke(data);
        for flaw in &data.flaws {
            audit.report(Severity::Error, flaw.rid, flaw.day, flaw.message.clone());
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
            disputes: BTreeMap::new(),
        };
        if data.entries.is_empty() || data.status().is_none() {
            let table = if data.entries.is_empty() { "fact_banzuke" } else { "dim_basho" };
            audit.report(
                Severity::Error,
                None,
                None,
                format!("the basho is not in {table}, so its bouts cannot be checked"),
            );
            return audit;
        }
        let ledger = Ledger::of(data);
        let coverage = Coverage::of(data, &mut audit);
        rows::check(data, &ledger, &mut audit);

        let mut differences: BTreeMap<Day, BTreeSet<(Rid, char)>> = BTreeMap::new();
        for entry in data.entries.iter().filter(|entry| coverage.includes(entry.division)) {
            for (day, mark) in wrestler::check(entry, &ledger, &coverage, &mut audit) {
                differences.entry(day).or_default().insert((entry.rid, mark.symbol()));
            }
        }
        for (day, marks) in differences {
            let text: String = marks.iter().map(|(rid, mark)| format!("{rid}{mark}")).collect();
            audit.disputes.insert(day, fingerprint(text));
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

    pub fn report(&mut self, severity: Severity, rid: Option<Rid>, day: Option<Day>, message: String) {
        self.findings.push(Finding { severity, basho: Some(self.basho), rid, day, message });
    }
}

/// A wrestler's name beside his id.
fn who(entry: &Entry) -> String {
    format!("{} (rid {}, {})", entry.shikona.en, entry.rid, entry.rank)
}
