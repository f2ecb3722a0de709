//! Audits and findings as lines of text. Over many basho, what repeats is folded into one line.

use std::collections::{BTreeMap, BTreeSet};

use super::basho::Audit;
use super::finding::{Finding, Warning};
use crate::model::{Basho, counted};

/// Up to five years' basho get a line each.
const MAX_UNFOLDED_BASHO: usize = 30;
/// A kind of warning is spelled out for up to so many basho.
const MAX_UNFOLDED_WARNINGS: usize = 3;

pub fn basho_lines(audits: &[Audit]) -> Vec<String> {
    let is_sound = |audit: &Audit| audit.errors().next().is_none();
    let are_alike = |one: &Audit, next: &Audit| {
        audits.len() > MAX_UNFOLDED_BASHO
            && (one.status, one.partial, one.ranks_only) == (next.status, next.partial, next.ranks_only)
            && is_sound(one)
            && is_sound(next)
    };
    audits.chunk_by(are_alike).filter_map(line).collect()
}

/// The line of one basho, or of a run of them.
fn line(run: &[Audit]) -> Option<String> {
    let (first, last) = (run.first()?, run.last()?);
    let sum = |count: fn(&Audit) -> usize| run.iter().map(count).sum::<usize>();
    let verdict = match (sum(|audit| audit.errors().count()), sum(|audit| audit.findings.len())) {
        (0, 0) => "ok".into(),
        (0, warnings) => counted(warnings, "warning", "warnings"),
        (errors, _) => counted(errors, "error", "errors"),
    };
    let status = first.status.map_or("unknown", |status| status.into_str());
    let (bouts, agreeing, wrestlers) =
        (sum(|audit| audit.bouts), sum(|audit| audit.agreeing), sum(|audit| audit.wrestlers));
    Some(if run.len() == 1 {
        let day = first.through_day.map_or("no day".into(), |day| format!("day {day}"));
        format!(
            "{}  {status:<9}  {day:<6}  {bouts:>4} bouts  {}  {verdict}",
            first.basho,
            first.describe_agreement()
        )
    } else {
        let extent = match first {
            Audit { ranks_only: true, .. } => ", ranks only",
            Audit { partial: true, .. } => ", but each basho is partial",
            _ => "",
        };
        let span = format!("{}..{}  {status}  {} basho", first.basho, last.basho, run.len());
        format!("{span}  {bouts} bouts  {agreeing} of {wrestlers} wrestlers agree{extent}  {verdict}")
    })
}

pub fn finding_lines(findings: &[Finding]) -> Vec<String> {
    let mut kinds: BTreeMap<Warning, (usize, BTreeSet<Basho>)> = BTreeMap::new();
    for (kind, basho) in findings.iter().filter_map(|finding| finding.kind.zip(finding.basho)) {
        let (count, all_basho) = kinds.entry(kind).or_default();
        *count += 1;
        all_basho.insert(basho);
    }
    kinds.retain(|_, (_, all_basho)| all_basho.len() > MAX_UNFOLDED_WARNINGS);

    let unfolded =
        findings.iter().filter(|finding| finding.kind.is_none_or(|kind| !kinds.contains_key(&kind)));
    let mut lines: Vec<String> = unfolded.map(finding_line).collect();
    lines.extend(kinds.iter().filter_map(|(kind, (count, all_basho))| {
        let (first, last) = (all_basho.first()?, all_basho.last()?);
        Some(format!("warning  {first}..{last}  {kind}: {count} times in {} basho", all_basho.len()))
    }));
    lines.extend(
        (!kinds.is_empty())
            .then(|| "To see folded lines in full, add --json or choose fewer basho with --basho.".into()),
    );
    lines
}

fn finding_line(Finding { severity, basho, message, .. }: &Finding) -> String {
    format!("{severity:<7}  {:<6}  {message}", basho.map(|basho| basho.to_string()).unwrap_or_default())
}
