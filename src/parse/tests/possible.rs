//! Values that each look right, and cannot be true together.

use super::{BANZUKE, DAY_3, ODD_BANZUKE, PROFILE, assert_refused, edited, shown};
use crate::model::{Banzuke, Day, Results, Side};
use crate::parse::{self, ParseError};

const FINAL_BANZUKE: &str = include_str!("../../../fixtures/sample/raw/honbasho-202602/banzuke.html");

fn banzuke(page: &str) -> Result<Banzuke, ParseError> {
    parse::latest_banzuke(page.as_bytes())
}

/// Reads a page of the sample's third day as one of this basho.
fn third_day(page: &str, basho: &str) -> Result<Results, ParseError> {
    let page = edited(page, "202602", basho);
    parse::results(page.as_bytes(), basho.parse().unwrap(), Day::new(3).unwrap()).map(Option::unwrap)
}

fn swapped(page: &str, one: &str, other: &str) -> String {
    edited(&edited(&edited(page, one, "\0"), other, one), "\0", other)
}

/// Changes the seven or more parts of each tooltip.
fn with_tooltips(page: &str, mut change: impl FnMut(&mut [&str])) -> String {
    let mut pieces: Vec<String> = page.split("title='").map(String::from).collect();
    for piece in &mut pieces[1..] {
        let mut parts: Vec<&str> = piece.splitn(7, ',').collect();
        change(&mut parts);
        *piece = parts.join(",");
    }
    pieces.join("title='")
}

#[test]
fn retirements_before_debuts_are_refused_whether_or_not_anyone_has_retired() {
    for retired in [" 2027.01", " "] {
        let page = with_tooltips(BANZUKE, |parts| parts[5] = retired);
        assert!(banzuke(&page).unwrap().oddities.is_empty());
        assert_refused(banzuke(&with_tooltips(&page, |parts| parts.swap(4, 5))), "careers of Makuuchi");
    }
}

#[test]
fn one_retirement_before_a_debut_is_stored_with_a_warning() {
    let Banzuke { listings, oddities, .. } = banzuke(&swapped(ODD_BANZUKE, "1928.05", "1944.11")).unwrap();
    assert_eq!(shown(listings[0].bio.retired), "192805");
    assert!(oddities.len() == 1 && oddities[0].starts_with("rid 900001's retirement"), "{oddities:?}");
}

#[test]
fn a_profile_that_ends_before_it_begins_is_refused() {
    let read = |page: String| parse::profile(page.as_bytes(), "900001".parse().unwrap());
    assert_refused(read(swapped(PROFILE, "1928.05", "1944.11")), "retirement is before his debut");
    assert_refused(read(swapped(PROFILE, "Birth Date", "Death Date")), "death is before his birth");
    assert!(read(edited(PROFILE, "1944.11", "1928.05")).is_ok());
}

#[test]
fn a_day_is_dated_within_its_basho_which_may_cross_either_end_of_its_month() {
    let dated = |date, basho| third_day(&edited(DAY_3, "February 10, 2026", date), basho);
    for date in ["January 27, 2026", "March 2, 2026"] {
        assert!(dated(date, "202602").unwrap().date.is_some());
    }
    for date in ["January 26, 2026", "March 3, 2026", "February 10, 2025", "October 2, 2026"] {
        assert_refused(dated(date, "202602"), "is outside basho 202602");
    }
    assert_eq!(shown(dated("May 1, 1926", "192602").unwrap().date), "1926-05-01");
    let Results { date, oddities, .. } = dated("February 10, 1962", "192602").unwrap();
    assert_eq!((date, oddities), (None, vec!["the date 1962-02-10 is outside basho 192602".into()]));
}

#[test]
fn a_banzuke_has_the_dates_of_its_own_basho_in_order() {
    let dated = |dates| banzuke(&edited(BANZUKE, "April 5, 2026 - April 7, 2026", dates));
    assert_eq!(shown(dated("April 30, 2026 - May 14, 2026").unwrap().info.end), "2026-05-14");
    assert_refused(dated("May 4, 2026 - May 7, 2026"), "is outside basho");
    assert_refused(dated("April 5, 2026 - July 4, 2026"), "is outside basho");
    assert_refused(dated("April 7, 2026 - April 5, 2026"), "last day is before its first");
}

#[test]
fn a_venue_may_end_in_a_bracket_or_a_number() {
    for venue in ["Imaginary Hall (east wing)", "Imaginary Hall [B]", "Imaginary Hall No. 2", "Dome 2000"] {
        assert_eq!(&*banzuke(&edited(BANZUKE, "Imaginary Hall", venue)).unwrap().info.venue, venue);
    }
    assert_refused(banzuke(&edited(BANZUKE, "Imaginary Hall", "Imaginary Hall 3.2s")), "its venue");
}

/// The third day, with this word as the kimarite of its first bouts and a blank for the others.
fn won_by(word: &str, bouts: usize) -> String {
    let mut pieces = DAY_3.split("<br /></font>");
    let mut page = pieces.next().unwrap().to_owned();
    for (at, rest) in pieces.enumerate() {
        let kimarite = if at < bouts { word } else { "&nbsp;" };
        page += &format!("<br /></font>{kimarite}{}", rest.trim_start_matches(char::is_lowercase));
    }
    page
}

#[test]
fn one_word_for_every_kimarite_is_refused() {
    for word in ["yorikiri", "video", "fusen"] {
        assert_refused(third_day(&won_by(word, 21), "202602"), "every kimarite on it is");
        assert_refused(third_day(&won_by(word, 20), "202602"), "every kimarite on it is");
    }
    let forfeits = edited(&edited(&won_by("fusen", 21), "_shiro", "_fusensho"), "_kuro", "_fusenpai");
    let one_other = won_by("yorikiri", 21).replacen("yorikiri", "izori", 1);
    for page in [won_by("yorikiri", 9), forfeits, one_other] {
        assert_eq!(third_day(&page, "202602").unwrap().bouts.len(), 21);
    }
}

/// The third day with a sidebar, whose strips give its first bouts to the men who lost them.
fn with_strips(reversed: usize) -> String {
    let mut sidebar = String::from("</select>");
    for (at, bout) in third_day(DAY_3, "202602").unwrap().bouts.iter().enumerate() {
        for side in Side::BOTH {
            let mark = if (bout.winner == Some(side)) == (at < reversed) { '●' } else { '○' };
            let rid = shown(bout.pairing.corner(side).rid);
            sidebar += &format!("<br />–○{mark}● <a title='猫錦' href='Rikishi.aspx?r={rid}'>M1e Name</a>");
        }
    }
    edited(DAY_3, "</select>", &sidebar)
}

#[test]
fn results_that_the_strips_reverse_throughout_are_refused() {
    for (basho, year) in [("202602", "2026"), ("192602", "1926")] {
        let read = |page: &str| third_day(&edited(page, ", 2026", &format!(", {year}")), basho);
        assert_eq!(read(&with_strips(0)), read(DAY_3));
        assert_eq!(read(&with_strips(2)), read(DAY_3));
        assert_refused(read(&swapped(&with_strips(0), "_shiro", "_kuro")), "winners of Makuuchi");
        assert_refused(read(&with_strips(8)), "the strips give Makuuchi bout 1 to the other man");
    }
}

#[test]
fn records_that_contradict_the_strips_throughout_are_refused() {
    assert_refused(banzuke(&swapped(FINAL_BANZUKE, "○", "●")), "scores of Makuuchi");
    assert_refused(banzuke(&swapped(BANZUKE, "○", "●")), "scores of");
    assert!(banzuke(&FINAL_BANZUKE.replacen('○', "●", 1)).unwrap().oddities.is_empty());
}

#[test]
fn strips_may_lack_bouts_only_if_they_are_short_or_old() {
    let with_gaps = edited(FINAL_BANZUKE, "●", "–");
    assert_refused(banzuke(&with_gaps), "scores of Makuuchi");
    assert!(banzuke(&edited(&with_gaps, "2026", "1926")).is_ok());
    assert!(banzuke(&edited(FINAL_BANZUKE, "●", "")).is_ok());
}
