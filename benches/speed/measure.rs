//! Runs things under `measure.py`, and takes medians.

use std::path::Path;
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_sumodata");
const PYTHON_PACKAGES: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/python");

#[derive(Clone, Copy)]
pub struct Sample {
    pub seconds: f64,
    pub peak_mib: f64,
}

pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn python() -> Command {
    let mut python = Command::new("python3");
    python.env("PYTHONPATH", PYTHON_PACKAGES);
    python
}

/// Installs selectolax under `target/`, if Python lacks it.
pub fn install_baseline() {
    let succeeds = |command: &mut Command| command.status().expect("the benchmark needs python3").success();
    if !succeeds(python().args(["-c", "import selectolax"]).stderr(Stdio::null())) {
        eprintln!("Installing selectolax into {PYTHON_PACKAGES}");
        let install = ["-m", "pip", "install", "--quiet", "--target", PYTHON_PACKAGES, "selectolax"];
        assert!(succeeds(python().args(install)), "cannot install selectolax");
    }
}

pub fn measure(arguments: &[&str]) -> Sample {
    let output = python().args(["-c", include_str!("measure.py")]).args(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    let numbers: Vec<f64> =
        str::from_utf8(&output.stdout).unwrap().split_whitespace().map(|n| n.parse().unwrap()).collect();
    Sample { seconds: numbers[0], peak_mib: numbers[1] / 1024.0 }
}

pub fn sumodata(dir: &Path, arguments: &[&str]) -> Sample {
    run(dir, arguments, &["--offline"])
}

/// Asks the site at this loopback address, with no pauses.
pub fn sumodata_online(dir: &Path, arguments: &[&str], address: &str) -> Sample {
    run(dir, arguments, &["--base-url", address, "--delay", "0"])
}

fn run(dir: &Path, arguments: &[&str], site: &[&str]) -> Sample {
    measure(&[&["run", BINARY], arguments, site, &["--log-level", "ERROR", "--data-dir", text(dir)]].concat())
}

/// For each thing that a round measures: the median time, and the highest peak.
pub fn medians<const N: usize>(round: impl Fn() -> [Sample; N]) -> [Sample; N] {
    let rounds =
        std::env::var("BENCH_ROUNDS").map_or(3, |rounds| rounds.parse().expect("BENCH_ROUNDS is a number"));
    let mut samples: Vec<_> = (0..usize::max(rounds, 1)).map(|_| round()).collect();
    std::array::from_fn(|at| {
        samples.sort_by(|one, other| one[at].seconds.total_cmp(&other[at].seconds));
        let peak_mib = samples.iter().map(|sample| sample[at].peak_mib).fold(0.0, f64::max);
        Sample { seconds: samples[samples.len() / 2][at].seconds, peak_mib }
    })
}
