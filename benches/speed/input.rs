//! What the benchmark works on.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::tournament::Tournament;

pub const BOUTS: &str = "fact/fact_bout_daily.csv";
const KEYED_BY_BASHO: [&str; 5] = [
    BOUTS,
    "fact/fact_banzuke.csv",
    "dim/dim_shikona_by_basho.csv",
    "dim/dim_basho_day.csv",
    "dim/dim_basho.csv",
];

/// As many wrestlers and bouts as a real basho has.
pub fn full_size(basho: u32) -> Tournament {
    Tournament::invent(basho, [42, 28, 560])
}

/// Six basho a year, from the given one on.
fn calendar(first_year: u32) -> impl Iterator<Item = u32> {
    (first_year..).flat_map(|year| [1, 3, 5, 7, 9, 11].map(|month| year * 100 + month))
}

/// Writes 51 invented basho, which is 867 pages, as large as real ones.
pub fn invent_pages(raw: &Path) {
    let all: Vec<u32> = calendar(2010).take(51).collect();
    for &basho in &all {
        let tournament = full_size(basho);
        let banzuke = tournament.banzuke_page(&all);
        // A real results page repeats the standings in its sidebar.
        let standings = &banzuke[banzuke.find("</select>").unwrap()..banzuke.find("</font></p>").unwrap()];
        write_basho(raw, &tournament, &all, standings);
    }
}

/// Writes 370 invented basho from 1958 on, with about 660,000 bouts.
pub fn invent_history(raw: &Path) {
    let all: Vec<u32> = calendar(1958).take(370).collect();
    for &basho in &all {
        write_basho(raw, &Tournament::invent(basho, [42, 28, 360]), &all, "</select>");
    }
}

/// `sidebar` takes the place of the menu's end in each results page.
fn write_basho(raw: &Path, tournament: &Tournament, all: &[u32], sidebar: &str) {
    let folder = raw.join(format!("honbasho-{}", tournament.basho));
    fs::create_dir_all(&folder).unwrap();
    for day in 1..=16 {
        let name = if day == 16 { "playoff.html".into() } else { format!("results_d{day:02}.html") };
        fs::write(folder.join(name), tournament.results_page(day, all).replacen("</select>", sidebar, 1))
            .unwrap();
    }
    fs::write(folder.join("banzuke.html"), tournament.banzuke_page(all)).unwrap();
}

/// How many pages each basho has, and its name, oldest first.
pub fn cached_basho(raw: &Path) -> Vec<(usize, String)> {
    let folders = fs::read_dir(raw).unwrap().map(|folder| folder.unwrap().path());
    let named = folders.filter_map(|folder| {
        let basho = folder.file_name()?.to_str()?.strip_prefix("honbasho-")?.to_owned();
        Some((fs::read_dir(folder).ok()?.count(), basho))
    });
    let mut all: Vec<_> = named.collect();
    assert!(!all.is_empty(), "{} has no basho", raw.display());
    all.sort_by(|(_, one), (_, other)| one.cmp(other));
    all
}

/// Makes `dir` a data directory with the cache and nothing else.
pub fn empty_dir(dir: &Path, raw: &Path) -> PathBuf {
    let _ = fs::remove_dir_all(dir);
    fs::create_dir_all(dir).unwrap();
    std::os::unix::fs::symlink(raw, dir.join("raw")).unwrap();
    dir.into()
}

/// The rid of the wrestler who is on the most banzuke.
pub fn longest_career(dir: &Path) -> String {
    let mut table = csv::Reader::from_path(dir.join("fact/fact_banzuke.csv")).unwrap();
    let rid = table.headers().unwrap().iter().position(|name| name == "rid").unwrap();
    let mut lengths = BTreeMap::<String, usize>::new();
    table.records().for_each(|row| *lengths.entry(row.unwrap()[rid].into()).or_default() += 1);
    lengths.into_iter().max_by_key(|&(_, length)| length).unwrap().0
}

/// Copies the bout table with a note on every row, so that importing it corrects them all.
pub fn change_every_bout(bouts: &Path, changed: &Path) {
    let (mut table, mut out) =
        (csv::Reader::from_path(bouts).unwrap(), csv::Writer::from_path(changed).unwrap());
    let header = table.headers().unwrap().clone();
    out.write_record(&header).unwrap();
    for row in table.records().map(Result::unwrap) {
        let cells = header.iter().zip(&row);
        out.write_record(
            cells.map(|(name, cell)| if name == "note" { format!("{cell} seen") } else { cell.into() }),
        )
        .unwrap();
    }
    out.flush().unwrap();
}

/// Writes tables with this many bouts, by repeating the one basho in `seed` under earlier dates.
pub fn grow_tables(seed: &Path, basho: &str, bouts: usize, grown: &Path) {
    copy_tables(seed, grown);
    let copies = bouts.div_ceil(fs::read_to_string(seed.join(BOUTS)).unwrap().lines().count() - 1);
    for table in KEYED_BY_BASHO {
        let text = fs::read_to_string(seed.join(table)).unwrap();
        let (header, rows) = text.split_once('\n').unwrap();
        let mut out = BufWriter::new(File::create(grown.join(table)).unwrap());
        writeln!(out, "{header}").unwrap();
        for earlier in calendar(1500).take(copies) {
            out.write_all(rows.replace(basho, &earlier.to_string()).as_bytes()).unwrap();
        }
    }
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
