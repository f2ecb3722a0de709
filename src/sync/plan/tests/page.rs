use super::{days_ago, fail, page, update};
use crate::model::RowTimes;
use crate::sync::compare::Effect;
use crate::sync::log::FetchLog;
use crate::sync::plan::{Cached, CachedFacts, Goal, PageFacts, Planner, Rows, Step};

/// A day of a basho that ended 30 days ago, stored and cached 20 days ago, and then changed by each word.
fn case(words: &str) -> (PageFacts, FetchLog) {
    let date = |days| Some(days_ago(days).date_in_japan());
    let times = |first, last| Some(RowTimes { first: days_ago(first), last: days_ago(last) });
    let mut file = CachedFacts {
        fetched_at: days_ago(20),
        is_logged: true,
        settles_on: date(29),
        effect: Effect::Nothing,
        links_unlisted_playoff: false,
    };
    let mut facts = PageFacts {
        page: page("Results.aspx?b=202611&d=15"),
        rows: Rows::Complete,
        row_times: times(20, 20),
        ended_on: date(30),
        is_stored_finished: true,
        is_current: false,
        may_be_unpublished: false,
        cached: Cached::No,
    };
    let (mut log, mut cached) = (FetchLog::default(), None);
    for word in words.split_whitespace() {
        match word {
            "banzuke" => facts.page = page("Banzuke.aspx?b=202611"),
            "playoff" => facts.page = page("Results.aspx?b=202611&d=16"),
            "running" => (facts.ended_on, facts.is_current, facts.is_stored_finished) = (None, true, false),
            "unreached" => facts.may_be_unpublished = true,
            "unstored" => (facts.rows, facts.row_times, file.effect) = (Rows::None, None, Effect::FillsGap),
            "open" => facts.rows = Rows::Open,
            "stored-on-the-day" => facts.row_times = times(30, 30),
            "corrected" => facts.row_times = times(20, 10),
            "uncached" => cached = Some(Cached::No),
            "damaged" => cached = Some(Cached::Damaged),
            "unsettled" => file.settles_on = None,
            "future" => file.fetched_at = days_ago(-400),
            "copied" => (file.is_logged, file.fetched_at) = (false, days_ago(0)),
            "logged" => log.page_mut(facts.page).note_check(days_ago(20), true),
            "from-python" | "newly-finished" => facts.is_stored_finished = false,
            "unlisted-playoff" => file.links_unlisted_playoff = true,
            "seen-before" => log.page_mut(facts.page).links_playoff_alone = true,
            "replaced" => log.page_mut(facts.page).note_cached("a later copy".into(), days_ago(5)),
            "adds" => file.effect = Effect::Adds,
            "differs" => file.effect = Effect::Changes,
            "reverts" => file.effect = Effect::Reverts,
            "behind" => log.note_cache_behind(facts.page),
            "failing" => fail(&mut log, facts.page, 2),
            _ => panic!("unknown word {word}"),
        }
    }
    facts.cached = cached.unwrap_or(Cached::File(file));
    (facts, log)
}

#[test]
fn each_state_of_a_page_gets_its_step() {
    #[rustfmt::skip]
    let cases = [
        //                                      scrape   update   offline scrape
        ("",                                   "cache    cache    cache"),
        ("unstored",                           "cache    cache    cache"),
        ("unstored uncached",                  "fetch    fetch    fail"),
        ("unstored uncached unreached",        "fetch    fetch    assume"),
        ("uncached",                           "fetch    keep     fail"),
        ("damaged",                            "fetch    confirm  fail"),
        ("unsettled",                          "fetch    confirm  cache"),
        ("future",                             "fetch    confirm  cache"),
        ("banzuke unsettled",                  "fetch    fetch    cache"),
        ("banzuke uncached",                   "fetch    fetch    fail"),
        ("playoff uncached stored-on-the-day", "fetch    confirm  fail"),
        ("playoff uncached",                   "fetch    keep     fail"),
        ("open unsettled running",             "fetch    fetch    cache"),
        ("open unsettled stored-on-the-day",   "fetch    fetch    cache"),
        ("open unsettled",                     "fetch    keep     cache"),
        ("open unsettled newly-finished",      "fetch    fetch    cache"),
        ("unstored uncached failing",          "fetch    keep     fail"),
        ("unstored uncached failing running",  "fetch    fetch    fail"),
        ("unstored uncached unreached logged", "fetch    keep     assume"),
        ("unlisted-playoff seen-before",       "cache    cache    cache"),
        // Older never beats newer.
        ("differs",                            "cache    cache    cache"),
        ("differs corrected",                  "fetch    keep     fail"),
        ("corrected",                          "fill     fill     fill"),
        ("adds",                               "cache    cache    cache"),
        ("adds logged",                        "fetch    keep     cache"),
        ("adds replaced",                      "fetch    keep     fail"),
        ("adds behind",                        "fetch    keep     fail"),
        ("behind",                             "fill     fill     fill"),
        ("copied",                             "fill     fill     fill"),
        ("copied unstored",                    "cache    cache    cache"),
        ("copied adds",                        "fetch    keep     cache"),
        ("copied differs",                     "fetch    keep     fail"),
        ("copied differs from-python",         "fetch    keep     cache"),
        ("copied differs logged",              "fetch    keep     cache"),
        ("copied differs logged corrected",    "fetch    keep     fail"),
        ("copied banzuke reverts",             "fetch    fetch    fail"),
        ("copied banzuke differs corrected",   "fetch    fetch    fail"),
        ("copied banzuke differs corrected running", "fetch fetch cache"),
    ];
    let name = |step| match step {
        Step::Keep => "keep",
        Step::UseCache => "cache",
        Step::FillFromCache => "fill",
        Step::Fetch(_) => "fetch",
        Step::Confirm => "confirm",
        Step::AssumeUnpublished => "assume",
        Step::Fail => "fail",
    };
    for (words, expected) in cases {
        let (facts, log) = case(words);
        let scrape = Planner { goal: Goal::Scrape { force: true, playoff: true }, ..update(&log) };
        let steps =
            [scrape, update(&log), Planner { is_offline: true, ..scrape }].map(|one| name(one.step(&facts)));
        assert_eq!(steps[..], expected.split_whitespace().collect::<Vec<_>>(), "{words}");
    }
}
