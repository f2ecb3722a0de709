//! What the benchmark works on.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::tournament::Tournament;

const BOUTS: &str = "fact/fact_bout_daily.csv";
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

/// Writes 51 invented basho, which is 867 pages.
pub fn invent_cache(raw: &Path) {
    let all: Vec<u32> = calendar(2010).take(51).collect();
    for &basho in &all {
        let (tournament, folder) = (full_size(basho), raw.join(format!("honbasho-{basho}")));
        fs::create_dir_all(&folder).unwrap();
        let banzuke = tournament.banzuke_page(&all);
        // A real results page repeats the standings in its sidebar.
        let standings = &banzuke[banzuke.find("</select>").unwrap()..banzuke.find("</font></p>").unwrap()];
        for day in 1..=16 {
            let name = if day == 16 { "playoff.html".into() } else { format!("results_d{day:02}.html") };
            fs::write(
                folder.join(name),
                tournament.results_page(day, &all).replacen("</select>", standings, 1),
            )
            .unwrap();
        }
        fs::write(folder.join("banzuke.html"), banzuke).unwrap();
    }
}

/// The newest of the basho that have the most pages.
pub fn fullest_basho(raw: &Path) -> String {
    let folders = fs::read_dir(raw).unwrap().map(|folder| folder.unwrap().path());
    let named = folders.filter_map(|folder| {
        let basho = folder.file_name()?.to_str()?.strip_prefix("honbasho-")?.to_owned();
        Some((fs::read_dir(folder).ok()?.count(), basho))
    });
    named.max().expect("the cache has no basho").1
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

/// The copies are synced, so that the run which follows does not pay for writing them.
pub fn copy_tables(from: &Path, to: &Path) {
    for folder in ["fact", "dim"] {
        fs::create_dir_all(to.join(folder)).unwrap();
        for file in fs::read_dir(from.join(folder)).unwrap().map(Result::unwrap) {
            let copy = to.join(folder).join(file.file_name());
            fs::copy(file.path(), &copy).unwrap();
            File::open(copy).unwrap().sync_all().unwrap();
        }
    }
}
