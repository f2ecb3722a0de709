//! The audit of one basho.

use std::collections::BTreeSet;

use serde::Serialize;

use super::coverage::AuditScope;
use super::finding::{BashoFindings, Finding, Warning, who};
use super::ledger::Ledger;
use super::{rows, titles, wrestler};
use crate::analysis::{Roll, strip_adds_up};
use crate::model::{Basho, BashoData, Day, Entry, Status};

#[derive(Debug, Clone, Serialize)]
pub struct Audit {
    pub basho: Basho,
    pub status: Option<Status>,
    pub bouts: usize,
    /// The last day that was checked.
    pub through_day: Option<Day>,
    /// The ranked wrestlers who could be checked.
    pub wrestlers: usize,
    /// Those whose bouts, strip and record all agree, as far as there are bouts.
    pub agreeing: usize,
    /// Whether days, divisions or an old basho's bouts are lacking, so that agreement proves less.
    pub partial: bool,
    /// Whether only its banzuke was downloaded, so that each man's strip is all that can be checked.
    pub ranks_only: bool,
    /// The stored bouts that count in records, which Mae-zumo and playoffs do not.
    pub counted_bouts: usize,
    /// How many of those the banzuke's records and strips imply.
    pub implied_bouts: usize,
    #[serde(skip)]
    pub findings: Vec<Finding>,
}

impl Audit {
    pub fn of(data: &BashoData) -> Self {
        let mut audit = Self {
            basho: data.basho,
            status: data.status(),
            bouts: data.bouts.len(),
            through_day: None,
            wrestlers: 0,
            agreeing: 0,
            partial: false,
            ranks_only: data.is_ranks_only(),
            counted_bouts: 0,
            implied_bouts: implied_bouts(&data.entries),
            findings: Vec::new(),
        };
        let mut findings = BashoFindings { basho: data.basho, all: Vec::new() };
        if data.entries.is_empty() || data.status().is_none() {
            let table = if data.entries.is_empty() { "fact_banzuke" } else { "dim_basho" };
            findings.error(
                None,
                None,
                format!("the basho is not in {table}, so its bouts cannot be checked"),
            );
            audit.counted_bouts = data.bouts.iter().filter(|bout| bout.pairing.counts()).count();
        } else if audit.ranks_only {
            audit.check_banzuke_alone(data, &mut findings);
        } else {
            audit.check_against_banzuke(data, &mut findings);
        }
        findings.all.sort_by_key(|finding| (finding.severity, finding.day, finding.rid));
        for flaw in &data.flaws {
            findings.error(flaw.rid, flaw.day, flaw.message.clone());
        }
        Self { findings: findings.all, ..audit }
    }

    fn check_banzuke_alone(&mut self, data: &BashoData, findings: &mut BashoFindings) {
        titles::check(&Roll::of(data), findings);
        for entry in data.entries.iter().filter(|entry| entry.division.is_ranked() && entry.strip.days() > 0)
        {
            let Some(record) = entry.record else { continue };
            self.wrestlers += 1;
            if strip_adds_up(entry) {
                self.agreeing += 1;
            } else {
                let message =
                    format!("{} has a strip that does not add up to his record, {record}", who(entry));
                findings.warn(Warning::StripAgainstRecord, Some(entry.rid), None, message);
            }
        }
        self.through_day = data.last_fought_day();
    }

    fn check_against_banzuke(&mut self, data: &BashoData, findings: &mut BashoFindings) {
        let ledger = Ledger::of(data);
        let coverage = AuditScope::of(data, &ledger, findings);
        rows::check(data, &ledger, &coverage, findings);
        titles::check(&ledger.roll, findings);

        let mut with_gaps = BTreeSet::new();
        for line in ledger.lines().filter(|line| coverage.includes(line.entry.division)) {
            let verdict = wrestler::check(line, &ledger, &coverage, findings);
            self.wrestlers += 1;
            self.agreeing += usize::from(verdict.agrees);
            with_gaps.extend(verdict.lacks_bouts.then_some(line.entry.division));
        }
        for division in &with_gaps {
            findings.warn(
                Warning::BoutsLacking,
                None,
                None,
                format!("the site lacks some bouts of {division}"),
            );
        }
        self.through_day = coverage.through_day;
        self.counted_bouts = Day::regular().map(|day| ledger.day(day).bouts).sum();
        self.partial = coverage.is_partial || !with_gaps.is_empty();
    }

    /// `40 of 40 wrestlers agree`, and for a partial basho how little that covers.
    pub fn describe_agreement(&self) -> String {
        let Self { agreeing, wrestlers, counted_bouts, implied_bouts, .. } = self;
        let agreement = format!("{agreeing} of {wrestlers} wrestlers agree");
        if self.ranks_only {
            return format!("{agreement}, ranks only");
        }
        if !self.partial {
            return agreement;
        }
        // An old banzuke has no records for the divisions whose bouts the site lacks.
        let all = if counted_bouts < implied_bouts {
            implied_bouts.to_string()
        } else {
            "an unknown number of".into()
        };
        format!("{agreement}, but the basho is partial: {counted_bouts} of {all} bouts are stored")
    }

    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_error())
    }

    #[cfg(test)]
    pub fn report(
        &mut self,
        cause: super::Cause,
        rid: Option<crate::model::Rid>,
        day: Option<Day>,
        message: String,
    ) {
        self.findings.push(Finding::new(cause, Some(self.basho), rid, day, message));
    }

    /// The command that fetches the basho afresh and replaces its rows.
    pub fn repair_command(basho: Basho) -> String {
        format!("sumodata --basho {basho} --force --raw-cache refresh")
    }
}

/// Each bout is in two men's records, or in their strips where they have no record.
fn implied_bouts(entries: &[Entry]) -> usize {
    let bouts_of = |entry: &Entry| match entry.record {
        Some(record) => record.bouts() as usize,
        None => entry.strip.marks().filter(|(_, mark)| mark.is_bout()).count(),
    };
    let ranked = entries.iter().filter(|entry| entry.division.is_ranked());
    ranked.map(bouts_of).fold(0, usize::saturating_add).div_ceil(2)
}
