//! One wrestler's bouts against his strip and his record.
//!
//! His strip, his record and his opponent's strip are three witnesses. A bout that matches none of them
//! is our error; one that matches any shows the site contradicting itself.

use super::coverage::AuditScope;
use super::finding::{BashoFindings, Warning, who};
use super::ledger::{DayTotals, Ledger, LedgerLine};
use crate::analysis::WrestlerDay;
use crate::model::{Day, Mark, Record};

pub struct Agreement {
    pub agrees: bool,
    /// Whether he has bouts that the site has no rows for, in a time of which that is known.
    pub lacks_bouts: bool,
}

/// His days, added up.
#[derive(Default)]
struct Sums<'a> {
    by_bouts: Record,
    by_strip: Record,
    forfeits_lost: u32,
    has_unknown: bool,
    lacks_bouts: bool,
    differences: Vec<(Day, WrestlerDay<'a>)>,
}

/// Reports what differs.
pub fn check(
    line: LedgerLine,
    ledger: &Ledger,
    coverage: &AuditScope,
    findings: &mut BashoFindings,
) -> Agreement {
    let (entry, has_strip) = (line.entry, line.entry.strip.days() > 0);
    let sums = add_up(line, has_strip, ledger, coverage);
    let has_every_day = has_strip || coverage.has_every_day && coverage.open_day.is_none();
    let record = entry
        .record
        .filter(|_| !sums.has_unknown && has_every_day)
        .map(|record| Record { absences: 0, ..record });
    let bouts_match_record =
        record.filter(|_| coverage.compares_records).map(|record| record == sums.by_bouts);

    let mut results_differ = false;
    for &(day, slot) in &sums.differences {
        let (fought, marked) = (fought_mark(slot), slot.printed.unwrap_or(Mark::NoBout));
        let is_over_a_forfeit = fought.plain() == marked.plain() || is_uncounted_forfeit(fought, marked);
        results_differ |= !is_over_a_forfeit;
        let (excuse, why) = if is_over_a_forfeit {
            (Some(Warning::Forfeit), "")
        } else if bouts_match_record == Some(true) {
            (Some(Warning::OddStrip), "; his record agrees with the bouts")
        } else if !coverage.compares_records && record.is_some_and(|record| record != sums.by_strip) {
            (Some(Warning::OddStrip), "; the strip does not fit his own record")
        } else if slot.fights().any(|fight| ledger.opponent_confirms(fight)) {
            (Some(Warning::OddStrip), "; his opponent's strip agrees with the bout")
        } else if fought == Mark::NoBout && no_row_can_be_lost(ledger.day(day)) {
            (Some(Warning::OddStrip), "; no row of the day is lacking")
        } else if marked == Mark::NoBout && coverage.is_old {
            (Some(Warning::OddStrip), "; the strips of this time have gaps")
        } else {
            (None, "")
        };
        let (fought, marked) = (fought.describe(), marked.describe());
        let message = format!("{} has {fought} on day {day}, but his strip shows {marked}{why}", who(entry));
        findings.add(excuse, Some(entry.rid), Some(day), message);
    }

    let mut agreement = Agreement { agrees: sums.differences.is_empty(), lacks_bouts: sums.lacks_bouts };
    let Some(record) = record.filter(|_| bouts_match_record == Some(false) && !results_differ) else {
        return agreement;
    };
    let Sums { by_bouts, forfeits_lost, .. } = sums;
    if coverage.is_old
        && by_bouts.wins <= record.wins
        && by_bouts.losses <= record.losses
        && by_bouts.draws <= record.draws
    {
        agreement.lacks_bouts = true;
        return agreement;
    }
    let (excuse, why) = if has_strip {
        (Some(Warning::OddRecord), "; his strip agrees with the bouts")
    } else if record == (Record { losses: by_bouts.losses.saturating_sub(forfeits_lost), ..by_bouts }) {
        (Some(Warning::Forfeit), ", which counts a forfeit as an absence")
    } else if coverage.is_old {
        (Some(Warning::OddRecord), "; there is no strip to say which is right")
    } else {
        (None, "")
    };
    let printed = entry.record.unwrap_or(record);
    let message = format!("{} has bouts that come to {by_bouts}, but the record {printed}{why}", who(entry));
    findings.add(excuse, Some(entry.rid), None, message);
    Agreement { agrees: false, ..agreement }
}

fn add_up<'a>(line: LedgerLine<'a>, has_strip: bool, ledger: &Ledger, coverage: &AuditScope) -> Sums<'a> {
    let mut sums = Sums::default();
    for ((day, slot), is_due) in line.slots().zip(coverage.days) {
        let (fought, marked) = (fought_mark(slot), slot.printed.unwrap_or(Mark::NoBout));
        let is_stored = is_due && (slot.printed.is_some() || coverage.open_day != Some(day));
        let is_in_a_gap = is_stored
            && coverage.is_old
            && fought == Mark::NoBout
            && marked.is_bout()
            && !ledger.day(day).has_hole();
        let is_compared = is_stored && !is_in_a_gap;
        sums.lacks_bouts |= is_in_a_gap;
        sums.has_unknown |= marked == Mark::Unknown && !is_compared || fought == Mark::Unknown;
        sums.forfeits_lost += u32::from(fought == Mark::ForfeitLoss);
        // The record covers every day, so the strip stands in for the days that are not compared.
        let goes_by_strip = !is_compared || has_strip && is_uncounted_forfeit(fought, marked);
        sums.by_bouts.count(if goes_by_strip { marked } else { fought });
        sums.by_strip.count(marked);
        if is_compared && has_strip && fought != marked && ![fought, marked].contains(&Mark::Unknown) {
            sums.differences.push((day, slot));
        }
    }
    sums
}

/// What the bouts alone say of a day. Several bouts have no one mark.
fn fought_mark(slot: WrestlerDay) -> Mark {
    match slot.further_fights().next() {
        Some(_) => Mark::Unknown,
        None => slot.fight().map_or(Mark::NoBout, |fight| fight.mark()),
    }
}

/// Two men can both forfeit on the card, and both count as absent on the banzuke.
fn is_uncounted_forfeit(fought: Mark, marked: Mark) -> bool {
    matches!((fought, marked), (Mark::ForfeitLoss | Mark::ForfeitWin, Mark::NoBout))
}

/// A lost row leaves a hole in the numbering or two men without a bout, and a wrong id leaves a man too many.
fn no_row_can_be_lost(day: DayTotals) -> bool {
    let unexplained = day.without_bout.saturating_sub(day.blank_places);
    !day.has_hole() && (unexplained == 0 || unexplained == 1 && day.without_mark == 0)
}
