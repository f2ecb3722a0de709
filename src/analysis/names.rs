//! Finds a wrestler by what people type: any of his ring names, in either script, or his rid.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use rustc_hash::FxHashMap;

use super::ranks::{height, is_titled};
use super::spelling::{loose, plain};
use crate::model::{Basho, Entry, Rank, Rid, Rikishi, Shikona, Text, digits};

const MOST_SUGGESTIONS: usize = 5;
/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LEAST_LIKENESS: f64 = 0.5;

/// Everyone in the tables.
#[derive(Clone, Default)]
pub struct Directory(FxHashMap<Rid, Person>);

#[derive(Debug, Clone)]
pub struct Person {
    pub rid: Rid,
    /// What `dim_rikishi` has, or else his last stored name alone.
    pub facts: Rikishi,
    /// His best rank in any table.
    highest: Rank,
    /// The first and last stored basho that he is in.
    pub active: Option<(Basho, Basho)>,
    /// Each name that he took in the stored basho, and when.
    pub names: Vec<(Basho, Shikona)>,
    /// The names that other tables give him, such as those in his profile.
    pub aliases: Vec<Text>,
}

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
        for Entry { rid, rank, shikona, .. } in entries {
            let person = self.person(*rid);
            person.active = Some((person.active.map_or(basho, |(first, _)| first), basho));
            if height(rank) < height(&person.highest) {
                person.highest = rank.clone();
            }
            if person.names.last().is_none_or(|(_, last)| last != shikona) {
                person.names.push((basho, shikona.clone()));
            }
        }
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

impl Person {
    fn new(rid: Rid, facts: Rikishi) -> Self {
        let highest = facts.career_high.clone();
        Self { rid, facts, highest, active: None, names: Vec::new(), aliases: Vec::new() }
    }

    /// His latest name.
    pub fn shikona(&self) -> Shikona {
        match (self.names.last(), self.aliases.first()) {
            (Some((_, shikona)), _) => shikona.clone(),
            (None, Some(alias)) if self.facts.shikona.ja.is_empty() => {
                Shikona { ja: alias.clone(), en: Text::default() }
            }
            (None, _) => self.facts.shikona.clone(),
        }
    }

    /// His best rank, spelled as the site does for a career: `Y`, `M8`.
    pub fn career_high(&self) -> String {
        match self.highest.parts() {
            Some(rank) if is_titled(&self.highest) => rank.name.into(),
            Some(rank) => {
                format!("{}{}", rank.name, rank.number.map(|number| number.to_string()).unwrap_or_default())
            }
            None => self.highest.to_string(),
        }
    }

    /// His names that no stored banzuke gives him, such as those from before the first.
    pub fn unstored_names(&self) -> impl Iterator<Item = &Text> {
        let stored = self.names.iter().flat_map(|(_, shikona)| [&shikona.en, &shikona.ja]);
        let mut seen: HashSet<String> = stored.map(|name| plain(name)).collect();
        self.aliases.iter().filter(move |name| !name.is_empty() && seen.insert(plain(name)))
    }

    fn spellings(&self) -> impl Iterator<Item = &Text> {
        let names = self.names.iter().map(|(_, shikona)| shikona).chain([&self.facts.shikona]);
        names
            .flat_map(|shikona| [&shikona.en, &shikona.ja])
            .chain(&self.aliases)
            .filter(|name| !name.is_empty())
    }

    /// Lower for the man who is more likely to be meant.
    fn precedence(&self) -> impl Ord + use<> {
        (height(&self.highest), Reverse(self.facts.debut.or(self.active.map(|(first, _)| first))), self.rid)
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
