//! Turns [SumoDB](https://sumodb.sumogames.de) into CSV tables. This library exists to serve the binary.
//!
//! `docs/architecture.md` draws the modules, and the way that a page takes through them.

mod analysis;
mod audit;
mod cli;
mod export;
mod fetch;
mod forecast;
mod import;
mod merge;
mod model;
mod parse;
mod query;
mod report;
mod show;
mod status;
mod store;
mod sync;
mod sys;

pub use cli::Cli;
#[doc(hidden)]
pub use forecast::fit;
pub use sys::interrupt::exit_code;
pub use sys::terminal::Stderr;

/// Runs the command. Its result goes to stdout, and its logs to `tracing`.
pub fn run(cli: Cli) -> Result<(), impl std::error::Error> {
    limit_threads();
    cli.run()
}

/// Each thread holds a page's tree, so more than four cost much memory for little speed.
fn limit_threads() {
    if std::env::var_os("RAYON_NUM_THREADS").is_none() {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // This fails only if a pool exists already, which serves as well.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(cores.min(4)).build_global();
    }
}
