//! `sumodata --basho`: the main job.

use clap::ValueEnum;

use super::{Context, Error, Output};
use crate::model::Which;
use crate::sync::{Ended, RawCache, ScrapeOptions, Totals, scrape};

#[derive(Debug, clap::Args)]
#[group(id = "scrape")]
pub struct Args {
    /// Download a basho (202601, 2026-01), a year (2025), a range (200001..202411, 2010..2012) or `latest`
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
    /// Whether to read the bouts; off gets ranks and records at one request a basho
    #[arg(long, value_name = "SWITCH", default_value = "on", ignore_case = true)]
    bouts: Switch,
    /// Pass over finished basho that the tables hold without error
    #[arg(long)]
    only_missing: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Switch {
    On,
    Off,
}

pub fn run(context: &Context, args: &Args) -> Result<Output<Totals>, Error> {
    let options = ScrapeOptions {
        which: args.basho.unwrap_or(Which::Latest),
        force: args.force,
        playoff: args.playoff == Switch::On,
        bouts: args.bouts == Switch::On,
        only_missing: args.only_missing,
        cache: args.raw_cache,
    };
    let Ended { totals, failure } = scrape(context, &options, args.describe(options.which))?;
    Ok(Output { text: String::new(), json: totals, failure })
}

impl Args {
    /// The command for the run log.
    fn describe(&self, which: Which) -> String {
        let force = if self.force { " --force" } else { "" };
        let playoff = if self.playoff == Switch::Off { " --playoff off" } else { "" };
        let bouts = if self.bouts == Switch::Off { " --bouts off" } else { "" };
        let cache = match self.raw_cache {
            RawCache::On => "",
            RawCache::Off => " --raw-cache off",
            RawCache::Refresh => " --raw-cache refresh",
        };
        let only_missing = if self.only_missing { " --only-missing" } else { "" };
        format!("--basho {which}{force}{cache}{playoff}{bouts}{only_missing}")
    }
}
