use std::collections::BTreeMap;
use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cursor::Cursor;
use super::key::Key;
use super::merge::{Reading, TablePlan};
use super::row::to_csv;
use super::tables::{BASHO, BASHO_DAYS, BOUTS};
use super::{Changeset, DataDir, Mode, Row, Store, StoreError, Table};
use crate::model::{BashoData, Timestamp};

const OLD: &str = "2026-01-20T12:00:00+09:00";
const NEW: &str = "2026-03-01T12:00:00+09:00";

fn now() -> Timestamp {
    NEW.parse().unwrap()
}

fn scratch() -> (tempfile::TempDir, DataDir) {
    let folder = tempfile::tempdir().unwrap();
    let dir = DataDir::new(folder.path().into());
    (folder, dir)
}

/// A bout's day and number, and its East wrestler and kimarite.
type Bouts = BTreeMap<(u8, u8), (u8, &'static str)>;

fn bout((day, number): (u8, u8), (east, kimarite): (u8, &str), at: &str) -> Row {
    let line = format!(
        "honbasho-202601|honbasho_regular|T|202601|{day}|Juryo|{number}|{east}|99|E|{kimarite}|J1e|J1w|normal||u|1|{at}"
    );
    line.split('|').collect()
}

fn file(table: &Table, rows: &[Row]) -> String {
    String::from_utf8(to_csv([table.column_names().collect()].iter().chain(rows))).unwrap()
}

fn put(dir: &DataDir, table: &Table, content: impl AsRef<[u8]>) {
    fs::create_dir_all(dir.table_path(table).parent().unwrap()).unwrap();
    fs::write(dir.table_path(table), content).unwrap();
}

fn patch(bouts: &Bouts, mode: Mode) -> Changeset {
    let mut changes = Changeset::default();
    changes.add(&BOUTS, bouts.iter().map(|(&key, &value)| bout(key, value, NEW)), mode);
    changes
}

/// The Writing rules, spelled out on maps.
fn model(stored: &Bouts, page: &Bouts, mode: Mode) -> Vec<Row> {
    let mut rows = BTreeMap::new();
    for (&key @ (day, _), &value) in stored {
        let mut that_day = page.iter().filter(|(other, _)| other.0 == day);
        let was_read = that_day.clone().next().is_some();
        let has_moved = that_day.any(|(_, other)| other.0 == value.0);
        if !was_read || mode == Mode::Upsert && !has_moved {
            rows.insert(key, bout(key, value, OLD));
        }
    }
    for (&key, &value) in page {
        rows.insert(key, bout(key, value, if stored.get(&key) == Some(&value) { OLD } else { NEW }));
    }
    rows.into_values().collect()
}

/// Bouts on a few days, with no wrestler twice on one.
fn bouts() -> impl Strategy<Value = Bouts> {
    let kimarite = prop::sample::select(&["yorikiri", "oshi, \"dashi\"", "寄り"][..]);
    prop::collection::btree_map((8..12u8, 1..12u8), (7..13u8, kimarite), 0..25).prop_map(|bouts| {
        bouts.into_iter().map(|((day, east), (number, kimarite))| ((day, number), (east, kimarite))).collect()
    })
}

/// The same rows as a spreadsheet or a script might have saved them.
fn saved_as(form: usize, rows: &[Row]) -> String {
    let clean = file(&BOUTS, rows);
    let all = || [BOUTS.column_names().collect::<Row>()].into_iter().chain(rows.iter().cloned());
    match form {
        0 => format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        1 => clean.replace('\n', "\n\n,,,\n"),
        2 => file(&BOUTS, &rows.iter().rev().cloned().collect::<Vec<_>>()),
        3 => {
            let mirrored: Vec<Row> =
                all().map(|row| (0..row.width()).rev().map(|at| row.cell(at)).collect()).collect();
            String::from_utf8(to_csv(&mirrored)).unwrap()
        }
        4 => clean.trim_end().into(),
        5 => clean.replace("Juryo", "\"Juryo\""),
        6 => clean + "\n",
        7 => clean
            .trim_end()
            .rsplit_once('\n')
            .map_or(clean.clone(), |(head, last)| format!("{head}\n\n{last}")),
        8 => clean
            .trim_end()
            .rsplit_once('\n')
            .map_or(clean.clone(), |(head, last)| format!("{head}\r\n{last}")),
        _ => clean,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_merge_agrees_with_a_model(stored in bouts(), page in bouts(), replaces: bool, form in 0..12usize) {
        let ((_folder, dir), mode) = (scratch(), if replaces { Mode::Replace } else { Mode::Upsert });
        let old: Vec<Row> = stored.iter().map(|(&key, &value)| bout(key, value, OLD)).collect();
        put(&dir, &BOUTS, saved_as(form, &old));
        let plan = dir.plan(&patch(&page, mode)).unwrap();
        Store::open(&dir).unwrap().commit(&plan, now()).unwrap();

        let expected = model(&stored, &page, mode);
        prop_assert_eq!(fs::read_to_string(dir.table_path(&BOUTS)).unwrap(), file(&BOUTS, &expected));
        let (_, tally) = plan.tallies().next().unwrap();
        let new = page.keys().filter(|key| !stored.contains_key(key)).count();
        let unchanged = page.iter().filter(|&(key, value)| stored.get(key) == Some(value)).count();
        let counts = [new, page.len() - new - unchanged, unchanged, old.len() + new - expected.len(), expected.len()];
        prop_assert_eq!([tally.new, tally.updated, tally.unchanged, tally.removed, tally.total].map(|n| n as usize), counts);
    }
}

#[test]
fn keys_sort_numbers_as_numbers_and_text_by_bytes() {
    let key = |cells: [&str; 4]| Key::from_cells(&BOUTS, cells.into_iter());
    let sorted = [
        ["honbasho-202601", "2", "Makuuchi", "9"],
        ["honbasho-202601", "2", "Makuuchi", "10"],
        ["honbasho-202601", "10", "Juryo", "1"],
        ["honbasho-202601", "10", "Juryo B", "1"],
        ["honbasho-202601-playoff", "16", "Juryo", "1"],
        ["honbasho-202603", "1", "Juryo", "1"],
    ];
    assert!(sorted.map(key).is_sorted_by(|one, next| one < next));
}

#[test]
fn a_table_that_cannot_be_understood_is_refused_by_line() {
    let clean = file(&BOUTS, &[1, 2, 3].map(|number| bout((1, number), (number, "yorikiri"), OLD)));
    let utf_16: Vec<u8> = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let text = |old: &str, new: &str| clean.replacen(old, new, 1).into_bytes();
    for (content, line, cause) in [
        (Vec::new(), 1, "empty"),
        (text("note", "remark"), 1, "unknown column \"remark\""),
        (text(",note", ""), 1, "lacks the column note"),
        (text("note", "note,note"), 1, "twice"),
        (clean.replace(',', ";").into(), 1, "not separated by commas"),
        (utf_16, 1, "not UTF-8"),
        ([clean.as_bytes(), b"\x93\xfa,\n"].concat(), 5, "not UTF-8"),
        (clean[..clean.len() - 40].into(), 4, "fields, not 18"),
        (clean[..clean.len() - 12].into(), 4, "fetched_at is"),
        (text(",2026-01-20", ",\"2026-01-20"), 2, "a quote is never closed"),
        (text(",2,2,", ",two,2,"), 3, "bout_no is \"two\""),
        (text(",2,2,", ",,2,"), 3, "bout_no is empty"),
        (clean.replace('\n', "\r\n\r\n").replace(",3,99,E", ",3,99,X").into(), 7, "winner_side is \"X\""),
    ] {
        let (_folder, dir) = scratch();
        put(&dir, &BOUTS, content);
        let error = dir.plan(&patch(&[((2, 1), (1, "a"))].into(), Mode::Upsert)).err().unwrap().to_string();
        assert!(
            error.contains(&format!("fact_bout_daily.csv, line {line}: ")) && error.contains(cause),
            "{cause}: {error}"
        );
    }
}

/// Three bouts in each of three basho.
fn three_basho() -> Vec<Row> {
    let of = |basho| {
        let bouts = [1, 2, 3].map(|number| bout((1, number), (number, "yorikiri"), OLD));
        bouts.map(|row| row.cells().map(|cell| cell.replace("202601", basho)).collect::<Row>())
    };
    ["202511", "202601", "202603"].map(of).concat()
}

#[test]
fn a_wanted_basho_is_read_whole_however_the_table_was_saved() {
    let mut astray = three_basho();
    astray.swap(4, 7);
    let forms = (0..10).map(|form| saved_as(form, &three_basho()));
    for content in forms.chain([file(&BOUTS, &astray)]) {
        let (_folder, dir) = scratch();
        put(&dir, &BOUTS, &content);
        let numbers = |data: BashoData| data.bouts.iter().map(|bout| bout.pairing.number).collect::<Vec<_>>();
        assert_eq!(dir.by_basho(|basho| basho.month() == 1, numbers).unwrap(), [[1, 2, 3]], "{content}");
        assert_eq!(dir.stored_basho().unwrap().len(), 3, "{content}");
    }
}

#[test]
fn a_second_reading_finds_what_the_first_did() {
    let changes = patch(&[((1, 2), (2, "yorikiri"))].into(), Mode::Upsert);
    for form in 0..10 {
        let (_folder, dir) = scratch();
        put(&dir, &BOUTS, saved_as(form, &three_basho()));
        let plan = || {
            let patches = changes.patches(&BOUTS).unwrap();
            let plan = TablePlan::new(&dir, &BOUTS, patches, Reading::PatchedGroups, |_| false).unwrap();
            (plan.changes_file(), plan.effects.tally.unchanged, plan.effects.tally.total)
        };
        assert_eq!([plan(), plan()], [(form < 9, 1, 9); 2], "form {form}");
        assert_eq!(dir.by_basho(|basho| basho.month() == 3, |data| data.bouts.len()).unwrap(), [3]);
    }
}

#[test]
fn a_jump_past_the_buffer_lands_on_a_whole_row() {
    // A row is shorter or longer than the first read after a jump, and plain or quoted.
    for kimarite in ["a".into(), "寄り".repeat(400), "a, \"b\"".repeat(400)] {
        let mut rows = three_basho();
        for (at, row) in rows.iter_mut().enumerate() {
            let cell = if at % 3 == 1 { "x".repeat(100_000) } else { kimarite.clone() };
            *row = row.with_cell(BOUTS.at("kimarite"), &cell);
        }
        let (_folder, dir) = scratch();
        put(&dir, &BOUTS, file(&BOUTS, &rows));
        let all = dir.by_basho(|_| true, |data| data.bouts).unwrap();
        assert!(dir.by_basho(|basho| basho.month() == 3, |data| data.bouts).unwrap() == all[2..]);
    }
}

#[test]
fn a_reading_that_goes_on_after_an_error_leaves_no_bookmarks() {
    let (_folder, dir) = scratch();
    let mut rows = three_basho();
    rows.rotate_left(3);
    put(&dir, &BOUTS, file(&BOUTS, &rows));
    let mut cursor = Cursor::open(&dir, &BOUTS, &Default::default()).unwrap();
    assert_eq!(rows.iter().filter(|_| cursor.advance().is_err()).count(), 1);
    assert_eq!(dir.stored_basho().unwrap().len(), 3);
}

#[test]
fn bookmarks_serve_until_a_table_is_saved_or_committed() {
    let (_folder, dir) = scratch();
    // Each version is as long as the others, and is dated as given.
    let save = |bouts_of_the_first: usize, seconds| {
        let mut rows = three_basho();
        rows[bouts_of_the_first..3].iter_mut().for_each(|row| {
            *row = row.cells().map(|cell| cell.replace("202511", "202512")).collect();
        });
        put(&dir, &BOUTS, file(&BOUTS, &rows));
        let table = fs::File::options().write(true).open(dir.table_path(&BOUTS)).unwrap();
        table.set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
    };
    let basho_seen = || dir.stored_basho().unwrap().len();
    save(3, 100);
    assert_eq!(basho_seen(), 3);
    save(2, 200);
    assert_eq!(basho_seen(), 4);

    save(3, 300);
    assert_eq!(basho_seen(), 3);
    save(2, 300);
    assert_eq!(basho_seen(), 3, "a jump passes over what nothing tells of");
    let mut changes = Changeset::default();
    changes.add(&BASHO_DAYS, [Row::from_iter(["202601", "2", ""])], Mode::Upsert);
    Store::open(&dir).unwrap().commit(&dir.plan(&changes).unwrap(), now()).unwrap();
    assert_eq!(basho_seen(), 4);
}

#[test]
fn damage_in_another_basho_stops_any_write() {
    let (_folder, dir) = scratch();
    let mut rows = three_basho();
    rows[7] = rows[7].with_cell(BOUTS.at("winner_side"), "X");
    put(&dir, &BOUTS, file(&BOUTS, &rows));
    let mut changes = patch(&[((1, 1), (1, "yorikiri"))].into(), Mode::Upsert);
    assert_eq!(dir.plan(&changes).unwrap().tallies().next().unwrap().1.total, 9);

    changes.add(&BASHO_DAYS, [Row::from_iter(["202601", "2", ""])], Mode::Upsert);
    for error in [dir.plan(&changes).err(), dir.by_basho(|_| true, drop).err()] {
        assert!(error.unwrap().to_string().contains("line 9: winner_side"));
    }
}

#[test]
fn rows_read_back_whatever_their_cells_hold_and_wherever_a_buffer_ends() {
    let mut random = fastrand::Rng::with_seed(1);
    let rows: Vec<Row> = (0..3000)
        .map(|index| {
            let letters = &['a', '-', '¬', '寄', ' ', ',', '"', '\n', '\r'][..random.usize(5..10)];
            let length = if index == 9 { 100_000 } else { random.usize(..20) };
            let kimarite: String = (0..length).map(|_| letters[random.usize(..letters.len())]).collect();
            bout((1, 1), (1, &kimarite), OLD)
        })
        .collect();
    let (_folder, dir) = scratch();
    put(&dir, &BOUTS, file(&BOUTS, &rows));
    assert!(dir.collect(&BOUTS, |row| Some(row.clone())).unwrap() == rows);
    let plan = TablePlan::new(&dir, &BOUTS, &Default::default(), Reading::EveryRow, |_| false);
    assert!(!plan.unwrap().changes_file());
}

#[test]
fn a_repeated_key_is_kept_until_its_own_page_settles_it() {
    let (_folder, dir) = scratch();
    let twice = |day| [bout((day, 1), (1, "a"), OLD), bout((day, 1), (2, "b"), OLD)];
    put(&dir, &BOUTS, file(&BOUTS, &[twice(1), twice(2)].concat()));
    let plan = dir.plan(&patch(&[((2, 1), (2, "b"))].into(), Mode::Upsert)).unwrap();
    Store::open(&dir).unwrap().commit(&plan, now()).unwrap();
    let expected = [&twice(1)[..], &twice(2)[1..]].concat();
    assert_eq!(fs::read_to_string(dir.table_path(&BOUTS)).unwrap(), file(&BOUTS, &expected));
    assert!(
        plan.warnings()
            .flat_map(|(_, warnings)| warnings)
            .collect::<String>()
            .contains("rows that repeat a key: 1")
    );
}

#[test]
fn a_table_saved_by_another_program_during_the_run_is_not_overwritten() {
    let (_folder, dir) = scratch();
    let plan = dir.plan(&patch(&[((1, 1), (1, "a"))].into(), Mode::Upsert)).unwrap();
    let theirs = file(&BOUTS, &[bout((5, 5), (5, "b"), OLD)]);
    put(&dir, &BOUTS, &theirs);
    assert!(matches!(Store::open(&dir).unwrap().commit(&plan, now()), Err(StoreError::ChangedMeanwhile(_))));
    assert_eq!(fs::read_to_string(dir.table_path(&BOUTS)).unwrap(), theirs);
}

/// Every file of the data directory that has content.
fn snapshot(dir: &DataDir) -> BTreeMap<String, String> {
    let files = ["fact", "dim", "state"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(dir.root().join(folder)).unwrap());
    let named = files
        .map(Result::unwrap)
        .map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap()));
    named.filter(|(name, _)| name != "lock" && name != "running").collect()
}

#[test]
fn a_failure_at_any_write_leaves_old_or_new_files_and_the_same_commit_finishes() {
    let changes = |kimarite, status| {
        let mut changes =
            patch(&[((1, 1), (1, "a")), ((2, 1), (1, kimarite)), ((3, 1), (1, "c"))].into(), Mode::Replace);
        changes.add(
            &BASHO_DAYS,
            [Row::from_iter(["202601", "2", ""])].into_iter().filter(|_| kimarite == "new"),
            Mode::Upsert,
        );
        changes.add(&BASHO, [Row::from_iter(["202601", "", "", "", "", "", status, ""])], Mode::Upsert);
        changes
    };
    let commit = |dir: &DataDir, changes: &Changeset, steps| {
        let store = Store::open(dir).unwrap();
        *store.disk.steps_left.lock().unwrap() = steps;
        store.commit(&dir.plan(changes).unwrap(), now())
    };
    let (before, after) = (changes("old", "running"), changes("new", "finished"));
    let (_folder, unbroken) = scratch();
    commit(&unbroken, &before, None).unwrap();
    let old = snapshot(&unbroken);
    commit(&unbroken, &after, None).unwrap();
    let new = snapshot(&unbroken);

    let failures = (0..).take_while(|&steps| {
        let (_folder, dir) = scratch();
        commit(&dir, &before, None).unwrap();
        let Err(error) = commit(&dir, &after, Some(steps)) else { return false };
        assert!(error.to_string().contains("Free some space"), "{error}");
        let files = snapshot(&dir);
        assert!(
            files.iter().all(|(name, file)| [&old, &new].iter().any(|state| state.get(name) == Some(file))),
            "step {steps}"
        );
        assert!(files.len() >= old.len() && files["dim_basho.csv"] == old["dim_basho.csv"], "step {steps}");
        commit(&dir, &after, None).unwrap();
        assert_eq!(snapshot(&dir), new, "step {steps}");
        true
    });
    assert!(failures.count() >= 20);
}
