//! `sumodata --basho`: the main job.

use clap::ValueEnum;
use tracing::{info, warn};

use super::shared::{Harvest, RawCache, Session, Writing, collect};
use super::{Context, Error, Output};
use crate::model::{Banzuke, Basho, Day, Fetched, Which};

/// This many failed basho in a row stop a range: the site is down, or has changed.
const PATIENCE: usize = 3;

#[derive(Debug, clap::Args)]
#[group(id = "scrape")]
pub struct Args {
    /// A basho (202601, 2026-01), a year (2025), a range (200001..202411, 2010..2012) or `latest`
    #[arg(long, value_name = "WHICH")]
    pub basho: Option<Which>,
    /// Replace the stored rows of each event read, instead of merging into them
    #[arg(long)]
    force: bool,
    /// Use the page cache, ignore it, or fetch every page and rewrite it
    #[arg(long, value_name = "MODE", default_value = "on", ignore_case = true)]
    pub raw_cache: RawCache,
    /// Whether to read playoffs
    #[arg(long, value_name = "SWITCH", default_value = "on", ignore_case = true)]
    playoff: Switch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Switch {
    On,
    Off,
}

pub fn run(context: &Context, args: &Args) -> Result<Output<serde_json::Value>, Error> {
    let which = args.basho.unwrap_or(Which::Latest);
    let writing = if args.force { Writing::Force } else { Writing::Upsert };
    Session::online(context, args.describe(which), args.raw_cache, |session| {
        let (chosen, latest) = choose(session, which)?;
        collect(session, &chosen, latest, PATIENCE, &|source, basho, mut copies| {
            let Some(banzuke) = source.banzuke(basho, &mut copies, |_| Ok(()))? else { return Ok(None) };
            let mut harvest = Harvest::new(banzuke, writing);
            let wanted = |day: Day| !day.is_playoff() || args.playoff == Switch::On;
            harvest.read_days(source, copies, wanted, |_| Ok(()))?;
            Ok(Some(harvest))
        })?;
        if args.force && session.source.traffic().requests == 0 {
            info!("--force used cached pages alone; to ask the site again, use --raw-cache refresh");
        }
        Ok(())
    })
}

/// The basho to read, and the newest banzuke if it was fetched for its menu.
fn choose(session: &mut Session, which: Which) -> Result<(Vec<Basho>, Option<Fetched<Banzuke>>), Error> {
    if let Which::One(basho) = which {
        return Ok((vec![basho], None));
    }
    let (existing, latest) = session.source.menu(which)?;
    let chosen = which.select(existing);
    if chosen.is_empty() {
        warn!("the site's menu has no basho in {which}, so there is nothing to read");
    }
    Ok((chosen, latest))
}

impl Args {
    /// The command for the run log.
    fn describe(&self, which: Which) -> String {
        let force = if self.force { " --force" } else { "" };
        let playoff = if self.playoff == Switch::Off { " --playoff off" } else { "" };
        let cache = match self.raw_cache {
            RawCache::On => "",
            RawCache::Off => " --raw-cache off",
            RawCache::Refresh => " --raw-cache refresh",
        };
        format!("--basho {which}{force}{cache}{playoff}")
    }
}
