//! Finds whom people mean by what they type: a wrestler, two of them, or a stable.

mod index;
mod person;
mod question;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub use self::person::Person;
pub use self::question::{Found, Question, Subject, Unknown};
use crate::model::{Basho, Entry, Rid, Rikishi, Text};

/// Every wrestler and stable in the tables.
#[derive(Clone, Default)]
pub struct Directory {
    people: FxHashMap<Rid, Person>,
    /// Each with the last basho that lists a man of it.
    stables: FxHashMap<Text, Option<Basho>>,
    /// `None` until a basho is learned.
    newest: Option<Basho>,
}

impl Directory {
    pub fn new(wrestlers: BTreeMap<Rid, Rikishi>) -> Self {
        let stables = wrestlers.values().map(|facts| (facts.heya.clone(), None)).collect();
        let people = wrestlers.into_iter().map(|(rid, facts)| (rid, Person::new(rid, facts))).collect();
        Self { people, stables, newest: None }
    }

    pub fn add_alias(&mut self, rid: Rid, name: Text) {
        self.person(rid).aliases.push(name);
    }

    /// Takes the names, ranks and stables of a basho. Basho come oldest first.
    pub fn learn(&mut self, basho: Basho, entries: &[Entry], is_newest: bool) {
        for entry in entries {
            self.person(entry.rid).learn(basho, entry);
            self.stables.insert(entry.heya.clone(), Some(basho));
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
