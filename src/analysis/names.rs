//! Finds a wrestler by what people type: any of his ring names, in either script, or his rid.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::person::Person;
use super::spelling::{loose, plain};
use crate::model::{Basho, Entry, Rid, Rikishi, Text, digits};

const MOST_SUGGESTIONS: usize = 5;
/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LEAST_LIKENESS: f64 = 0.5;

/// Everyone in the tables.
#[derive(Clone, Default)]
pub struct Directory(FxHashMap<Rid, Person>);

/// The man who is taken to be meant, and the rest who have had the name, from the highest down.
pub struct Found {
    pub person: Person,
    pub others: Vec<Person>,
}

impl Directory {
    pub fn new(wrestlers: BTreeMap<Rid, Rikishi>) -> Self {
        Self(wrestlers.into_iter().map(|(rid, facts)| (rid, Person::new(rid, facts))).collect())
    }

    pub fn add_alias(&mut self, rid: Rid, name: Text) {
        self.person(rid).aliases.push(name);
    }

    /// Takes the names and ranks of a basho. Basho come oldest first.
    pub fn learn(&mut self, basho: Basho, entries: &[Entry]) {
        entries.iter().for_each(|entry| self.person(entry.rid).learn(basho, entry));
    }

    /// Where several men had the name, takes the one who rose highest, and of equals the latest.
    pub fn find(&self, query: &str) -> Option<Found> {
        let mut people = match digits::<Rid>(&plain(query)) {
            Some(rid) => self.0.get(&rid).into_iter().collect(),
            None => Some(self.named(query, plain))
                .filter(|people| !people.is_empty())
                .unwrap_or_else(|| self.named(query, loose)),
        };
        people.sort_by_key(|person| person.precedence());
        let mut people = people.into_iter().cloned();
        Some(Found { person: people.next()?, others: people.collect() })
    }

    /// The names that are most like one that was not found, the likeliest first.
    pub fn nearest(&self, query: &str) -> Vec<&Text> {
        let query = loose(query);
        let mut near = Vec::new();
        for person in self.0.values() {
            let alike = person.spellings().map(|name| (likeness(&query, &loose(name)), name));
            near.extend(
                alike.filter(|&(likeness, _)| likeness >= LEAST_LIKENESS).map(|found| (found, person)),
            );
        }
        near.sort_by(|((one, _), man), ((other, _), rival)| {
            other.total_cmp(one).then_with(|| man.precedence().cmp(&rival.precedence()))
        });
        let mut names: Vec<&Text> = Vec::new();
        for ((_, name), _) in near {
            if names.len() < MOST_SUGGESTIONS && names.iter().all(|listed| plain(listed) != plain(name)) {
                names.push(name);
            }
        }
        names
    }

    fn named(&self, query: &str, spell: fn(&str) -> String) -> Vec<&Person> {
        let query = spell(query);
        let has_name =
            |person: &&Person| !query.is_empty() && person.spellings().any(|name| spell(name) == query);
        self.0.values().filter(has_name).collect()
    }

    fn person(&mut self, rid: Rid) -> &mut Person {
        self.0.entry(rid).or_insert_with(|| Person::new(rid, Rikishi::default()))
    }
}

/// From 0 to 1. The start of a name, such as `asa`, is as good as a slip of the finger.
fn likeness(query: &str, name: &str) -> f64 {
    if !query.is_empty() && name.starts_with(query) {
        0.8
    } else {
        strsim::normalized_damerau_levenshtein(query, name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Rank, Shikona};

    fn directory() -> Directory {
        let men = [
            ("1", "猫ノ花", "Nekonohana", "O", "197001"),
            ("2", "猫乃花", "Nekonohana", "Y", "199001"),
            ("3", "猫之花", "Nekonohana#", "Y", "195001"),
            ("4", "狸鵬", "Tanukiho", "M8", "200001"),
            ("5", "髙蛸", "Takatako", "M12", "201001"),
        ];
        let man = |(rid, ja, en, high, debut): (&str, _, _, _, &str)| {
            let shikona = Shikona { ja: Text::new(ja), en: Text::new(en) };
            let (career_high, debut) = (Rank::new(high), debut.parse().ok());
            (rid.parse().unwrap(), Rikishi { shikona, career_high, debut, ..Rikishi::default() })
        };
        let mut directory = Directory::new(men.map(man).into());
        directory.add_alias("5".parse().unwrap(), Text::new("Tanukiho Taro"));
        directory
    }

    #[test]
    fn a_name_is_found_however_it_is_typed_and_the_highest_man_comes_first() {
        for (query, expected) in [
            ("NEKONOHANA", "2 3 1"),
            ("猫ノ花", "1"),
            ("猫の花", "2 3 1"),
            (" Tanukihō ", "4 5"),
            ("Tanukiho\u{304} Jiro", "4 5"),
            ("tanukihou", "4 5"),
            ("Ｔａｎｕｋｉｈｏｈ", "4 5"),
            ("高蛸", "5"),
            ("3", "3"),
            ("6", ""),
            ("Tanuki", ""),
            ("#", ""),
        ] {
            let found =
                directory().find(query).into_iter().flat_map(|found| [vec![found.person], found.others]);
            let rids: Vec<_> = found.flatten().map(|person| person.rid.to_string()).collect();
            assert_eq!(rids.join(" "), expected, "{query}");
        }
    }

    #[test]
    fn a_slip_or_a_beginning_has_near_names_and_nonsense_has_none() {
        for (query, expected) in
            [("Tankuiho", "Tanukiho"), ("neko", "Nekonohana"), ("狸", "狸鵬"), ("zzz", ""), ("", "")]
        {
            let directory = directory();
            let nearest: Vec<&str> = directory.nearest(query).into_iter().map(|name| &**name).collect();
            assert_eq!(nearest.join(" "), expected, "{query}");
        }
    }
}
