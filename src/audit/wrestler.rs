//! One wrestler's bouts against his strip and his record.
//!
//! The strip and the record are two witnesses. Bouts that match neither are our error; bouts that
//! match one show the site contradicting itself.

use super::Cause::{BadRows, Contradiction, Gap};
use super::{Audit, Coverage, Ledger, who};
use crate::model::{Day, Entry, Mark, Record};

/// Reports what differs.
pub fn check(entry: &Entry, ledger: &Ledger, coverage: &Coverage, audit: &mut Audit) {
    let mut strip = entry.strip.marks().map(|(_, mark)| mark);
    let (mut by_bouts, mut by_strip) = (Record::default(), Record::default());
    let mut differences = Vec::new();
    let mut has_unknown = false;
    for (day, fought, _) in ledger.days(entry.rid) {
        let printed = strip.next();
        let marked = printed.unwrap_or(Mark::NoBout);
        let is_compared =
            coverage.days.contains(&day) && (printed.is_some() || coverage.open_day != Some(day));
        has_unknown |= marked == Mark::Unknown && !is_compared || fought == Mark::Unknown;
        // The record covers every day, so the strip stands in for the days that are not compared.
        by_bouts.count(if is_compared { fought } else { marked });
        by_strip.count(marked);
        if is_compared
            && coverage.has_strips
            && fought != marked
            && ![fought, marked].contains(&Mark::Unknown)
        {
            differences.push((day, fought, marked));
        }
    }
    let has_every_day =
        coverage.has_strips || audit.through_day.map(Day::number) == Some(coverage.days.len());
    let record = entry.record.filter(|_| !has_unknown && has_every_day);
    let matches = |counted: Record| record.map(|record| Record { absences: 0, ..record } == counted);
    let bouts_match_record = matches(by_bouts).filter(|_| coverage.compares_records);
    let results_differ = differences.iter().any(|&(_, fought, marked)| fought.plain() != marked.plain());

    let name = || who(entry);
    for &(day, fought, marked) in &differences {
        let (cause, why) = if fought.plain() == marked.plain() {
            (Contradiction, "")
        } else if bouts_match_record == Some(true) {
            (Contradiction, "; his record agrees with the bouts")
        } else if !coverage.compares_records && matches(by_strip) == Some(false) {
            (Contradiction, "; the strip does not fit his own record")
        } else {
            (BadRows, "")
        };
        let (fought, marked) = (fought.describe(), marked.describe());
        let message = format!("{} has {fought} on day {day}, but his strip shows {marked}{why}", name());
        audit.report(cause, Some(entry.rid), Some(day), message);
    }
    if let (Some(record), Some(false), false) = (record, bouts_match_record, results_differ) {
        let (cause, why) = match (coverage.has_strips, coverage.is_old) {
            (true, _) => (Contradiction, "; his strip agrees with the bouts"),
            (false, true) => (Gap, "; the site lacks many bouts of this time"),
            (false, false) => (BadRows, ""),
        };
        let message = format!("{} has bouts that come to {by_bouts}, but the record {record}{why}", name());
        audit.report(cause, Some(entry.rid), None, message);
    }
    audit.wrestlers += 1;
    audit.agreeing += usize::from(differences.is_empty() && bouts_match_record != Some(false));
}
