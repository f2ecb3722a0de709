//! `sumodata update`: follows the site, tells the bots, then spends a small budget on older pages.

use std::collections::BTreeSet;

use serde::Serialize;

use super::content::{Content, Origin, PageCopy};
use super::events::{self, BotEvent};
use super::plan::Goal;
use super::refresh::{self, Refreshed};
use super::sequence::{SiteState, read_all};
use super::session::{Ended, Session};
use super::source::RawCache;
use super::survey::Survey;
use super::warnings::{self, MENU};
use super::{Context, SyncError, intake, withdrawal};
use crate::audit::Audit;
use crate::model::{Basho, Error, ErrorKind, Page, Which};
use crate::store::StoreError;

/// What an update did besides writing rows.
#[derive(Default, Serialize)]
pub struct Updated {
    #[serde(flatten)]
    refreshed: Refreshed,
    events: Vec<BotEvent>,
}

/// `budget` is the user's, in place of the default one.
pub fn update(context: &Context, budget: Option<u32>) -> Result<(Ended, Updated), Error> {
    let command = budget.map_or("update".into(), |budget| format!("update --budget {budget}"));
    let mut updated = Updated::default();
    let work = |session: &mut Session| follow_and_refresh(session, budget, &mut updated);
    Ok((Session::run(context, command, Goal::Update, RawCache::On, work)?, updated))
}

fn follow_and_refresh(
    session: &mut Session,
    budget: Option<u32>,
    updated: &mut Updated,
) -> Result<(), SyncError> {
    let (dir, planner) = (session.store.transaction.tables()?, session.source.planner());
    let budget = planner.budget(budget);
    // Only the refresh budget has a use for history, and reading it is most of an update's work.
    let history = if budget.requests > 0 { BTreeSet::new() } else { planner.history(&dir.basho_infos()?) };
    let mut survey = Survey::read(dir, |basho| !history.contains(&basho))?;

    // A latest banzuke that cannot be read holds back its own basho alone. One that does not come at all
    // means that the site is down.
    let (menu, unreadable) = match session.source.read_menu(Which::Latest) {
        Ok(menu) => (menu, None),
        Err(error) if error.kind() == ErrorKind::SiteChanged => {
            (session.source.log.menu.clone(), Some(error))
        }
        Err(error) => return Err(error),
    };
    let Some(&latest) = menu.last() else { return unreadable.map_or(Ok(()), Err) };
    let (current, past): (Vec<Basho>, Vec<Basho>) = session
        .source
        .planner()
        .basho_to_follow(&survey, &menu)
        .into_iter()
        .partition(|&basho| basho == latest);
    session.source.log.follows_after = session.source.planner().follows_after(&survey, &menu);
    events::begin(session, &survey, latest)?;
    session.commit()?;

    // A withdrawal goes first, so that the latest banzuke then gives the wrestlers their facts back.
    let mut changed = withdraw_unlisted(session, &survey)?;
    changed.extend(current.iter().chain(&past));
    session.backlog.chosen.extend(current.iter().chain(&past));
    for group in [if unreadable.is_none() { current } else { Vec::new() }, past] {
        let state = read_all(session, &group);
        session.commit()?;
        updated.events.extend(events::announce(session)?);
        if state? == SiteState::Down {
            return unreadable.map_or(Ok(()), Err);
        }
    }

    refresh::merge_cached_profiles(session)?;
    if budget.requests > 0 {
        survey.read_again(session.store.transaction.tables()?, &changed)?;
        refresh::spend(session, &survey, budget, &mut updated.refreshed)?;
    }
    unreadable.map_or(Ok(()), Err)
}

/// Removes the announced basho that the site's menu has dropped, and returns them. Those with bouts stay.
fn withdraw_unlisted(session: &mut Session, survey: &Survey) -> Result<BTreeSet<Basho>, StoreError> {
    let Some(menu) = session.source.latest_page.as_ref().map(|page| page.content.menu.clone()) else {
        return Ok(BTreeSet::new());
    };
    let fought = survey.stored().filter(|outline| !menu.contains(&outline.basho) && !outline.is_unfought);
    let kept = fought.map(|outline| {
        let (basho, repair) = (outline.basho, Audit::repair_command(outline.basho));
        format!("the site's menu does not list {basho}. Its rows are kept; `{repair}` removes them")
    });
    warnings::tell(&mut session.source.log, MENU, "", kept.collect());

    let withdrawn = survey.unfought_outside(&menu);
    if withdrawn.is_empty() || is_latest_page_behind(session)? {
        return Ok(BTreeSet::new());
    }
    session.land(|session| withdrawn.iter().try_for_each(|&basho| withdrawal::withdraw(session, basho)))?;
    Ok(withdrawn)
}

/// A site that has gone back in time has an old menu too.
fn is_latest_page_behind(session: &mut Session) -> Result<bool, StoreError> {
    let Some(latest) = &session.source.latest_page else { return Ok(false) };
    let copy = PageCopy {
        page: Page::Banzuke(latest.content.info.basho),
        content: Content::Banzuke(latest.content.clone().into()),
        fetched_at: latest.fetched_at,
        origin: Origin::Site,
    };
    Ok(intake::merge_copy(session, &copy)?.is_err())
}
