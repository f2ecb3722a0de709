use super::{days_ago, fail, page, update};
use crate::store::fetch_log::{CachedCopy, FetchLog};
use crate::sync::plan::page::Held;
use crate::sync::plan::{Cached, Goal, PageFacts, Planner, Step};

/// A day of a basho that ended 30 days ago, stored and cached 20 days ago, and then changed by each word.
fn case(words: &str) -> (PageFacts, FetchLog) {
    let mut facts = PageFacts {
        page: page("Results.aspx?b=202611&d=15"),
        held: Held::Complete,
        rows_fetched_at: Some(days_ago(20)),
        date: None,
        ended_on: Some(days_ago(30).date_in_japan()),
        is_stored_finished: true,
        is_current: false,
        may_be_unpublished: false,
        cached: Cached::Merged(days_ago(20)),
    };
    let mut log = FetchLog::default();
    for word in words.split_whitespace() {
        match word {
            "banzuke" => facts.page = page("Banzuke.aspx?b=202611"),
            "playoff" => facts.page = page("Results.aspx?b=202611&d=16"),
            "running" => (facts.ended_on, facts.is_current, facts.is_stored_finished) = (None, true, false),
            "newly-finished" => facts.is_stored_finished = false,
            "unreached" => facts.may_be_unpublished = true,
            "unstored" => (facts.held, facts.rows_fetched_at) = (Held::Nothing, None),
            "open" => facts.held = Held::Open,
            "stored-on-the-day" => facts.rows_fetched_at = Some(days_ago(30)),
            "uncached" => facts.cached = Cached::No,
            "unusable" => facts.cached = Cached::Unusable,
            "cached-on-the-day" => facts.cached = Cached::Merged(days_ago(30)),
            "future" => facts.cached = Cached::Merged(days_ago(-400)),
            "checked-since" => log.page_mut(facts.page).note_check(days_ago(10), false),
            "killed" => log.page_mut(facts.page).note_cached(
                CachedCopy { hash: "a later copy".into(), fetched_at: days_ago(5), kept_strays: false },
                false,
            ),
            "failing" => fail(&mut log, facts.page, 2),
            _ => panic!("unknown word {word}"),
        }
    }
    (facts, log)
}

#[test]
fn each_state_of_a_page_gets_its_step() {
    #[rustfmt::skip]
    let cases = [
        //                                             scrape   update   offline scrape
        ("",                                          "keep     keep     keep"),
        ("unstored uncached",                         "fetch    fetch    fail"),
        ("unstored uncached unreached",               "fetch    fetch    assume"),
        ("unstored uncached unreached checked-since", "fetch    keep     assume"),
        ("unstored uncached failing",                 "fetch    keep     fail"),
        ("unstored uncached failing running",         "fetch    fetch    fail"),
        ("uncached",                                  "fetch    keep     fail"),
        ("uncached killed",                           "fetch    confirm  fail"),
        ("unusable",                                  "fetch    confirm  fail"),
        ("unusable checked-since",                    "fetch    keep     fail"),
        ("cached-on-the-day",                         "fetch    confirm  keep"),
        ("cached-on-the-day checked-since",           "fetch    keep     keep"),
        ("future",                                    "fetch    confirm  keep"),
        ("banzuke",                                   "fetch    fetch    keep"),
        ("banzuke uncached",                          "fetch    fetch    fail"),
        ("playoff uncached stored-on-the-day",        "fetch    confirm  fail"),
        ("playoff uncached",                          "fetch    keep     fail"),
        ("open running",                              "fetch    fetch    keep"),
        ("open stored-on-the-day",                    "fetch    fetch    keep"),
        ("open",                                      "fetch    keep     keep"),
        ("open newly-finished",                       "fetch    fetch    keep"),
    ];
    let name = |step| match step {
        Step::Keep => "keep",
        Step::Fetch(_) => "fetch",
        Step::Confirm => "confirm",
        Step::AssumeUnpublished => "assume",
        Step::Fail => "fail",
    };
    for (words, expected) in cases {
        let (facts, log) = case(words);
        let scrape =
            Planner { goal: Goal::Scrape { force: true, playoff: true, bouts: true }, ..update(&log) };
        let steps =
            [scrape, update(&log), Planner { is_offline: true, ..scrape }].map(|one| name(one.step(&facts)));
        assert_eq!(steps[..], expected.split_whitespace().collect::<Vec<_>>(), "{words}");
    }
}
