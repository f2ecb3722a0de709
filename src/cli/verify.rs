//! `sumodata verify`: proves the tables right, or says where they are not.

use serde::Serialize;

use super::{Context, Error, Output, counted};
use crate::analysis::newest_basho;
use crate::audit::{Audit, Finding, Inspector, basho_lines, basho_with_errors, finding_lines};
use crate::model::Which;
use crate::store::FetchLog;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  sumodata verify\n  sumodata verify --basho 2025 --json")]
pub struct Args {
    /// Check only these basho [default: all that are stored]
    #[arg(long, value_name = "WHICH")]
    basho: Option<Which>,
}

#[derive(Serialize)]
pub struct Json {
    findings: Vec<Finding>,
    errors: usize,
    warnings: usize,
    basho: Vec<Audit>,
    repairs: Vec<String>,
}

pub fn run(context: &Context, args: &Args) -> Result<Output<Json>, Error> {
    let (dir, which) = (&context.dir, args.basho);
    let chosen = match which {
        Some(Which::Latest) => newest_basho(dir)?.map(Which::One),
        _ => which,
    };
    let log = FetchLog::read(dir)?;
    let inspector = Inspector::new(dir, &log)?;
    let audits = inspector.audits(|basho| chosen.is_none_or(|chosen| chosen.may_include(basho)))?;
    if audits.is_empty() {
        return Err(dir.nothing_stored(which));
    }
    let findings = inspector.findings(&audits);
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let warnings = findings.len() - errors;
    let repairs: Vec<String> = basho_with_errors(&findings).into_iter().map(Audit::repair_command).collect();

    let totals =
        format!("{}, {}", counted(errors, "error", "errors"), counted(warnings, "warning", "warnings"));
    let mut lines = basho_lines(&audits);
    lines.extend((!findings.is_empty()).then(String::new));
    lines.extend(finding_lines(&findings));
    lines.push(format!("\n{} basho checked: {totals}", audits.len()));
    lines.extend(repairs.iter().map(|command| format!("To repair: {command}")));
    Ok(Output {
        text: lines.join("\n") + "\n",
        failure: (errors > 0).then(|| {
            let next = repairs
                .first()
                .map_or("delete the repeated rows".into(), |command| format!("start with `{command}`"));
            Error::Failed(format!(
                "the tables in {} are wrong or incomplete ({totals}); {next}",
                dir.root().display()
            ))
        }),
        json: Json { findings, errors, warnings, basho: audits, repairs },
    })
}
