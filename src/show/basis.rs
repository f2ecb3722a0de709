//! Says which bouts an answer rests on, and how to get those that it lacks.

use super::page::Page;
use super::style::Style;
use super::words;
use crate::analysis::{BoutHistory, Span, has_bouts_to_fetch};
use crate::model::BashoData;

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
pub fn write_notes<'a>(page: &mut Page, notes: impl IntoIterator<Item = &'a String>) {
    for note in notes {
        page.gap();
        page.paragraph(Style::Notable, &words::unbroken_commands(note));
    }
}

/// `202601`, or `3 basho from 202601 to 202605`.
fn counted(Span { first, last, count }: Span) -> String {
    if count == 1 { first.to_string() } else { format!("{count} basho from {first} to {last}") }
}
