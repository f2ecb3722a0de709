//! Finds whom people mean by what they type: a wrestler, two of them, or a stable.

mod index;
mod person;
mod question;
mod read;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub use self::person::Person;
pub use self::question::{Found, Question, Subject, Unknown};
use crate::model::{Basho, Rank, Rid, Rikishi, Shikona, Text};

/// Every wrestler and stable in the tables.
pub struct Directory {
    people: FxHashMap<Rid, Person>,
    /// Each with the last basho that lists a man of it.
    stables: FxHashMap<Text, Option<Basho>>,
    /// `None` until a basho is learned.
    newest: Option<Basho>,
}

/// A man as one basho has him.
struct Sighting {
    rid: Rid,
    rank: Rank,
    shikona: Shikona,
    heya: Text,
}

impl Directory {
    fn new(wrestlers: BTreeMap<Rid, Rikishi>) -> Self {
        let stables = wrestlers.values().map(|facts| (facts.heya.clone(), None)).collect();
        let people = wrestlers.into_iter().map(|(rid, facts)| (rid, Person::new(rid, facts))).collect();
        Self { people, stables, newest: None }
    }

    fn add_alias(&mut self, rid: Rid, name: Text) {
        self.person(rid).aliases.push(name);
    }

    /// Takes the names, ranks and stables of a basho. Basho come oldest first.
    fn learn(&mut self, basho: Basho, men: &[Sighting], is_newest: bool) {
        for man in men {
            self.person(man.rid).learn(basho, &man.rank, &man.shikona);
            self.stables.insert(man.heya.clone(), Some(basho));
        }
        if is_newest {
            self.newest = Some(basho);
        }
    }

    /// Whether he is on the newest banzuke. Before any is learned, whether he has not retired.
    fn is_active(&self, person: &Person) -> bool {
        match self.newest {
            Some(newest) => person.active.is_some_and(|(_, last)| last >= newest),
            None => person.facts.retired.is_none(),
        }
    }

    fn person(&mut self, rid: Rid) -> &mut Person {
        self.people.entry(rid).or_insert_with(|| Person::new(rid, Rikishi::default()))
    }
}
