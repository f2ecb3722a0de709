//! What the bouts and the strips say, side by side, for each wrestler and in all on each day.

use std::collections::BTreeSet;

pub use crate::analysis::Fight;
use crate::analysis::{Roll, WrestlerDay, WrestlerDays};
use crate::model::{BashoData, Bout, Day, Division, Entry, Mark, Outcome, ResultType, Rid, Side};

pub const DAYS: usize = Day::LAST.number();

pub struct Ledger<'a> {
    pub roll: Roll<'a>,
    days: [DayTotals; DAYS + 1],
    /// The divisions that have a fought card on some regular day.
    pub cards: BTreeSet<Division>,
}

/// The days of a man who is on the banzuke.
#[derive(Clone, Copy)]
pub struct LedgerLine<'a> {
    pub entry: &'a Entry,
    days: &'a WrestlerDays<'a>,
}

#[derive(Clone, Copy, Default)]
pub struct DayTotals {
    /// The bouts that count in records.
    pub bouts: usize,
    /// All rows, Mae-zumo too.
    pub rows: usize,
    last_row_index: u32,
    /// Whether any strip shows a bout.
    pub is_marked: bool,
    /// Ranked men whose strip shows a bout that they are not in.
    pub without_bout: usize,
    /// Men in a bout that no strip of theirs shows, such as one who is not on the banzuke.
    pub without_mark: usize,
    /// Places where the site may have a ranked man's bout without counting it as his: the blank
    /// corner of a forfeit or of a garbled row, or a Mae-zumo card.
    pub blank_places: usize,
}

impl DayTotals {
    /// A page's rows are numbered from 1 as they are read, so a hole is a row that was lost afterwards.
    pub fn has_hole(&self) -> bool {
        self.last_row_index as usize > self.rows
    }
}

impl<'a> LedgerLine<'a> {
    fn of(days: &'a WrestlerDays<'a>) -> Option<Self> {
        Some(Self { entry: days.entry?, days })
    }

    pub fn slots(self) -> impl Iterator<Item = (Day, WrestlerDay<'a>)> {
        self.days.days()
    }
}

impl<'a> Ledger<'a> {
    pub fn of(data: &'a BashoData) -> Self {
        let mut ledger = Self { roll: Roll::of(data), days: Default::default(), cards: BTreeSet::new() };
        for bout in data.bouts.iter().filter(|bout| !bout.pairing.day.is_playoff()) {
            ledger.count(bout);
        }
        for man in ledger.roll.men().iter().filter(|man| is_listed_with_rank(man)) {
            for ((_, slot), totals) in man.days().zip(&mut ledger.days) {
                let (marks, fights) =
                    (usize::from(slot.printed.is_some_and(Mark::is_bout)), slot.fights().count());
                totals.is_marked |= marks > 0;
                totals.without_bout += marks.saturating_sub(fights);
                totals.without_mark += fights.saturating_sub(marks);
            }
        }
        ledger
    }

    fn count(&mut self, bout: &Bout) {
        let division = bout.pairing.division();
        let totals = &mut self.days[bout.pairing.day.index()];
        totals.rows += 1;
        totals.bouts += usize::from(division.is_some());
        totals.last_row_index = totals.last_row_index.max(bout.row_index);
        self.cards.extend(division);
        for rid in Side::BOTH.map(|side| bout.pairing.corner(side).rid) {
            let is_ranked = rid.and_then(|rid| self.roll.man(rid)).is_some_and(is_listed_with_rank);
            match (is_ranked, division) {
                (true, Some(_)) | (false, None) => {}
                (true, None) => totals.blank_places += 1,
                (false, Some(_)) if rid.is_none() && bout.result_type != ResultType::Normal => {
                    totals.blank_places += 1
                }
                (false, Some(_)) => totals.without_mark += 1,
            }
        }
    }

    /// Everyone's line. A wrestler whose row is repeated has one.
    pub fn lines(&self) -> impl Iterator<Item = LedgerLine<'_>> {
        self.roll.men().iter().filter_map(LedgerLine::of)
    }

    pub fn line(&self, rid: Rid) -> Option<LedgerLine<'_>> {
        LedgerLine::of(self.roll.man(rid)?)
    }

    pub fn day(&self, day: Day) -> DayTotals {
        self.days[day.index()]
    }

    /// Whether the other man's strip shows this bout as it is stored. A flipped winner is wrong for both.
    ///
    /// His loss fits a win over him as well as a double forfeit, so it confirms none.
    pub fn opponent_confirms(&self, fight: Fight) -> bool {
        if fight.bout.outcome() == Outcome::DoubleForfeit {
            return false;
        }
        fight.opponent().is_some_and(|(side, rid)| {
            let slot = self.line(rid).and_then(|line| line.slots().nth(fight.bout.pairing.day.index()));
            slot.and_then(|(_, slot)| slot.printed).map(Mark::plain) == Some(fight.bout.mark(side).plain())
        })
    }
}

fn is_listed_with_rank(man: &WrestlerDays) -> bool {
    man.entry.is_some() && man.division.is_ranked()
}
