//! Who a wrestler is: his names over the years, and how high he rose.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::analysis::terms::ranks::{height, is_titled};
use crate::model::{Basho, Rank, Rid, Rikishi, Shikona, Text, plain};

#[derive(Debug, Clone)]
pub struct Person {
    pub rid: Rid,
    /// His row of `dim_rikishi`, which is empty if he has none.
    pub facts: Rikishi,
    /// His best rank in any table.
    highest: Rank,
    height: (u32, u32),
    /// The first and last stored basho that he is in.
    pub active: Option<(Basho, Basho)>,
    /// Each name that he took in the stored basho, and when.
    pub names: Vec<(Basho, Shikona)>,
    /// The names that other tables give him, such as those in his profile.
    pub aliases: Vec<Text>,
}

impl Person {
    pub(super) fn new(rid: Rid, facts: Rikishi) -> Self {
        let highest = facts.career_high.clone();
        Self {
            rid,
            facts,
            height: height(&highest),
            highest,
            active: None,
            names: Vec::new(),
            aliases: Vec::new(),
        }
    }

    /// Takes his rank and name in a basho. Basho come oldest first.
    pub(super) fn learn(&mut self, basho: Basho, rank: &Rank, shikona: &Shikona) {
        self.active = Some((self.active.map_or(basho, |(first, _)| first), basho));
        let height = height(rank);
        if height < self.height {
            (self.height, self.highest) = (height, rank.clone());
        }
        self.take_name(basho, shikona);
    }

    /// A basho may give a name in only one of its scripts, which is no change of name.
    fn take_name(&mut self, basho: Basho, name: &Shikona) {
        let agree = |one: &str, other: &str| one.is_empty() || other.is_empty() || one == other;
        match self.names.last_mut() {
            Some((_, last)) if last == name => {}
            _ if name.ja.is_empty() && name.en.is_empty() => {}
            Some((_, last))
                if (last.en == name.en || last.ja == name.ja)
                    && agree(&last.en, &name.en)
                    && agree(kanji(last), kanji(name)) =>
            {
                if last.en.is_empty() {
                    last.en = name.en.clone();
                }
                if last.ja.is_ascii() {
                    last.ja = name.ja.clone();
                }
            }
            _ => self.names.push((basho, name.clone())),
        }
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
            Some(rank) => rank.without_side(),
            None => self.highest.to_string(),
        }
    }

    /// His names that no stored banzuke gives him, such as those from before the first.
    pub fn unstored_names(&self) -> impl Iterator<Item = &Text> {
        let stored = self.names.iter().flat_map(|(_, shikona)| [&shikona.en, &shikona.ja]);
        let mut seen: HashSet<String> = stored.map(|name| plain(ring_name(name))).collect();
        self.aliases.iter().filter(move |name| !name.is_empty() && seen.insert(plain(ring_name(name))))
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = &Text> {
        let names = self.names.iter().map(|(_, shikona)| shikona).chain([&self.facts.shikona]);
        names
            .flat_map(|shikona| [&shikona.en, &shikona.ja])
            .chain(&self.aliases)
            .filter(|name| !name.is_empty())
    }

    pub(super) fn was_sekitori(&self) -> bool {
        self.highest.parts().is_some_and(|rank| rank.division.is_sekitori())
    }

    /// Lower for the man who rose higher, and of equals for the later one.
    pub(super) fn eminence(&self) -> impl Ord + use<> {
        (self.height, Reverse(self.facts.debut.or(self.active.map(|(first, _)| first))), self.rid)
    }
}

/// A full name without its given name.
pub(super) fn ring_name(name: &str) -> &str {
    name.split_whitespace().next().unwrap_or_default()
}

/// Empty where the romanised name stands in for the Japanese one.
fn kanji(name: &Shikona) -> &str {
    if name.ja.is_ascii() { "" } else { &name.ja }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_in_one_script_is_the_same_name_but_new_kanji_are_a_new_one() {
        let mut person = Person::new("1".parse().unwrap(), Rikishi::default());
        let given = [
            ("Nekota", "Nekota"),
            ("猫田", "Nekota"),
            ("猫錦", ""),
            ("猫錦", "Nekonishiki"),
            ("", ""),
            ("Nekonishiki", "Nekonishiki"),
            ("寝子錦", "Nekonishiki"),
            ("寝子錦", ""),
        ];
        for (month, (ja, en)) in (1..).zip(given) {
            person.take_name(
                Basho::new(2026, month).unwrap(),
                &Shikona { ja: Text::new(ja), en: Text::new(en) },
            );
        }
        let names: Vec<_> =
            person.names.iter().map(|(basho, name)| format!("{basho} {} {}", name.ja, name.en)).collect();
        assert_eq!(names, ["202601 猫田 Nekota", "202603 猫錦 Nekonishiki", "202607 寝子錦 Nekonishiki"]);
    }
}
