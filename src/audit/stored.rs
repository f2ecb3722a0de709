//! What is wrong with the stored tables: the one list that `verify`, `status` and `report` show.

use std::collections::BTreeSet;

use crate::audit::{Audit, Cause, Finding};
use crate::model::{Basho, Flaw};
use crate::store::{DataDir, StoreError, tables};

/// The audits' findings, then the repeated keys in the tables that an audit does not read.
pub fn all_findings<'a>(
    dir: &DataDir,
    audits: impl Iterator<Item = &'a Audit> + Clone,
) -> Result<Vec<Finding>, StoreError> {
    let mut findings: Vec<Finding> = audits.clone().flat_map(|audit| audit.findings.clone()).collect();
    for table in [&tables::SHIKONA, &tables::CURRENT_NAMES, &tables::RIKISHI, &tables::PROFILES] {
        for row in dir.duplicates(table)? {
            let Flaw { basho, rid, day, message } = table.duplicate(&row);
            if basho.is_none_or(|basho| audits.clone().any(|audit| audit.basho == basho)) {
                findings.push(Finding::new(Cause::BadRows, basho, rid, day, message));
            }
        }
    }
    Ok(findings)
}

pub fn basho_with_errors(findings: &[Finding]) -> BTreeSet<Basho> {
    findings.iter().filter(|finding| finding.is_error()).filter_map(|finding| finding.basho).collect()
}
