//! What the bouts and the strips say, side by side, for each wrestler and each day.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::model::{BashoData, Bout, Day, Division, Entry, Mark, Outcome, ResultType, Rid, Side};

pub const DAYS: usize = 15;

pub struct Ledger<'a> {
    lines: Vec<Line<'a>>,
    places: FxHashMap<Rid, usize>,
    days: [DayTotals; DAYS + 1],
    /// The divisions that have a card on some regular day.
    pub cards: BTreeSet<Division>,
}

pub struct Line<'a> {
    pub entry: &'a Entry,
    slots: [Slot<'a>; DAYS],
}

/// One wrestler's day.
#[derive(Clone, Default)]
pub struct Slot<'a> {
    /// His strip's mark, unless the strip ends before this day.
    pub printed: Option<Mark>,
    first: Option<Fight<'a>>,
    further: Vec<Fight<'a>>,
}

/// A bout from one wrestler's side.
#[derive(Clone, Copy)]
pub struct Fight<'a> {
    pub bout: &'a Bout,
    pub side: Side,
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

impl Fight<'_> {
    pub fn mark(self) -> Mark {
        self.bout.mark(self.side)
    }

    pub fn opponent(self) -> Option<(Side, Rid)> {
        self.bout.pairing.wrestlers().find(|&(side, _)| side != self.side)
    }
}

impl<'a> Slot<'a> {
    pub fn fights(&self) -> impl Iterator<Item = Fight<'a>> + Clone {
        self.first.into_iter().chain(self.further.iter().copied())
    }

    /// What the bouts say of the day. Several bouts have no one mark.
    pub fn fought(&self) -> Mark {
        if self.further.is_empty() { self.first.map_or(Mark::NoBout, Fight::mark) } else { Mark::Unknown }
    }

    fn add(&mut self, fight: Fight<'a>) {
        match self.first {
            None => self.first = Some(fight),
            Some(_) => self.further.push(fight),
        }
    }
}

impl<'a> Line<'a> {
    fn of(entry: &'a Entry) -> Self {
        let mut marks = entry.strip.marks().map(|(_, mark)| mark);
        Self { entry, slots: std::array::from_fn(|_| Slot { printed: marks.next(), ..Slot::default() }) }
    }

    pub fn slots(&self) -> impl Iterator<Item = (Day, &Slot<'a>)> {
        Day::regular().zip(&self.slots)
    }
}

impl<'a> Ledger<'a> {
    pub fn of(data: &'a BashoData) -> Self {
        let mut ledger = Self {
            lines: data.entries.iter().map(Line::of).collect(),
            places: data.entries.iter().enumerate().map(|(place, entry)| (entry.rid, place)).collect(),
            days: Default::default(),
            cards: BTreeSet::new(),
        };
        data.bouts.iter().filter(|bout| !bout.pairing.day.is_playoff()).for_each(|bout| ledger.add(bout));
        for line in ledger.lines.iter().filter(|line| line.entry.division.is_ranked()) {
            for (slot, totals) in line.slots.iter().zip(&mut ledger.days) {
                let (marks, fights) =
                    (usize::from(slot.printed.is_some_and(Mark::is_bout)), slot.fights().count());
                totals.is_marked |= marks > 0;
                totals.without_bout += marks.saturating_sub(fights);
                totals.without_mark += fights.saturating_sub(marks);
            }
        }
        ledger
    }

    fn add(&mut self, bout: &'a Bout) {
        let (at, division) = (bout.pairing.day.number() - 1, bout.pairing.division());
        let totals = &mut self.days[at];
        totals.rows += 1;
        totals.bouts += usize::from(division.is_some());
        totals.last_row_index = totals.last_row_index.max(bout.row_index);
        self.cards.extend(division);
        for side in Side::BOTH {
            let (fight, rid) = (Fight { bout, side }, bout.pairing.corner(side).rid);
            let line = rid.and_then(|rid| self.lines.get_mut(*self.places.get(&rid)?));
            match (line.filter(|line| line.entry.division.is_ranked()), division) {
                // A row that marks an absence is no bout.
                (Some(_), Some(_)) if fight.mark() == Mark::NoBout => {}
                (Some(line), Some(_)) => line.slots[at].add(fight),
                (Some(_), None) => totals.blank_places += 1,
                (None, Some(_)) if rid.is_none() && bout.result_type != ResultType::Normal => {
                    totals.blank_places += 1
                }
                (None, Some(_)) => totals.without_mark += 1,
                (None, None) => {}
            }
        }
    }

    /// Everyone's line. A wrestler whose row is repeated has one.
    pub fn lines(&self) -> impl Iterator<Item = &Line<'a>> {
        let lines = self.lines.iter().enumerate();
        lines.filter(|(place, line)| self.places.get(&line.entry.rid) == Some(place)).map(|(_, line)| line)
    }

    pub fn line(&self, rid: Rid) -> Option<&Line<'a>> {
        self.lines.get(*self.places.get(&rid)?)
    }

    pub fn day(&self, day: Day) -> DayTotals {
        self.days[day.number() - 1]
    }

    /// Whether the other man's strip shows this bout as it is stored. A flipped winner is wrong for both.
    ///
    /// His loss fits a win over him as well as a double forfeit, so it confirms none.
    pub fn opponent_confirms(&self, fight: Fight) -> bool {
        if fight.bout.outcome() == Outcome::DoubleForfeit {
            return false;
        }
        fight.opponent().is_some_and(|(side, rid)| {
            let slot = self.line(rid).and_then(|line| line.slots.get(fight.bout.pairing.day.number() - 1));
            slot.and_then(|slot| slot.printed).map(Mark::plain) == Some(fight.bout.mark(side).plain())
        })
    }
}
