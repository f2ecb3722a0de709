use std::collections::BTreeSet;

use super::{fail, outline, page, survey, update};
use crate::model::{Basho, Status};
use crate::store::FetchLog;

/// Every month of 2025 and 2026.
fn menu() -> BTreeSet<Basho> {
    (0..24).filter_map(|month| Basho::new(2025 + month / 12, month % 12 + 1)).collect()
}

/// `stored` are finished, unless they end in `*`.
fn followed(stored: &str, log: &FetchLog) -> String {
    let outlines = stored.split_whitespace().map(|basho| match basho.strip_suffix('*') {
        Some(basho) => outline(basho, Status::Running, 1),
        None => outline(basho, Status::Finished, 1),
    });
    let chosen = update(log).basho_to_follow(&survey(outlines), &menu());
    chosen.iter().map(Basho::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_latest_comes_first_then_at_most_six_past_basho() {
    let kept = FetchLog { is_complete: true, ..FetchLog::default() };
    let catching_up = FetchLog { follows_after: "202608".parse().ok(), ..kept.clone() };
    let mut failing = catching_up.clone();
    fail(&mut failing, page("Results.aspx?b=202610&d=12"), 2);
    let lost = FetchLog::default();
    for (stored, log, expected) in [
        ("", &kept, "202612"),
        ("202612", &kept, "202612"),
        ("202501 202610", &kept, "202612 202611"),
        ("202501* 202611", &kept, "202612 202501"),
        ("202501", &kept, "202612 202502 202503 202504 202505 202506 202507"),
        ("202608 202612", &kept, "202612"),
        ("202608 202612", &catching_up, "202612 202609 202610 202611"),
        ("202608 202612", &failing, "202612 202609 202611"),
        ("202608 202612", &lost, "202612 202609 202610 202611"),
        (
            "202501 202512 202601 202602 202603 202604 202605 202606 202607 202608 202612",
            &lost,
            "202612 202609 202610 202611",
        ),
    ] {
        assert_eq!(followed(stored, log), expected, "{stored}");
    }
}

#[test]
fn only_an_unfought_basho_can_be_withdrawn() {
    let mut fought = outline("202703", Status::Running, 1);
    fought.is_unfought = false;
    let unlisted = [outline("202701", Status::Announced, 1), fought];
    let survey = survey(unlisted.into_iter().chain([outline("202612", Status::Announced, 1)]));
    assert_eq!(survey.unfought_outside(&menu()), ["202701".parse().unwrap()].into());
}

#[test]
fn history_is_what_is_finished_long_past_and_not_failing() {
    let status = |basho: &Basho| if basho.month() == 2 { Status::Running } else { Status::Finished };
    let info = |basho: &Basho| outline(&basho.to_string(), status(basho), 1).info.unwrap();
    let stored: Vec<_> = menu().iter().map(info).collect();
    let mut log = FetchLog { menu: menu(), ..FetchLog::default() };
    assert_eq!(update(&log).history(&stored), BTreeSet::new());
    log.follows_after = "202505".parse().ok();
    fail(&mut log, page("Results.aspx?b=202503&d=1"), 1);
    assert_eq!(
        update(&log).history(&stored),
        ["202501", "202504"].map(|basho| basho.parse().unwrap()).into()
    );
}
