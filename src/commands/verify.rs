//! `sumodata verify`: proves the tables right, or says where they are not.

use rayon::prelude::*;
use serde_json::json;

use super::shared::{audit_stored, nothing_stored};
use super::{Context, Error, Outcome, counted};
use crate::audit::{Audit, Finding, Severity};
use crate::model::Which;
use crate::store::{DataDir, Flaw, StoreError, tables};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  sumodata verify\n  sumodata verify --basho 2025 --json")]
pub struct Args {
    /// Check only these basho [default: all that are stored]
    #[arg(long, value_name = "WHICH")]
    basho: Option<Which>,
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Outcome, Error> {
    let (dir, which) = (&context.dir, args.basho);
    let (audits, duplicates) = rayon::join(
        || {
            dir.by_basho(
                |basho| which.is_none_or(|which| which.may_include(basho)),
                |stored| audit_stored(&stored),
            )
        },
        || duplicates_in_other_tables(dir),
    );
    let mut audits = audits?;
    if which == Some(Which::Latest) {
        audits = audits.pop().into_iter().collect();
    }
    if audits.is_empty() {
        return Err(nothing_stored(dir, which));
    }
    let mut duplicates = duplicates?;
    duplicates
        .retain(|finding| finding.basho.is_none_or(|basho| audits.iter().any(|audit| audit.basho == basho)));

    let findings: Vec<&Finding> =
        audits.iter().flat_map(|audit| &audit.findings).chain(&duplicates).collect();
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let warnings = findings.len() - errors;
    let mut broken: Vec<_> =
        findings.iter().filter(|finding| finding.is_error()).filter_map(|finding| finding.basho).collect();
    broken.sort_unstable();
    broken.dedup();
    let repairs: Vec<String> = broken.into_iter().map(Audit::repair_command).collect();

    let totals =
        format!("{}, {}", counted(errors, "error", "errors"), counted(warnings, "warning", "warnings"));
    let mut lines: Vec<String> = audits.iter().map(basho_line).collect();
    lines.extend((!findings.is_empty()).then(String::new));
    lines.extend(findings.iter().map(|finding| finding_line(finding)));
    lines.push(format!("\n{} basho checked: {totals}", audits.len()));
    lines.extend(repairs.iter().map(|command| format!("To repair: {command}")));
    Ok(Outcome {
        text: lines.join("\n") + "\n",
        json: json!({ "findings": findings, "errors": errors, "warnings": warnings, "basho": audits, "repairs": repairs }),
        failure: (errors > 0).then(|| {
            let next = repairs
                .first()
                .map_or("delete the repeated rows".into(), |command| format!("start with `{command}`"));
            Error::Failed(format!(
                "the tables in {} are wrong or incomplete ({totals}); {next}",
                dir.root().display()
            ))
        }),
    })
}

/// Repeated keys in the tables that an audit does not read.
pub(super) fn duplicates_in_other_tables(dir: &DataDir) -> Result<Vec<Finding>, StoreError> {
    let others = [&tables::SHIKONA, &tables::CURRENT_NAMES, &tables::RIKISHI, &tables::PROFILES];
    let found: Vec<_> = others.par_iter().map(|table| dir.duplicates(table)).collect();
    let mut findings = Vec::new();
    for (table, rows) in others.into_iter().zip(found) {
        findings.extend(rows?.iter().map(|row| {
            let Flaw { basho, rid, day, message } = Flaw::duplicate(table, row);
            Finding { severity: Severity::Error, basho, rid, day, message }
        }));
    }
    Ok(findings)
}

fn basho_line(audit: &Audit) -> String {
    let Audit { basho, bouts, wrestlers, agreeing, .. } = audit;
    let errors = audit.errors().count();
    let verdict = match (errors, audit.findings.len()) {
        (0, 0) => "ok".into(),
        (0, warnings) => counted(warnings, "warning", "warnings"),
        _ => counted(errors, "error", "errors"),
    };
    let status = audit.status.map_or("unknown", |status| status.as_str());
    let day = audit.through_day.map_or("no day".into(), |day| format!("day {day}"));
    format!(
        "{basho}  {status:<9}  {day:<6}  {bouts:>4} bouts  {agreeing:>3} of {wrestlers:>3} wrestlers agree  {verdict}"
    )
}

fn finding_line(Finding { severity, basho, message, .. }: &Finding) -> String {
    format!("{severity:<7}  {:<6}  {message}", basho.map(|basho| basho.to_string()).unwrap_or_default())
}
