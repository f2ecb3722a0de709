//! The tables in brief: what planning needs, without the rows.

use std::collections::{BTreeMap, BTreeSet};

use crate::audit::{Audit, Cause, Finding};
use crate::model::{
    Basho, BashoData, BashoInfo, Day, Division, Page, Rid, Rikishi, RowTimes, Text, Timestamp, fingerprint,
};
use crate::store::{DataDir, ProfileDigest, StoreError};

/// Every basho that has a row in any table.
#[derive(Default)]
pub struct Survey(pub BTreeMap<Basho, Outline>);

impl Survey {
    pub fn read(dir: &DataDir, wanted: impl Fn(Basho) -> bool + Sync) -> Result<Self, StoreError> {
        dir.fold_basho(wanted, Self::default, |survey, data| {
            let outline = Outline::of(&data);
            // An update withdraws no fought basho, so no earlier banzuke will be the newest again.
            if outline.has_banzuke && !outline.is_unfought {
                survey.0.values_mut().for_each(|earlier| earlier.divisions.clear());
            }
            survey.0.insert(data.basho, outline);
            Ok(())
        })
    }

    /// The basho that have wrestlers or bouts, oldest first. An imported date alone does not count.
    pub fn stored(&self) -> impl DoubleEndedIterator<Item = &Outline> {
        self.0.values().filter(|outline| outline.has_banzuke || outline.audit.bouts > 0)
    }

    pub fn audits(&self) -> impl Iterator<Item = &Audit> + Clone {
        self.0.values().map(|outline| &outline.audit)
    }
}

/// One basho in brief.
pub struct Outline {
    pub basho: Basho,
    pub info: Option<BashoInfo>,
    pub audit: Audit,
    pub has_banzuke: bool,
    /// Each wrestler's, for as long as this may be the newest banzuke.
    divisions: BTreeMap<Rid, Division>,
    pub is_unfought: bool,
    pub listed: BTreeSet<Day>,
    /// Each day's cards, by their headings.
    pub cards: BTreeMap<(Day, Text), Card>,
    pub fetched: BTreeMap<Page, RowTimes>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Card {
    /// Some of its bouts have no result yet.
    Open,
    Complete,
}

impl Outline {
    pub fn of(data: &BashoData) -> Self {
        let fought = data.bouts.chunk_by(|one, next| {
            (one.pairing.day, &one.pairing.card) == (next.pairing.day, &next.pairing.card)
        });
        let fought = fought.flat_map(<[_]>::first).map(|bout| (&bout.pairing, Card::Complete));
        let open = data.scheduled.iter().map(|pairing| (pairing, Card::Open));
        // Of two entries for one card, the later stands.
        let cards =
            fought.chain(open).map(|(pairing, card)| ((pairing.day, pairing.card.clone()), card)).collect();
        Self {
            basho: data.basho,
            info: data.info.clone(),
            audit: Audit::of(data),
            has_banzuke: !data.entries.is_empty(),
            divisions: data.entries.iter().map(|entry| (entry.rid, entry.division)).collect(),
            is_unfought: data.is_unfought(),
            listed: data.days.keys().copied().collect(),
            cards,
            fetched: data.fetched.clone(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.info.as_ref().is_some_and(BashoInfo::is_finished)
    }

    pub fn cards_on(&self, day: Day) -> impl Iterator<Item = Card> {
        self.cards.iter().filter(move |((other, _), _)| *other == day).map(|(_, &card)| card)
    }
}

/// What the banzuke has against a day's stored bouts, and a fetch of that day may mend.
#[derive(Debug, Clone)]
pub struct Doubt {
    /// The gravest cause among its findings.
    pub cause: Cause,
    pub fingerprint: String,
}

impl Doubt {
    pub fn about(day: Day, audit: &Audit) -> Option<Self> {
        let is_about_it = |finding: &&Finding| finding.day == Some(day) && finding.cause != Cause::Gap;
        let cause = audit.findings.iter().filter(is_about_it).map(|finding| finding.cause).min()?;
        let mut messages: Vec<&str> =
            audit.findings.iter().filter(is_about_it).map(|one| &*one.message).collect();
        // The tables and the pages have the bouts in different orders.
        messages.sort_unstable();
        Some(Self { cause, fingerprint: fingerprint(messages.concat()) })
    }
}

/// One wrestler in brief.
pub struct Wrestler {
    /// His division on the newest stored banzuke. `None` if he is not on it, and so not active.
    pub division: Option<Division>,
    pub highest_division: Option<Division>,
    pub profile: Option<StoredProfile>,
    /// The name, stable and retirement that the banzuke gives him.
    facts: Box<str>,
}

pub struct StoredProfile {
    pub fetched_at: Option<Timestamp>,
    /// Whether it gives another name, stable or retirement than the banzuke.
    pub differs: bool,
}

pub type Wrestlers = BTreeMap<Rid, Wrestler>;

pub fn read_wrestlers(dir: &DataDir, survey: &Survey) -> Result<Wrestlers, StoreError> {
    let newest = survey.stored().rfind(|outline| outline.has_banzuke);
    let profiles = dir.profiles()?;
    dir.digest_rikishi(|rid, facts| {
        let division = newest.and_then(|newest| newest.divisions.get(&rid)).copied();
        Wrestler::of(&facts, division, profiles.get(&rid))
    })
}

impl Wrestler {
    pub fn of(facts: &Rikishi, division: Option<Division>, profile: Option<&ProfileDigest>) -> Self {
        let Rikishi { shikona, heya, retired, career_high, .. } = facts;
        let profile = profile.map(|profile| StoredProfile {
            fetched_at: profile.fetched_at,
            differs: profile.full_name.split(' ').next() != Some(&shikona.en)
                || !profile.heya_history.ends_with(&**heya)
                || profile.retired != *retired,
        });
        let retired = retired.map(|basho| basho.to_string()).unwrap_or_default();
        let facts = [&shikona.ja, &shikona.en, heya, retired.as_str()].join("\n").into();
        Self { division, highest_division: career_high.parts().map(|parts| parts.division), profile, facts }
    }

    pub fn is_sekitori(&self) -> bool {
        self.division.is_some_and(Division::is_sekitori)
    }

    /// Changes when the banzuke gives him another name, stable or retirement.
    pub fn fingerprint(&self) -> String {
        fingerprint(&*self.facts)
    }
}
