//! Real pages, which are not part of the project.
//!
//! `SUMODATA_CORPUS` names a folder with a page cache in `raw/`, and with the rows that its pages
//! hold in `expected/bouts.csv` and `expected/banzuke.csv`.

use std::path::{Path, PathBuf};

use crate::support::*;

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            std::fs::copy(from, to).unwrap();
        }
    }
}

#[test]
#[ignore = "needs real pages: set SUMODATA_CORPUS"]
fn a_cache_of_real_pages_gives_the_expected_rows() {
    let corpus = PathBuf::from(std::env::var_os("SUMODATA_CORPUS").expect("SUMODATA_CORPUS is not set"));
    let world = World::with(&[]);
    copy_folder(&corpus.join("raw"), &world.path("raw"));
    copy_folder(&corpus.join("expected"), &world.path("expected"));
    let warnings = world.ok("--basho 1000..latest --offline --log-level WARN").stderr;
    // A corpus may hold only some days of a basho.
    assert_eq!(warnings.lines().find(|line| !line.contains("no results for days")), None);

    let bout =
        "basho day division bout_no east_rid west_rid winner_side kimarite east_rank west_rank result_type";
    let entry = "basho rid division rank shikona_ja shikona_en hoshitori";
    let mut ranked = world.columns("expected/banzuke.csv", "basho rid shikona_ja division short_rank");
    ranked.retain(|row| !row.ends_with(" Mz") && !row.ends_with(" Bg"));
    for (mut found, mut expected) in [
        (world.columns(BOUTS, bout), world.columns("expected/bouts.csv", bout)),
        (world.columns(BANZUKE, entry), world.columns("expected/banzuke.csv", entry)),
        (world.columns(SHIKONA, "basho rid shikona_at_basho division rank"), ranked),
    ] {
        found.sort();
        expected.sort();
        assert_eq!(found.iter().zip(&expected).find(|(found, expected)| found != expected), None);
        assert!(found.len() == expected.len() && !found.is_empty());
    }
    world.ok("verify");
}
