//! `sumodata update`: follows the site, tells the bots, then spends a small budget on older pages.

mod dry_run;
mod events;
mod old_rids;
mod refresh;

use std::collections::BTreeSet;

use serde::Serialize;
use tracing::warn;

pub use self::dry_run::{PlannedUpdate, dry_run};
use self::events::BotEvent;
use self::refresh::Refreshed;
use super::basho::sequence::{SiteState, read_all};
use super::basho::withdrawal;
use super::plan::Goal;
use super::plan::survey::Survey;
use super::run::session::{Ended, Session};
use super::run::source::RawCache;
use super::run::warnings::{self, MENU};
use super::{Context, SyncError};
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
pub fn update(context: &Context, budget: Option<u32>, force: bool) -> Result<(Ended, Updated), Error> {
    let budget_flag = budget.map(|budget| format!(" --budget {budget}")).unwrap_or_default();
    let command = format!("update{budget_flag}{}", if force { " --force" } else { "" });
    let mut updated = Updated::default();
    let work = |session: &mut Session| follow_and_refresh(session, budget, &mut updated);
    Ok((Session::run(context, command, Goal::Update { force }, RawCache::On, work)?, updated))
}

fn follow_and_refresh(
    session: &mut Session,
    budget: Option<u32>,
    updated: &mut Updated,
) -> Result<(), SyncError> {
    let (dir, planner) = (session.store.transaction.tables()?, session.source.planner());
    let budget = planner.budget(budget);
    if planner.is_offline && planner.goal == (Goal::Update { force: true }) {
        warn!("--force has to fetch the pages that it takes, so it does nothing offline");
    }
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

    let has_fresh_menu = session.source.latest_page.is_some();
    let mut changed: BTreeSet<Basho> = current.iter().chain(&past).copied().collect();
    // Bots hear nothing of a basho until it is read, nor of one that is about to be withdrawn.
    session.backlog.chosen.extend(&changed | &survey.unfought_outside(&menu));
    if unreadable.is_none() {
        follow(session, &current, updated)?;
    }
    if has_fresh_menu {
        changed.extend(withdraw_unlisted(session, &survey, &menu)?);
    }
    if follow(session, &past, updated)? == SiteState::Down {
        return unreadable.map_or(Ok(()), Err);
    }

    refresh::merge_cached_profiles(session)?;
    if budget.requests > 0 {
        survey.read_again(session.store.transaction.tables()?, &changed)?;
    }
    refresh::force_profiles(session, &survey)?;
    if budget.requests > 0 {
        refresh::spend(session, &survey, budget, &mut updated.refreshed)?;
    }
    unreadable.map_or(Ok(()), Err)
}

/// Reads these basho, and tells the bots of whatever has landed, even if the reading fails.
fn follow(session: &mut Session, chosen: &[Basho], updated: &mut Updated) -> Result<SiteState, SyncError> {
    let state = read_all(session, chosen);
    session.commit()?;
    updated.events.extend(events::announce(session)?);
    state
}

/// Removes the announced basho that the site's menu has dropped, and returns them. Those with bouts stay.
fn withdraw_unlisted(
    session: &mut Session,
    survey: &Survey,
    menu: &BTreeSet<Basho>,
) -> Result<BTreeSet<Basho>, StoreError> {
    let fought = survey.stored().filter(|outline| !menu.contains(&outline.basho) && !outline.is_unfought);
    let kept = fought.map(|outline| {
        let (basho, repair) = (outline.basho, Audit::repair_command(outline.basho));
        format!("the site's menu does not list {basho}. Its rows are kept; `{repair}` removes them")
    });
    warnings::tell(&mut session.source.log, MENU, "", kept.collect());

    // A site whose latest banzuke is behind has gone back in time, and has an old menu too.
    let failure =
        menu.last().and_then(|&latest| session.source.log.page(Page::Banzuke(latest)).failure.as_ref());
    if failure.is_some_and(|failure| failure.is_behind) {
        return Ok(BTreeSet::new());
    }
    let withdrawn = survey.unfought_outside(menu);
    session.land(|session| withdrawn.iter().try_for_each(|&basho| withdrawal::withdraw(session, basho)))?;
    Ok(withdrawn)
}
