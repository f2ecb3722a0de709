//! The tables, boiled down to what planning needs.

use std::collections::{BTreeMap, BTreeSet};

use crate::audit::Audit;
use crate::model::{
    Basho, BashoData, BashoInfo, Day, Division, Page, Rid, Rikishi, Text, Timestamp, fingerprint,
};
use crate::store::ProfileDigest;

pub struct Survey {
    pub basho: BTreeMap<Basho, HeldBasho>,
    pub wrestlers: BTreeMap<Rid, Wrestler>,
}

pub struct HeldBasho {
    pub basho: Basho,
    pub info: Option<BashoInfo>,
    /// How many errors `verify` finds in it.
    pub errors: usize,
    pub listed: BTreeSet<Day>,
    pub unfought: BTreeSet<Day>,
    /// For each day, the cards that have a decided bout.
    pub cards: BTreeMap<Day, BTreeSet<Text>>,
    pub divisions: BTreeMap<Rid, Division>,
    /// The last day whose bouts are all in.
    pub through_day: Option<Day>,
    /// For each day whose bouts differ from the strips, a fingerprint of the difference.
    pub disputes: BTreeMap<Day, String>,
    pub fetched: BTreeMap<Page, Timestamp>,
}

pub struct Wrestler {
    pub facts: Rikishi,
    /// His division on the newest banzuke held. `None` if he is not on it, and so not active.
    pub division: Option<Division>,
    pub profile: Option<ProfileDigest>,
}

impl HeldBasho {
    /// `None` for a basho that has only imported dates or facts, and so is not held.
    pub fn new(stored: &BashoData, audit: Audit) -> Option<Self> {
        if stored.entries.is_empty() && stored.bouts.is_empty() {
            return None;
        }
        let mut cards: BTreeMap<Day, BTreeSet<Text>> = BTreeMap::new();
        for bout in stored.bouts.iter().filter(|bout| bout.winner.is_some()) {
            cards.entry(bout.pairing.day).or_default().insert(bout.pairing.card.clone());
        }
        Some(Self {
            basho: stored.basho,
            errors: audit.errors().count(),
            info: stored.info.clone(),
            listed: stored.days.keys().copied().collect(),
            unfought: stored.scheduled.iter().map(|pairing| pairing.day).collect(),
            cards,
            divisions: stored.entries.iter().map(|entry| (entry.rid, entry.division)).collect(),
            through_day: audit.through_day,
            disputes: audit.disputes,
            fetched: stored.fetched.clone(),
        })
    }

    pub fn is_finished(&self) -> bool {
        self.info.as_ref().is_some_and(BashoInfo::is_finished)
    }
}

impl Survey {
    pub fn new(
        basho: Vec<HeldBasho>,
        rikishi: BTreeMap<Rid, Rikishi>,
        mut profiles: BTreeMap<Rid, ProfileDigest>,
    ) -> Self {
        let newest = basho.iter().rfind(|held| !held.divisions.is_empty());
        let wrestlers = rikishi.into_iter().map(|(rid, facts)| {
            let division = newest.and_then(|newest| newest.divisions.get(&rid).copied());
            (rid, Wrestler { facts, division, profile: profiles.remove(&rid) })
        });
        Self {
            wrestlers: wrestlers.collect(),
            basho: basho.into_iter().map(|held| (held.basho, held)).collect(),
        }
    }
}

impl Wrestler {
    pub fn is_sekitori(&self) -> bool {
        self.division.is_some_and(Division::is_sekitori)
    }

    /// A fingerprint of the name, stable and retirement that the banzuke gives him.
    pub fn evidence(&self) -> String {
        let Rikishi { shikona, heya, retired, .. } = &self.facts;
        let retired = retired.map(|basho| basho.to_string()).unwrap_or_default();
        fingerprint([&shikona.ja, &shikona.en, heya, retired.as_str()].join("\n"))
    }

    /// Whether his stored profile gives another name, stable or retirement than the banzuke.
    pub fn profile_differs(&self) -> bool {
        let Rikishi { shikona, heya, retired, .. } = &self.facts;
        self.profile.as_ref().is_some_and(|profile| {
            profile.full_name.split(' ').next() != Some(&shikona.en)
                || !profile.heya_history.ends_with(&**heya)
                || profile.retired != *retired
        })
    }
}
