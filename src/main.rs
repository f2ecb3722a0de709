//! Logging set-up and exit codes.

use std::io::{IsTerminal, stderr};
use std::process::ExitCode;

use sumodata::{Cli, Stderr};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Parsing allocates for every node, which this allocator does much faster than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // A usage error ends the program here, with exit code 2.
    let cli = Cli::from_args();
    set_up_logging(cli.log_level());
    let outcome = sumodata::run(cli).inspect_err(|error| tracing::error!("{error}"));
    sumodata::exit_code(outcome.is_err())
}

/// A file or a mail from cron gets times, which a terminal does not need.
fn set_up_logging(level: Level) {
    // `Stderr` takes the colour out again wherever it is not wanted.
    let lines = tracing_subscriber::fmt::layer().with_ansi(true).with_writer(|| Stderr);
    let lines = lines.with_target(false).log_internal_errors(false);
    let lines = if stderr().is_terminal() { lines.without_time().boxed() } else { lines.boxed() };
    tracing_subscriber::registry().with(lines).with(Targets::new().with_target("sumodata", level)).init();
}
