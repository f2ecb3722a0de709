//! Whatever happens to a page's markup, it gives the same rows or an error, and never other rows.
//!
//! A run tries a seeded share of the changes. `SUMODATA_SWEEP=7` tries them all, with that seed.

use std::fmt::Debug;

use scraper::Html;

use super::mutation::{Change, changed, changes, kinds};
use super::{BANZUKE, DAY, PROFILE};
use crate::model::{Banzuke, Day, Profile, Results};
use crate::parse::{self, ParseError};

/// A run makes one change in so many.
const SHARE: usize = 12;

/// These take away or add what the site itself could, so no parser can tell.
fn changes_content(selector: &str, change: &Change, page: &str) -> bool {
    match change {
        // A pair can meet twice in a playoff.
        Change::Double => page.contains("Yusho Playoffs"),
        // Every row of a profile is optional.
        Change::Drop => {
            page.contains("rikishidata") && ["> tbody", "> table"].iter().any(|end| selector.ends_with(end))
        }
        // A venue can end in a number.
        Change::Append(text) => {
            text.trim() == "2026" && selector.ends_with("h2") && page.contains("short_rank")
        }
        _ => false,
    }
}

/// The changes that give other rows, and those that are refused although they touch no text or structure.
fn faults<T: PartialEq + Debug>(
    page: &str,
    seed: u64,
    read: impl Fn(&[u8]) -> Result<Option<T>, ParseError>,
) -> Vec<String> {
    let right = read(page.as_bytes()).unwrap();
    assert!(right.is_some());
    let full_seed = std::env::var("SUMODATA_SWEEP").ok().map(|seed| seed.parse().unwrap());
    let (seed, share) = full_seed.map_or((seed, SHARE), |seed| (seed, 1));
    let (html, mut random, mut faults) =
        (Html::parse_document(page), fastrand::Rng::with_seed(seed), Vec::new());
    for (selector, targets) in kinds(&html) {
        let attributes =
            targets.iter().flat_map(|target| target.value().attrs()).map(|(name, _)| name.to_owned());
        for change in changes(attributes.collect(), &mut random) {
            if random.usize(..share) > 0 || changes_content(&selector, &change, page) {
                continue;
            }
            match read(changed(html.root_element(), &mut &targets[..], &change).as_bytes()) {
                Ok(rows) if rows != right => faults.push(format!("misread: {selector}, {change:?}")),
                Err(error) if is_harmless(&change) => {
                    faults.push(format!("refused: {selector}, {change:?}: {error}"))
                }
                _ => {}
            }
        }
    }
    faults
}

fn is_harmless(change: &Change) -> bool {
    match change {
        Change::Before(scrap) | Change::After(scrap) | Change::Prepend(scrap) | Change::Append(scrap) => {
            scrap.starts_with("<script") || scrap.starts_with("<style")
        }
        _ => matches!(change, Change::AddAttribute | Change::AddClass),
    }
}

fn banzuke_faults(page: &str, seed: u64) -> Vec<String> {
    faults(page, seed, |page| Ok(Some(Banzuke { oddities: Vec::new(), ..parse::latest_banzuke(page)? })))
}

fn results_faults(page: &str, seed: u64, basho: &str, day: usize) -> Vec<String> {
    faults(page, seed, |page| {
        let results = parse::results(page, basho.parse().unwrap(), Day::new(day).unwrap())?;
        // The link to a playoff is no row, and the banzuke has it too.
        Ok(results.map(|results| Results { oddities: Vec::new(), lists_playoff: false, ..results }))
    })
}

fn profile_faults(page: &str, seed: u64, rid: &str) -> Vec<String> {
    faults(page, seed, |page| {
        Ok(parse::profile(page, rid.parse().unwrap())?
            .map(|profile| Profile { oddities: Vec::new(), ..profile }))
    })
}

#[test]
fn a_changed_banzuke_is_never_misread() {
    assert_eq!(banzuke_faults(BANZUKE, 1), [""; 0]);
}

#[test]
fn a_changed_day_is_never_misread() {
    assert_eq!(results_faults(DAY, 2, "202604", 2), [""; 0]);
}

#[test]
fn a_changed_playoff_of_one_bout_is_never_misread() {
    let page = include_str!("../../../fixtures/sample/raw/honbasho-202602/playoff.html");
    assert_eq!(results_faults(page, 3, "202602", 16), [""; 0]);
}

#[test]
fn a_changed_profile_is_never_misread() {
    assert_eq!(profile_faults(PROFILE, 4, "900001"), [""; 0]);
}
