//! A day is written as its bouts, each a letter for its two men and then its kimarite: `a:oshi b:yori`.
//! `c?` is a pairing that is not fought yet.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::model::Page;
use crate::store::tables::{BOUTS, RIKISHI, SCHEDULED};
use crate::store::{Col, Table};

const STORED_AT: &str = "2026-01-20T12:00:00+09:00";
const LATER: &str = "2026-03-01T12:00:00+09:00";

fn rows(day: &str, at: &str) -> [Vec<Row>; 2] {
    let (mut bouts, mut pairings) = (Vec::new(), Vec::new());
    for (number, word) in (1..).zip(day.split_whitespace()) {
        let (east, west) = (word.as_bytes()[0], u32::from(word.as_bytes()[0]) + 1000);
        match word.split_once(':') {
            Some((_, kimarite)) => bouts.push(Row::from_line(&format!(
                "honbasho-202601,honbasho_regular,T,202601,3,Juryo,{number},{east},{west},E,{kimarite},J1e,J1w,normal,,u,{number},{at}"
            ))),
            None => pairings.push(Row::from_line(&format!("honbasho-202601,202601,3,Juryo,{number},{east},{west},J1e,J1w,u,{at}"))),
        }
    }
    [bouts, pairings]
}

fn slice(table: &'static Table, rows: Vec<Row>) -> Slice {
    let owners: Vec<Page> = rows.iter().take(1).filter_map(|row| table.owner_of(row)).collect();
    Slice { table, owners, rows, fixes: Vec::new() }
}

struct Stored([Slice; 2]);

impl Stored {
    fn new(day: &str) -> Self {
        let [bouts, pairings] = rows(day, STORED_AT);
        Self([slice(&BOUTS, bouts), slice(&SCHEDULED, pairings)])
    }

    fn merge(&mut self, day: &str, mode: Mode) -> Merged {
        self.merge_dated(day, mode, Freshness::JustFetched)
    }

    fn merge_dated(&mut self, day: &str, mode: Mode, freshness: Freshness) -> Merged {
        let parts = self
            .0
            .clone()
            .into_iter()
            .zip(rows(day, LATER))
            .map(|(stored, rows)| Part::new(stored, rows).dated(freshness));
        let merged = merge(parts.collect(), mode);
        self.0.iter_mut().zip(&merged.swaps).for_each(|(slice, swap)| *slice = swap.slice.clone());
        merged
    }

    /// Imports the day's bouts with this time.
    fn import(&mut self, day: &str, at: &str) -> Vec<Provenance> {
        let [bouts, _] = rows(day, at);
        let imported = bouts.into_iter().map(|row| ImportedRow { row, has_every_column: true });
        let (merged, provenances) = merge_imported(
            self.0[0].clone(),
            Some(self.0[1].clone()),
            imported.collect(),
            LATER.parse().unwrap(),
        )
        .unwrap();
        self.0.iter_mut().zip(&merged.swaps).for_each(|(slice, swap)| *slice = swap.slice.clone());
        provenances
    }

    fn day(&self) -> String {
        let words = self.0.iter().flat_map(|Slice { table, rows, .. }| {
            rows.iter().map(|row| {
                let letter = char::from(table.cell(row, Col::east_rid).unwrap().parse::<u8>().unwrap());
                let result = if **table == BOUTS {
                    format!(":{}", table.cell(row, Col::kimarite).unwrap())
                } else {
                    "?".into()
                };
                (table.cell(row, Col::bout_no).unwrap().parse::<u8>().unwrap(), format!("{letter}{result}"))
            })
        });
        let words: std::collections::BTreeSet<_> = words.collect();
        words.into_iter().map(|(_, word)| word).collect::<Vec<_>>().join(" ")
    }

    fn fixes(&self) -> Vec<String> {
        self.0[0]
            .fixes
            .iter()
            .map(|fix| fix.to_string().replace("fact_bout_daily honbasho-202601/3/Juryo/", ""))
            .collect()
    }
}

#[test]
fn what_a_page_would_lose_decides_how_it_is_taken() {
    use Mode::*;
    const STORED: &str = "a:x b:x c:x d:x e?";
    #[rustfmt::skip]
    let cases = [
        // The page               mode      verdict   the table afterwards
        ("a:x b:y c:x d:x e:x",   Replace,  "sound",  "a:x b:y c:x d:x e:x"),
        ("d:x c:x b:x a:x",       Replace,  "sound",  "d:x c:x b:x a:x"),
        ("a: b: c:x d:x",         Replace,  "sound",  "a: b: c:x d:x"),
        ("c:x d:x",               Replace,  "sound",  "c:x d:x"),
        ("a? b? c:x d:x",         Upsert,   "sound",  "a? b? c:x d:x"),
        ("a: b: c: d:y e:y",      Replace,  "thin",   "a:x b:x c:x d:y e:y"),
        ("b: c: d:x",             Replace,  "thin",   "b:x c:x d:x"),
        ("d:x",                   Replace,  "behind", STORED),
        ("a? b? c? d:x",          Upsert,   "behind", STORED),
        ("f:x g:x h:x d:x",       Upsert,   "behind", STORED),
        ("a:y b:x c:x",           Upsert,   "sound",  "a:y b:x c:x d:x"),
        ("a:y",                   Upsert,   "thin",   "a:y b:x c:x d:x"),
        ("",                      Upsert,   "thin",   "a:x b:x c:x d:x"),
        ("a: b?",                 Force,    "sound",  "a: b?"),
        ("a:y b? f:x d? e:y g:y", AddOnly,  "sound",  "a:x b:x c:x d:x e:y g:y"),
    ];
    for (page, mode, verdict, expected) in cases {
        let mut stored = Stored::new(STORED);
        let found = match stored.merge(page, mode).verdict {
            Verdict::Sound => "sound",
            Verdict::Thin => "thin",
            Verdict::Behind(_) => "behind",
        };
        assert_eq!((found, &*stored.day()), (verdict, expected), "{page} {mode:?}");
    }
}

#[test]
fn a_whole_card_is_never_lost_however_short_it_is() {
    assert!(Stored::new("a:x").merge("", Mode::Replace).unless_behind().is_err());
}

#[test]
fn only_a_changed_value_contradicts_is_logged_and_takes_a_new_time() {
    let mut stored = Stored::new("a:x b: c?");
    assert!(!stored.merge("a:x b:x c:x", Mode::Replace).contradicts);
    let times: Vec<_> =
        stored.0[0].rows.iter().map(|row| BOUTS.cell(row, Col::fetched_at).unwrap()).collect();
    assert_eq!(times, [STORED_AT, LATER, LATER]);

    let merged = stored.merge("b:y a:x c:x", Mode::Replace);
    let logged: Vec<_> =
        merged.swaps[0].corrections.iter().map(|one| [&one.key, &one.old, &one.new]).collect();
    assert!(merged.contradicts);
    assert_eq!(logged, [["honbasho-202601/3/Juryo/1", "x", "y"]]);
}

#[test]
fn a_fix_stands_while_the_site_says_what_it_said_or_nothing() {
    #[rustfmt::skip]
    let cases = [
        // The page    the table afterwards   where the fix is   whether its end is told
        ("a:x b:x",    "a:x b:fixed",         "2",               false),
        ("a:x b:",     "a:x b:fixed",         "2",               false),
        ("b:x a:x",    "b:fixed a:x",         "1",               false),
        ("a:x b:fixed", "a:x b:fixed",        "",                false),
        ("a:x b:y",    "a:x b:y",             "",                true),
        ("a:x c:x",    "a:x c:x",             "",                true),
    ];
    for (page, expected, place, is_told) in cases {
        let mut stored = Stored::new("a:x b:x");
        assert_eq!(stored.import("a:x b:fixed", STORED_AT), [Provenance::Stored, Provenance::Edit]);
        let lost = stored.merge(page, Mode::Force).lost;
        assert_eq!(stored.day(), expected, "{page}");
        assert_eq!(stored.fixes().concat().split(':').next(), Some(place), "{page}");
        assert_eq!(lost.iter().any(|warning| warning.contains("your fix")), is_told, "{page}");
        assert_eq!(lost.is_empty(), !is_told, "{page}");
    }
}

#[test]
fn a_page_that_says_nothing_of_a_fixed_cell_changes_no_row() {
    let mut stored = Stored::new("a:x b:x c:x");
    stored.import("a:y b:y c:y", "");
    let merged = stored.merge("a: b: c:", Mode::Replace);
    assert!(merged.verdict == Verdict::Sound && !merged.contradicts && !merged.changes_rows());
}

#[test]
fn an_imported_rows_time_says_what_it_is() {
    for (at, provenance, expected, fixes) in [
        (LATER, Provenance::Site, "a:y b:y", 0),
        ("2026-01-19T12:00:00+09:00", Provenance::OldCopy, "a:x", 0),
        (STORED_AT, Provenance::Edit, "a:y b:y", 2),
        ("", Provenance::Edit, "a:y b:y", 2),
    ] {
        let mut stored = Stored::new("a:x");
        assert_eq!(stored.import("a:y b:y", at), [provenance; 2]);
        assert_eq!((&*stored.day(), stored.fixes().len()), (expected, fixes), "{at}");
    }
}

#[test]
fn a_second_fix_keeps_the_sites_value_and_importing_that_ends_it() {
    let mut stored = Stored::new("a:x");
    stored.import("a:y", "");
    stored.import("a:z", "");
    assert_eq!(stored.fixes(), ["1: kimarite \"x\" → \"z\""]);
    stored.import("a:x", "");
    assert_eq!((&*stored.day(), stored.fixes().len()), ("a:x", 0));
}

#[test]
fn an_added_row_is_never_counted_as_lost_and_gives_way_to_the_sites() {
    let mut stored = Stored::new("a:x");
    stored.import("a:x b:x c:x d:x", "");
    assert!(stored.merge("a:x", Mode::Replace).lost.is_empty());
    assert_eq!(stored.merge("a:x b:x d:y", Mode::Replace).lost.len(), 1);
    assert_eq!((&*stored.day(), stored.fixes().len()), ("a:x b:x d:y c:x", 1));
}

#[test]
fn only_a_later_banzuke_ends_a_wrestlers_fix() {
    let facts = |heya: &str, basho: &str| vec![Row::from_line(&format!("1,猫,Neko,{heya},,,,,,{basho}"))];
    let edit = ImportedRow { row: facts("Fixed", "202605").remove(0), has_every_column: false };
    let stored = slice(&RIKISHI, facts("Site", "202605"));
    let (merged, _) = merge_imported(stored, None, vec![edit], LATER.parse().unwrap()).unwrap();
    let mut stored = Slice { rows: Vec::new(), ..merged.swaps[0].slice.clone() };
    for (heya, basho, expected) in [
        ("Fixed", "202601", "Fixed"),
        ("Other", "202603", "Fixed"),
        ("Site", "202605", "Fixed"),
        ("Other", "202603", "Fixed"),
        ("Newer", "202607", "Newer"),
    ] {
        stored = merge(vec![Part::new(stored, facts(heya, basho))], Mode::Force).swaps.remove(0).slice;
        assert_eq!(RIKISHI.cell(&stored.rows[0], Col::heya), Some(expected), "{heya} {basho}");
        assert_eq!(stored.fixes.is_empty(), heya == "Newer");
    }
}

#[test]
fn in_a_rebuild_a_fix_finds_its_two_men_or_ends() {
    for (page, expected) in [("b:x a:x", "b:fixed a:x"), ("a:x c:x", "a:x c:x")] {
        let mut stored = Stored::new("a:x b:x");
        stored.import("a:x b:fixed", "");
        stored.0[0].rows.clear();
        stored.merge(page, Mode::Replace);
        assert_eq!(stored.day(), expected);
    }
}

#[test]
fn a_page_that_may_be_older_than_a_fix_never_ends_it() {
    for freshness in [Freshness::Unknown, Freshness::FetchedAt(STORED_AT.parse().unwrap())] {
        for (page, expected) in
            [("a:x b:old", "a:x b:fixed"), ("a:x b:fixed", "a:x b:fixed"), ("a:x c:x", "a:x c:x")]
        {
            let mut stored = Stored::new("a:x b:x");
            stored.import("a:x b:fixed", "");
            stored.0[0].rows.clear();
            stored.merge_dated(page, Mode::Replace, freshness);
            assert_eq!(stored.day(), expected, "{freshness:?}");
            stored.merge("a:x b:x", Mode::Force);
            assert_eq!(stored.day(), "a:x b:fixed", "{page} {freshness:?}");
        }
    }
}

#[test]
fn a_file_that_has_times_never_ends_a_fix() {
    for (edit, file, at) in [
        ("a:x b:fixed", "a:x b:x", STORED_AT),
        ("a:x b:fixed", "a:x b:other", LATER),
        ("a:x b:fixed", "a:x b:fixed", LATER),
        ("b:x a:x", "a:x b:x", STORED_AT),
        ("a:x b:fixed", "a:x c:x", STORED_AT),
        ("a:x b:x c:mine", "a:x b:x d:x", STORED_AT),
        ("a:x b:x c:mine", "a:x b:x c:other", LATER),
    ] {
        let mut stored = Stored::new("a:x b:x");
        stored.import(edit, "");
        let fixes = stored.fixes();
        stored.import(file, at);
        assert_eq!((&*stored.day(), stored.fixes()), (edit, fixes), "{file} at {at}");
    }
}

#[test]
fn a_result_for_a_pairing_is_a_fix_that_keeps_to_its_men_until_the_site_has_one() {
    let mut stored = Stored::new("a? b?");
    assert_eq!(stored.import("a:mine", ""), [Provenance::Edit]);
    assert_eq!(stored.day(), "a:mine b?");
    for (page, expected, fixes) in
        [("a? b?", "a:mine b?", 1), ("b:x a?", "b:x a:mine", 1), ("b:x a:x", "b:x a:x", 0)]
    {
        stored.merge(page, Mode::Replace);
        assert_eq!((&*stored.day(), stored.fixes().len()), (expected, fixes), "{page}");
    }
}

#[test]
fn moved_and_added_bouts_keep_to_their_men_and_no_bout_is_lost() {
    #[rustfmt::skip]
    let cases = [
        // The site      the user's card        the site's next card   the table afterwards   fixes left
        ("a:x b:x",      "a:x c:x b:x",         "a:x c:x b:x",         "a:x c:x b:x",         0),
        ("a:x b:x",      "b:x a:x",             "a:y b:x",             "a:y b:x",             0),
        ("a:x b:x",      "b:x a:x",             "b:x a:x",             "b:x a:x",             0),
        ("a:x b:x",      "b:x a:x",             "a:x b:x c:x",         "b:x a:x c:x",         4),
        ("a:x b:x c:x",  "a:x d:x b:x c:x",     "a:x b:x c:x d:x",     "a:x b:x c:x d:x",     0),
        ("a:x b:x",      "a:x b:x c:mine",      "d:x a:x b:x",         "d:x a:x b:x c:mine",  1),
        ("a:x b:x",      "b:x",                 "b:x a:x",             "b:x a:x",             0),
    ];
    for (site, edit, next, expected, fixes) in cases {
        let mut stored = Stored::new(site);
        stored.import(edit, "");
        stored.merge(next, Mode::Replace);
        assert_eq!((&*stored.day(), stored.fixes().len()), (expected, fixes), "{edit}, then {next}");
    }
}

#[test]
fn a_fix_keeps_to_its_meeting_of_a_pair_that_meets_twice() {
    let mut stored = Stored::new("a:x a:x");
    stored.import("a:x a:fixed", "");
    stored.merge("b:x a:x a:x", Mode::Replace);
    assert_eq!(stored.day(), "b:x a:x a:fixed");
}

/// Some of six bouts, in any order.
fn any_day() -> impl Strategy<Value = String> {
    let letters = prop::sample::subsequence(&['a', 'b', 'c', 'd', 'e', 'f'][..], 1..=6).prop_shuffle();
    (letters, prop::collection::vec(prop::sample::select(&["x", "y", ""][..]), 6)).prop_map(
        |(letters, kimarite)| {
            letters
                .iter()
                .zip(kimarite)
                .map(|(letter, kimarite)| format!("{letter}:{kimarite}"))
                .collect::<Vec<_>>()
                .join(" ")
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_edits_outlast_the_same_page_and_a_rebuild(page in any_day(), first in any_day(), second in any_day()) {
        let mut stored = Stored::new(&page);
        stored.import(&first, "");
        stored.import(&second, "");
        let (edited, fixes) = (stored.day(), stored.fixes().len());
        prop_assert!(edited.starts_with(&second));
        for is_rebuild in [false, true] {
            if is_rebuild {
                stored.0[0].rows.clear();
            }
            let merged = stored.merge(&page, Mode::Replace);
            prop_assert_eq!((stored.day(), stored.fixes().len(), merged.lost), (edited.clone(), fixes, Vec::new()));
        }
    }

    #[test]
    fn whatever_the_edits_a_later_page_has_no_bout_doubled_or_lost_in_silence(page in any_day(), edit in any_day(), next in any_day()) {
        let mut stored = Stored::new(&page);
        stored.import(&edit, "");
        let was_removed = |letter: &str| page.contains(letter) && !stored.day().contains(letter);
        let removed: Vec<bool> = next.split(' ').map(|bout| was_removed(&bout[..1])).collect();
        stored.merge(&next, Mode::Force);
        for (bout, was_removed) in next.split(' ').zip(removed) {
            let count = stored.day().matches(&bout[..1]).count();
            prop_assert!(count == 1 || count == 0 && was_removed, "{bout} in {}", stored.day());
        }
    }

    #[test]
    fn a_forced_page_is_taken_as_it_is_and_a_second_merge_changes_nothing(stored in any_day(), page in any_day()) {
        let mut stored = Stored::new(&stored);
        stored.merge(&page, Mode::Force);
        prop_assert_eq!(stored.day(), page.clone());
        prop_assert!(!stored.merge(&page, Mode::Replace).changes_rows());
    }
}
