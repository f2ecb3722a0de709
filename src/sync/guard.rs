//! Refuses a page that can be read, but cannot be right beside what is known of its basho. No I/O.

use std::collections::BTreeSet;

use super::content::Content;
use super::plan::Goal;
use crate::audit::Audit;
use crate::model::{BashoData, Entry, ErrorKind, Page, Refusal};

pub fn check(page: Page, content: &Content, known: &BashoData, goal: Goal) -> Result<(), Refusal> {
    if let Page::Results(_, day) = page
        && content.is_empty()
        && Some(day) <= known.last_fought_day()
    {
        let cause = format!("the page is empty, although the banzuke's strips reach day {day}");
        return Err(Refusal::new(ErrorKind::SiteUnavailable, cause));
    }
    if let Some(column) = lost_column(content, known).filter(|_| !goal.is_forced()) {
        let cause = format!("the page has no {column}, although the stored rows have");
        return Err(Refusal::new(ErrorKind::SiteChanged, cause));
    }
    // Nobody watches an update, so it removes no whole division.
    match lost_division(page, content, known).filter(|_| goal == Goal::Update) {
        Some(what) => Err(Refusal {
            advice: Some(format!("if the site is right, run `{}`", Audit::repair_command(known.basho))),
            ..Refusal::new(ErrorKind::Local, format!("the page would remove every stored {what}"))
        }),
        None => Ok(()),
    }
}

/// Some basho really lack these, so only the stored rows can show that the markup has dropped them.
fn lost_column(content: &Content, known: &BashoData) -> Option<&'static str> {
    let banzuke = content.banzuke()?;
    let is_lost = |has: fn(&Entry) -> bool| {
        !banzuke.entries().any(has)
            && known.entries.iter().filter(|entry| has(entry)).count() * 2 > known.entries.len()
    };
    let weights = is_lost(|entry| entry.weight_kg.is_some()).then_some("weights");
    weights.or(is_lost(|entry| !entry.shikona.ja.is_ascii()).then_some("Japanese names"))
}

fn lost_division(page: Page, content: &Content, known: &BashoData) -> Option<String> {
    match (page, content) {
        (_, Content::Banzuke(banzuke)) => {
            let shown = banzuke.entries().map(|entry| entry.division).collect::<BTreeSet<_>>();
            let mut stored = known.entries.iter().map(|entry| entry.division);
            let lost = stored.find(|&division| division.is_ranked() && !shown.contains(&division))?;
            Some(format!("wrestler of {lost}"))
        }
        (Page::Results(_, day), _) => {
            let bouts = content.results().into_iter().flat_map(|results| &results.bouts);
            let shown = bouts.filter_map(|bout| bout.pairing.division()).collect::<BTreeSet<_>>();
            let decided = known.bouts_on(day).filter(|bout| bout.outcome().winner().is_some());
            let lost = decided.filter_map(|bout| bout.pairing.division()).find(|one| !shown.contains(one))?;
            Some(format!("bout of {lost} on day {day}"))
        }
        _ => None,
    }
}

/// The empty frame means an unknown rid only if the site has never shown his profile.
pub fn check_profile(content: &Content, is_stored: bool) -> Result<(), Refusal> {
    if is_stored && content.is_empty() {
        return Err(Refusal::new(
            ErrorKind::SiteUnavailable,
            "the page is empty, although his profile is stored",
        ));
    }
    Ok(())
}
