//! What each man did on each day: from the stored bouts, and from the banzuke's strips where those are missing.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::track::Track;
use crate::analysis::ranks::rank_value;
use crate::model::{Basho, BashoData, Day, Division, Entry, Mark, Pairing, Rank, Rid, Side};

/// A value for each regular day, by [`Day::index`].
type ByDay<T> = [T; Day::LAST.number()];

/// The men of one division, and how far it has come.
#[derive(Default)]
pub struct DivisionDays<'a> {
    /// In the order of the banzuke.
    pub men: Vec<DailyResults<'a>>,
    /// The last day on which one of its men has a result.
    pub last_fought: Option<Day>,
    /// The same day, or a later one that has gone by without a bout of theirs.
    pub reached: Option<Day>,
    witnesses: ByDay<Witness>,
}

/// What tells who fought on one of a division's days.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Witness {
    /// Its stored card, fought or not.
    Card,
    Strips,
    /// Below Juryo, a division can have a day without bouts. The divisions above fight later in the day,
    /// so their results show that it has gone by.
    DayOff,
    #[default]
    Missing,
}

pub struct DailyResults<'a> {
    pub rid: Rid,
    pub division: Division,
    /// `None` if only the bouts know him.
    pub entry: Option<&'a Entry>,
    /// The days on which a stored card has him, fought or not.
    pub paired: ByDay<bool>,
    /// Whether he has one bout in two days, and seven in all.
    pub fights_seven: bool,
    rank: &'a Rank,
    marks: ByDay<Mark>,
    further: Vec<(Day, Mark)>,
    /// The day under way, if his bout in it is still to come.
    waits_on: Option<Day>,
    /// The days on which his pairing has no result.
    unfought: ByDay<bool>,
    /// How many days his strip covers.
    strip_days: usize,
}

pub fn by_division(data: &BashoData, is_past: bool) -> BTreeMap<Division, DivisionDays<'_>> {
    let mut roll = Roll::of(data);
    for pairing in &data.scheduled {
        roll.add(pairing, |_| None);
    }
    for bout in &data.bouts {
        roll.add(&bout.pairing, |side| Some(bout.mark(side)));
    }
    let mut divisions: BTreeMap<Division, DivisionDays> = BTreeMap::new();
    for man in roll.men.into_iter().filter(|man| man.division.is_ranked()) {
        divisions.entry(man.division).or_default().men.push(man);
    }
    let mut fought_above = None;
    for (division, days) in &mut divisions {
        days.men.sort_by_cached_key(DailyResults::place_on_banzuke);
        let carded = roll.carded.remove(division).unwrap_or_default();
        days.find_witnesses(carded, fought_above.filter(|_| !division.is_sekitori()));
        fought_above.get_or_insert_with(|| days.fought());
        days.fill_blanks(is_past, data.is_finished());
    }
    divisions
}

/// Collects the men and their results. A day with no result is left as `NoBout` for now.
struct Roll<'a> {
    basho: Basho,
    men: Vec<DailyResults<'a>>,
    places: FxHashMap<Rid, usize>,
    carded: BTreeMap<Division, ByDay<bool>>,
}

impl<'a> Roll<'a> {
    fn of(data: &'a BashoData) -> Self {
        let mut roll = Self {
            basho: data.basho,
            men: Vec::new(),
            places: FxHashMap::default(),
            carded: BTreeMap::new(),
        };
        roll.men.reserve(data.entries.len());
        roll.places.reserve(data.entries.len());
        for entry in &data.entries {
            let man = roll.man(entry.rid, &entry.rank, || entry.division);
            man.entry = Some(entry);
            for (day, mark) in entry.strip.marks() {
                man.marks[day.index()] = mark;
                man.strip_days = day.number();
            }
        }
        roll
    }

    fn man(
        &mut self,
        rid: Rid,
        rank: &'a Rank,
        division: impl FnOnce() -> Division,
    ) -> &mut DailyResults<'a> {
        let place = *self.places.entry(rid).or_insert(self.men.len());
        if place == self.men.len() {
            self.men.push(DailyResults::new(rid, rank, division(), self.basho));
        }
        &mut self.men[place]
    }

    /// A result goes before the strip's mark, unless it could not be read.
    fn add(&mut self, pairing: &'a Pairing, result: impl Fn(Side) -> Option<Mark>) {
        let Some(card) = pairing.division().filter(|_| !pairing.day.is_playoff()) else { return };
        let at = pairing.day.index();
        self.carded.entry(card).or_default()[at] = true;
        for (side, rid) in pairing.wrestlers() {
            let (rank, result) = (&pairing.corner(side).rank, result(side));
            let man = self.man(rid, rank, || rank.parts().map_or(card, |parts| parts.division));
            let has_fought = man.paired[at] && !man.unfought[at] && man.marks[at].is_bout();
            match result {
                None => {}
                Some(mark) if !mark.is_bout() && man.marks[at].is_bout() => {}
                Some(mark) if has_fought => man.further.push((pairing.day, mark)),
                Some(mark) => man.marks[at] = mark,
            }
            man.paired[at] |= result != Some(Mark::NoBout);
            man.unfought[at] = result.is_none();
        }
    }
}

impl DivisionDays<'_> {
    /// Whether no man waits for his bout of day 15, and that day's card is stored if any card is.
    pub fn has_last_day_whole(&self) -> bool {
        let has_card = match self.witnesses[Day::LAST.index()] {
            Witness::Card | Witness::DayOff => true,
            Witness::Strips => !self.witnesses.contains(&Witness::Card),
            Witness::Missing => false,
        };
        has_card && self.men.iter().all(|man| man.waits_on.is_none())
    }

    fn fought(&self) -> ByDay<bool> {
        std::array::from_fn(|at| self.men.iter().any(|man| man.marks[at] != Mark::NoBout))
    }

    /// `fought_above` has the days of the top division's results, and is `None` for Makuuchi and Juryo.
    fn find_witnesses(&mut self, carded: ByDay<bool>, fought_above: Option<ByDay<bool>>) {
        for (at, witness) in self.witnesses.iter_mut().enumerate() {
            if carded[at] {
                *witness = Witness::Card;
            } else if self.men.iter().any(|man| man.marks[at].is_bout() && !man.paired[at]) {
                *witness = Witness::Strips;
            }
        }
        if let Some(fought_above) = fought_above {
            // An old basho can have no daily results of a lower division, but for its men's visits to Juryo.
            if self.witnesses.iter().all(|&witness| witness == Witness::Missing) {
                return;
            }
            for (witness, has_gone_by) in self.witnesses.iter_mut().zip(fought_above) {
                if *witness == Witness::Missing && has_gone_by {
                    *witness = Witness::DayOff;
                }
            }
        }
        let fought = self.fought();
        self.last_fought = Day::regular().rfind(|day| fought[day.index()]);
        let last_day_off = Day::regular().rfind(|day| self.witnesses[day.index()] == Witness::DayOff);
        self.reached = self.last_fought.max(last_day_off);
    }

    /// Decides what each day without a result means: no bout, a bout to come, or a result that is not stored.
    fn fill_blanks(&mut self, is_past: bool, is_finished: bool) {
        for day in Day::regular().take_while(|&day| Some(day) <= self.reached) {
            let (at, is_under_way) = (day.index(), Some(day) == self.reached && !is_past);
            for man in self.men.iter_mut().filter(|man| man.marks[at] == Mark::NoBout) {
                let (is_due, is_known) = match self.witnesses[at] {
                    _ if man.unfought[at] => (true, man.strip_days > at),
                    Witness::Card | Witness::DayOff => (false, true),
                    Witness::Strips => (man.strip_days == at, man.strip_days > 0),
                    Witness::Missing => (false, false),
                };
                if is_due && is_under_way {
                    man.waits_on = Some(day);
                } else if !is_known {
                    man.marks[at] = Mark::Unknown;
                }
            }
        }
        for man in self.men.iter_mut().filter(|man| man.lacks_bouts(is_finished)) {
            man.marks = man.marks.map(|mark| if mark == Mark::NoBout { Mark::Unknown } else { mark });
        }
    }
}

impl<'a> DailyResults<'a> {
    fn new(rid: Rid, rank: &'a Rank, division: Division, basho: Basho) -> Self {
        Self {
            rid,
            division,
            entry: None,
            paired: ByDay::default(),
            fights_seven: !division.is_sekitori() && basho >= Basho::FIRST_OF_SEVEN_BOUTS,
            rank,
            marks: [Mark::NoBout; _],
            further: Vec::new(),
            waits_on: None,
            unfought: ByDay::default(),
            strip_days: 0,
        }
    }

    /// His results through a day, less a bout that is still to come.
    pub fn track(&self, through: Option<Day>) -> Track<'_> {
        let days =
            through.map_or(0, |day| if self.waits_on == Some(day) { day.index() } else { day.number() });
        Track { marks: &self.marks[..days], further: &self.further }
    }

    fn place_on_banzuke(&self) -> (u32, u32, Rid) {
        let order = self.entry.and_then(|entry| entry.order);
        (order.unwrap_or(u32::MAX), rank_value(self.rank).unwrap_or(u32::MAX), self.rid)
    }

    /// In the lower divisions of old basho, the site can list a man without his strip or all his bouts.
    fn lacks_bouts(&self, is_finished: bool) -> bool {
        let Some(entry) = self.entry.filter(|_| self.strip_days == 0) else { return false };
        let stored = self.track(Some(Day::LAST)).known_record().bouts();
        entry.record.map_or(is_finished && stored == 0, |record| record.bouts() > stored)
    }
}
