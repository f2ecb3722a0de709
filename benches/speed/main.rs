//! Measures the release binary against its baselines, side by side, and prints a table.
//!
//! `cargo bench --bench speed -- [HISTORY]` takes a page cache, or else invents one.
//! docs/performance.md has the method.

mod goals;
mod history;
mod input;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/markup.rs"]
mod markup;
mod measure;
mod mirror;
mod table;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/tournament.rs"]
mod tournament;

use std::fs;
use std::process::ExitCode;

use goals::GOALS;
use history::History;
use measure::{Sample, medians};
use table::Row;

/// Ten times the rows may cost eleven times the time.
const MOST_GROWTH: f64 = 1.1;

fn main() -> ExitCode {
    measure::install_baseline();
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let scratch = scratch.path();
    let raw = match std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        Some(given) => fs::canonicalize(given).unwrap(),
        None => input::invent_history(scratch.join("raw")),
    };
    let all = input::cached_basho(&raw);
    let whole = History::build(scratch.join("whole"), &raw, &all);
    let tenth = History::build(scratch.join("tenth"), &raw, &all[all.len() - all.len().div_ceil(10)..]);

    let (mut rows, mut growths) = (Vec::new(), Vec::new());
    for goal in GOALS {
        // A machine's speed drifts, so what is compared runs back to back.
        let [theirs, ours, on_tenth] =
            medians(|| [goal.baseline.run(&whole), (goal.run)(&whole), (goal.run)(&tenth)]);
        let row = Row::new(goal.work, ours, (goal.baseline.name(), theirs), goal.target);
        rows.push(row.limit(goal.memory.mib(&whole)));
        let if_linear = on_tenth.seconds * whole.bouts_mib() / tenth.bouts_mib();
        growths.push((ours.seconds / if_linear, goal.work, ours, Sample { seconds: if_linear, ..on_tenth }));
    }
    let (_, work, ours, if_linear) =
        growths.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
    let work = format!("The least linear: {work}");
    rows.push(Row::new(&work, ours, ("a tenth of the basho, scaled up", if_linear), MOST_GROWTH));
    if table::print(&rows) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
