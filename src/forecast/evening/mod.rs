//! A basho on one evening, as far as it bears on what is to come.

mod cards;
mod competitor;

pub use self::competitor::Competitor;
use crate::model::{Day, Division, Rid};

pub struct Evening {
    /// Everyone in the six divisions, in the order of the banzuke.
    pub men: Vec<Competitor>,
    /// The published bouts that are still to be fought, by day.
    pub card: Vec<Fixture>,
}

pub struct Fixture {
    pub day: Day,
    /// East and West, by their positions in `Evening::men`.
    pub men: [usize; 2],
}

impl Evening {
    pub fn men_of(&self, division: Division) -> impl Iterator<Item = &Competitor> + Clone {
        self.men.iter().filter(move |man| man.entry.division == division)
    }

    pub fn man(&self, rid: Rid) -> Option<&Competitor> {
        self.men.iter().find(|man| man.entry.rid == rid)
    }

    /// The last day that any man of these divisions has behind him.
    pub fn day_reached(&self, divisions: &[Division]) -> Option<Day> {
        let men = self.men.iter().filter(|man| divisions.contains(&man.entry.division));
        Day::new(men.map(|man| man.marks.len()).max()?)
    }

    /// Whether the division has men, and all their results so far are stored.
    pub fn has_records(&self, division: Division) -> bool {
        self.men_of(division).next().is_some() && self.men_of(division).all(|man| man.record.is_some())
    }

    /// Whether those are the results of all fifteen days.
    pub fn has_final_records(&self, division: Division) -> bool {
        self.has_records(division) && self.men_of(division).all(|man| man.wins == man.most_wins)
    }

    /// The men whom the title would promote, if Makuuchi has ended and its champion is not known.
    pub fn promotions_in_doubt(&self) -> impl Iterator<Item = &Competitor> {
        let has_ended = self.has_final_records(Division::Makuuchi);
        self.men_of(Division::Makuuchi).filter(move |man| {
            let rises_if = |is_champion| man.conditions.promote(man.wins, is_champion);
            has_ended && rises_if(man.can_win_yusho) && !rises_if(man.is_champion)
        })
    }
}
