//! The tables in brief: what planning needs, without the rows.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::Recency;
use crate::audit::{Audit, Cause, Finding, Inspection, Inspector, as_the_site_has_it};
use crate::model::{Basho, BashoData, BashoInfo, Day, Division, Page, Rid, Rikishi, Timestamp, fingerprint};
use crate::store::{DataDir, FetchLog, StoreError, StoredProfile};

/// Every basho that has a row in any table, as the site gave it: the user's fixes are left out.
#[derive(Default)]
pub struct Survey(pub BTreeMap<Basho, BashoOutline>);

impl Survey {
    pub fn read(dir: &DataDir, wanted: impl Fn(Basho) -> bool) -> Result<Self, StoreError> {
        let fixes = dir.fixes()?;
        let outline = |basho| {
            let site = as_the_site_has_it(dir, &fixes, basho)?;
            Ok((basho, BashoOutline::of(&site, Audit::of(&site))))
        };
        Ok(Self(dir.map_basho(wanted, outline)?.into_iter().collect()))
    }

    /// The same, and from the same reading, all that `verify` finds.
    pub fn with_findings(
        dir: &DataDir,
        log: &FetchLog,
        wanted: impl Fn(Basho) -> bool,
    ) -> Result<(Self, Vec<Finding>), StoreError> {
        let inspector = Inspector::new(dir, log)?;
        let inspect = |basho| {
            let Inspection { site, site_audit, audit } = inspector.inspect(basho)?;
            Ok(((basho, BashoOutline::of(&site, site_audit)), audit))
        };
        let (outlines, audits): (_, Vec<Audit>) = dir.map_basho(wanted, inspect)?.into_iter().unzip();
        Ok((Self(outlines), inspector.findings(&audits)))
    }

    /// For after a run has `changed` some basho.
    pub fn read_again(&mut self, dir: &DataDir, changed: &BTreeSet<Basho>) -> Result<(), StoreError> {
        self.0.retain(|basho, _| !changed.contains(basho));
        self.0.extend(Self::read(dir, |basho| changed.contains(&basho))?.0);
        Ok(())
    }

    /// The announced basho that a menu has dropped before any bout was fought.
    pub fn unfought_outside(&self, menu: &BTreeSet<Basho>) -> BTreeSet<Basho> {
        let unfought = self.0.values().filter(|outline| outline.is_unfought).map(|outline| outline.basho);
        unfought.filter(|basho| !menu.contains(basho)).collect()
    }

    /// The basho that have wrestlers or bouts, oldest first. An imported date alone does not count, nor do
    /// stray rows that are dated after the newest basho.
    pub fn stored(&self) -> impl DoubleEndedIterator<Item = &BashoOutline> {
        let newest = self.0.values().map(|outline| outline.recency).max();
        let up_to_newest = self.0.range(..=newest.map_or(Basho::MAX, |newest| newest.basho));
        up_to_newest
            .map(|(_, outline)| outline)
            .filter(|outline| outline.has_banzuke || outline.audit.bouts > 0)
    }

    pub fn audits(&self) -> impl Iterator<Item = &Audit> + Clone {
        self.0.values().map(|outline| &outline.audit)
    }
}

/// One basho in brief.
pub struct BashoOutline {
    pub basho: Basho,
    pub info: Option<BashoInfo>,
    pub audit: Audit,
    recency: Recency,
    pub has_banzuke: bool,
    pub is_ranks_only: bool,
    pub is_unfought: bool,
    pub listed: BTreeSet<Day>,
    /// The days that have bouts, and those that have pairings without a result.
    pub fought_days: BTreeSet<Day>,
    pub open_days: BTreeSet<Day>,
    pub fetched: BTreeMap<Page, Timestamp>,
}

impl BashoOutline {
    pub fn of(data: &BashoData, audit: Audit) -> Self {
        Self {
            basho: data.basho,
            info: data.info.clone(),
            audit,
            recency: Recency::of(data),
            has_banzuke: !data.entries.is_empty(),
            is_ranks_only: data.is_ranks_only(),
            is_unfought: data.is_unfought(),
            listed: data.days.keys().copied().collect(),
            fought_days: Day::all().filter(|&day| data.bouts_on(day).next().is_some()).collect(),
            open_days: data.scheduled.iter().map(|pairing| pairing.day).collect(),
            fetched: data.fetched.clone(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.info.as_ref().is_some_and(BashoInfo::is_finished)
    }
}

/// What the banzuke has against a day's stored bouts, and a fetch of that day may mend.
#[derive(Debug, Clone)]
pub struct DayMismatch {
    /// The gravest cause among its findings.
    pub cause: Cause,
    pub fingerprint: String,
}

impl DayMismatch {
    pub fn on(day: Day, audit: &Audit) -> Option<Self> {
        let is_about_it = |finding: &&Finding| finding.day == Some(day) && finding.cause != Cause::Gap;
        let cause = audit.findings.iter().filter(is_about_it).map(|finding| finding.cause).min()?;
        let mut messages: Vec<&str> =
            audit.findings.iter().filter(is_about_it).map(|one| &*one.message).collect();
        messages.sort_unstable();
        Some(Self { cause, fingerprint: fingerprint(messages.concat()) })
    }
}

/// One wrestler in brief.
pub struct WrestlerOutline {
    /// His division on the newest stored banzuke. `None` if he is not on it, and so not active.
    pub division: Option<Division>,
    pub highest_division: Option<Division>,
    pub profile: Option<StoredProfile>,
    /// Whether that gives another name, stable or retirement than the banzuke.
    pub profile_differs: bool,
    /// The name, stable and retirement that the banzuke gives him.
    facts: Box<str>,
}

pub type Wrestlers = BTreeMap<Rid, WrestlerOutline>;

pub fn read_wrestlers(dir: &DataDir, survey: &Survey) -> Result<Wrestlers, StoreError> {
    let newest = survey.stored().filter(|outline| outline.has_banzuke).max_by_key(|outline| outline.recency);
    let (newest, profiles) = (newest.map(|outline| dir.basho(outline.basho)).transpose()?, dir.profiles()?);
    let wrestlers = dir.rikishi()?.into_iter().map(|(rid, facts)| {
        let division = newest.as_ref().and_then(|newest| newest.entry(rid)).map(|entry| entry.division);
        (rid, WrestlerOutline::of(&facts, division, profiles.get(&rid)))
    });
    Ok(wrestlers.collect())
}

impl WrestlerOutline {
    pub fn of(facts: &Rikishi, division: Option<Division>, profile: Option<&StoredProfile>) -> Self {
        let Rikishi { shikona, heya, retired, career_high, .. } = facts;
        let profile_differs = profile.is_some_and(|profile| {
            profile.full_name.split(' ').next() != Some(&shikona.en)
                || !profile.heya_history.ends_with(&**heya)
                || profile.retired != *retired
        });
        let retired = retired.map(|basho| basho.to_string()).unwrap_or_default();
        let facts = [&shikona.ja, &shikona.en, heya, retired.as_str()].join("\n").into();
        Self {
            division,
            highest_division: career_high.parts().map(|parts| parts.division),
            profile: profile.cloned(),
            profile_differs,
            facts,
        }
    }

    pub fn is_sekitori(&self) -> bool {
        self.division.is_some_and(Division::is_sekitori)
    }

    /// Changes when the banzuke gives him another name, stable or retirement.
    pub fn fingerprint(&self) -> String {
        fingerprint(&*self.facts)
    }
}
