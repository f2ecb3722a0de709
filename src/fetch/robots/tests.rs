use super::*;

const PAGE: &str = "/Results.aspx?b=202601&d=3";

fn allows(robots_txt: impl AsRef<[u8]>, path: &str) -> bool {
    Rules::parse(robots_txt.as_ref()).allow(&format!("http://example.com{path}").parse().unwrap())
}

#[test]
fn the_groups_that_name_us_replace_those_for_everyone() {
    for (text, expected) in [
        ("", true),
        ("User-agent: *\nDisallow: /", false),
        ("User-agent: sumodata/0.1.0\nDisallow: /", false),
        ("User-agent: SUMODATA (+me@example.com)\nDisallow: /", false),
        ("User-agent: other, sumodata\nDisallow: /", false),
        ("User-agent: sumodata\n\nSitemap: /map\nUser-agent: other\nDisallow: /", false),
        ("User-agent: sumodata-fork\nUser-agent: sumo\nUser-agent:\nDisallow: /", true),
        ("User-agent: *\nDisallow: /\nUser-agent: sumodata\nDisallow:", true),
        ("User-agent: *\nDisallow: /\nUser-agent: sumodata", true),
        ("User-agent: sumodata\nDisallow:\nUser-agent: other\nDisallow: /", true),
        ("User-agent: sumodata\nCrawl-delay: 2\n\nUser-agent: other\nDisallow: /", true),
        (
            "User-agent: sumodata\nAllow: /x\nUser-agent: *\nAllow: /\nUser-agent: sumodata\nDisallow: /",
            false,
        ),
        ("Disallow: /\nUser-agent: *\nDisallow: /private", true),
        ("Disallow: /", false),
    ] {
        assert_eq!(allows(text, PAGE), expected, "{text}");
    }
}

#[test]
fn the_longest_match_decides_and_allow_wins_a_tie() {
    for (rules, expected) in [
        ("Disallow:\nDisallow: /", false),
        ("Disallow: /\nDisallow:\nAllow:", false),
        ("Disallow: /\nAllow: /Results", true),
        ("Allow: /\nDisallow: /Results", false),
        ("Allow: /Results\nDisallow: /Results.aspx?b=2026", false),
        ("Disallow: /Results\nAllow: /Results", true),
        ("Allow: /%52%65%73\nDisallow: /Resu", false),
        ("Disallow: /\nAllow: /$", false),
    ] {
        assert_eq!(allows(format!("User-agent: *\n{rules}"), PAGE), expected, "{rules}");
    }
}

#[test]
fn patterns_have_wildcards_an_anchor_and_percent_encoding() {
    for (pattern, path, matches) in [
        ("/results", PAGE, false),
        ("Results.aspx", PAGE, true),
        ("*", PAGE, true),
        ("/*?", PAGE, true),
        ("/*?", "/Banzuke.aspx", false),
        ("/*.aspx$", "/Banzuke.aspx", true),
        ("/*.aspx$", PAGE, false),
        ("/*b=*&d=3$", PAGE, true),
        ("/*d=*b=", PAGE, false),
        ("/**3*$", PAGE, true),
        ("/a*a$", "/a", false),
        ("/*ab$", "/abab", true),
        ("/a$b", "/a$b", true),
        ("/%52esults", PAGE, true),
        ("/相撲", "/%e7%9b%b8%E6%92%B2", true),
        ("/%E7%9B%B8", "/相撲", true),
        ("/a%2A", "/a*", true),
        ("/a%2A", "/ab", false),
        ("/a%24", "/a$b", true),
        ("/100%", "/100%", true),
    ] {
        assert_eq!(!allows(format!("User-agent: *\nDisallow: {pattern}"), path), matches, "{pattern} {path}");
    }
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let utf16: Vec<u8> =
        "\u{feff}User-agent: *\r\nDisallow: /\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [
        &utf16,
        "\u{feff}User-agent: *\r\nDisallow: /\r\n".as_bytes(),
        b"User-agent: *\rDisallow: /",
        b"  user-AGENT\t:\t* # all\n\n# of it\n DISALLOW : / # please",
        b"User agent: *\nDissallow: /",
        b"User-agent *\nDisallow /",
        b"User-agent: *\n# caf\xe9\nDisallow: /\xff[(\nnonsense\nCrawl-delay: soon\nDisallow: /",
    ] {
        assert!(!allows(text, PAGE), "{}", String::from_utf8_lossy(text));
    }
    assert!(allows("<html><body>Not found: sorry</body></html>", PAGE));
}

#[test]
fn a_huge_rule_hides_no_other() {
    let huge = format!("User-agent: *\nDisallow: /{}x\nDisallow: /Banzuke", "*a".repeat(100_000));
    assert!(allows(&huge, &format!("/{}", "a".repeat(2000))));
    assert!(!allows(&huge, "/Banzuke.aspx"));
}

#[test]
fn a_line_that_the_limit_cuts_is_not_read() {
    let (start, read_part) = ("User-agent: *\nDisallow: /\n", "\nAllow: /");
    let padding = "#".repeat(MAX_BYTES - start.len() - read_part.len());
    assert!(!allows(format!("{start}{padding}{read_part}public"), PAGE));
}

#[test]
fn the_crawl_delay_is_the_longest_that_is_meant_for_us() {
    for (text, seconds) in [
        ("User-agent: *\nCrawl-delay: 2.5", 2.5),
        ("User-agent: *\nCrawl-delay: 9\nUser-agent: sumodata\nCrawl-delay: 2\nCrawl-delay: 3", 3.0),
        ("User-agent: other\nCrawl-delay: 9", 0.0),
        ("Crawl-delay: 4\nUser-agent: *\nDisallow:", 4.0),
        ("User-agent: *\nCrawl-delay: -1\nCrawl-delay: NaN\nCrawl-delay:", 0.0),
    ] {
        assert_eq!(Rules::parse(text.as_bytes()).crawl_delay(), seconds, "{text}");
    }
}
