//! Checks of single bouts against the banzuke.

use std::collections::{BTreeMap, BTreeSet};

use super::coverage::AuditScope;
use super::finding::{BashoFindings, Warning, who};
use super::ledger::{Fight, Ledger};
use crate::model::{Basho, BashoData, Bout, Outcome, ResultType};

pub fn check(data: &BashoData, ledger: &Ledger, coverage: &AuditScope, findings: &mut BashoFindings) {
    // Ranked men are numbered from 1 as they are read, so a hole is a row that was lost afterwards.
    let orders = || data.entries.iter().filter_map(|entry| entry.order);
    let lost_an_entry = orders().max().is_some_and(|last| last as usize > orders().count());

    for Bout { pairing, result_type, note, winner, .. } in &data.bouts {
        let day = Some(pairing.day);
        let place = format_args!("day {}, {} bout {}", pairing.day, pairing.card, pairing.number);
        if *result_type == ResultType::Unknown {
            // A row that was read as unknown has the reason, and no winner.
            let is_as_served = !note.is_empty() && winner.is_none();
            let message = format!("{place} is of type unknown: {note}");
            findings.add(is_as_served.then_some(Warning::GarbledRow), None, day, message);
        }
        for (side, rid) in pairing.wrestlers() {
            let rank = &pairing.corner(side).rank;
            match ledger.line(rid).map(|line| line.entry) {
                Some(entry) if entry.rank == *rank => {}
                // The site prints `Mz` in a bout for those whom the banzuke has as Banzuke-gai.
                Some(entry)
                    if rank.is_ranked() || entry.division.is_ranked() && pairing.division().is_some() =>
                {
                    let message = format!("{place} gives {} the rank \"{rank}\"", who(entry));
                    findings.warn(Warning::OtherRank, Some(rid), day, message);
                }
                None if rank.is_ranked() || rank.parts().is_none() && pairing.division().is_some() => {
                    let took_a_place =
                        pairing.counts() && !coverage.is_old && ledger.day(pairing.day).without_bout > 0;
                    let excuse = (!lost_an_entry && !took_a_place).then_some(Warning::NotOnBanzuke);
                    findings.add(
                        excuse,
                        Some(rid),
                        day,
                        format!("{place} has rid {rid} ({rank}), who is not on the banzuke"),
                    );
                }
                _ => {}
            }
        }
    }
    check_kimarite(data, findings);
    check_one_bout_a_day(ledger, coverage, findings);
}

/// The site can publish a card's winners hours before their kimarite.
fn check_kimarite(data: &BashoData, findings: &mut BashoFindings) {
    let won_in_the_ring = |bout: &&Bout| matches!(bout.outcome(), Outcome::Win(_));
    let fought = || data.bouts.iter().filter(won_in_the_ring);
    if data.basho < Basho::FIRST_WITH_ALL_KIMARITE || fought().all(|bout| !bout.kimarite.is_empty()) {
        return;
    }
    let mut has_kimarite = BTreeMap::new();
    for Bout { pairing, kimarite, .. } in fought().filter(|bout| bout.pairing.division().is_some()) {
        *has_kimarite.entry((pairing.day, &pairing.card)).or_insert(false) |= !kimarite.is_empty();
    }
    for ((day, card), _) in has_kimarite.into_iter().filter(|&(_, has_any)| !has_any) {
        let message = format!("day {day}, {card} has winners but no kimarite");
        findings.warn(Warning::NoKimarite, None, Some(day), message);
    }
}

/// The same bout twice is a doubled row. Bouts against different men can be the site's own account.
fn check_one_bout_a_day(ledger: &Ledger, coverage: &AuditScope, findings: &mut BashoFindings) {
    for line in ledger.lines() {
        for (day, slot) in line.slots().filter(|(_, slot)| slot.fights().nth(1).is_some()) {
            // In an old basho, a draw could be fought again on the same day.
            let essence = |fight: Fight| {
                (fight.opponent().map(|(_, rid)| rid), coverage.is_old.then(|| fight.mark().symbol()))
            };
            let (count, distinct) =
                (slot.fights().count(), slot.fights().map(essence).collect::<BTreeSet<_>>().len());
            let is_borne_out = coverage.is_old || slot.fights().all(|fight| ledger.opponent_confirms(fight));
            let excuse = (distinct == count && is_borne_out).then_some(Warning::SeveralBouts);
            let message = format!("{} is in {count} bouts on day {day}", who(line.entry));
            findings.add(excuse, Some(line.entry.rid), Some(day), message);
        }
    }
}
