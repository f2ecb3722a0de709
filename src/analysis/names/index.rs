//! Every name of every man, ready to be compared with one that is typed.

use super::Directory;
use super::person::{Person, ring_name};
use crate::model::{Basho, Spelling, plain};

const MOST_SUGGESTIONS: usize = 5;
/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LEAST_LIKENESS: f64 = 0.5;

pub struct Index<'a> {
    directory: &'a Directory,
    names: Vec<Name<'a>>,
    /// The basho that is asked about, if one is.
    basho: Option<Basho>,
}

struct Name<'a> {
    person: &'a Person,
    text: &'a str,
    ring: Spelling,
    /// With his given name, where a profile holds it.
    full: Option<Spelling>,
}

impl<'a> Index<'a> {
    pub fn new(directory: &'a Directory, basho: Option<Basho>) -> Self {
        let mut names = Vec::new();
        for person in directory.people.values() {
            let mut texts: Vec<&str> = person.spellings().map(|name| &**name).collect();
            texts.sort_unstable();
            texts.dedup();
            for text in texts {
                let ring = ring_name(text);
                let full = (ring != text).then(|| Spelling::new(text));
                names.push(Name { person, text: ring, ring: Spelling::new(ring), full });
            }
        }
        Self { directory, names, basho }
    }

    /// The men whose ring name or full name is nearest in spelling, the likeliest to be meant first.
    pub fn named(&self, text: &str) -> Vec<&'a Person> {
        let typed = Spelling::new(text);
        let distance = |name: &Name| {
            typed.distance_from(&name.ring).or_else(|| typed.distance_from(name.full.as_ref()?))
        };
        let least = self.names.iter().filter_map(distance).min();
        let mut names: Vec<&Name> =
            self.names.iter().filter(|name| least.is_some() && distance(name) == least).collect();
        names.sort_by_cached_key(|name| {
            (!self.is_in_basho(name.person), !self.is_held_now(name), name.person.eminence())
        });
        let mut people: Vec<&Person> = Vec::new();
        for name in names {
            if people.iter().all(|listed| listed.rid != name.person.rid) {
                people.push(name.person);
            }
        }
        people
    }

    fn is_in_basho(&self, person: &Person) -> bool {
        self.basho.zip(person.active).is_some_and(|(basho, (first, last))| (first..=last).contains(&basho))
    }

    fn is_held_now(&self, name: &Name) -> bool {
        let now = name.person.shikona();
        self.directory.is_active(name.person)
            && [now.en, now.ja].iter().any(|held| plain(held) == name.ring.letters)
    }

    /// Whether a profile holds a given name to go with this ring name of his.
    pub fn has_given_name(&self, person: &Person, ring: &str) -> bool {
        let ring = Spelling::new(ring);
        let is_his = |name: &&Name| name.person.rid == person.rid && ring.distance_from(&name.ring).is_some();
        self.names.iter().filter(is_his).any(|name| name.full.is_some())
    }

    /// Whether this is someone's ring name letter for letter, or is a sekitori's but for a slip of the finger.
    pub fn resembles_ring_name(&self, typed: &Spelling) -> bool {
        // In a shorter word, one letter's difference is no sign of a slip.
        let is_long = typed.sound.chars().count() >= if typed.sound.is_ascii() { 6 } else { 3 };
        let is_near = |name: &Spelling| {
            typed.distance_from(name).is_some()
                || is_long && strsim::damerau_levenshtein(&typed.sound, &name.sound) <= 1
        };
        self.names.iter().any(|name| {
            name.ring.letters == typed.letters || name.person.was_sekitori() && is_near(&name.ring)
        })
    }

    /// The names that are most like one that was not found, the likeliest first, and men before stables.
    pub fn nearest(&self, text: &str, with_stables: bool) -> Vec<String> {
        let typed = Spelling::new(text);
        let wrestlers = self
            .names
            .iter()
            .map(|name| (likeness(&typed, &name.ring), Some(name.person.eminence()), name.text));
        let stables = self.directory.stables.keys().filter(|_| with_stables);
        let stables = stables.map(|name| (likeness(&typed, &Spelling::new(name)), None, &**name));
        let mut near: Vec<_> =
            wrestlers.chain(stables).filter(|&(likeness, ..)| likeness >= LEAST_LIKENESS).collect();
        near.sort_by(|one, other| {
            let men_first = one.1.is_none().cmp(&other.1.is_none());
            other.0.total_cmp(&one.0).then(men_first).then_with(|| (&one.1, one.2).cmp(&(&other.1, other.2)))
        });
        let mut names: Vec<String> = Vec::new();
        for (.., name) in near {
            if names.len() < MOST_SUGGESTIONS && names.iter().all(|listed| plain(listed) != plain(name)) {
                names.push(name.into());
            }
        }
        names
    }
}

/// From 0 to 1. The start of a name, such as `asa`, is as good as a slip of the finger.
fn likeness(typed: &Spelling, name: &Spelling) -> f64 {
    if typed.sound.is_empty() {
        0.0
    } else if name.sound.starts_with(&typed.sound) {
        0.8
    } else {
        strsim::normalized_damerau_levenshtein(&typed.sound, &name.sound)
    }
}
