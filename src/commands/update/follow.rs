//! Fetches what is missing or unsettled in the latest basho, in unfinished ones, and in new ones.

use std::collections::{BTreeMap, BTreeSet};

use super::guard;
use super::needs::Followed;
use crate::audit::Audit;
use crate::commands::Error;
use crate::commands::shared::{Copies, Harvest, Session, Source, Writing, collect};
use crate::model::BashoData;
use crate::model::{Banzuke, Basho, Day, Page, Results, Which};
use crate::refresh::{HeldBasho, Survey, Task};

/// With the banzuke, this makes the four requests that a daily run may cost.
const DAYS_IN_A_RUN: usize = 3;

pub fn follow(session: &mut Session) -> Result<(), Error> {
    let (menu, mut latest_page) = session.source.menu(Which::Latest)?;
    let Some(&latest) = menu.iter().max() else { return Ok(()) };
    let (stored, newest_held) = stored_to_follow(session, &menu, latest)?;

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
                reason: "the basho is not finished, or has no banzuke stored".into(),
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
    !held.is_finished()
        || held.divisions.is_empty()
        || Some(held.basho) == newest_held && !held.unfought.is_empty()
}

/// The stored basho that are to be followed, and the newest stored one of all.
fn stored_to_follow(
    session: &Session,
    menu: &[Basho],
    latest: Basho,
) -> Result<(BTreeMap<Basho, Followed>, Option<Basho>), Error> {
    let is_wanted = |held: &HeldBasho, newest| held.basho == latest || needs_following(held, newest);
    let digest = |stored: BashoData| {
        let (basho, held) = (stored.basho, HeldBasho::new(&stored, Audit::of(&stored))?);
        let check = |day| Some((day, session.history.pages.get(&Page::Results(basho, day))?.clone()));
        // Until all are read, any basho may be the newest.
        let followed = is_wanted(&held, Some(basho)).then(|| Followed {
            held,
            undated: stored.days.iter().filter(|(_, date)| date.is_none()).map(|(&day, _)| day).collect(),
            bouts: stored.bouts,
            checks: Day::all().filter_map(check).collect(),
        });
        Some((basho, followed))
    };
    let all: Vec<_> =
        session.context.dir.by_basho(|basho| menu.contains(&basho), digest)?.into_iter().flatten().collect();
    let newest = all.last().map(|&(basho, _)| basho);
    let followed = all.into_iter().filter_map(|(basho, followed)| Some((basho, followed?)));
    Ok((followed.filter(|(_, followed)| is_wanted(&followed.held, newest)).collect(), newest))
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
    let vet = |page: &Results| {
        stored.map_or(Ok(()), |stored| guard::keeps_bouts(&stored.held, page.day, Some(page)))
    };
    harvest.read_days(source, copies, |day| !skipped.contains(&day), vet)?;
    let read: BTreeSet<Day> = harvest.days.iter().map(|page| page.content.day).collect();
    let bouts = stored.iter().flat_map(|stored| &stored.bouts);
    harvest.held = bouts.filter(|bout| !read.contains(&bout.pairing.day)).cloned().collect();
    Ok(Some(harvest))
}
