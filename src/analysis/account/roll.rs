//! Each man's days, put together from his strip and the cards. The account, the audit and the report all read this.

use rustc_hash::FxHashMap;

use crate::model::{BashoData, Bout, Day, Division, Entry, Mark, Outcome, Pairing, Rank, Rid, Side};

/// A value for each regular day, by [`Day::index`].
pub type ByDay<T> = [T; Day::LAST.number()];

/// Everyone on the banzuke, then those whom only the cards of the six divisions know.
pub struct Roll<'a> {
    pub data: &'a BashoData,
    men: Vec<WrestlerDays<'a>>,
    places: FxHashMap<Rid, usize>,
    /// For each of the six divisions, the days that have a stored card, fought or not.
    carded: [ByDay<bool>; 6],
}

/// One man's regular days. Only a man of the six divisions has bouts here.
pub struct WrestlerDays<'a> {
    pub rid: Rid,
    pub division: Division,
    pub rank: &'a Rank,
    /// `None` if only the cards know him.
    pub entry: Option<&'a Entry>,
    printed: ByDay<Option<Mark>>,
    first_fights: ByDay<Option<Fight<'a>>>,
    /// In old basho a man could fight twice on a day.
    further_fights: Vec<Fight<'a>>,
    scheduled: Vec<(&'a Pairing, Side)>,
}

/// One man's day.
#[derive(Clone, Copy)]
pub struct WrestlerDay<'a> {
    /// His strip's mark, unless the strip ends before this day.
    pub printed: Option<Mark>,
    day: Day,
    man: &'a WrestlerDays<'a>,
}

/// A bout from one wrestler's side.
#[derive(Clone, Copy)]
pub struct Fight<'a> {
    pub bout: &'a Bout,
    pub side: Side,
}

impl<'a> Roll<'a> {
    pub fn of(data: &'a BashoData) -> Self {
        let mut roll =
            Self { data, men: Vec::new(), places: FxHashMap::default(), carded: Default::default() };
        roll.men.reserve(data.entries.len());
        roll.places.reserve(data.entries.len());
        for entry in &data.entries {
            let man = roll.enrol(entry.rid, &entry.rank, || entry.division);
            man.entry = Some(entry);
            for (day, mark) in entry.strip.marks() {
                man.printed[day.index()] = Some(mark);
            }
        }
        for bout in &data.bouts {
            roll.add(&bout.pairing, |man, side| man.add(Fight { bout, side }));
        }
        for pairing in &data.scheduled {
            roll.add(pairing, |man, side| man.scheduled.push((pairing, side)));
        }
        roll
    }

    /// A man whose row of the banzuke is repeated is here once.
    pub fn men(&self) -> &[WrestlerDays<'a>] {
        &self.men
    }

    pub fn man(&self, rid: Rid) -> Option<&WrestlerDays<'a>> {
        self.men.get(*self.places.get(&rid)?)
    }

    pub(super) fn carded(&self, division: Division) -> ByDay<bool> {
        self.carded.get(division as usize).copied().unwrap_or_default()
    }

    /// Hands `add` each ranked man of a pairing that counts towards records.
    fn add(&mut self, pairing: &'a Pairing, add: impl Fn(&mut WrestlerDays<'a>, Side)) {
        let Some(card) = pairing.division().filter(|_| !pairing.day.is_playoff()) else { return };
        self.carded[card as usize][pairing.day.index()] = true;
        for (side, rid) in pairing.wrestlers() {
            let rank = &pairing.corner(side).rank;
            let man = self.enrol(rid, rank, || rank.parts().map_or(card, |parts| parts.division));
            if man.division.is_ranked() {
                add(man, side);
            }
        }
    }

    fn enrol(
        &mut self,
        rid: Rid,
        rank: &'a Rank,
        division: impl FnOnce() -> Division,
    ) -> &mut WrestlerDays<'a> {
        let place = *self.places.entry(rid).or_insert(self.men.len());
        if place == self.men.len() {
            self.men.push(WrestlerDays {
                rid,
                division: division(),
                rank,
                entry: None,
                printed: ByDay::default(),
                first_fights: ByDay::default(),
                further_fights: Vec::new(),
                scheduled: Vec::new(),
            });
        }
        &mut self.men[place]
    }
}

impl<'a> WrestlerDays<'a> {
    pub fn days(&self) -> impl Iterator<Item = (Day, WrestlerDay<'_>)> {
        Day::regular().zip(self.printed).map(|(day, printed)| (day, WrestlerDay { printed, day, man: self }))
    }

    fn add(&mut self, fight: Fight<'a>) {
        match &mut self.first_fights[fight.bout.pairing.day.index()] {
            // A row that marks an absence is no bout.
            _ if fight.mark() == Mark::NoBout => {}
            Some(_) => self.further_fights.push(fight),
            first => *first = Some(fight),
        }
    }
}

impl<'a> WrestlerDay<'a> {
    /// The stored bout that gives the day its mark.
    pub fn fight(self) -> Option<Fight<'a>> {
        self.man.first_fights[self.day.index()]
    }

    pub fn further_fights(self) -> impl Iterator<Item = Fight<'a>> + Clone {
        self.man.further_fights.iter().copied().filter(move |fight| fight.bout.pairing.day == self.day)
    }

    pub fn fights(self) -> impl Iterator<Item = Fight<'a>> + Clone {
        self.fight().into_iter().chain(self.further_fights())
    }

    /// His pairing, while it has no result.
    pub fn unfought(self) -> Option<(&'a Pairing, Side)> {
        let scheduled = self.man.scheduled.iter().find(|(pairing, _)| pairing.day == self.day);
        scheduled.copied().filter(|_| self.fight().is_none())
    }

    /// The mark of a stored bout, if it is to go in place of what his strip has or lacks.
    pub fn correction(self) -> Option<Mark> {
        let (fight, printed) = (self.fight()?, self.printed.unwrap_or(Mark::NoBout));
        match fight.bout.outcome() {
            Outcome::Unknown => None,
            // Two men can both forfeit on the card, and both count as absent on the banzuke.
            Outcome::DoubleForfeit if printed == Mark::NoBout => None,
            _ => Some(fight.mark()).filter(|&mark| mark != printed),
        }
    }

    /// How the day went: by the bout or by the strip. With neither, it is `NoBout`.
    pub fn result(self) -> Mark {
        match (self.fight().map(Fight::mark), self.printed) {
            (Some(fought), None) => fought,
            (Some(Mark::Unknown), Some(Mark::NoBout)) => Mark::Unknown,
            (_, printed) => self.correction().or(printed).unwrap_or(Mark::NoBout),
        }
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
