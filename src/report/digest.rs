//! The little that the page about a range needs of each basho.

use super::extent::Extent;
use super::kimarite::Techniques;
use super::words;
use crate::model::{Award, Basho, BashoData, Division, Entry};

pub struct Digest {
    pub basho: Basho,
    pub name: String,
    pub extent: Extent,
    pub techniques: Techniques,
    pub is_unfinished: bool,
    /// From Makuuchi down.
    champions: Vec<Entry>,
    pub had_playoff: bool,
}

impl Digest {
    pub fn of(stored: &BashoData) -> Self {
        let holders = |award| stored.entries.iter().filter(move |entry| entry.awards.contains(&award));
        let mut champions: Vec<Entry> = holders(Award::Yusho).cloned().collect();
        champions.sort_by_key(|entry| entry.division);
        Self {
            basho: stored.basho,
            name: words::basho_name(stored),
            extent: Extent::of(stored),
            techniques: Techniques::of(&stored.bouts),
            is_unfinished: stored.info.as_ref().is_some_and(|info| !info.is_finished()),
            champions,
            had_playoff: holders(Award::YushoDoten).any(|entry| entry.division == Division::Makuuchi),
        }
    }

    pub fn champion(&self) -> Option<&Entry> {
        self.champions.first().filter(|entry| entry.division == Division::Makuuchi)
    }

    /// The champions of the five lower divisions.
    pub fn lower_champions(&self) -> [Option<&Entry>; 5] {
        use Division::{Jonidan, Jonokuchi, Juryo, Makushita, Sandanme};
        [Juryo, Makushita, Sandanme, Jonidan, Jonokuchi]
            .map(|division| self.champions.iter().find(|entry| entry.division == division))
    }
}
