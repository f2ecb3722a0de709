//! Says which bouts and divisions an answer rests on, and how to get those that it lacks.

use super::text::page::TextPage;
use super::text::style::Style;
use super::words;
use crate::analysis::{BoutHistory, Span, Tournament, has_bouts_to_fetch};
use crate::model::{BashoData, Division, Error, Which};

/// `the 48 stored basho, 200201 to 201611`, and how many of them have bouts if not all do.
pub fn of_ratings(history: Span, bouts: BoutHistory) -> String {
    let stored = words::stored(history);
    match (bouts.with_bouts, bouts.to_fetch) {
        (_, None) => stored,
        (None, Some(_)) => format!("the ranks alone of {stored}"),
        (Some(with_bouts), Some(_)) => {
            format!("the ranks of {stored}, and the bouts of {}", counted(with_bouts))
        }
    }
}

/// `The bouts of 202601 are not stored, so {consequence}; fetch it with ...`.
pub fn missing_bouts(basho: Span, consequence: &str) -> String {
    let advice = basho.which().fetch_advice();
    format!("The bouts of {} are not stored, so {consequence}; {advice}.", counted(basho))
}

/// The same of one basho, if a download would bring its bouts.
pub fn missing_bouts_of(data: &BashoData, consequence: &str) -> Option<String> {
    has_bouts_to_fetch(data).then(|| missing_bouts(Span::extended(None, data.basho), consequence))
}

/// Each note as a paragraph of its own.
pub fn write_notes<'a>(page: &mut TextPage, notes: impl IntoIterator<Item = &'a String>) {
    for note in notes {
        page.gap();
        page.paragraph(Style::Notable, &words::unbroken_commands(note));
    }
}

/// `202601`, or `3 basho from 202601 to 202605`.
fn counted(Span { first, last, count }: Span) -> String {
    if count == 1 { first.to_string() } else { format!("{count} basho from {first} to {last}") }
}

/// The division that is `wanted`, or else all that are stored.
pub fn choose_divisions(tournament: &Tournament, wanted: Option<Division>) -> Result<Vec<Division>, Error> {
    let (basho, stored) = (tournament.data.basho, tournament.divisions());
    match wanted {
        _ if stored.is_empty() => Err(Error::Failed(format!(
            "no wrestler or bout of {basho} is stored; show another with --basho, or {}",
            Which::One(basho).fetch_advice()
        ))),
        None => Ok(stored.into_iter().collect()),
        Some(division) if stored.contains(&division) => Ok(vec![division]),
        Some(division) => Err(Error::Failed(format!(
            "the tables have no {division} in {basho}; choose a --division from {}",
            words::joined(stored, ", ")
        ))),
    }
}
