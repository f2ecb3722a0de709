//! Nobody watches an update, so it refuses a page that would remove a whole division or profile.

use crate::audit::Audit;
use crate::model::{Banzuke, Day, Division, Profile, Results};
use crate::refresh::{HeldBasho, Wrestler};

/// `results` is `None` for the empty frame.
pub fn keeps_bouts(held: &HeldBasho, day: Day, results: Option<&Results>) -> Result<(), String> {
    let has =
        |card: &str| results.is_some_and(|page| page.bouts.iter().any(|bout| *bout.pairing.card == *card));
    let is_division = |card: &str| card.parse().is_ok_and(Division::is_ranked);
    match held.cards.get(&day).into_iter().flatten().find(|&card| is_division(card) && !has(card)) {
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

/// The empty frame means an unknown rid only if the site has never shown his profile.
pub fn keeps_profile(wrestler: Option<&Wrestler>, profile: Option<&Profile>) -> Result<(), String> {
    let is_stored = wrestler.is_some_and(|wrestler| wrestler.profile.is_some());
    if is_stored && profile.is_none() {
        Err("the page is empty, although his profile is stored".into())
    } else {
        Ok(())
    }
}

fn refusal(held: &HeldBasho, what: &str) -> String {
    let repair = Audit::repair_command(held.basho);
    format!("the page would remove every stored {what}; if the site is right, run `{repair}`")
}
