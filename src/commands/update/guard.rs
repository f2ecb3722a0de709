//! Nobody watches an update, so it refuses a page that would remove a whole division.

use crate::audit::Audit;
use crate::model::{Banzuke, Day, Results};
use crate::refresh::HeldBasho;

/// `results` is `None` for the empty frame.
pub fn keeps_bouts(held: &HeldBasho, day: Day, results: Option<&Results>) -> Result<(), String> {
    let has =
        |card: &str| results.is_some_and(|page| page.bouts.iter().any(|bout| *bout.pairing.card == *card));
    match held.cards.get(&day).into_iter().flatten().find(|&card| !has(card)) {
        Some(card) => Err(refusal(held, &format!("bout of {card} on day {day}"))),
        None => Ok(()),
    }
}

pub fn keeps_wrestlers(held: &HeldBasho, banzuke: &Banzuke) -> Result<(), String> {
    let mut stored = held.divisions.values().filter(|division| division.is_ranked());
    match stored.find(|&&division| !banzuke.entries().any(|entry| entry.division == division)) {
        Some(division) => Err(refusal(held, &format!("wrestler of {division}"))),
        None => Ok(()),
    }
}

fn refusal(held: &HeldBasho, what: &str) -> String {
    let repair = Audit::repair_command(held.basho);
    format!("the page would remove every stored {what}; if the site is right, run `{repair}`")
}
