//! Measures the release binary against its baselines, side by side, and prints a table.
//!
//! `cargo bench` invents its input, and `cargo bench -- DIR` reads the page cache in `DIR`.
//! It needs Unix and Python 3, and installs selectolax under `target/` if Python lacks it.

mod input;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/markup.rs"]
mod markup;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/site.rs"]
mod site;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/tournament.rs"]
mod tournament;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Instant;

const ROUNDS: usize = 5;
const BINARY: &str = env!("CARGO_BIN_EXE_sumodata");
const PYTHON_PACKAGES: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/python");

#[derive(Clone, Copy)]
struct Sample {
    seconds: f64,
    peak_mib: f64,
}

fn main() -> ExitCode {
    install_selectolax();
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let given = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let raw = given.map(|cache| fs::canonicalize(cache).unwrap()).unwrap_or_else(|| {
        input::invent_cache(&scratch.path().join("raw"));
        scratch.path().join("raw")
    });
    let bench = Bench { scratch: scratch.path().into(), raw };

    let [parse, rebuild, verify] = medians(ROUNDS, || {
        let dir = bench.empty_dir("rebuild");
        let parse = measure(&["lexbor", text(&bench.raw)]);
        [parse, sumodata(&dir, "--basho 1000..latest --force"), sumodata(&dir, "verify")]
    });
    let [read, merge, large_merge] = bench.merges();
    let [pauses, cold] = medians(3, || bench.cold_basho());

    println!("| Work | Time | Baseline | Its time | Ratio | Target | Peak memory | Limit |");
    println!("|---|--:|---|--:|--:|--:|--:|--:|");
    let holds = [
        row("Rebuild from the cache", rebuild, "Lexbor, only parsing", parse, 0.6, Some(150.0)),
        row("One basho into 370,000 bouts", merge, "`csv.reader`, only reading", read, 1.0, Some(40.0)),
        row("One basho into 3.7 million", large_merge, "the row above", merge, 11.0, Some(40.0)),
        row("A cold basho", cold, "the sum of its pauses", pauses, 1.05, None),
        row("`verify`", verify, "the rebuild", rebuild, 0.25, None),
    ];
    if holds.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

struct Bench {
    scratch: PathBuf,
    raw: PathBuf,
}

impl Bench {
    /// A data directory with the cache and nothing else.
    fn empty_dir(&self, name: &str) -> PathBuf {
        let dir = self.scratch.join(name);
        let _ = fs::remove_dir_all(&dir);
        fs::create_dir(&dir).unwrap();
        std::os::unix::fs::symlink(&self.raw, dir.join("raw")).unwrap();
        dir
    }

    /// Python reading the smaller bout table, then a merge into each of the two.
    fn merges(&self) -> [Sample; 3] {
        let (basho, seed) = (input::fullest_basho(&self.raw), self.empty_dir("seed"));
        let command = format!("--basho {basho}");
        sumodata(&seed, &command);
        let [small, large] = [370_000, 3_700_000].map(|bouts| {
            let grown = self.scratch.join(bouts.to_string());
            input::grow_tables(&seed, &basho, bouts, &grown);
            grown
        });
        let merge = |tables: &Path| {
            let dir = self.empty_dir(&format!("into-{}", tables.file_name().unwrap().display()));
            input::copy_tables(tables, &dir);
            sumodata(&dir, &command)
        };
        let bouts = small.join("fact/fact_bout_daily.csv");
        medians(ROUNDS, || [measure(&["csv", text(&bouts)]), merge(&small), merge(&large)])
    }

    /// The pauses, then the whole run, of a first scrape at the default pace from a stand-in on loopback.
    fn cold_basho(&self) -> [Sample; 2] {
        let site = site::Site { tournaments: vec![input::full_size(202601)], ..Default::default() };
        let (address, dir) =
            (site::serve(Arc::new(Mutex::new(site))), tempfile::tempdir_in(&self.scratch).unwrap());
        let arguments =
            ["--basho", "202601", "--json", "--base-url", &address, "--data-dir", text(dir.path())];
        let started = Instant::now();
        let output = Command::new(BINARY).args(arguments).output().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(result["ok"], true, "{result}");
        [result["paused_seconds"].as_f64().unwrap(), seconds].map(|seconds| Sample { seconds, peak_mib: 0.0 })
    }
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn python() -> Command {
    let mut python = Command::new("python3");
    python.env("PYTHONPATH", PYTHON_PACKAGES);
    python
}

fn install_selectolax() {
    let succeeds = |command: &mut Command| command.status().expect("the benchmark needs python3").success();
    if !succeeds(python().args(["-c", "import selectolax.lexbor"]).stderr(Stdio::null())) {
        eprintln!("Installing selectolax into {PYTHON_PACKAGES}");
        assert!(succeeds(python().args([
            "-m",
            "pip",
            "install",
            "--quiet",
            "--target",
            PYTHON_PACKAGES,
            "selectolax"
        ])));
    }
}

fn measure(arguments: &[&str]) -> Sample {
    let output = python().args(["-c", include_str!("measure.py")]).args(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    let numbers: Vec<f64> =
        str::from_utf8(&output.stdout).unwrap().split_whitespace().map(|n| n.parse().unwrap()).collect();
    Sample { seconds: numbers[0], peak_mib: numbers[1] / 1024.0 }
}

fn sumodata(dir: &Path, arguments: &str) -> Sample {
    let mut command = vec!["run", BINARY, "--offline", "--log-level", "ERROR", "--data-dir", text(dir)];
    command.extend(arguments.split(' '));
    measure(&command)
}

/// For each thing that a round measures: the median time, and the highest peak.
fn medians<const N: usize>(rounds: usize, round: impl Fn() -> [Sample; N]) -> [Sample; N] {
    let mut samples: Vec<_> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|at| {
        samples.sort_by(|one, other| one[at].seconds.total_cmp(&other[at].seconds));
        let peak_mib = samples.iter().map(|sample| sample[at].peak_mib).fold(0.0, f64::max);
        Sample { seconds: samples[rounds / 2][at].seconds, peak_mib }
    })
}

/// Prints a row of the table, and returns whether its targets hold.
fn row(
    work: &str,
    ours: Sample,
    baseline: &str,
    theirs: Sample,
    target: f64,
    limit_mib: Option<f64>,
) -> bool {
    let ratio = ours.seconds / theirs.seconds;
    let memory = limit_mib.map_or(" |".into(), |limit| format!("{:.0} MiB | {limit} MiB", ours.peak_mib));
    println!(
        "| {work} | {:.2} s | {baseline} | {:.2} s | {ratio:.2} | {target} | {memory} |",
        ours.seconds, theirs.seconds
    );
    ratio <= target && limit_mib.is_none_or(|limit| ours.peak_mib < limit)
}
