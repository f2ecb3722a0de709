//! The command line: the shared flags here, and a file for each command with its arguments and one `run`.

mod answer;
mod completions;
mod export;
mod find;
mod forecast;
mod import;
mod output;
mod query;
mod ratings;
mod records;
mod report;
mod scrape;
mod show;
mod status;
mod update;
mod verify;

use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use self::output::{Output, print};
use crate::fetch::{BaseUrl, ClientSettings, Delay};
use crate::model::Error;
use crate::model::{SITE, Timestamp, Which, counted};
use crate::store::DataDir;
use crate::sync::Context;
use crate::sync::RawCache;
use crate::sys::clock::Clock;
use crate::sys::write_fault::WriteFault;

/// The examples come before the lists of commands and options.
const LAYOUT: &str = "{about}\n\n{usage-heading} {usage}{after-help}\n\n{all-args}";

const EXAMPLES: &str = "\
Examples:
  sumodata --basho latest       download the newest basho
  sumodata --basho 2000..2025   download history; the same command resumes
  sumodata show                 who leads, who won today and who meets tomorrow
  sumodata forecast             who will win, and what is at stake
  sumodata show --basho 201609  a basho that you have downloaded
  sumodata records              who holds each record
  sumodata find basho --rank ozeki --start 5-6
  sumodata update               follow the site; made for cron

Alone, --basho downloads. After a command, it selects from what you hold.

Set SUMODATA_CONTACT to your e-mail address or site, so that SumoDB's keepers can reach you.";

/// Turns SumoDB into clean, joinable CSV tables of sumo bouts, rankings and wrestlers.
#[derive(Debug, Parser)]
#[command(
    version,
    help_template = LAYOUT,
    after_help = EXAMPLES,
    override_usage = "sumodata --basho <WHICH> [OPTIONS]\n       sumodata <COMMAND> [OPTIONS]",
    arg_required_else_help = true,
    max_term_width = 80
)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    scrape: scrape::Args,
    #[command(flatten)]
    global: Global,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Show a basho as it stands, a wrestler's career, or a head-to-head
    Show(show::Args),
    /// Tell who will win, what is at stake, and the next banzuke
    Forecast(forecast::Args),
    /// List the highest-rated wrestlers of a basho, or score the win chances
    Ratings(ratings::Args),
    /// List the all-time records: titles, streaks, the youngest and more
    Records(records::Args),
    /// Find precedents: the basho or the bouts that fit a description
    Find(find::Args),
    /// Answer one SQL statement from the tables
    Query(query::Args),
    /// Follow the site, then spend a few requests on keeping older data fresh
    Update(update::Args),
    /// Write tables that are ready for analysis, as CSV, Excel or SQLite
    Export(export::Args),
    /// Write a self-contained HTML page about a basho or a range
    Report(report::Args),
    /// Check every wrestler's bouts against his strip and his record
    Verify(verify::Args),
    /// Show what is held and how the last runs went; exit 1 if updates have stopped
    Status(status::Args),
    /// Merge rows from a CSV or JSON file into the table whose columns it has
    Import(import::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for every command")]
struct Global {
    /// Where everything is kept
    #[arg(long, global = true, env = "SUMODATA_DIR", default_value = "./data", value_name = "DIR")]
    data_dir: PathBuf,
    /// A mirror or stand-in to ask in place of the site
    #[arg(long, global = true, env = "SUMODATA_BASE_URL", hide_env_values = true, default_value = SITE, value_name = "URL")]
    base_url: BaseUrl,
    /// Make no request; use cached pages as they are
    #[arg(long, global = true)]
    offline: bool,
    /// The pause between requests, at least 0.5 [default: 0.5 to 1.5, random]
    #[arg(long, global = true, value_name = "SECONDS", allow_negative_numbers = true)]
    delay: Option<Delay>,
    /// Tries per page, with waits of 1, 2, 4 ... seconds
    #[arg(long, global = true, default_value_t = 3, value_name = "N", value_parser = attempts, allow_negative_numbers = true)]
    attempts: u32,
    /// How much to log on stderr; at WARN a healthy run logs nothing
    #[arg(long, global = true, default_value = "INFO", value_name = "LEVEL", ignore_case = true)]
    log_level: LogLevel,
    /// Print the result as one JSON object on stdout
    #[arg(long, global = true)]
    json: bool,
    /// For tests: start a simulated clock at this time, so that no pause is waited for
    #[arg(long, global = true, hide = true, env = "SUMODATA_TEST_CLOCK")]
    test_clock: Option<Timestamp>,
    /// For tests: break a step of writing, as in kill:3 or full:3
    #[arg(long, global = true, hide = true, requires = "test_clock")]
    test_write_fault: Option<WriteFault>,
}

impl Global {
    fn into_context(self) -> Context {
        let Self { data_dir, base_url, offline, delay, attempts, test_clock, .. } = self;
        let dir = DataDir::new(data_dir);
        Context {
            site: (!offline).then(|| ClientSettings::new(base_url, delay, attempts, &dir.raw())),
            clock: test_clock.map_or_else(Clock::system, Clock::simulated),
            dir,
        }
    }
}

#[derive(Debug, Clone, Copy, ValueEnum)]
#[value(rename_all = "UPPER")]
enum LogLevel {
    Debug,
    Info,
    #[value(alias = "WARNING")]
    Warn,
    Error,
}

fn attempts(text: &str) -> Result<u32, &'static str> {
    text.parse()
        .ok()
        .filter(|attempts| (1..=100).contains(attempts))
        .ok_or("expected a number from 1 to 100, such as 3")
}

/// A variable that is set to nothing, as a CI job's missing secret is, counts as unset.
fn without_empty_variable(arg: Arg) -> Arg {
    let is_empty = arg.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    if is_empty { arg.env(None) } else { arg }
}

/// Tells whoever typed `sumodata 202601` about `--basho`. Any other error is returned as it is.
fn with_basho_hint(error: clap::Error, command: &mut clap::Command) -> clap::Error {
    match error.get(ContextKind::InvalidSubcommand) {
        Some(ContextValue::String(word)) if word.parse::<Which>().is_ok() => command.error(
            ErrorKind::InvalidSubcommand,
            format!("'{word}' is not a command; to fetch it, run `sumodata --basho {word}`"),
        ),
        _ => error,
    }
}

impl Cli {
    /// Reads the program's arguments. On a usage error, prints it and exits with code 2.
    pub fn from_args() -> Self {
        let mut command = Self::command().mut_args(without_empty_variable);
        let matches = command.try_get_matches_from_mut(std::env::args_os());
        let matches = matches.unwrap_or_else(|error| with_basho_hint(error, &mut command).exit());
        let cli = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let was_given =
            |arg: &&Arg| matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine);
        let scrape_flags = scrape::Args::augment_args(clap::Command::default());
        let scrape_flag = scrape_flags.get_arguments().find(was_given).and_then(Arg::get_long);
        if let Some(problem) = cli.conflict(scrape_flag) {
            command.error(ErrorKind::ArgumentConflict, problem).exit();
        }
        cli
    }

    /// What is wrong with the flags taken together.
    fn conflict(&self, scrape_flag: Option<&str>) -> Option<String> {
        let Global { base_url, offline, delay, test_clock, .. } = &self.global;
        Some(if let (Some(flag), Some(_)) = (scrape_flag, &self.command) {
            format!("--{flag} cannot come before a command; only options such as --data-dir can")
        } else if self.command.is_none() && self.scrape.basho.is_none() {
            "say what to do, such as `sumodata --basho 202601` or `sumodata update`".into()
        } else if *offline && self.scrape.raw_cache != RawCache::On {
            "--offline reads the cache, so it needs --raw-cache on".into()
        } else if delay.is_some_and(|delay| !delay.is_polite()) && !base_url.is_loopback() {
            "a --delay under 0.5 is only for a loopback --base-url; try --delay 0.5".into()
        } else if test_clock.is_some() && !(*offline || base_url.is_loopback()) {
            "SUMODATA_TEST_CLOCK needs --offline or a loopback --base-url".into()
        } else if self.global.json && self.asks_for_csv() {
            "--csv and --json both print every row; choose one".into()
        } else if let Some(Command::Export(args)) = &self.command {
            args.conflict()?.into()
        } else {
            return None;
        })
    }

    fn asks_for_csv(&self) -> bool {
        match &self.command {
            Some(Command::Records(args)) => args.form.csv,
            Some(Command::Find(args)) => args.form().csv,
            Some(Command::Query(args)) => args.form.csv,
            _ => false,
        }
    }

    pub(crate) fn run(self) -> Result<(), Error> {
        let json = self.global.json;
        if let Some(fault) = self.global.test_write_fault {
            fault.plan();
        }
        let context = &self.global.into_context();
        match &self.command {
            None => print(scrape::run(context, &self.scrape), json),
            Some(Command::Update(args)) if args.dry_run => print(update::dry_run(context, args), json),
            Some(Command::Update(args)) => print(update::run(context, args), json),
            Some(Command::Show(args)) => print(show::run(context, args), json),
            Some(Command::Forecast(args)) => print(forecast::run(context, args), json),
            Some(Command::Ratings(args)) => print(ratings::run(context, args), json),
            Some(Command::Records(args)) => records::run(context, args, json),
            Some(Command::Find(args)) => find::run(context, args, json),
            Some(Command::Query(args)) => query::run(context, args, json),
            Some(Command::Verify(args)) => print(verify::run(context, args), json),
            Some(Command::Status(args)) => print(status::run(context, args), json),
            Some(Command::Import(args)) => print(import::run(context, args), json),
            Some(Command::Export(args)) => print(export::run(context, args), json),
            Some(Command::Report(args)) => print(report::run(context, args), json),
            Some(Command::Completions(args)) => print(Ok(completions::run(Self::command(), args)), json),
        }
    }

    pub fn log_level(&self) -> tracing::Level {
        match self.global.log_level {
            LogLevel::Debug => tracing::Level::DEBUG,
            LogLevel::Info => tracing::Level::INFO,
            LogLevel::Warn => tracing::Level::WARN,
            LogLevel::Error => tracing::Level::ERROR,
        }
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;

    /// Help is wrapped, and a command that was broken in two could not be pasted.
    #[test]
    fn every_example_fits_on_its_line() {
        let top = Cli::command();
        let searches = top.get_subcommands().flat_map(clap::Command::get_subcommands);
        for command in top.get_subcommands().chain(searches).chain([&top]) {
            let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            for example in text.lines().filter(|line| line.starts_with("  ")) {
                assert!(example.width() <= 80, "{example}");
            }
        }
    }
}
