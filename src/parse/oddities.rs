//! Tells an odd value from changed markup: one is a warning, and most of a column is a refusal.

use std::fmt::Arguments;

use strum::{Display, EnumCount, VariantArray};

use super::error::{ParseError, excerpt, structure};
use super::values::is_placeholder;
use crate::model::{Basho, Side};

/// The kinds of value that are judged together.
#[derive(Clone, Copy, PartialEq, Display, EnumCount, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ValueKind {
    Rows,
    Pairs,
    Ranks,
    Winners,
    Kimarite,
    Names,
    Records,
    Awards,
    Strips,
    Scores,
    Tooltips,
    #[strum(serialize = "Japanese names")]
    JapaneseNames,
    Stables,
    Birthplaces,
    #[strum(serialize = "birth dates")]
    BirthDates,
    Debuts,
    Retirements,
    Careers,
    Sizes,
    #[strum(serialize = "highest ranks")]
    HighestRanks,
    Facts,
}

#[derive(Default)]
struct Tally {
    all: usize,
    odd: usize,
    /// What was wrong with the first odd value.
    example: String,
}

impl Tally {
    fn is_mostly_odd(&self) -> bool {
        self.odd > 1 && self.odd * 2 > self.all
    }

    /// Markup can change for some rows alone, such as the fifth that have a video link.
    fn is_often_odd(&self) -> bool {
        self.odd > 2 && self.odd * 10 > self.all
    }

    fn refusal(&self, kind: ValueKind, place: &str) -> ParseError {
        let Self { all, odd, example } = self;
        structure(format!("{odd} of the {all} {kind} of {place} cannot be read ({example})"))
    }
}

type Tallies = [Tally; ValueKind::COUNT];

/// What was odd on one page.
#[derive(Default)]
pub struct Oddities {
    /// `None` for a profile.
    pub basho: Option<Basho>,
    /// Whether the page is of a time for which the site lacks whole columns, such as records or dates.
    pub is_old: bool,
    /// Tooltips with nothing, not even a dash, for the stable or the highest rank.
    pub blank_tooltips: usize,
    warnings: Vec<String>,
    page: Tallies,
    /// The table being read. East and West are columns of their own, since markup can change for one alone.
    table: [Tallies; 2],
    on_west: bool,
}

impl Oddities {
    pub fn of(basho: Basho) -> Self {
        Self { basho: Some(basho), is_old: basho < Basho::FIRST_WITHOUT_GAPS, ..Self::default() }
    }

    /// The values that follow stand on this side of their table.
    pub fn turn_to(&mut self, side: Side) {
        self.on_west = side == Side::West;
    }

    fn tallies(&mut self, kind: ValueKind) -> [&mut Tally; 2] {
        [&mut self.page[kind as usize], &mut self.table[usize::from(self.on_west)][kind as usize]]
    }

    /// Counts a value that looks right.
    pub fn fine(&mut self, kind: ValueKind) {
        self.tallies(kind).into_iter().for_each(|tally| tally.all += 1);
    }

    /// Counts against its column something that is nothing to warn of alone, such as a missing strip.
    pub fn odd_in_silence(&mut self, kind: ValueKind, why: Arguments) {
        for tally in self.tallies(kind) {
            if tally.odd == 0 {
                tally.example = why.to_string();
            }
            tally.all += 1;
            tally.odd += 1;
        }
    }

    /// Counts an odd value, and warns of it.
    pub fn odd(&mut self, kind: ValueKind, warning: Arguments) {
        self.odd_in_silence(kind, warning);
        self.warn(warning.to_string());
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// Refuses a page for what only an old basho may have, and warns of it in an old one.
    pub fn excuse_if_old(&mut self, problem: String) -> Result<(), ParseError> {
        if !self.is_old {
            return Err(structure(problem));
        }
        self.warn(problem);
        Ok(())
    }

    /// Reads `text`, unless it is blank or a placeholder. `what` names the value if it turns out unreadable.
    pub fn read<T>(
        &mut self,
        kind: ValueKind,
        what: Arguments,
        text: &str,
        reader: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = self.known(kind, text)?;
        let value = reader(text);
        match value {
            Some(_) => self.fine(kind),
            None => self.odd(kind, format_args!("{what} is left empty: cannot read {:?}", excerpt(text))),
        }
        value
    }

    /// Passes on open text such as a name, which is kept even if it looks wrong. A placeholder is empty.
    pub fn keep<'a>(
        &mut self,
        kind: ValueKind,
        what: Arguments,
        text: &'a str,
        looks_right: impl FnOnce(&str) -> bool,
    ) -> &'a str {
        let Some(text) = self.known(kind, text) else { return "" };
        if looks_right(text) {
            self.fine(kind);
        } else {
            self.odd(kind, format_args!("{what} looks odd, and is stored as {:?}", excerpt(text)));
        }
        text
    }

    fn known<'a>(&mut self, kind: ValueKind, text: &'a str) -> Option<&'a str> {
        let text = Some(text.trim()).filter(|text| !is_placeholder(text));
        // Blanks are the rule in an old basho, so its only two sizes are not most of a column.
        if text.is_none() && self.is_old {
            self.fine(kind);
        }
        text
    }

    /// Judges the table that was just read.
    pub fn end_table(&mut self, name: &str) -> Result<(), ParseError> {
        let columns = std::mem::take(&mut self.table);
        match columns.iter().flat_map(by_kind).find(|(_, tally)| tally.is_mostly_odd()) {
            Some((kind, tally)) => Err(tally.refusal(kind, name)),
            None => Ok(()),
        }
    }

    /// Judges the page as a whole, and gives its warnings.
    pub fn end_page(self) -> Result<Vec<String>, ParseError> {
        if !self.is_old && self.blank_tooltips * 2 > self.page[ValueKind::Tooltips as usize].all {
            return Err(structure("most of its tooltips have no stable or no highest rank"));
        }
        let has_changed = |&(kind, tally): &(ValueKind, &Tally)| match kind {
            _ if tally.is_mostly_odd() => true,
            // A playoff can be a single row, which is then all that there is to judge.
            ValueKind::Rows if tally.all == 1 => tally.odd == 1,
            // One technique wins a quarter of all bouts, so its new spelling alone would be often.
            ValueKind::Kimarite => false,
            _ => !self.is_old && tally.is_often_odd(),
        };
        let changed = by_kind(&self.page).find(has_changed);
        changed.map(|(kind, tally)| tally.refusal(kind, "the page")).map_or(Ok(self.warnings), Err)
    }
}

fn by_kind(tallies: &Tallies) -> impl Iterator<Item = (ValueKind, &Tally)> {
    ValueKind::VARIANTS.iter().copied().zip(tallies)
}
