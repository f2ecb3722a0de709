//! Pauses, retries, robots.txt and the User-Agent.

use crate::support::*;

const ONE_PAGE: &str = "--basho 202602 --json --delay 0";

#[test]
fn the_user_agent_has_the_version_and_the_contact() {
    let world = World::with(&[202601]);
    let product = concat!("user-agent: sumodata/", env!("CARGO_PKG_VERSION"));
    for (contact, expected) in
        [("", product.into()), ("me@example.com", format!("{product} (+me@example.com)"))]
    {
        world.finish(0, world.command(ONE_PAGE).env("SUMODATA_CONTACT", contact));
        let site = world.site();
        assert_eq!(site.requests[0].path, "/robots.txt");
        assert!(site.requests.iter().all(|request| request.headers.lines().any(|line| line == expected)));
    }
}

#[test]
fn a_proxy_setting_does_not_capture_loopback() {
    let (world, proxy) = (World::with(&[202601]), World::with(&[]));
    world.finish(
        0,
        world
            .command(ONE_PAGE)
            .env("HTTP_PROXY", &proxy.address)
            .env_remove("NO_PROXY")
            .env_remove("no_proxy"),
    );
    assert_eq!((world.asked().len(), proxy.site().requests.len()), (1, 0));
}

#[test]
fn every_non_200_is_retried_with_doubling_waits() {
    for fault in
        [Fault::Status(404), Fault::Status(503), Fault::Header(302, "Location: /elsewhere"), Fault::Reset]
    {
        let world = World::with(&[202601]);
        world.site().fail("Banzuke", fault, 6);
        let failed = world.exits(1, ONE_PAGE);
        assert_eq!(failed.says("Banzuke.aspx?b=202602").json()["ok"], false);
        assert_eq!((world.asked().len(), failed.json()["seconds"].as_f64()), (3, Some(1.0 + 2.0)));
        let passed = world.ok(&format!("{ONE_PAGE} --attempts 4")).json();
        assert_eq!(
            (passed["retries"].as_u64(), passed["seconds"].as_f64()),
            (Some(3), Some(1.0 + 2.0 + 4.0))
        );
    }
}

#[test]
fn a_short_retry_after_is_waited_for() {
    let world = World::with(&[202601]);
    world.site().fail("Banzuke", Fault::Header(429, "Retry-After: 300"), 1);
    assert_eq!(world.ok(ONE_PAGE).json()["seconds"], 300.0);
}

#[test]
fn a_long_retry_after_stops_the_run_and_the_next_ones() {
    let world = World::with(&[202601, 202603, 202605]);
    world.site().fail("b=202603&d=1$", Fault::Header(503, "Retry-After: 7200"), 1);
    world.exits(1, "--basho 2026").says("no requests until 2026-12-01T14:00");
    assert_eq!(world.asked().last().unwrap(), "Results.aspx?b=202603&d=1");
    assert_eq!(world.columns(BASHO, "basho"), ["202601"]);
    world.wait(1).exits(1, "update").says("Retry-After");
    assert_eq!(world.site().requests.len(), 0);
    world.wait(1).ok("update");
}

#[test]
fn robots_txt_is_obeyed() {
    for (rules, code, pages, seconds) in [
        ("User-agent: *\nDisallow: /Banzuke", 1, 0, 0.0),
        ("User-agent: *\nDisallow: /\n\nUser-agent: SumoData\nAllow: /", 0, 1, 0.0),
        ("User-agent: other\nDisallow: /", 0, 1, 0.0),
        ("User-agent: *\nCrawl-delay: 7", 0, 1, 7.0),
        ("User-agent: *\nCrawl-delay: inf", 1, 0, 0.0),
    ] {
        let world = World::with(&[202601]);
        world.site().robots = Some(rules.into());
        assert_eq!(world.exits(code, ONE_PAGE).json()["seconds"], seconds, "{rules}");
        assert_eq!(world.asked().len(), pages, "{rules}");
    }
}

#[test]
fn a_4xx_for_robots_txt_allows_all_and_a_5xx_nothing() {
    let world = World::with(&[202601]);
    world.site().fail("robots", Fault::Status(403), 1);
    assert_eq!(world.ok(ONE_PAGE).json()["requests"], 2);
    world.site().fail("robots", Fault::Status(500), 3);
    assert_eq!(world.exits(1, ONE_PAGE).says("robots.txt: HTTP 500").json()["requests"], 3);
    assert_eq!(world.asked(), [""; 0]);
}

#[test]
fn a_moved_robots_txt_is_followed() {
    let world = World::with(&[202601]);
    world.site().fail("robots", Fault::Header(301, "Location: /rules"), 1);
    world.site().fail("rules", Fault::Body("User-agent: *\nDisallow: /".into()), 1);
    world.exits(1, ONE_PAGE).says("forbids");
}
