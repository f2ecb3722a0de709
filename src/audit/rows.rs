//! Checks of single bouts against the banzuke.

use std::collections::BTreeMap;

use super::Cause::{BadRows, OutdatedPage};
use super::{Audit, Ledger, who};
use crate::model::{Basho, BashoData, Bout, Outcome, ResultType};

pub fn check(data: &BashoData, ledger: &Ledger, audit: &mut Audit) {
    for Bout { pairing, result_type, note, .. } in &data.bouts {
        let day = Some(pairing.day);
        let place = format_args!("day {}, {} bout {}", pairing.day, pairing.card, pairing.number);
        if *result_type == ResultType::Unknown {
            audit.report(BadRows, None, day, format!("{place} is of type unknown: {note}"));
        }
        for (side, rid) in pairing.wrestlers() {
            let rank = &pairing.corner(side).rank;
            let (cause, message) = match ledger.entry(rid) {
                // The site prints `Mz` in a bout for those whom the banzuke has as Banzuke-gai.
                Some(entry)
                    if entry.rank != *rank
                        && (rank.is_ranked()
                            || entry.division.is_ranked() && pairing.division().is_some()) =>
                {
                    (OutdatedPage, format!("{place} gives {} the rank \"{rank}\"", who(entry)))
                }
                None if rank.is_ranked() || rank.parts().is_none() && pairing.division().is_some() => {
                    (BadRows, format!("{place} has rid {rid} ({rank}), who is not on the banzuke"))
                }
                _ => continue,
            };
            audit.report(cause, Some(rid), day, message);
        }
    }
    check_kimarite(data, audit);
    for entry in data.entries.iter().filter(|entry| entry.division.is_ranked()) {
        for (day, _, count) in ledger.days(entry.rid).filter(|&(_, _, count)| count > 1) {
            audit.report(
                BadRows,
                Some(entry.rid),
                Some(day),
                format!("{} is in {count} bouts on day {day}", who(entry)),
            );
        }
    }
}

/// The site can publish a card's winners hours before their kimarite.
fn check_kimarite(data: &BashoData, audit: &mut Audit) {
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
        audit.report(OutdatedPage, None, Some(day), message);
    }
}
