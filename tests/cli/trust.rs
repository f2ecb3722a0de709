//! A 200 counts only if it is whole and is the page asked for.

use crate::support::*;

fn bad_pages(world: &World) -> Vec<(&'static str, Fault, &'static str)> {
    let changed = |path, old, new| Fault::Body(world.site().page(path).unwrap().replace(old, new));
    let (day, banzuke) = ("/Results.aspx?b=202601&d=9", "/Banzuke.aspx?b=202601");
    vec![
        ("b=202601&d=9", Fault::Cut, "cut short"),
        ("b=202601&d=9", Fault::Body("<html><h1>Server Error</h1></html>".into()), "may be an error page"),
        ("b=202601&d=9", Fault::Instead("/Results.aspx?b=202601&d=15".into()), "another page"),
        ("b=202601&d=9", Fault::Instead("/Results.aspx?b=202603&d=9".into()), "basho 202603"),
        ("b=202601&d=9", Fault::Instead("/Results.aspx?b=202602&d=9".into()), "strips reach day 9"),
        ("b=202601&d=9", changed(day, "tk_", "bout_"), "structure"),
        ("b=202601&d=9", Fault::Bomb, "limit of 16 MiB"),
        ("Banzuke.aspx?b=202601", Fault::Instead("/Banzuke.aspx?b=202603".into()), "basho 202603"),
        ("Banzuke.aspx?b=202601", Fault::Instead("/Banzuke.aspx?b=202602".into()), "empty frame"),
        ("Banzuke.aspx?b=202601", changed(banzuke, "Results.aspx", "Day.aspx"), "day table have no links"),
        ("Banzuke.aspx?b=202601", changed(banzuke, "<a title=", "<a data-title="), "tooltips of Makuuchi"),
        ("b=202601&d=9", changed(day, "\"tk_kim\">", "\"tk_kim\"><span>3.2s</span>"), "more than a kimarite"),
    ]
}

#[test]
fn a_bad_page_is_retried_never_cached_and_named() {
    let world = World::with(&[202601, 202603]);
    world.ok("--basho 202601");
    let before = world.tables();
    for (page, fault, cause) in bad_pages(&world) {
        world.site().fail(page, fault, 2);
        world.exits(1, "--basho 202601 --force --raw-cache refresh --attempts 2").logs(page).logs(cause);
        assert_eq!(world.asked().iter().filter(|path| path.contains(page)).count(), 2, "{cause}");
        world.ok("--basho 202601 --force --offline");
        assert!(world.tables() == before, "{cause}");
    }
}

#[test]
fn a_basho_that_fails_writes_nothing() {
    let world = World::with(&[202601]);
    world.site().fail("d=16", Fault::Status(500), 3);
    world.exits(1, "--basho 202601");
    assert!(world.tables().is_empty());
}

#[test]
fn a_day_that_no_strip_has_reached_may_be_empty() {
    let world = World::with(&[202601]);
    world.change(|tournament| tournament.progress = Progress::after(2));
    world.site().fail("d=3", Fault::Instead("/Results.aspx?b=202601&d=9".into()), 9);
    assert_eq!(world.ok("--basho 202601 --log-level WARN").stderr, "");
    assert!(world.asked().len() == 4 && !world.path("raw/honbasho-202601/results_d03.html").exists());
    assert_eq!(world.columns(DAYS, "day date"), ["1 2026-01-08", "2 2026-01-09", "3 "]);
    let before = world.tables();
    world.ok("--basho 202601 --offline --force").logs("not published yet");
    assert!(world.tables() == before);
}

/// The banzuke of 202601, with one part of every tooltip changed.
fn with_tooltips(world: &World, part: usize, text: &str) -> Fault {
    let page = world.site().page("/Banzuke.aspx?b=202601").unwrap();
    let mut pieces: Vec<String> = page.split("title='").map(String::from).collect();
    for piece in &mut pieces[1..] {
        let mut parts: Vec<&str> = piece.splitn(8, ',').collect();
        parts[part] = text;
        *piece = parts.join(",");
    }
    Fault::Body(pieces.join("title='"))
}

#[test]
fn a_part_of_the_tooltips_that_goes_blank_wipes_no_column() {
    let world = World::scraped();
    let before = world.tables();
    for (part, text, code, cause) in [
        (0, "", 0, "are kept, in shikona_ja"),
        (1, "", 1, "no stable"),
        (1, " -", 0, "are kept, in heya"),
        (6, "", 0, "are kept, in height_cm, weight_kg"),
    ] {
        let page = with_tooltips(&world, part, text);
        world.site().fail("Banzuke", page, 1);
        world.exits(code, "--basho 202601 --raw-cache refresh --attempts 1").logs(cause);
        assert!(world.tables() == before, "{cause}");
    }
}

#[test]
fn records_that_contradict_the_strips_throughout_are_refused() {
    let world = World::with(&[202601]);
    let page = world.site().page("/Banzuke.aspx?b=202601").unwrap();
    let swap = |cell: &str| {
        let (wins, rest) = cell.split_once('-').unwrap();
        let (losses, rest) = rest.split_at(rest.find([' ', '<']).unwrap());
        format!("&b=202601'>{losses}-{wins}{rest}")
    };
    let mut cells = page.split("&b=202601'>");
    let swapped = cells.next().unwrap().to_owned() + &cells.map(swap).collect::<String>();
    world.site().fail("Banzuke", Fault::Body(swapped), 1);
    let refused = world.exits(1, "--basho 202601 --attempts 1 --json");
    assert_eq!(refused.logs("strip does not come to").json()["error_kind"], "site_changed");
    assert!(!world.path(BANZUKE).exists());
}
