//! Pauses, retries, redirects, robots.txt and the User-Agent.

use crate::support::*;

const ONE_PAGE: &str = "--basho 202602 --json --delay 0";

#[test]
fn the_user_agent_has_the_version_and_the_contact() {
    let world = World::with(&[202601]);
    let product = concat!("user-agent: sumodata/", env!("CARGO_PKG_VERSION"));
    for (contact, expected) in [
        ("", product.into()),
        ("me@example.com", format!("{product} (+me@example.com)")),
        ("example.jp/相撲\r\nZoë", format!("{product} (+example.jp/%e7%9b%b8%e6%92%b2  zo%c3%ab)")),
    ] {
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
        [Fault::Status(404), Fault::Status(503), Fault::Status(302), Fault::Status(204), Fault::Reset]
    {
        let world = World::with(&[202601]);
        world.site().fail("Banzuke", fault, 6);
        let failed = world.exits(1, ONE_PAGE);
        assert_eq!(failed.logs("Banzuke.aspx?b=202602").json()["ok"], false);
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
    world.exits(1, "--basho 2026").logs("no requests until 2026-12-01T14:00");
    assert_eq!(world.asked().last().unwrap(), "Results.aspx?b=202603&d=1");
    assert_eq!(world.columns(BASHO, "basho"), ["202601"]);
    world.wait(1).exits(1, "update").logs("Retry-After");
    assert_eq!(world.site().requests.len(), 0);
    world.wait(1).ok("update");
}

#[test]
fn robots_txt_is_obeyed() {
    for (rules, code, pages, seconds) in [
        ("User-agent: *\nDisallow: /Banzuke", 1, 0, 0.0),
        ("User-agent: *\nDisallow: /\n\nUser-agent: SumoData\nAllow: /", 0, 1, 0.0),
        ("User-agent: other\nDisallow: /", 0, 1, 0.0),
        ("User-agent: sumodata/0.1.0\nDisallow: /", 1, 0, 0.0),
        ("User-agent: *\nDisallow:\nDisallow: /", 1, 0, 0.0),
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
    assert_eq!(world.exits(1, ONE_PAGE).logs("robots.txt: HTTP 500").json()["requests"], 3);
    assert_eq!(world.asked(), [""; 0]);
}

#[test]
fn a_moved_robots_txt_is_followed() {
    let world = World::with(&[202601]);
    world.site().fail("robots", Fault::Header(301, "Location: /rules"), 1);
    world.site().fail("rules", Fault::Body("User-agent: *\nDisallow: /".into()), 1);
    world.exits(1, ONE_PAGE).logs("forbids");
}

#[test]
fn any_2xx_for_robots_txt_is_read_and_a_429_is_not_a_missing_file() {
    let world = World::with(&[202601]);
    world.site().fail("robots", Fault::Status(204), 1);
    assert_eq!(world.ok(ONE_PAGE).json()["requests"], 2);
    world.site().fail("robots", Fault::Status(429), 3);
    assert_eq!(world.exits(1, ONE_PAGE).json()["error_kind"], "site_unavailable");
    assert_eq!(world.asked(), [""; 0]);
}

#[test]
fn robots_txt_is_read_again_after_a_day() {
    let world = World::with(&[202601, 202603]);
    world.site().fail("robots", Fault::Body("".into()), 1);
    world.site().robots = Some("User-agent: *\nDisallow: /".into());
    let failed = world.exits(1, "--basho 2026 --delay 3600 --json");
    assert_eq!(failed.logs("forbids").json()["error_kind"], "site_refused");
    assert_eq!((world.asked().len(), world.site().requests.len()), (24, 26));
}

#[test]
fn a_redirect_on_the_site_is_followed_paced_and_counted() {
    for status in [301, 302, 303, 307, 308] {
        let world = World::with(&[202601]);
        world.site().fail("b=202602$", Fault::Header(status, "Location: Banzuke.aspx?b=202602&l=e"), 1);
        let json = world.ok("--basho 202602 --json --delay 7").json();
        assert_eq!(world.asked(), ["Banzuke.aspx?b=202602", "Banzuke.aspx?b=202602&l=e"]);
        assert_eq!((json["requests"].as_u64(), json["seconds"].as_f64()), (Some(3), Some(14.0)));
    }
}

#[test]
fn five_redirects_are_followed_and_not_a_sixth() {
    for (redirects, code) in [(5, 0), (6, 1)] {
        let world = World::with(&[202601]);
        world.site().fail("Banzuke", Fault::Header(302, "Location: /Banzuke.aspx?b=202602"), redirects);
        world.exits(code, ONE_PAGE);
        assert_eq!(world.asked().len(), 6);
    }
}

#[test]
fn a_redirect_to_an_error_page_is_retried_from_its_start() {
    let world = World::with(&[202601]);
    world.site().fail("Banzuke", Fault::Header(302, "Location: /Error.aspx"), 2);
    world.exits(1, &format!("{ONE_PAGE} --attempts 2")).logs("/Error.aspx): HTTP 404");
    assert_eq!(world.asked(), ["Banzuke.aspx?b=202602", "Error.aspx"].repeat(2));
}

#[test]
fn a_redirect_is_under_robots_txt() {
    let world = World::with(&[202601]);
    world.site().robots = Some("User-agent: *\nDisallow: /private".into());
    world.site().fail("Banzuke", Fault::Header(302, "Location: /private/page"), 3);
    assert_eq!(world.exits(1, ONE_PAGE).logs("robots.txt forbids").json()["error_kind"], "site_refused");
    assert_eq!(world.asked(), ["Banzuke.aspx?b=202602"]);
}

#[test]
fn a_redirect_does_not_go_past_the_budget() {
    let world = World::with(&[202601]);
    world.ok("update --budget 0");
    world.site().fail("Rikishi", Fault::Header(302, "Location: /Rikishi.aspx?r=900001"), 99);
    world.command("update --budget 2").output().unwrap();
    assert_eq!(world.asked().iter().filter(|path| path.starts_with("Rikishi")).count(), 2);
}

#[test]
fn a_move_to_another_host_is_not_followed_and_names_the_base_url() {
    let (world, other) = (World::with(&[202601]), World::with(&[202601]));
    let address = other.address.replace("127.0.0.1", "localhost");
    let location = format!("Location: {address}/Banzuke.aspx?b=202602").leak();
    world.site().fail("Banzuke", Fault::Header(301, location), 3);
    let failed = world.exits(1, ONE_PAGE);
    assert_eq!(failed.logs(&format!("use --base-url {address}")).json()["error_kind"], "site_refused");
    assert_eq!((world.asked().len(), other.site().requests.len()), (1, 0));
    world.ok(&format!("{ONE_PAGE} --base-url {address}"));
}

#[test]
fn a_robots_txt_on_another_host_is_obeyed_and_its_failure_names_the_move() {
    let (world, other) = (World::with(&[202601]), World::with(&[]));
    let address = other.address.replace("127.0.0.1", "localhost");
    world.site().fail("robots", Fault::Header(301, format!("Location: {address}/robots.txt").leak()), 2);
    other.site().robots = Some("User-agent: *\nDisallow: /".into());
    world.exits(1, ONE_PAGE).logs("forbids");
    other.site().fail("robots", Fault::Reset, 1);
    world.exits(1, ONE_PAGE).logs(&format!("use --base-url {address}"));
}

/// The clock is the real one here: a run that ignored the signal would wait for an hour, or time out.
#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_pause_or_a_hanging_request_and_nothing_more_is_asked() {
    use std::process::{Command, Stdio};
    for is_answered in [true, false] {
        let world = World::with(&[202601]);
        let (report, reported) = std::sync::mpsc::channel();
        world.site().fail("robots", Fault::Hang(report), 1);
        let mut command = world.command("--basho 202601 --delay 3600 --json");
        command.env_remove("SUMODATA_TEST_CLOCK").stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = command.spawn().unwrap();
        let mut request = reported.recv().unwrap();
        if is_answered {
            use std::io::{Read, Write};
            request.write_all(b"HTTP/1.1 404 X\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").unwrap();
            request.read_to_end(&mut Vec::new()).unwrap();
        }
        let kill = format!("kill -INT {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());

        let output = child.wait_with_output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && log.contains("interrupted") && !log.contains("timed out"),
            "{log}"
        );
        assert_eq!(world.site().requests.len(), 1);
    }
}
