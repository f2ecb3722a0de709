//! `sumodata --basho`: reads every page of the chosen basho.

use tracing::{info, warn};

use super::basho::sequence::read_all;
use super::plan::Goal;
use super::plan::survey::Survey;
use super::run::session::{Ended, Session};
use super::run::source::RawCache;
use super::run::summary::BashoOutcome;
use super::{Context, SyncError};
use crate::audit::basho_with_errors;
use crate::model::{Basho, Error, Which};

pub struct ScrapeOptions {
    pub which: Which,
    pub force: bool,
    pub playoff: bool,
    pub bouts: bool,
    pub only_missing: bool,
    pub cache: RawCache,
}

/// `command` is for the run log.
pub fn scrape(context: &Context, options: &ScrapeOptions, command: String) -> Result<Ended, Error> {
    let goal = Goal::Scrape { force: options.force, playoff: options.playoff, bouts: options.bouts };
    let ended = Session::run(context, command, goal, options.cache, |session| {
        let chosen = choose(session, options)?;
        read_all(session, &chosen).map(drop)
    })?;

    if let Some(basho) = ended.totals.describe_basho().filter(|_| ended.failure.is_none()) {
        if options.force && ended.totals.requests == 0 {
            info!("--force used cached pages alone; to ask the site again, use --raw-cache refresh");
        }
        let root = context.dir.root();
        info!("the tables are in {} and {}", root.join("fact").display(), root.join("dim").display());
        info!("{basho}");
        let elsewhere =
            if context.has_default_dir() { String::new() } else { format!(" --data-dir {}", root.display()) };
        let next = if options.bouts { "forecast" } else { "records" };
        info!("try next: `sumodata show{elsewhere}`, or `sumodata {next}{elsewhere}`");
    }
    Ok(ended)
}

fn choose(session: &mut Session, options: &ScrapeOptions) -> Result<Vec<Basho>, SyncError> {
    let mut chosen = match options.which {
        Which::One(basho) => vec![basho],
        which => which.select(session.source.read_menu(which)?),
    };
    if chosen.is_empty() {
        warn!("the site's menu has no basho in {}, so there is nothing to read", options.which);
    }
    if options.only_missing {
        let dir = session.store.transaction.tables()?;
        let (survey, findings) =
            Survey::with_findings(dir, &session.source.log, |basho| chosen.contains(&basho))?;
        let faulty = basho_with_errors(&findings);
        let is_whole = |basho: &mut Basho| {
            survey.0.get(basho).is_some_and(|one| one.is_finished() && !(one.is_ranks_only && options.bouts))
                && !faulty.contains(basho)
        };
        let whole: Vec<Basho> = chosen.extract_if(.., is_whole).collect();
        whole.iter().for_each(|&basho| session.summary.passed_over(basho, BashoOutcome::AlreadyStored));
        info!("{} basho are stored already, and {} are to be read", whole.len(), chosen.len());
    }
    Ok(chosen)
}
