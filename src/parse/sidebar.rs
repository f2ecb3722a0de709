//! The standings in a banzuke's sidebar, which hold everyone's full rank and strip.

use std::collections::BTreeMap;

use scraper::ElementRef;

use super::dom::{Navigate, pieces_of};
use super::error::{ParseError, excerpt, structure};
use crate::model::{Mark, Page, Rank, Rid, Strip, Text, is_garbled};

pub struct SidebarLine {
    /// `None` if the label has no full rank.
    pub rank: Option<Rank>,
    pub strip: Strip,
}

#[derive(Default)]
pub struct Sidebar {
    pub standings: BTreeMap<Rid, SidebarLine>,
    pub lists_yusho: bool,
    /// Whether the list of yusho has anybody in it.
    pub names_champions: bool,
}

/// Each line of the standings is a strip and then a link labelled `M1e Name`. The prize lists have neither.
pub fn read(sidebar: ElementRef) -> Result<Sidebar, ParseError> {
    let mut found = Sidebar::default();
    // The marks since the line began. Each may have a tag of its own.
    let mut marks = String::new();
    for node in sidebar.descendants() {
        if let Some(text) = node.value().as_text() {
            found.lists_yusho |= text.contains("Yusho") && Text::new(text).contains("List of Yusho");
            marks.extend(pieces_of(text).filter(|piece| is_strip(piece)));
        }
        let Some(element) = ElementRef::wrap(node) else { continue };
        if element.is("br") {
            expect_no_bouts(&marks)?;
            marks.clear();
        } else if let Some(Page::Rikishi(rid)) = element.target() {
            found.add(rid, full_rank(&element.clean_text()), Strip::new(&marks));
            marks.clear();
        }
    }
    expect_no_bouts(&marks)?;
    Ok(found)
}

impl Sidebar {
    fn add(&mut self, rid: Rid, rank: Option<Rank>, strip: Strip) {
        if strip.days() == 0 && rank.as_ref().and_then(Rank::parts).is_none() {
            self.names_champions |= self.lists_yusho && self.standings.is_empty();
        } else if self.standings.get(&rid).is_none_or(|earlier| earlier.strip.days() == 0) {
            self.standings.insert(rid, SidebarLine { rank, strip });
        }
    }
}

/// A dash alone is a strip, but a dash among words is not.
fn is_strip(text: &str) -> bool {
    let has = |wanted: fn(Mark) -> bool| text.chars().map(Mark::from_symbol).any(wanted);
    let has_marks =
        has(Mark::is_bout) || has(|mark| mark == Mark::NoBout) && !text.contains(char::is_alphanumeric);
    has_marks && !is_garbled(text)
}

/// Marks that no link follows mean that the strips have moved, and each man might get his neighbour's.
fn expect_no_bouts(left_over: &str) -> Result<(), ParseError> {
    let strip = Strip::new(left_over);
    if strip.last_bout().is_some() && strip.is_readable() {
        return Err(structure(format!("the strip {} has no wrestler after it", excerpt(left_over))));
    }
    Ok(())
}

/// The word before the name, if it has a rank's number or form.
fn full_rank(label: &str) -> Option<Rank> {
    let (before_name, _) = label.rsplit_once(' ')?;
    let words = || before_name.split(' ').map(Rank::new);
    words()
        .find(|word| word.parts().is_some())
        .or_else(|| words().next().filter(|word| word.as_str().contains(|c: char| c.is_ascii_digit())))
}
