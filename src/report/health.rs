//! The end of every page: verify's result, the last runs and the recent corrections.

use crate::audit::{Audit, Finding, Inspector};
use crate::model::Error;
use crate::model::{Basho, Timestamp};
use crate::store::{FetchLog, Run};
use crate::sync::Context;

const FINDINGS_SHOWN: usize = 5;
const CORRECTIONS_SHOWN: usize = 5;

pub struct Health {
    /// Those that the page is about, oldest first.
    pub basho: Vec<Basho>,
    pub bouts: usize,
    pub wrestlers: usize,
    pub agreeing: usize,
    pub errors: usize,
    pub warnings: usize,
    /// The first few, errors before warnings.
    pub findings: Vec<Finding>,
    /// Newest first, as the corrections are.
    pub runs: Vec<Run>,
    pub corrections: Vec<String>,
    pub written_at: Timestamp,
}

impl Health {
    /// Of the stored basho that are `wanted`, with their audits.
    pub(super) fn read(
        context: &Context,
        wanted: impl Fn(Basho) -> bool,
    ) -> Result<(Self, Vec<Audit>), Error> {
        let (dir, log) = (&context.dir, FetchLog::read(&context.dir)?);
        let inspector = Inspector::new(dir, &log)?;
        let audits = inspector.audits(wanted)?;
        let basho: Vec<Basho> = audits.iter().map(|audit| audit.basho).collect();
        let total = |count: fn(&Audit) -> usize| audits.iter().map(count).sum();
        let (bouts, wrestlers, agreeing) =
            (total(|audit| audit.bouts), total(|audit| audit.wrestlers), total(|audit| audit.agreeing));

        let mut findings = inspector.findings(&audits);
        findings.sort_by_key(|finding| finding.severity);
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        let warnings = findings.len() - errors;
        findings.truncate(FINDINGS_SHOWN);
        let health = Self {
            basho,
            bouts,
            wrestlers,
            agreeing,
            errors,
            warnings,
            findings,
            runs: dir.runs()?.recent.into_iter().rev().collect(),
            corrections: dir
                .recent_corrections(CORRECTIONS_SHOWN)?
                .iter()
                .rev()
                .map(ToString::to_string)
                .collect(),
            written_at: context.clock.now(),
        };
        Ok((health, audits))
    }

    pub fn findings_not_shown(&self) -> usize {
        self.errors + self.warnings - self.findings.len()
    }
}
