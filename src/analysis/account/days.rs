//! What each man did on each day: from the stored bouts, and from the banzuke's strips where those are missing.

use std::collections::BTreeMap;

use super::kinboshi::{is_maegashira, kinboshi_winner};
use super::roll::{ByDay, Fight, Roll, WrestlerDays};
use super::track::Track;
use crate::analysis::terms::ranks::rank_value;
use crate::model::{Award, Basho, BashoData, Day, Division, Mark, Rank, Record, Rid};

/// The men of one division, and how far it has come.
#[derive(Default)]
pub struct DivisionDays {
    /// In the order of the banzuke.
    pub men: Vec<DailyResults>,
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

/// One man's result on each day.
pub struct DailyResults {
    pub rid: Rid,
    pub division: Division,
    /// His rank on the cards, if only they know him.
    pub unlisted_as: Option<Rank>,
    /// The record that the banzuke gives him.
    pub printed: Option<Record>,
    pub is_marked_champion: bool,
    /// The days on which a stored card has him, fought or not.
    pub paired: ByDay<bool>,
    /// Whether he has one bout in two days, and seven in all.
    pub fights_seven: bool,
    /// False if his bouts are not stored: those of his division are not, or he has fought and has none.
    pub has_bouts: bool,
    /// `None` unless he is a maegashira.
    wins_as_maegashira: Option<Vec<StoredWin>>,
    marks: ByDay<Mark>,
    further: Vec<(Day, Mark)>,
    /// The day under way, if his bout in it is still to come.
    waits_on: Option<Day>,
    /// The days on which his pairing has no result.
    unfought: ByDay<bool>,
    /// How many days his strip covers.
    strip_days: usize,
}

struct StoredWin {
    day: Day,
    is_kinboshi: bool,
}

pub fn lacks_every_bout(data: &BashoData, is_past: bool) -> bool {
    data.bouts.is_empty() && (is_past || !data.is_unfought())
}

pub fn by_division(roll: &Roll, is_past: bool) -> BTreeMap<Division, DivisionDays> {
    let mut men: Vec<_> = roll.men().iter().filter(|man| man.division.is_ranked()).collect();
    men.sort_by_cached_key(|man| place_on_banzuke(man));
    let mut divisions: BTreeMap<Division, DivisionDays> = BTreeMap::new();
    for man in men {
        divisions.entry(man.division).or_default().men.push(DailyResults::of(man, roll.data.basho));
    }
    let (is_over, mut fought_above) = (is_past || roll.data.is_finished(), None);
    for (&division, days) in &mut divisions {
        days.find_witnesses(roll.carded(division), fought_above.filter(|_| !division.is_sekitori()));
        fought_above.get_or_insert_with(|| days.fought());
        days.fill_blanks(is_past, roll.data.is_finished());
        let has_begun = days.reached.is_some() || is_over || lacks_every_bout(roll.data, is_past);
        if has_begun && !days.witnesses.contains(&Witness::Card) {
            for man in &mut days.men {
                man.has_bouts = false;
            }
        }
    }
    divisions
}

fn stored_wins(man: &WrestlerDays) -> Vec<StoredWin> {
    let wins = man.days().flat_map(|(_, day)| day.fights()).filter(|fight| fight.mark().plain() == Mark::Win);
    wins.map(|Fight { bout, .. }| StoredWin {
        day: bout.pairing.day,
        is_kinboshi: kinboshi_winner(bout).is_some(),
    })
    .collect()
}

fn place_on_banzuke(man: &WrestlerDays) -> (u32, u32, Rid) {
    let order = man.entry.and_then(|entry| entry.order);
    (order.unwrap_or(u32::MAX), rank_value(man.rank).unwrap_or(u32::MAX), man.rid)
}

impl DivisionDays {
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
        for man in self.men.iter_mut().filter(|man| man.has_untold_days(is_finished)) {
            man.marks = man.marks.map(|mark| if mark == Mark::NoBout { Mark::Unknown } else { mark });
        }
    }
}

impl DailyResults {
    /// A day with no result is left as `NoBout` for now.
    fn of(man: &WrestlerDays, basho: Basho) -> Self {
        let mut results = Self {
            rid: man.rid,
            division: man.division,
            unlisted_as: man.entry.is_none().then(|| man.rank.clone()),
            printed: man.entry.and_then(|entry| entry.record),
            is_marked_champion: man.entry.is_some_and(|entry| entry.awards.contains(&Award::Yusho)),
            paired: ByDay::default(),
            fights_seven: !man.division.is_sekitori() && basho >= Basho::FIRST_OF_SEVEN_BOUTS,
            has_bouts: man.days().any(|(_, day)| day.fight().is_some())
                || man.days().all(|(_, day)| !day.result().is_bout()),
            wins_as_maegashira: is_maegashira(man.rank).then(|| stored_wins(man)),
            marks: [Mark::NoBout; _],
            further: Vec::new(),
            waits_on: None,
            unfought: ByDay::default(),
            strip_days: 0,
        };
        for (day, his_day) in man.days() {
            let at = day.index();
            results.marks[at] = his_day.result();
            for mark in his_day.further_fights().map(|fight| fight.mark()).filter(|mark| mark.is_bout()) {
                results.further.push((day, mark));
            }
            results.unfought[at] = his_day.unfought().is_some();
            results.paired[at] = results.unfought[at] || his_day.fight().is_some();
            results.strip_days += usize::from(his_day.printed.is_some());
        }
        results
    }

    /// His results through a day, less a bout that is still to come.
    pub fn track(&self, through: Option<Day>) -> Track<'_> {
        let days =
            through.map_or(0, |day| if self.waits_on == Some(day) { day.index() } else { day.number() });
        Track { marks: &self.marks[..days], further: &self.further }
    }

    /// Those that he won in his first so many `days`. `None` unless the bouts of all his `wins` are stored.
    pub fn kinboshi(&self, days: usize, wins: Option<u32>) -> Option<u32> {
        let Some(stored) = &self.wins_as_maegashira else { return self.has_bouts.then_some(0) };
        let so_far = || stored.iter().filter(|win| win.day.number() <= days);
        let has_every_win = self.has_bouts && so_far().count() >= wins? as usize;
        has_every_win.then(|| so_far().map(|win| u32::from(win.is_kinboshi)).sum())
    }

    /// In the lower divisions of old basho, the site can list a man without his strip or all his bouts.
    fn has_untold_days(&self, is_finished: bool) -> bool {
        if self.unlisted_as.is_some() || self.strip_days > 0 {
            return false;
        }
        let stored = self.track(Some(Day::LAST)).known_record().bouts();
        self.printed.map_or(is_finished && stored == 0, |record| record.bouts() > stored)
    }
}
