//! Whom and which basho a question is about.

use super::filter::Filter;
use crate::analysis::ranks::Ranks;
use crate::analysis::{Found, Person, Subject, newest_basho};
use crate::export::Dataset;
use crate::model::{Basho, Entry, Error, Rid, Text, Which};
use crate::show::{identity, words};
use crate::store::DataDir;

pub enum Who {
    Wrestler(Box<Found>),
    Stable(Text),
}

#[derive(Default)]
pub struct Scope {
    /// Never `Latest`.
    pub basho: Option<Which>,
    pub who: Option<Who>,
    /// `None` for the six divisions.
    pub ranks: Option<Ranks>,
    /// Whether playoffs are asked for.
    pub has_playoffs: bool,
}

impl Who {
    /// The one whom a subject names, and his opponent if it names two.
    pub fn of(subject: Subject) -> (Self, Option<Self>) {
        match subject {
            Subject::Wrestler(found) => (Self::Wrestler(found), None),
            Subject::Stable(name, _) => (Self::Stable(name), None),
            Subject::Rivalry(found) => {
                let [one, other] = found.map(|found| Self::Wrestler(found.into()));
                (one, Some(other))
            }
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Wrestler(found) => words::name(&found.person.shikona(), found.person.rid),
            Self::Stable(name) => format!("{name} stable"),
        }
    }

    /// What a reader must know to be sure that this is who he meant.
    pub fn doubts(&self) -> Vec<String> {
        match self {
            Self::Wrestler(found) => identity::notes(found),
            Self::Stable(_) => Vec::new(),
        }
    }

    /// Takes the names of the columns that hold a rid and a stable.
    pub fn restrict(&self, filter: &mut Filter, rid: &'static str, heya: &'static str) {
        match self {
            Self::Wrestler(found) => filter.equal(rid, found.person.rid.number()),
            Self::Stable(name) => filter.one_of(heya, [name]),
        }
    }
}

impl Scope {
    pub fn new(dir: &DataDir, asked: Option<Which>, ranks: Option<Ranks>) -> Result<Self, Error> {
        let basho = match asked {
            Some(Which::Latest) => {
                Some(Which::One(newest_basho(dir)?.ok_or_else(|| dir.nothing_stored(asked))?))
            }
            other => other,
        };
        Ok(Self { basho, ranks, ..Self::default() })
    }

    /// The first and the last basho that it may take.
    pub fn ends(&self) -> (Basho, Basho) {
        match self.basho {
            Some(Which::One(basho)) => (basho, basho),
            Some(Which::Range(first, last)) => (first, last),
            Some(Which::Latest) | None => (Basho::MIN, Basho::MAX),
        }
    }

    pub fn wrestler(&self) -> Option<&Person> {
        match &self.who {
            Some(Who::Wrestler(found)) => Some(&found.person),
            _ => None,
        }
    }

    pub fn rid(&self) -> Option<Rid> {
        self.wrestler().map(|person| person.rid)
    }

    pub fn may_include(&self, entry: &Entry) -> bool {
        let is_he = match &self.who {
            Some(Who::Wrestler(found)) => entry.rid == found.person.rid,
            Some(Who::Stable(name)) => entry.heya == *name,
            None => true,
        };
        is_he
            && entry.division.is_ranked()
            && self.ranks.as_ref().is_none_or(|ranks| ranks.may_include(&entry.rank))
    }

    /// Its rows of `careers` or of `rikishi_bouts`.
    pub fn filter(&self, dataset: Dataset) -> Filter {
        let mut filter = Filter::new(dataset);
        if let Some(who) = &self.who {
            who.restrict(&mut filter, "rid", "heya");
        }
        if dataset == Dataset::Careers {
            restrict_careers(&mut filter, self.ranks.as_ref().unwrap_or(&Ranks::all()));
        } else if let Some(ranks) = &self.ranks {
            restrict_bouts(&mut filter, "rank_value", ranks);
        }
        if self.basho.is_some() {
            let (first, last) = self.ends();
            filter.within("basho", &[first.number()..=last.number()]);
        }
        filter
    }
}

/// Goes by the widest column that will do, since an old rank may have no number, or a form that is not known.
pub fn restrict_careers(filter: &mut Filter, ranks: &Ranks) {
    match (ranks.divisions(), ranks.tier_names()) {
        (Some(divisions), _) => filter.one_of("division", divisions),
        (None, Some(names)) => filter.one_of("rank_name", names),
        (None, None) => restrict_by_value(filter, "rank_value", ranks),
    }
}

/// A bout's `division` is its card's, so only the man's rank tells his own.
pub fn restrict_bouts(filter: &mut Filter, column: &'static str, ranks: &Ranks) {
    if *ranks != Ranks::all() {
        restrict_by_value(filter, column, ranks);
    }
}

/// Takes a column such as `next_rank_value`, whose rank is in `next_rank`.
pub fn restrict_by_value(filter: &mut Filter, column: &'static str, ranks: &Ranks) {
    filter.within(column, ranks.spans());
    // A rank without a side, such as `Ms15TD`, has the value of `Ms15w`.
    for west in ranks.lone_west_values() {
        filter.clause(format!("({column} <> {west} OR {} GLOB '*w*')", column.trim_end_matches("_value")));
    }
}
