//! When a cached page is used without a request.

use std::fs;

use crate::support::*;

const DAY_7: &str = "raw/honbasho-202601/results_d07.html";

#[test]
fn the_cache_holds_the_bytes_served_and_a_rerun_changes_and_asks_nothing() {
    let world = World::scraped();
    assert_eq!(Some(world.read(DAY_7)), world.site().page("/Results.aspx?b=202601&d=7"));
    let modified = || fs::metadata(world.path(BOUTS)).unwrap().modified().unwrap();
    let (before, written) = (world.tables(), modified());
    for flags in ["", "--force", "--offline"] {
        let ran = world.ok(&format!("--basho 202601 --log-level WARN {flags}"));
        assert_eq!((world.site().requests.len(), ran.stdout + &ran.stderr), (0, String::new()));
    }
    world.ok("--basho 202601 --force").logs("--raw-cache refresh");
    world.ok("--basho 202601 --force --raw-cache refresh");
    assert_eq!(world.asked().len(), 17);
    assert!(world.tables() == before && modified() == written);
}

#[test]
fn a_day_settles_at_midnight_in_japan_and_a_banzuke_after_14_days() {
    let world = World::with(&[202601]);
    world.at("2026-01-22T23:55").ok("--basho 202601");
    let (banzuke, last_day, playoff) =
        ("Banzuke.aspx?b=202601", "Results.aspx?b=202601&d=15", "Results.aspx?b=202601&d=16");
    for (time, expected) in [
        ("2026-01-23T00:00", &[banzuke, last_day, playoff][..]),
        ("2026-02-04T23:55", &[banzuke]),
        ("2026-02-05T00:00", &[banzuke]),
        ("2026-02-05T00:10", &[]),
    ] {
        world.at(time).ok("--basho 202601");
        assert_eq!(world.asked(), expected, "{time}");
    }
}

#[test]
fn a_page_with_an_unfought_row_never_settles() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(7));
    world.ok("--basho 202601");
    world.ok("--basho 202601");
    assert_eq!(world.asked(), ["Banzuke.aspx?b=202601", "Results.aspx?b=202601&d=8"]);
}

#[test]
fn a_damaged_file_is_a_miss_online_and_an_error_offline() {
    let world = World::scraped();
    let empty_frame = world.site().page("/Results.aspx?b=202602&d=7").unwrap();
    for damage in ["", "<html>Server Error</html>", &empty_frame] {
        world.write(DAY_7, damage);
        world.exits(1, "--basho 202601 --offline").logs("results_d07.html").logs("cannot be used");
        world.ok("--basho 202601 --log-level WARN").logs("results_d07.html");
        assert_eq!(world.asked(), ["Results.aspx?b=202601&d=7"]);
    }
    fs::remove_file(world.path(DAY_7)).unwrap();
    world.exits(1, "--basho 202601 --offline").logs("results_d07.html").logs("is not cached");
}

#[test]
fn a_playoff_cached_under_its_own_event_is_found() {
    let world = World::scraped();
    world.write("raw/honbasho-202601-playoff/playoff.html", world.read("raw/honbasho-202601/playoff.html"));
    fs::remove_file(world.path("raw/honbasho-202601/playoff.html")).unwrap();
    assert_eq!(world.ok("--basho 2026 --offline --json").json()["cache_hits"], 17);
}

#[test]
fn raw_cache_off_neither_reads_nor_writes() {
    let world = World::with(&[202601]);
    world.write(DAY_7, "kept");
    assert_eq!(world.ok("--basho 202601 --raw-cache off --log-level WARN").stderr, "");
    assert_eq!(
        (fs::read_dir(world.path("raw/honbasho-202601")).unwrap().count(), world.read(DAY_7)),
        (1, "kept".into())
    );
}

#[test]
fn an_older_cached_page_never_beats_a_newer_row() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 2026");
    world.site().edit("b=202601&d=7", "</font>yorikiri", "</font>corrected");
    world.ok("--basho 202601 --raw-cache off");
    let corrected = world.tables();
    assert!(corrected[BOUTS].contains("corrected"));

    let offline = world.exits(1, "--basho 2026 --offline --force --json");
    let outcomes =
        offline.logs("b=202601&d=7) is older than a copy that was fetched since").json()["basho"].clone();
    assert_eq!([&outcomes[0]["outcome"], &outcomes[1]["outcome"]], ["failed", "written"]);
    world.ok("--basho 202601");
    assert_eq!(world.asked(), ["Results.aspx?b=202601&d=7"]);
    assert!(world.tables() == corrected && world.read(DAY_7).contains("corrected"));
}

#[test]
fn an_older_cached_page_never_brings_back_a_removed_row() {
    let world = World::scraped();
    world.site().edit(
        "d=3$",
        "<table class=\"tk_table\"><tr><td class=\"tk_kaku\" colspan=\"5\">Mae-zumo",
        "<!--",
    );
    world.site().edit("d=3$", "</table>\n</td>", "-->\n</td>");
    world.ok("--basho 202601 --force --raw-cache off").logs("were removed: 1");
    world.ok("--basho 202601 --raw-cache off");
    world.exits(1, "--basho 202601 --offline").logs("d=3) is older than a copy that was fetched since");
    world.ok("--basho 202601");
    assert_eq!((world.asked(), world.rows(BOUTS).len()), (vec!["Results.aspx?b=202601&d=3".into()], 269));
}

#[test]
fn a_later_basho_is_newer_whenever_it_was_fetched() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 202603");
    world.ok("--basho 202601");
    let before = world.tables();
    ["fact", "dim"].iter().for_each(|folder| fs::remove_dir_all(world.path(folder)).unwrap());
    world.ok("--basho 202601 --offline");
    world.ok("--basho 202603 --offline");
    assert!(world.tables() == before);
}

#[test]
fn an_older_cached_banzuke_never_brings_back_a_removed_day() {
    let world = World::scraped();
    world.site().edit("Banzuke", "d=7\"", "\"");
    world.ok("--basho 202601 --force --raw-cache off");
    world.ok("--basho 202601 --offline");
    world.ok("--basho 202601");
    assert_eq!((world.asked().len(), world.rows(BOUTS).len(), world.rows(DAYS).len()), (0, 250, 15));
    assert_eq!(world.ok("update --budget 0 --log-level WARN").stderr, "");
}
