//! The commands that people run on all of history.

use std::fs;
use std::path::{Path, PathBuf};

use crate::input::{self, BOUTS};
use crate::measure::{Sample, measure, medians, sumodata, sumodata_online, text};
use crate::mirror;
use crate::table::Row;

pub fn rows(scratch: &Path, raw: &Path) -> Vec<Row> {
    let all = input::cached_basho(raw);
    let whole = History::build(scratch.join("whole"), raw, &all[0].1);
    let tenth = History::build(scratch.join("tenth"), raw, &all[all.len() - all.len().div_ceil(10)].1);
    let [read, duckdb, times @ ..] = whole.measure();
    let [_, _, shorter_times @ ..] = tenth.measure();

    let import_limit = 1.5 * whole.bouts_mib();
    let goals = [
        ("`update` with nothing new", 0.6, 40.0),
        ("`update` that also refreshes two pages", 0.6, 40.0),
        ("`show WRESTLER`", 0.6, 100.0),
        ("`show`", 0.75, 100.0),
        ("`ratings`", 0.75, 100.0),
        ("`export` to CSV", 2.0, 100.0),
        ("`export` to SQLite", 6.0, 100.0),
        ("`import` of all bouts, into no table", 3.0, import_limit),
        ("`import` of the same bouts", 3.0, import_limit),
        ("`import` of all bouts, each changed", 3.0, import_limit),
    ];
    let read = ("`csv.reader`", read);
    let mut rows: Vec<Row> = (goals.iter().zip(times))
        .map(|(&(work, target, limit), time)| Row::new(work, time, read).target(target).limit(limit))
        .collect();
    rows.insert(3, Row::new("DuckDB, for that wrestler's record", duckdb, read));

    // Of all the commands, the one whose time grows most with the tables.
    let scale = whole.bouts_mib() / tenth.bouts_mib();
    let growth = |at: &usize| times[*at].seconds / shorter_times[*at].seconds;
    let worst = (0..goals.len()).max_by(|one, other| growth(one).total_cmp(&growth(other))).unwrap();
    let if_linear = Sample { seconds: shorter_times[worst].seconds * scale, peak_mib: 0.0 };
    let work = format!("The least linear: {}", goals[worst].0);
    rows.push(Row::new(&work, times[worst], ("a tenth of the basho, scaled up", if_linear)).target(1.25));
    rows
}

/// A data directory that is up to date with its cache.
struct History {
    scratch: PathBuf,
    dir: PathBuf,
    /// The address of a stand-in that has the same pages.
    site: String,
}

impl History {
    fn build(scratch: PathBuf, raw: &Path, first_basho: &str) -> Self {
        let dir = input::empty_dir(&scratch.join("data"), raw);
        sumodata(&dir, &["--basho", &format!("{first_basho}..latest")]);
        sumodata(&dir, &["update"]);
        // An update caches what it fetches, which must not touch the given cache.
        let (_, latest) = input::cached_basho(raw).pop().unwrap();
        let folder = format!("honbasho-{latest}");
        fs::remove_file(dir.join("raw")).unwrap();
        input::copy_files(&raw.join(&folder), &dir.join("raw").join(&folder));
        Self { scratch, dir, site: mirror::serve(raw.into(), latest) }
    }

    fn bouts_mib(&self) -> f64 {
        fs::metadata(self.dir.join(BOUTS)).unwrap().len() as f64 / f64::from(1 << 20)
    }

    /// The two baselines, then each command.
    fn measure(&self) -> [Sample; 12] {
        let Self { scratch, dir, site } = self;
        let (bouts, rid) = (dir.join(BOUTS), input::longest_career(dir));
        let [changed, csv, sqlite, imported] =
            ["changed.csv", "out.csv", "out.sqlite", "imported"].map(|name| scratch.join(name));
        input::change_every_bout(&bouts, &changed);
        medians(|| {
            let _ = fs::remove_dir_all(&imported);
            [
                measure(&["csv", text(&bouts)]),
                measure(&["duckdb", text(&bouts), &rid]),
                sumodata_online(dir, &["update", "--budget", "0"], site),
                sumodata_online(dir, &["update", "--budget", "2"], site),
                sumodata(dir, &["show", &rid]),
                sumodata(dir, &["show"]),
                sumodata(dir, &["ratings"]),
                sumodata(dir, &["export", "--out", text(&csv)]),
                sumodata(dir, &["export", "--out", text(&sqlite)]),
                sumodata(&imported, &["import", text(&bouts)]),
                sumodata(&imported, &["import", text(&bouts)]),
                sumodata(&imported, &["import", text(&changed)]),
            ]
        })
    }
}
