//! Logging set-up and exit codes.

use std::ffi::c_long;
use std::io::{IsTerminal, stderr};
use std::process::ExitCode;

use sumodata::{Cli, Stderr};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Parsing allocates for every node, which this allocator does much faster than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How soon the allocator gives freed memory back. Its own second would add half to most runs' peak.
const PURGE_DELAY_MS: c_long = 10;
/// How many times as long it waits with its large blocks. Its own choice is four.
const LARGE_BLOCK_FACTOR: c_long = 1;
/// After how many slow allocations it looks for such memory: the fewest that it heeds, a tenth of its own.
const COLLECT_INTERVAL: c_long = 1000;

/// What a shell reports for a program that Ctrl-C has stopped.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_DELAY_MS);
    mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_mult, LARGE_BLOCK_FACTOR);
    mimalloc::option_set(mimalloc::sys::mi_option_generic_collect, COLLECT_INTERVAL);
    // A usage error ends the program here, with exit code 2.
    let cli = Cli::from_args();
    set_up_logging(cli.log_level());
    match sumodata::run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!("{error}");
            if sumodata::was_interrupted() { ExitCode::from(INTERRUPTED) } else { ExitCode::FAILURE }
        }
    }
}

/// A terminal gets colour. A file or a mail from cron gets times instead.
fn set_up_logging(level: Level) {
    let lines =
        tracing_subscriber::fmt::layer().with_writer(|| Stderr).with_target(false).log_internal_errors(false);
    let lines =
        if stderr().is_terminal() { lines.without_time().boxed() } else { lines.with_ansi(false).boxed() };
    tracing_subscriber::registry().with(lines).with(Targets::new().with_target("sumodata", level)).init();
}
