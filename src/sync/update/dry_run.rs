//! `sumodata update --dry-run`: goes the way of an update, with no request and no write.

use std::collections::BTreeSet;

use serde::Serialize;

use super::refresh;
use crate::fetch::PageCache;
use crate::model::{Basho, Error, Page, Which};
use crate::store::fetch_log::PageKind;
use crate::sync::Context;
use crate::sync::basho::read::read_basho;
use crate::sync::page::content::read_cache;
use crate::sync::plan::survey::Survey;
use crate::sync::plan::{Candidate, Goal, Task};
use crate::sync::run::session::Session;
use crate::sync::run::source::Connection;

/// The requests that an update would make, if the site has nothing that the calendar does not foretell.
#[derive(Serialize)]
pub struct PlannedUpdate {
    pub follow: Vec<Task>,
    pub budget: u32,
    pub refresh: Vec<Task>,
}

pub fn dry_run(context: &Context, budget: Option<u32>, force: bool) -> Result<PlannedUpdate, Error> {
    let mut session = Session::for_dry_run(context, Goal::Update { force })?;
    let survey = Survey::read(session.store.transaction.tables()?, |_| true)?;
    if session.source.log.menu.is_empty() {
        session.source.log.menu = menu_without_log(&survey, &session.source.cache);
    }
    let menu = session.source.read_menu(Which::Latest)?;
    for basho in session.source.planner().basho_to_follow(&survey, &menu) {
        let files = read_cache(&session.source.cache, Page::all_of(basho).collect());
        read_basho(&mut session, basho, files)?;
    }

    refresh::force_profiles(&mut session, &survey)?;

    let budget = session.source.planner().budget(budget);
    let (queue, _) = refresh::queue(&mut session, &survey, budget)?;
    let kinds = &session.source.log.kinds;
    let allowed =
        queue.iter().filter(|one| !kinds.get(&PageKind::of(one.page)).is_some_and(|kind| kind.is_forbidden));
    let refresh = allowed.take(budget.requests as usize).map(Candidate::task).collect();
    let follow = if let Connection::DryRun(tasks) = session.source.connection { tasks } else { Vec::new() };
    Ok(PlannedUpdate { follow, budget: budget.requests, refresh })
}

/// The stored basho, and those in the menu of the newest one's cached banzuke.
fn menu_without_log(survey: &Survey, cache: &PageCache) -> BTreeSet<Basho> {
    let mut menu: BTreeSet<Basho> = survey.stored().map(|outline| outline.basho).collect();
    let newest = menu.last().map(|&basho| Page::Banzuke(basho));
    for file in read_cache(cache, Vec::from_iter(newest)).into_values().flatten() {
        menu.extend(file.content.banzuke().into_iter().flat_map(|banzuke| &banzuke.menu));
    }
    menu
}
