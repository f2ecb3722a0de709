//! Fetches what is missing or unsettled in the latest basho, in unfinished ones, and in new ones.

use std::collections::{BTreeMap, BTreeSet};

use super::guard;
use crate::audit::{Audit, Facts};
use crate::commands::Error;
use crate::commands::shared::{Copies, Harvest, Session, Source, Writing, audit_stored, collect};
use crate::model::{Banzuke, Basho, Bout, Day, Page, Results, Which};
use crate::refresh::{HeldBasho, Survey, Task};
use crate::store::{Check, DataDir};

/// With the banzuke, this makes the four requests that a daily run may cost.
const DAYS_IN_A_RUN: usize = 3;

/// A stored basho that is to be followed.
struct Followed {
    held: HeldBasho,
    bouts: Vec<Bout>,
    /// Listed days that have no date yet.
    undated: BTreeSet<Day>,
    checks: BTreeMap<Day, Check>,
}

pub fn follow(session: &mut Session) -> Result<(), Error> {
    let (menu, mut latest_page) = session.source.menu(Which::Latest)?;
    let Some(&latest) = menu.iter().max() else { return Ok(()) };
    let mut stored = recent_and_unfinished(&session.context.dir, latest)?;
    stored.retain(|basho, _| menu.contains(basho));
    let newest_held = stored.keys().last().copied();
    stored.retain(|&basho, followed| basho == latest || needs_following(&followed.held, newest_held));
    for (&basho, followed) in &mut stored {
        let check = |day| Some((day, session.history.pages.get(&Page::Results(basho, day))?.clone()));
        followed.checks = Day::all().filter_map(check).collect();
    }

    let gather = |source: &mut Source, basho, copies| {
        gather(source, basho, copies, stored.get(&basho), basho == latest)
    };
    let held: Vec<Basho> = stored.keys().copied().collect();
    let is_new = |basho: &Basho| newest_held.map_or(*basho == latest, |newest| *basho > newest);
    let new = Which::Range(Basho::MIN, latest).select(menu.iter().copied().filter(is_new));
    let held_page = latest_page.take_if(|page| held.contains(&page.content.info.basho));
    collect(session, &held, held_page, 3, &gather)?;
    // To pass over a new basho would leave a gap that no later run looks into.
    collect(session, &new, latest_page, 1, &gather)?;
    session.summary.verdict()
}

/// The requests that following will make, as far as the tables alone can tell.
pub fn expected(survey: &Survey) -> Vec<Task> {
    let newest = survey.basho.keys().last().copied();
    let mut tasks = Vec::new();
    for held in survey.basho.values().filter(|held| needs_following(held, newest)) {
        if Some(held.basho) != newest {
            tasks.push(Task {
                page: Page::Banzuke(held.basho),
                reason: "the basho is not marked finished".into(),
            });
        }
        let unfinished =
            held.listed.iter().filter(|day| held.unfought.contains(day) || !held.cards.contains_key(day));
        tasks.extend(unfinished.map(|&day| Task {
            page: Page::Results(held.basho, day),
            reason: "its bouts are not all in".into(),
        }));
    }
    tasks
}

/// A basho can be marked finished while its last bouts are still being fought.
fn needs_following(held: &HeldBasho, newest_held: Option<Basho>) -> bool {
    !held.is_finished() || Some(held.basho) == newest_held && !held.unfought.is_empty()
}

/// Every stored basho but the finished ones before the newest.
fn recent_and_unfinished(dir: &DataDir, latest: Basho) -> Result<BTreeMap<Basho, Followed>, Error> {
    let infos = dir.basho_infos()?.into_iter();
    let mut done: BTreeSet<Basho> =
        infos.filter(|info| info.is_finished() && info.basho <= latest).map(|info| info.basho).collect();
    done.pop_last();
    let followed = dir.by_basho(
        |basho| !done.contains(&basho),
        |stored| Followed {
            held: HeldBasho::new(&stored, audit_stored(&stored)),
            undated: stored.days.iter().filter(|(_, date)| date.is_none()).map(|(&day, _)| day).collect(),
            bouts: stored.bouts,
            checks: BTreeMap::new(),
        },
    )?;
    Ok(followed.into_iter().map(|followed| (followed.held.basho, followed)).collect())
}

fn gather(
    source: &mut Source,
    basho: Basho,
    mut copies: Copies,
    stored: Option<&Followed>,
    is_latest: bool,
) -> Result<Option<Harvest>, Error> {
    let vet =
        |banzuke: &Banzuke| stored.map_or(Ok(()), |stored| guard::keeps_wrestlers(&stored.held, banzuke));
    let Some(banzuke) = source.banzuke(basho, &mut copies, vet)? else { return Ok(None) };
    let most_days = if is_latest && !source.is_offline() { DAYS_IN_A_RUN } else { usize::MAX };
    let skipped =
        stored.map(|stored| stored.days_to_skip(&banzuke.content, &copies, most_days)).unwrap_or_default();

    let mut harvest = Harvest::new(banzuke, Writing::ReplacePages);
    let vet = |results: &_| stored.map_or(Ok(()), |stored| stored.vet(results));
    harvest.read_days(source, copies, |day| !skipped.contains(&day), vet)?;
    let read: BTreeSet<Day> = harvest.days.iter().map(|page| page.content.day).collect();
    let bouts = stored.iter().flat_map(|stored| &stored.bouts);
    harvest.held = bouts.filter(|bout| !read.contains(&bout.pairing.day)).cloned().collect();
    Ok(Some(harvest))
}

/// What a listed day calls for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    /// The stored rows stand.
    Nothing,
    /// The cached page is settled, so reading it costs no request.
    Cache,
    /// The rows are all there, but may have been corrected. This can wait for a later run.
    Confirm,
    Fetch,
}

impl Followed {
    fn vet(&self, results: &Results) -> Result<(), String> {
        guard::keeps_bouts(&self.held, results.day, Some(results))
    }

    fn days_to_skip(&self, banzuke: &Banzuke, copies: &Copies, most_days: usize) -> BTreeSet<Day> {
        let audit = Audit::of(&Facts {
            basho: self.held.basho,
            status: Some(banzuke.info.status),
            listed: banzuke.days.clone(),
            unfought: BTreeSet::new(),
            entries: banzuke.entries().collect(),
            bouts: self.bouts.iter().collect(),
        });
        let days = Day::all().filter(|day| {
            banzuke.days.contains(day) || self.held.cards.contains_key(day) && day.is_playoff()
        });
        let needs: Vec<(Day, Need)> =
            days.map(|day| (day, self.need(day, banzuke, copies, audit.disputes.get(&day)))).collect();
        let with = |wanted| needs.iter().filter(move |&&(_, need)| need == wanted).map(|&(day, _)| day);
        let spare = most_days.saturating_sub(with(Need::Fetch).count());
        with(Need::Nothing).chain(with(Need::Confirm).skip(spare)).collect()
    }

    fn need(&self, day: Day, banzuke: &Banzuke, copies: &Copies, dispute: Option<&String>) -> Need {
        let (check, over_by) = (self.checks.get(&day), banzuke.info.over_by());
        let checked_at = check.and_then(|check| check.at).or(self
            .held
            .fetched
            .get(&Page::Results(self.held.basho, day))
            .copied());
        let days_past_end = checked_at.map_or(i64::MIN, |at| (at.date_in_japan() - over_by).num_days());
        let is_new_dispute = dispute.is_some() && dispute != check.and_then(|check| check.evidence.as_ref());
        let is_whole = self.held.cards.contains_key(&day)
            && !self.held.unfought.contains(&day)
            && !self.undated.contains(&day);
        let is_abandoned =
            self.held.unfought.contains(&day) && banzuke.info.is_finished() && days_past_end > 2;
        let cached = copies.days.get(&day).map(|copy| {
            copy.as_ref().is_ok_and(|copy| {
                copy.content.as_ref().is_some_and(|page| page.is_settled(copy.origin.fetched_at, over_by))
            })
        });
        match cached {
            Some(true) => Need::Cache,
            // A pairing that still has no result long after the basho is left to the refresh budget.
            _ if is_abandoned && !is_new_dispute => Need::Nothing,
            _ if !is_whole => Need::Fetch,
            Some(false) if is_new_dispute => Need::Fetch,
            Some(false) => Need::Confirm,
            // No strip vouches for a playoff, which fills in division by division.
            None if is_new_dispute || day.is_playoff() && days_past_end < 1 => Need::Confirm,
            None => Need::Nothing,
        }
    }
}
