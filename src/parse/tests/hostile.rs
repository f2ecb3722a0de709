use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{DAY_3, ODD_BANZUKE, PROFILE, assert_refused, edited};
use crate::model::{Day, ErrorKind, Results};
use crate::parse::{self, ParseError};

fn parse_day_3(page: &[u8]) -> Result<Option<Results>, ParseError> {
    parse::results(page, "202602".parse().unwrap(), Day::new(3).unwrap())
}

#[test]
fn pages_built_to_be_slow_are_refused_or_read() {
    let with = |filler: String| edited(DAY_3, "<h1>", &format!("{filler}<h1>"));
    assert_refused(parse_day_3(with("<div>".repeat(100_000)).as_bytes()), "nested over 100 deep");
    assert_refused(parse_day_3(with("<br>".repeat(300_001)).as_bytes()), "over 300000 tags");
    let attributes: String = (0..100_000).map(|n| format!(" a{n} class=c{n}")).collect();
    assert_eq!(parse_day_3(with(format!("<hr{attributes}>")).as_bytes()), parse_day_3(DAY_3.as_bytes()));
}

#[test]
fn a_huge_label_is_refused() {
    let long = format!(">{}<", "x".repeat(201));
    assert_refused(parse_day_3(edited(DAY_3, ">Juryo<", &long).as_bytes()), "over 200 bytes");
    for label in [">Ms9<", ">Nasufuji<"] {
        assert_refused(parse::latest_banzuke(edited(ODD_BANZUKE, label, &long).as_bytes()), "over 200 bytes");
    }
}

#[test]
fn a_refusal_has_the_kind_of_its_cause_and_a_safe_title() {
    use ErrorKind::{SiteChanged, SiteRefused, SiteUnavailable};
    let error_page = "<html><title>\n Runtime &amp; Error </title><table></table></html>";
    let cut_in_a_link = &DAY_3[..DAY_3.rfind("Nowhere").unwrap()];
    let hostile_title = format!("<TITLE>\u{1b}[2J\u{202e}{}</TITLE></html>", "x".repeat(500));
    let short_title = format!("[2J{}...", "x".repeat(77));
    for (page, kind, title) in [
        (error_page, SiteRefused, Some("Runtime & Error")),
        ("Forbidden", SiteRefused, None),
        (&hostile_title, SiteRefused, Some(&*short_title)),
        ("", SiteUnavailable, None),
        (&[cut_in_a_link, "'>", error_page].concat(), SiteUnavailable, Some("Invented")),
        (&[cut_in_a_link, "'></body></html>"].concat(), SiteUnavailable, Some("Invented")),
        (&edited(DAY_3, "Day 3", "Day 4"), SiteUnavailable, Some("Invented")),
        (&edited(DAY_3, "tk_", "bout_"), SiteChanged, Some("Invented")),
        (&edited(DAY_3, "layout", "grid"), SiteChanged, Some("Invented")),
    ] {
        let refusal = parse_day_3(page.as_bytes()).unwrap_err().refusal(page.as_bytes());
        assert_eq!((refusal.kind, refusal.title.as_deref()), (kind, title), "{}", refusal.cause);
    }
}

const SCRAPS: [&str; 12] =
    ["<", ">", "'", "</td>", "<tr>", "</table>", "<!--", "<script>", "<svg>", "\0", "99999999999", "星,("];

/// The page with pieces cut out, repeated or put in.
fn mangled(page: &'static str) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec((0..page.len(), 0..300usize, 0..SCRAPS.len() + 2), 1..6).prop_map(move |edits| {
        let mut page = page.to_owned();
        for (at, length, kind) in edits {
            let span = page.floor_char_boundary(at)..page.floor_char_boundary(at + length);
            match SCRAPS.get(kind) {
                Some(scrap) => page.insert_str(span.start, scrap),
                None if kind == SCRAPS.len() => page.replace_range(span, ""),
                None => page.insert_str(span.start, &page.clone()[span]),
            }
        }
        page.into_bytes()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mangled_day_is_refused_or_has_unique_keys(page in mangled(DAY_3)) {
        if let Ok(Some(results)) = parse_day_3(&page) {
            let pairings: Vec<_> = results.bouts.iter().map(|bout| &bout.pairing).chain(&results.unfought).collect();
            let keys: HashSet<_> = pairings.iter().map(|pairing| (&pairing.card, pairing.number)).collect();
            prop_assert!(!keys.is_empty() && keys.len() == pairings.len());
            prop_assert!(results.bouts.iter().all(|bout| !bout.kimarite.starts_with(['=', '+', '-', '@'])));
        }
    }

    #[test]
    fn a_mangled_banzuke_is_refused_or_has_unique_wrestlers(page in mangled(ODD_BANZUKE)) {
        if let Ok(banzuke) = parse::latest_banzuke(&page) {
            let rids: HashSet<_> = banzuke.entries().map(|entry| entry.rid).collect();
            prop_assert!(!rids.is_empty() && rids.len() == banzuke.listings.len());
        }
    }

    #[test]
    fn a_mangled_profile_is_refused_or_is_one_line_of_text(page in mangled(PROFILE)) {
        if let Ok(Some(profile)) = parse::profile(&page, "900001".parse().unwrap()) {
            prop_assert!(!profile.full_name.contains(char::is_control) && !profile.heya_history.contains(" - "));
        }
    }

    #[test]
    fn a_page_cut_anywhere_is_refused(length in 0..DAY_3.trim_end().len()) {
        prop_assert_eq!(parse_day_3(&DAY_3.as_bytes()[..length]), Err(ParseError::Cut));
    }
}
