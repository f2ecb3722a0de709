//! A page that is refused: its evidence, its `error_kind` and its advice.

use std::fs;
use std::path::MAIN_SEPARATOR_STR;

use crate::support::*;

const KEPT: &str = "raw/refused/Banzuke-aspx-b-202601.html";

fn error_page(title: &str) -> String {
    format!("<html><head><title>{title}</title></head><body><p>Sorry</p></body></html>")
}

#[test]
fn the_last_refused_page_of_an_address_is_kept_and_named_even_without_a_cache() {
    let world = World::with(&[202601]);
    for title in ["Busy", "Busier", "Sign in"] {
        world.site().fail("Banzuke", Fault::Body(error_page(title)), 1);
    }
    world
        .exits(1, "--basho 202601 --raw-cache off")
        .logs(&KEPT.replace('/', MAIN_SEPARATOR_STR))
        .logs("titled \"Sign in\"");
    assert_eq!(world.read(KEPT), error_page("Sign in"));

    world.site().fail("Banzuke", Fault::Body(error_page("Again")), 3);
    world.wait(48).exits(1, "--basho 202601");
    assert_eq!(world.read(KEPT), error_page("Again"));
    assert_eq!(fs::read_dir(world.path("raw/refused")).unwrap().count(), 1);
    assert!(!world.path("raw/honbasho-202601/banzuke.html").exists());
}

#[test]
fn a_page_that_a_retry_makes_good_leaves_nothing() {
    let world = World::with(&[202601]);
    world.site().fail("Banzuke", Fault::Body(error_page("Busy")), 2);
    world.ok("--basho 202601");
    assert!(!world.path("raw/refused").exists());
}

#[test]
fn the_oldest_pages_make_room_for_the_twentieth() {
    let world = World::with(&[202601]);
    let old_page = |age: u64| format!("raw/refused/page-{age}.html");
    for age in 1..=22 {
        world.write(&old_page(age), "old");
        // In the future, so that the new page stays only because it is new.
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(5_000_000_000 - age * 60);
        fs::File::options().write(true).open(world.path(&old_page(age))).unwrap().set_modified(time).unwrap();
    }
    world.site().fail("Banzuke", Fault::Body(error_page("Busy")), 3);
    world.exits(1, "--basho 202601");
    let left: Vec<u64> = (1..=22).filter(|&age| world.path(&old_page(age)).exists()).collect();
    assert_eq!(left, (1..=19).collect::<Vec<_>>());
    assert!(world.path(KEPT).exists());
}

#[test]
fn a_page_that_cannot_be_kept_is_still_the_error() {
    let world = World::with(&[202601]);
    world.write("raw/refused", "in the way");
    world.site().fail("Banzuke", Fault::Body(error_page("Busy")), 3);
    let failed = world.exits(1, "--basho 202601 --json");
    assert_eq!(failed.logs("could not be kept").json()["error_kind"], "site_refused");
}

#[test]
fn each_cause_has_its_kind_and_its_advice() {
    let redesigned =
        World::with(&[202601]).site().page("/Results.aspx?b=202601&d=2").unwrap().replace("tk_", "bout_");
    for (fault, kind, advice) in [
        (Fault::Reset, "site_unavailable", "again later"),
        (Fault::Status(500), "site_unavailable", "again later"),
        (Fault::Status(404), "site_unavailable", "again later"),
        (Fault::Status(429), "site_unavailable", "longer --delay"),
        (Fault::Cut, "site_unavailable", "again later"),
        (Fault::Status(401), "site_refused", "SUMODATA_CONTACT"),
        (Fault::Status(403), "site_refused", "SUMODATA_CONTACT"),
        (Fault::Status(451), "site_refused", "--base-url"),
        (Fault::Bomb, "site_refused", "--base-url"),
        (Fault::Body(error_page("Sign in")), "site_refused", "--base-url"),
        (Fault::Body(redesigned), "site_changed", "upgrade"),
    ] {
        let world = World::with(&[202601]);
        world.site().fail("d=2$", fault, 2);
        let failed = world.exits(1, "--basho 202601 --json --attempts 2");
        assert_eq!(failed.logs(advice).logs("attempts: 2").json()["error_kind"], kind, "{}", failed.stderr);
        assert_eq!(failed.stderr.contains("later"), kind == "site_unavailable", "{}", failed.stderr);
    }
}
