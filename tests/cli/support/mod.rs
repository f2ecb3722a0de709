//! A fresh data directory, a stand-in site and a simulated clock for each test.

mod listener;
pub mod markup;
mod site;
mod tournament;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::Duration;

use chrono::{DateTime, FixedOffset, TimeDelta};
use serde_json::Value;

pub use listener::Listener;
pub use site::{Fault, Site};
pub use tournament::{Bout, Progress, Random, Tournament};

pub const BOUTS: &str = "fact/fact_bout_daily.csv";
pub const SCHEDULED: &str = "fact/fact_bout_scheduled.csv";
pub const BANZUKE: &str = "fact/fact_banzuke.csv";
pub const SHIKONA: &str = "dim/dim_shikona_by_basho.csv";
pub const CURRENT: &str = "dim/dim_rikishi_current.csv";
pub const RIKISHI: &str = "dim/dim_rikishi.csv";
pub const PROFILES: &str = "dim/dim_rikishi_profile.csv";
pub const BASHO: &str = "dim/dim_basho.csv";
pub const DAYS: &str = "dim/dim_basho_day.csv";
pub const FIXES: &str = "state/fixes.csv";
pub const CHANGES: &str = "state/changes.csv";

pub type Row = BTreeMap<String, String>;

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub struct World {
    folder: tempfile::TempDir,
    site: Arc<Mutex<Site>>,
    listener: Arc<Listener>,
    pub address: String,
    now: Cell<DateTime<FixedOffset>>,
}

/// A run that is stuck in a request.
pub struct Waiting {
    child: Child,
    _request: TcpStream,
}

impl Waiting {
    /// Sends a signal such as `INT`, and returns how the run ended and what it logged.
    #[cfg(unix)]
    pub fn signal(self, name: &str) -> (std::process::ExitStatus, String) {
        assert!(
            Command::new("kill").args(["-s", name, &self.child.id().to_string()]).status().unwrap().success()
        );
        let output = self.child.wait_with_output().unwrap();
        (output.status, String::from_utf8(output.stderr).unwrap())
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

pub struct Ran {
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// Expects the text on stdout.
    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "no {text:?} on stdout:\n{}", self.stdout);
        self
    }

    /// Expects the text on stderr.
    #[track_caller]
    pub fn logs(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} on stderr:\n{}", self.stderr);
        self
    }
}

impl World {
    /// A site with these finished basho, at noon on 1 December 2026 in Japan.
    pub fn with(basho: &[u32]) -> Self {
        let tournaments = basho.iter().map(|&basho| Tournament::small(basho)).collect();
        let site = Arc::new(Mutex::new(Site { tournaments, ..Site::default() }));
        let now = Cell::new("2026-12-01T12:00:00+09:00".parse().unwrap());
        let listener = Arc::new(site::serve(site.clone()));
        let address = format!("http://{}", listener.address);
        Self { folder: tempfile::tempdir().unwrap(), site, listener, address, now }
    }

    /// A site with 202601, which has been scraped.
    pub fn scraped() -> Self {
        let world = Self::with(&[202601]);
        world.ok("--basho 202601");
        world
    }

    /// The same, before the next basho is due.
    pub fn scraped_in_time() -> Self {
        let world = Self::with(&[202601]);
        world.at("2026-02-10T12:00").ok("--basho 202601");
        world
    }

    /// An empty data directory with the same site and time.
    pub fn twin(&self) -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            site: self.site.clone(),
            listener: self.listener.clone(),
            address: self.address.clone(),
            now: self.now.clone(),
        }
    }

    /// The same data directory in another folder.
    pub fn copy(&self) -> Self {
        let copy = self.twin();
        copy.take_files_of(&self.path(""));
        copy
    }

    pub fn take_files_of(&self, folder: &Path) {
        for file in files_under(folder) {
            self.write(file.strip_prefix(folder).unwrap().to_str().unwrap(), fs::read(&file).unwrap());
        }
    }

    pub fn site(&self) -> MutexGuard<'_, Site> {
        self.site.lock().unwrap()
    }

    /// Changes the newest tournament.
    pub fn change(&self, change: impl FnOnce(&mut Tournament)) {
        change(self.site().tournaments.last_mut().unwrap());
    }

    /// Sets the clock to a time in Japan, such as `2026-01-10T19:00`.
    pub fn at(&self, time: &str) -> &Self {
        self.now.set(format!("{time}:00+09:00").parse().unwrap());
        self
    }

    pub fn wait(&self, hours: i64) -> &Self {
        self.now.set(self.now.get() + TimeDelta::hours(hours));
        self
    }

    /// The binary's working directory, which holds the data directory.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder().join("data").join(relative)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sumodata"));
        command.current_dir(self.folder()).args(arguments.split_whitespace());
        command
            .env("SUMODATA_BASE_URL", &self.address)
            .env("SUMODATA_TEST_CLOCK", self.now.get().to_rfc3339());
        command.env_remove("SUMODATA_DIR").env_remove("SUMODATA_CONTACT");
        command
    }

    /// Runs the binary, expects this exit code, and moves the clock on by a minute.
    #[track_caller]
    pub fn exits(&self, code: i32, arguments: &str) -> Ran {
        self.finish(code, &mut self.command(arguments))
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Ran {
        self.exits(0, arguments)
    }

    #[track_caller]
    pub fn finish(&self, code: i32, command: &mut Command) -> Ran {
        self.site().requests.clear();
        let output = command.output().unwrap();
        self.now.set(self.now.get() + TimeDelta::minutes(1));
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{command:?}\n{stdout}{stderr}");
        Ran { stdout, stderr }
    }

    /// Starts the binary, and returns when it is waiting for this page.
    pub fn start_until(&self, arguments: &str, page: &str) -> Waiting {
        let (report, reported) = mpsc::channel();
        self.site().fail(page, Fault::Hang(report), 1);
        let child = self.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
        Waiting { child, _request: reported.recv_timeout(Duration::from_secs(120)).unwrap() }
    }

    /// The pages that the last run asked for, without robots.txt.
    pub fn asked(&self) -> Vec<String> {
        let site = self.site();
        site.requests
            .iter()
            .map(|request| request.path[1..].to_owned())
            .filter(|path| path != "robots.txt")
            .collect()
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), content).unwrap();
    }

    pub fn edit(&self, relative: &str, change: impl FnOnce(String) -> String) {
        self.write(relative, change(self.read(relative)));
    }

    /// Deletes files or folders of the data directory, such as `raw state`.
    pub fn lose(&self, paths: &str) {
        for path in paths.split_whitespace().map(|relative| self.path(relative)).filter(|path| path.exists())
        {
            if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.unwrap();
        }
    }

    /// Does to every file's time what `cp -r`, unzip and `git clone` do.
    pub fn reset_file_times(&self) {
        for file in files_under(&self.path("")) {
            fs::File::options().append(true).open(file).unwrap().set_modified(self.now.get().into()).unwrap();
        }
    }

    /// Imports the stored top bout of a day with another kimarite.
    pub fn import_kimarite(&self, day: u32, kimarite: &str) {
        let is_wanted = |row: &Row| row["day"] == day.to_string() && row["division"] == "Makuuchi";
        let mut row = self.rows(BOUTS).into_iter().find(is_wanted).unwrap();
        row.insert("kimarite".into(), kimarite.into());
        let lines = [
            row.keys().cloned().collect::<Vec<_>>().join(","),
            row.into_values().collect::<Vec<_>>().join(","),
        ];
        self.import(&lines.join("\n"));
    }

    #[track_caller]
    pub fn import(&self, content: &str) -> Ran {
        fs::write(self.folder().join("fix.csv"), content).unwrap();
        self.ok("import fix.csv --log-level WARN")
    }

    pub fn rows(&self, table: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(table)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// The named columns of each row, joined with spaces.
    pub fn columns(&self, table: &str, names: &str) -> Vec<String> {
        let pick = |row: Row| names.split(' ').map(|name| row[name].as_str()).collect::<Vec<_>>().join(" ");
        self.rows(table).into_iter().map(pick).collect()
    }

    /// Every file under `fact/` and `dim/`, hidden ones too.
    pub fn tables(&self) -> BTreeMap<String, String> {
        let mut tables = BTreeMap::new();
        for folder in ["fact", "dim"] {
            for file in fs::read_dir(self.path(folder)).into_iter().flatten() {
                let name = format!("{folder}/{}", file.unwrap().file_name().to_str().unwrap());
                tables.insert(
                    name.clone(),
                    String::from_utf8_lossy(&fs::read(self.path(&name)).unwrap()).into(),
                );
            }
        }
        tables
    }

    /// The tables without their times, and without profiles.
    pub fn values(&self) -> BTreeMap<String, Vec<Row>> {
        let timeless = |mut row: Row| {
            row.retain(|column, _| !column.ends_with("_at"));
            row
        };
        let names = self.tables().into_keys().filter(|name| name != PROFILES);
        names.map(|name| (name.clone(), self.rows(&name).into_iter().map(timeless).collect())).collect()
    }

    /// Asserts that the cache alone gives the tables again.
    #[track_caller]
    pub fn assert_rebuilds(&self) {
        let before = self.values();
        self.lose("fact dim");
        self.ok("--basho 1757..latest --offline --force");
        assert_same_tables(self.values(), before);
    }

    /// Asserts that the tables hold what a first scrape of `which` gives now.
    #[track_caller]
    pub fn assert_equals_fresh_scrape(&self, which: &str) {
        let fresh = self.twin();
        fresh.ok(&format!("--basho {which}"));
        assert_same_tables(self.values(), fresh.values());
    }
}

/// Names the first row that differs.
#[track_caller]
pub fn assert_same_tables(mut ours: BTreeMap<String, Vec<Row>>, expected: BTreeMap<String, Vec<Row>>) {
    for (name, rows) in expected {
        let ours = ours.remove(&name).unwrap_or_default();
        assert_eq!(ours.iter().zip(&rows).find(|(ours, expected)| ours != expected), None, "{name}");
        assert_eq!(ours.len(), rows.len(), "{name}");
    }
    assert_eq!(ours.keys().next(), None);
}
