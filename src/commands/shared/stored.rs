//! For the commands that read basho back from the tables.

use crate::audit::{Audit, Facts, Finding, Severity};
use crate::commands::Error;
use crate::model::Which;
use crate::refresh::{HeldBasho, Survey};
use crate::store::{DataDir, Flaw, StoredBasho, tables};

pub fn audit_stored(stored: &StoredBasho) -> Audit {
    let mut audit = Audit::of(&Facts {
        basho: stored.basho,
        status: stored.info.as_ref().map(|info| info.status),
        listed: stored.days.keys().copied().collect(),
        unfought: stored.scheduled.iter().map(|pairing| pairing.day).collect(),
        entries: stored.entries.iter().collect(),
        bouts: stored.bouts.iter().collect(),
    });
    for flaw in &stored.flaws {
        audit.report(Severity::Error, flaw.rid, flaw.day, flaw.message.clone());
    }
    audit
}

/// The audits' findings, then the repeated keys in the tables that an audit does not read.
pub fn all_findings(dir: &DataDir, audits: &[Audit]) -> Result<Vec<Finding>, Error> {
    let mut findings: Vec<Finding> = audits.iter().flat_map(|audit| audit.findings.clone()).collect();
    for table in [&tables::SHIKONA, &tables::CURRENT_NAMES, &tables::RIKISHI, &tables::PROFILES] {
        for row in dir.duplicates(table)? {
            let Flaw { basho, rid, day, message } = Flaw::duplicate(table, &row);
            if basho.is_none_or(|basho| audits.iter().any(|audit| audit.basho == basho)) {
                findings.push(Finding { severity: Severity::Error, basho, rid, day, message });
            }
        }
    }
    Ok(findings)
}

pub fn nothing_stored(dir: &DataDir, which: Option<Which>) -> Error {
    let (root, wanted) = (dir.root().display(), which.unwrap_or(Which::Latest));
    let what = which.map_or("no basho".into(), |which| format!("no basho for {which}"));
    Error::Failed(format!(
        "{root} holds {what}; check --data-dir, or fetch it with `sumodata --basho {wanted}`"
    ))
}

/// What the refresh planner needs to know of the tables.
pub fn survey(dir: &DataDir) -> Result<Survey, Error> {
    let basho = dir.by_basho(|_| true, |stored| HeldBasho::new(&stored, audit_stored(&stored)))?;
    Ok(Survey::new(basho.into_iter().flatten().collect(), dir.rikishi()?, dir.profiles()?))
}
