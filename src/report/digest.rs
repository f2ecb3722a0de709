//! The little that the page about a range needs of each basho.

use super::extent::Extent;
use super::kimarite::Techniques;
use super::words;
use crate::analysis::{Analysed, AsOf, has_bouts_to_fetch};
use crate::audit::Audit;
use crate::model::{Basho, Day, Division, Entry};

pub struct Digest {
    pub basho: Basho,
    pub name: String,
    pub extent: Extent,
    pub techniques: Techniques,
    pub has_bouts_to_fetch: bool,
    pub is_unfinished: bool,
    /// From Makuuchi down.
    champions: Vec<Entry>,
    pub had_playoff: bool,
}

impl Digest {
    pub fn of(analysed: &Analysed, audit: &Audit) -> Self {
        let (stored, account) = (analysed.data, &analysed.account);
        let champion = |division| {
            let champion =
                account.division(division, AsOf::Now).standings.into_iter().find(|man| man.has_title())?;
            Some(words::named(Entry { record: champion.record, ..analysed.career_of(champion.rid)?.entry }))
        };
        let title = account.division(Division::Makuuchi, AsOf::Now).title;
        let is_over = account.is_over();
        Self {
            basho: stored.basho,
            name: words::basho_name(stored),
            extent: Extent::of(audit, is_over),
            techniques: Techniques::of(&stored.bouts),
            has_bouts_to_fetch: has_bouts_to_fetch(stored),
            is_unfinished: !is_over,
            champions: account.divisions().filter_map(champion).collect(),
            had_playoff: title.is_some_and(|title| title.day == Some(Day::PLAYOFF)),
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
