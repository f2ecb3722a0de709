//! The commands that people run on all of history.

use std::fs;
use std::path::{Path, PathBuf};

use self::Limit::{Mib, TimesBoutTable};
use crate::input::{self, BOUTS};
use crate::measure::{Sample, measure, medians, sumodata, sumodata_online, text};
use crate::mirror;
use crate::table::Row;

const READ: &str = "`csv.reader`";

enum Limit {
    Mib(f64),
    TimesBoutTable(f64),
}

/// The work, the ratio of its time to the baseline's that passes, its limit on memory, and how it is run.
type Goal = (&'static str, f64, Limit, fn(&History) -> Sample);

const GOALS: [Goal; 10] = [
    ("`update` with nothing new", 0.6, Mib(40.0), |history| history.update("0")),
    ("`update` that also refreshes two pages", 0.6, Mib(40.0), |history| history.update("2")),
    ("`show WRESTLER`", 0.6, Mib(100.0), |history| history.run(&["show", &history.rid])),
    ("`show`", 0.75, Mib(100.0), |history| history.run(&["show"])),
    ("`ratings`", 0.75, Mib(100.0), |history| history.run(&["ratings"])),
    ("`export` to CSV", 2.0, Mib(100.0), |history| history.export("out.csv")),
    ("`export` to SQLite", 6.0, Mib(100.0), |history| history.export("out.sqlite")),
    ("`import` of all bouts, into no table", 3.0, TimesBoutTable(1.5), |history| {
        history.import(&history.bouts, false)
    }),
    ("`import` of the same bouts", 3.0, TimesBoutTable(1.5), |history| history.import(&history.bouts, true)),
    ("`import` of all bouts, each changed", 3.0, TimesBoutTable(1.5), |history| {
        history.import(&history.changed_bouts, true)
    }),
];

pub fn rows(scratch: &Path, raw: &Path) -> Vec<Row> {
    let all = input::cached_basho(raw);
    let whole = History::build(scratch.join("whole"), raw, &all[0].1);
    let tenth = History::build(scratch.join("tenth"), raw, &all[all.len() - all.len().div_ceil(10)].1);
    let read = || measure(&["csv", text(&whole.bouts)]);

    let (mut rows, mut growths) = (Vec::new(), Vec::new());
    for (work, target, limit, run) in GOALS {
        // A machine's speed drifts, so what is compared runs back to back.
        let [read, time, shorter_time] = medians(|| [read(), run(&whole), run(&tenth)]);
        let limit = match limit {
            Mib(mib) => mib,
            TimesBoutTable(factor) => factor * whole.bouts_mib(),
        };
        rows.push(Row::new(work, time, (READ, read)).target(target).limit(limit));
        growths.push((time.seconds / shorter_time.seconds, work, time));
    }
    let [read, duckdb] = medians(|| [read(), measure(&["duckdb", text(&whole.bouts), &whole.rid])]);
    rows.insert(3, Row::new("DuckDB, for that wrestler's record", duckdb, (READ, read)));

    let (growth, work, time) = growths.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
    let if_linear =
        Sample { seconds: time.seconds / growth * whole.bouts_mib() / tenth.bouts_mib(), peak_mib: 0.0 };
    let work = format!("The least linear: {work}");
    rows.push(Row::new(&work, time, ("a tenth of the basho, scaled up", if_linear)).target(1.25));
    rows
}

/// A data directory that is up to date with its cache.
struct History {
    scratch: PathBuf,
    dir: PathBuf,
    bouts: PathBuf,
    changed_bouts: PathBuf,
    /// The wrestler with the longest career.
    rid: String,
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

        let (bouts, changed_bouts) = (dir.join(BOUTS), scratch.join("changed.csv"));
        input::change_every_bout(&bouts, &changed_bouts);
        let (rid, site) = (input::longest_career(&dir), mirror::serve(raw.into(), latest));
        Self { scratch, dir, bouts, changed_bouts, rid, site }
    }

    fn bouts_mib(&self) -> f64 {
        fs::metadata(&self.bouts).unwrap().len() as f64 / f64::from(1 << 20)
    }

    fn run(&self, arguments: &[&str]) -> Sample {
        sumodata(&self.dir, arguments)
    }

    fn update(&self, budget: &str) -> Sample {
        sumodata_online(&self.dir, &["update", "--budget", budget], &self.site)
    }

    fn export(&self, name: &str) -> Sample {
        self.run(&["export", "--out", text(&self.scratch.join(name))])
    }

    fn import(&self, file: &Path, has_tables: bool) -> Sample {
        let dir = self.scratch.join("imported");
        let _ = fs::remove_dir_all(&dir);
        if has_tables {
            input::copy_tables(&self.dir, &dir);
        }
        sumodata(&dir, &["import", text(file)])
    }
}
