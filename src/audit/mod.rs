//! Reconciles a basho's bouts with the banzuke's own account of it: the strips and the records. No I/O.

mod coverage;
mod ledger;
mod rows;
#[cfg(test)]
mod tests;
mod wrestler;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::model::{Basho, Bout, Day, Entry, Rid, Status, fingerprint, spelled_enum};
use coverage::Coverage;
use ledger::Ledger;

/// One basho, from the tables or fresh from its pages.
pub struct Facts<'a> {
    pub basho: Basho,
    /// `None` if the basho has no row in `dim_basho`.
    pub status: Option<Status>,
    /// The days that the day table lists.
    pub listed: BTreeSet<Day>,
    /// The days that still have unfought bouts.
    pub unfought: BTreeSet<Day>,
    pub entries: Vec<&'a Entry>,
    pub bouts: Vec<&'a Bout>,
}

spelled_enum! {
    Severity {
        /// Our tables are wrong or incomplete.
        Error = "error",
        /// The site disagrees with itself, or has no data.
        Warning = "warning",
    }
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
    pub fn of(facts: &Facts) -> Self {
        let mut audit = Self {
            basho: facts.basho,
            status: facts.status,
            bouts: facts.bouts.len(),
            through_day: None,
            wrestlers: 0,
            agreeing: 0,
            findings: Vec::new(),
            disputes: BTreeMap::new(),
        };
        if facts.entries.is_empty() || facts.status.is_none() {
            let table = if facts.entries.is_empty() { "fact_banzuke" } else { "dim_basho" };
            audit.report(
                Severity::Error,
                None,
                None,
                format!("the basho is not in {table}, so its bouts cannot be checked"),
            );
            return audit;
        }
        let ledger = Ledger::of(facts);
        let coverage = Coverage::of(facts, &mut audit);
        rows::check(facts, &ledger, &mut audit);

        let mut differences: BTreeMap<Day, BTreeSet<(Rid, char)>> = BTreeMap::new();
        for entry in facts.entries.iter().filter(|entry| coverage.includes(entry.division)) {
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
