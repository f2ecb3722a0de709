//! `sumodata update`: follows the site, tells the bots, then spends a small budget on older pages.

use std::collections::BTreeSet;

use serde::Serialize;

use super::commit::Batch;
use super::content::{pages_of, read_cache};
use super::events::BotEvent;
use super::log::{FetchLog, PageKind};
use super::plan::{Budget, Candidate, Goal, Task};
use super::read::read_basho;
use super::refresh::Refreshed;
use super::revision::Revision;
use super::session::{Ended, Session};
use super::source::{Connection, RawCache, Source};
use super::survey::{Survey, read_wrestlers};
use super::walk::load;
use super::warnings::MENU;
use crate::audit::Audit;
use crate::fetch::PageCache;
use crate::model::{Basho, ErrorKind, Page, Which};
use crate::sync::Context;
use crate::sync::Error;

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
    let mut session = Session::begin(context, command, Goal::Update, RawCache::On)?;
    let mut updated = Updated::default();
    let worked = session.update(budget, &mut updated);
    Ok((session.end(worked), updated))
}

impl Session<'_> {
    fn update(&mut self, budget: Option<u32>, updated: &mut Updated) -> Result<(), Error> {
        let (dir, planner) = (&self.context.dir, self.source.planner());
        let budget = planner.budget(budget);
        // Only the refresh budget has a use for history, and reading it is most of an update's work.
        let history =
            if budget.requests > 0 { BTreeSet::new() } else { planner.history(&dir.basho_infos()?) };
        self.survey = Survey::read(dir, |basho| !history.contains(&basho))?;
        // A latest banzuke that cannot be read holds back its own basho alone. One that does not come at all
        // means that the site is down.
        let (menu, unreadable) = match self.source.read_menu(Which::Latest) {
            Ok(menu) => (menu, None),
            Err(error) if error.kind() == ErrorKind::SiteChanged => {
                (self.source.log.menu.clone(), Some(error))
            }
            Err(error) => return Err(error),
        };
        let site_is_up = self.follow(&menu, unreadable.is_none(), &mut updated.events)?;
        let refreshed = if site_is_up { self.refresh(budget, &mut updated.refreshed) } else { Ok(()) };
        unreadable.map_or(refreshed, Err)
    }

    /// Returns false if the site seems to be down.
    fn follow(
        &mut self,
        menu: &BTreeSet<Basho>,
        has_latest: bool,
        events: &mut Vec<BotEvent>,
    ) -> Result<bool, Error> {
        let Some(&latest) = menu.last() else { return Ok(false) };
        let planner = self.source.planner();
        let withdrawn = planner.withdrawn_basho(&self.survey, menu);
        let (current, past): (Vec<Basho>, Vec<Basho>) =
            planner.basho_to_follow(&self.survey, menu).into_iter().partition(|&basho| basho == latest);
        self.source.log.follows_after = planner.follows_after(&self.survey, menu);
        self.begin_events(latest);
        self.save_log()?;
        self.warn_of_unlisted_basho(menu);

        // A withdrawal goes first, so that the latest banzuke then gives the wrestlers their facts back.
        let withdrawn = load(&self.context.dir, &withdrawn)?.into_values();
        let revisions = withdrawn.map(|data| Revision::new(data, Goal::Update).withdraw()).collect();
        self.commit(Batch { revisions, profiles: Vec::new() })?;
        self.unread = current.iter().chain(&past).copied().collect();
        for group in [if has_latest { current } else { Vec::new() }, past] {
            let walked = self.walk(&group);
            events.extend(self.announce_events()?);
            if !walked? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn warn_of_unlisted_basho(&mut self, menu: &BTreeSet<Basho>) {
        if self.source.is_offline() {
            return;
        }
        let unlisted = self.survey.stored().filter(|one| !menu.contains(&one.basho) && !one.is_unfought);
        let warnings = unlisted.map(|outline| {
            let (basho, repair) = (outline.basho, Audit::repair_command(outline.basho));
            format!("the site's menu does not list {basho}. Its rows are kept; `{repair}` removes them")
        });
        self.source.log.warn_of(MENU, "", warnings.collect());
    }
}

/// The requests that an update would make, if the site has nothing that the calendar does not foretell.
#[derive(Serialize)]
pub struct Forecast {
    pub follow: Vec<Task>,
    pub budget: u32,
    pub refresh: Vec<Task>,
}

/// Goes the way of an update, with no request and no write.
pub fn forecast(context: &Context, budget: Option<u32>) -> Result<Forecast, Error> {
    let dir = &context.dir;
    let (survey, log) = (Survey::read(dir, |_| true)?, FetchLog::read(dir)?);
    let mut source = Source::new(context, Goal::Update, Connection::DryRun(Vec::new()), RawCache::On, log);
    if source.log.menu.is_empty() {
        source.log.menu = menu_without_log(&survey, &source.cache);
    }
    let menu = source.read_menu(Which::Latest)?;
    let planner = source.planner();
    let chosen = planner.basho_to_follow(&survey, &menu);
    let mut stored = load(dir, &chosen)?;
    for data in chosen.iter().filter_map(|basho| stored.remove(basho)) {
        let files = read_cache(&source.cache, pages_of(data.basho).collect());
        read_basho(&mut source, data, files)?;
    }

    let (planner, wrestlers) = (source.planner(), read_wrestlers(dir, &survey)?);
    let is_allowed = |page| !source.log.kinds.get(&PageKind::of(page)).is_some_and(|kind| kind.is_forbidden);
    let Budget { requests: budget, is_default } = planner.budget(budget);
    let queue = planner.refresh_queue(&survey, &wrestlers, &source.asked, is_default);
    let allowed = queue.iter().filter(|one| is_allowed(one.page));
    let refresh = allowed.take(budget as usize).map(Candidate::task).collect();
    let follow = if let Connection::DryRun(tasks) = source.connection { tasks } else { Vec::new() };
    Ok(Forecast { follow, budget, refresh })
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
