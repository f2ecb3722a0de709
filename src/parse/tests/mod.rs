//! Tables of cases over invented pages. A newly met oddity costs one row.

mod banzuke;
mod hostile;
mod mutation;
mod possible;
mod profile;
mod results;
mod sweep;

use std::fmt::Display;

const BANZUKE: &str = include_str!("../../../fixtures/pages/banzuke.html");
const DAY: &str = include_str!("../../../fixtures/pages/day.html");
const ODD_BANZUKE: &str = include_str!("../../../fixtures/pages/odd_banzuke.html");
const PROFILE: &str = include_str!("../../../fixtures/pages/profile.html");
const DAY_3: &str = include_str!("../../../fixtures/sample/raw/honbasho-202602/results_d03.html");
const EMPTY_FRAME: &str = "<html><table><tr><td class='layoutleft'><select class='bashoselect'>\
    <option value='193910'></select><td class='layoutright'><h2>Banzuke Notes</h2></table></html>";

/// The page with every `old` replaced, which must be there.
#[track_caller]
fn edited(page: &str, old: &str, new: &str) -> String {
    assert!(page.contains(old), "the page has no {old:?}");
    page.replace(old, new)
}

fn shown(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

#[track_caller]
fn assert_refused<T>(parsed: Result<T, super::ParseError>, cause: &str) {
    let message = shown(parsed.err());
    assert!(message.contains(cause), "expected {cause:?}, got {message:?}");
}
