//! Who won what, as the basho's account has it.

use super::roster::Wrestler;
use crate::model::{Award, Division};

const MAKUUCHI_PRIZES: [Award; 5] =
    [Award::YushoDoten, Award::JunYusho, Award::ShukunSho, Award::KantoSho, Award::GinoSho];

pub struct Honours<'a> {
    pub champion: Option<&'a Wrestler>,
    /// The champions from Juryo down.
    pub lower_champions: Vec<&'a Wrestler>,
    pub prizes: Vec<(Award, Vec<&'a Wrestler>)>,
}

impl<'a> Honours<'a> {
    pub fn of(wrestlers: &'a [Wrestler]) -> Self {
        let holders = |award| wrestlers.iter().filter(move |one| one.entry.awards.contains(&award));
        let in_makuuchi = |one: &&Wrestler| one.entry.division == Division::Makuuchi;
        let prizes =
            MAKUUCHI_PRIZES.map(|award| (award, holders(award).filter(in_makuuchi).collect::<Vec<_>>()));
        let champions = || wrestlers.iter().filter(|one| one.standing.has_title());
        Self {
            champion: champions().find(in_makuuchi),
            lower_champions: champions().filter(|one| !in_makuuchi(one)).collect(),
            prizes: prizes.into_iter().filter(|(_, holders)| !holders.is_empty()).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.champion.is_none() && self.lower_champions.is_empty() && self.prizes.is_empty()
    }
}
