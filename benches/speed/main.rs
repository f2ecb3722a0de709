//! Measures the release binary against its baselines, side by side, and prints a table.
//!
//! `cargo bench --bench speed -- [PAGES [HISTORY]]` takes two page caches, and invents any that is not given.
//! docs/performance.md has the method.

mod history;
mod input;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/markup.rs"]
mod markup;
mod measure;
mod mirror;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/site.rs"]
mod site;
mod table;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/tournament.rs"]
mod tournament;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use measure::{BINARY, Sample, measure, medians, sumodata, text};
use table::Row;

/// A fifth more than the first release needs. Lexbor has less to do on the invented pages.
const REBUILD_TARGET_ON_REAL_PAGES: f64 = 0.46;
const REBUILD_TARGET_ON_INVENTED_PAGES: f64 = 0.74;

fn main() -> ExitCode {
    measure::install_baselines();
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let scratch = scratch.path();
    let mut given = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let mut cache = |name: &str, invent: fn(&Path)| {
        given.next().map(|cache| fs::canonicalize(cache).unwrap()).unwrap_or_else(|| {
            invent(&scratch.join(name));
            scratch.join(name)
        })
    };
    let (pages, history) = (cache("pages", input::invent_pages), cache("history", input::invent_history));

    let is_invented = pages.starts_with(scratch);
    let target = if is_invented { REBUILD_TARGET_ON_INVENTED_PAGES } else { REBUILD_TARGET_ON_REAL_PAGES };
    let mut rows = Vec::from(rebuild(scratch, &pages, target));
    rows.extend(merges(scratch, &pages));
    rows.push(cold_basho(scratch));
    rows.extend(history::rows(scratch, &history));
    if table::print(&rows) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn rebuild(scratch: &Path, raw: &Path, target: f64) -> [Row; 2] {
    let [parse, rebuild, verify] = medians(|| {
        let dir = input::empty_dir(&scratch.join("rebuild"), raw);
        let parse = measure(&["lexbor", text(raw)]);
        [parse, sumodata(&dir, &["--basho", "1000..latest", "--force"]), sumodata(&dir, &["verify"])]
    });
    [
        Row::new("Rebuild from the cache", rebuild, ("Lexbor, only parsing", parse))
            .target(target)
            .limit(150.0),
        Row::new("`verify`", verify, ("the rebuild", rebuild)).target(0.25),
    ]
}

/// One basho into large tables, and into ten times as large ones.
fn merges(scratch: &Path, raw: &Path) -> [Row; 2] {
    let (_, fullest_basho) = input::cached_basho(raw).into_iter().max().unwrap();
    let (seed, command) = (input::empty_dir(&scratch.join("seed"), raw), ["--basho", &fullest_basho]);
    sumodata(&seed, &command);
    let [small, large] = [370_000, 3_700_000].map(|bouts| {
        let grown = scratch.join(bouts.to_string());
        input::grow_tables(&seed, &fullest_basho, bouts, &grown);
        grown
    });
    let merge = |tables: &Path| {
        let dir = input::empty_dir(&tables.join("merged"), raw);
        input::copy_tables(tables, &dir);
        sumodata(&dir, &command)
    };
    let bouts = small.join(input::BOUTS);
    let [read, merge, large_merge] =
        medians(|| [measure(&["csv", text(&bouts)]), merge(&small), merge(&large)]);
    fs::remove_dir_all(large).unwrap();
    [
        Row::new("One basho into 370,000 bouts", merge, ("`csv.reader`", read)).target(0.62).limit(40.0),
        Row::new("One basho into 3.7 million", large_merge, ("the row above", merge))
            .target(11.0)
            .limit(40.0),
    ]
}

/// A first scrape at the default pace, from a stand-in on loopback.
fn cold_basho(scratch: &Path) -> Row {
    let site = site::Site { tournaments: vec![input::full_size(202601)], ..Default::default() };
    let (address, dir) = (site::serve(Arc::new(Mutex::new(site))), scratch.join("cold"));
    let arguments = ["--basho", "202601", "--json", "--base-url", &address, "--data-dir", text(&dir)];
    let started = Instant::now();
    let output = Command::new(BINARY).args(arguments).output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["ok"], true, "{result}");
    let [pauses, run] = [result["paused_seconds"].as_f64().unwrap(), seconds]
        .map(|seconds| Sample { seconds, peak_mib: 0.0 });
    Row::new("A cold basho", run, ("the sum of its pauses", pauses)).target(1.05)
}
