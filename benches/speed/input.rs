//! What the benchmark works on.

use std::collections::BTreeMap;
use std::fs::{self, File};
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as symlink;
use std::path::{Path, PathBuf};

use crate::tournament::Tournament;

/// Writes 370 invented basho from 1958 on, with about 660,000 bouts, and gives their folder back.
pub fn invent_history(raw: PathBuf) -> PathBuf {
    let calendar = (1958..).flat_map(|year| [1, 3, 5, 7, 9, 11].map(|month| year * 100 + month));
    let all: Vec<u32> = calendar.take(370).collect();
    for &basho in &all {
        let (mut tournament, folder) =
            (Tournament::invent(basho, [42, 28, 360]), raw.join(format!("honbasho-{basho}")));
        if Some(&basho) == all.last() {
            tournament.wrestlers[0].en = "Kaimeiyama".into();
        }
        fs::create_dir_all(&folder).unwrap();
        for day in 1..=16 {
            let name = if day == 16 { "playoff.html".into() } else { format!("results_d{day:02}.html") };
            fs::write(folder.join(name), tournament.results_page(day, &all)).unwrap();
        }
        fs::write(folder.join("banzuke.html"), tournament.banzuke_page(&all)).unwrap();
    }
    raw
}

/// The basho of a cache, oldest first.
pub fn cached_basho(raw: &Path) -> Vec<String> {
    let folders = fs::read_dir(raw).unwrap().map(|folder| folder.unwrap().file_name());
    let mut all: Vec<_> =
        folders.filter_map(|folder| Some(folder.to_str()?.strip_prefix("honbasho-")?.to_owned())).collect();
    all.sort();
    all
}

/// Makes `dir` a data directory with the cache and nothing else.
pub fn empty_dir(dir: &Path, raw: &Path) -> PathBuf {
    let _ = fs::remove_dir_all(dir);
    fs::create_dir_all(dir).unwrap();
    symlink(raw, dir.join("raw")).unwrap();
    dir.into()
}

/// One column of the banzuke table, with the oldest basho first.
fn banzuke_column(dir: &Path, column: &str) -> Vec<String> {
    let mut table = csv::Reader::from_path(dir.join("fact/fact_banzuke.csv")).unwrap();
    let at = table.headers().unwrap().iter().position(|name| name == column).unwrap();
    table.records().map(|row| row.unwrap()[at].into()).collect()
}

/// The rid of the wrestler who is on the most banzuke.
pub fn longest_career(dir: &Path) -> String {
    let mut lengths = BTreeMap::<String, usize>::new();
    banzuke_column(dir, "rid").into_iter().for_each(|rid| *lengths.entry(rid).or_default() += 1);
    lengths.into_iter().max_by_key(|&(_, length)| length).unwrap().0
}

/// The name that was given up last.
pub fn former_name(dir: &Path) -> String {
    let mut names = BTreeMap::new();
    let rows = banzuke_column(dir, "rid").into_iter().zip(banzuke_column(dir, "shikona_en"));
    let given_up = rows.filter_map(|(rid, name)| names.insert(rid, name.clone()).filter(|old| *old != name));
    given_up.reduce(|_, later| later).expect("the cache needs a wrestler who changes his name")
}

pub fn copy_tables(from: &Path, to: &Path) {
    for folder in ["fact", "dim"] {
        copy_files(&from.join(folder), &to.join(folder));
    }
}

/// The copies are synced, so that the run which follows does not pay for writing them.
pub fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(file.file_name());
        fs::copy(file.path(), &copy).unwrap();
        File::open(copy).unwrap().sync_all().unwrap();
    }
}
