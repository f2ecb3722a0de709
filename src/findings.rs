//! What is wrong with the stored tables: the one list that `verify`, `status` and `report` show.

use crate::audit::{Audit, Finding, Severity};
use crate::model::Flaw;
use crate::store::{DataDir, StoreError, tables};

/// The audits' findings, then the repeated keys in the tables that an audit does not read.
pub fn all_findings(dir: &DataDir, audits: &[Audit]) -> Result<Vec<Finding>, StoreError> {
    let mut findings: Vec<Finding> = audits.iter().flat_map(|audit| audit.findings.clone()).collect();
    for table in [&tables::SHIKONA, &tables::CURRENT_NAMES, &tables::RIKISHI, &tables::PROFILES] {
        for row in dir.duplicates(table)? {
            let Flaw { basho, rid, day, message } = table.duplicate(&row);
            if basho.is_none_or(|basho| audits.iter().any(|audit| audit.basho == basho)) {
                findings.push(Finding { severity: Severity::Error, basho, rid, day, message });
            }
        }
    }
    Ok(findings)
}
