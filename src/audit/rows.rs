//! Checks of single bouts against the banzuke.

use super::Severity::Error;
use super::{Audit, Ledger, who};
use crate::model::{BashoData, Bout, ResultType};

pub fn check(data: &BashoData, ledger: &Ledger, audit: &mut Audit) {
    for Bout { pairing, result_type, note, .. } in &data.bouts {
        let day = Some(pairing.day);
        let place = format_args!("day {}, {} bout {}", pairing.day, pairing.card, pairing.number);
        if *result_type == ResultType::Unknown {
            audit.report(Error, None, day, format!("{place} is of type unknown: {note}"));
        }
        for (side, rid) in pairing.wrestlers() {
            let rank = &pairing.corner(side).rank;
            let message = match ledger.entry(rid) {
                // The site prints `Mz` in a bout for those whom the banzuke has as Banzuke-gai.
                Some(entry)
                    if entry.rank != *rank
                        && (rank.is_ranked()
                            || entry.division.is_ranked() && pairing.division().is_some()) =>
                {
                    format!("{place} gives {} the rank \"{rank}\"", who(entry))
                }
                None if rank.is_ranked() || rank.parts().is_none() && pairing.division().is_some() => {
                    format!("{place} has rid {rid} ({rank}), who is not on the banzuke")
                }
                _ => continue,
            };
            audit.report(Error, Some(rid), day, message);
        }
    }
    for entry in data.entries.iter().filter(|entry| entry.division.is_ranked()) {
        for (day, _, count) in ledger.days(entry.rid).filter(|&(_, _, count)| count > 1) {
            audit.report(
                Error,
                Some(entry.rid),
                Some(day),
                format!("{} is in {count} bouts on day {day}", who(entry)),
            );
        }
    }
}
