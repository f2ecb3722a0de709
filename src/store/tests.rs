use std::fs;

use super::schema::row::to_csv;
use super::schema::tables::{BASHO_DAYS, BOUTS, CURRENT_NAMES};
use super::{Col, DataDir, Row, Store, StoreError, Swap, Table};
use crate::model::BashoData;

fn scratch() -> (tempfile::TempDir, DataDir) {
    let folder = tempfile::tempdir().unwrap();
    let dir = DataDir::new(folder.path().into());
    (folder, dir)
}

fn bout(basho: &str, day: u8, number: u8) -> Row {
    Row::from_line(&format!(
        "honbasho-{basho},honbasho_regular,T,{basho},{day},Juryo,{number},{number},99,E,yorikiri,J1e,J1w,normal,,u,1,\
         2026-01-20T12:00:00+09:00"
    ))
}

/// Three bouts in each of three basho.
fn three_basho() -> Vec<Row> {
    ["202511", "202601", "202603"].map(|basho| [2, 9, 10].map(|number| bout(basho, 1, number))).concat()
}

fn file(table: &Table, rows: &[Row]) -> String {
    String::from_utf8(to_csv([table.column_names().collect::<Row>()].iter().chain(rows))).unwrap()
}

fn put(dir: &DataDir, table: &Table, content: impl AsRef<[u8]>) {
    fs::create_dir_all(dir.table_path(table).parent().unwrap()).unwrap();
    fs::write(dir.table_path(table), content).unwrap();
}

fn swap_in(store: &mut Store, table: &'static Table, row: Row) -> Result<(), StoreError> {
    let mut slice = store.transaction.slice(table, vec![table.owner_of(&row).unwrap()])?;
    slice.rows = vec![row];
    store.transaction.swap(Swap { slice, fates: Vec::new(), removed: 0, corrections: Vec::new() })
}

fn commit(store: &mut Store) -> Result<(), StoreError> {
    store.commit(None, "2026-03-01T12:00:00+09:00".parse().unwrap())
}

fn add_a_bout(dir: &DataDir) -> Result<(), StoreError> {
    let mut store = Store::open(dir.root())?;
    swap_in(&mut store, &BOUTS, bout("202601", 2, 1))?;
    commit(&mut store)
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
                all().map(|row| (0..BOUTS.columns.len()).rev().map(|at| row.cell(at)).collect()).collect();
            String::from_utf8(to_csv(&mirrored)).unwrap()
        }
        4 => clean.trim_end().into(),
        5 => clean.replace("Juryo", "\"Juryo\""),
        6 => clean + "\n",
        9 => clean.replace(",99,", ",99.0,").replace(",,u,", ",NA,u,").replace('\n', "\r\n"),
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

#[test]
fn a_table_is_read_and_written_the_same_however_it_was_saved() {
    let (mut astray, mut unsorted_basho, mut expected) = (three_basho(), three_basho(), three_basho());
    astray.swap(4, 7);
    unsorted_basho.swap(0, 2);
    expected.insert(6, bout("202601", 2, 1));
    let forms = (0..11).map(|form| saved_as(form, &three_basho()));
    for content in forms.chain([file(&BOUTS, &astray), file(&BOUTS, &unsorted_basho)]) {
        let (_folder, dir) = scratch();
        put(&dir, &BOUTS, &content);
        let numbers = |data: BashoData| data.bouts.iter().map(|bout| bout.pairing.number).collect::<Vec<_>>();
        assert_eq!(dir.by_basho(|_| true, numbers).unwrap(), [[2, 9, 10]; 3], "{content}");
        add_a_bout(&dir).unwrap();
        let written = fs::read_to_string(dir.table_path(&BOUTS)).unwrap();
        assert_eq!(written.replace("\"Juryo\"", "Juryo"), file(&BOUTS, &expected), "{content}");
    }
}

#[test]
fn a_table_that_cannot_be_understood_is_refused_by_line() {
    let clean = file(&BOUTS, &[1, 2, 3].map(|number| bout("202601", 1, number)));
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
        (text("honbasho-202601,", "honbasho-2026O1,"), 2, "event_id is"),
        (text(",2,2,", ",,2,"), 3, "bout_no is empty"),
        (clean.replace('\n', "\r\n\r\n").replace(",3,99,E", ",3,99,X").into(), 7, "winner_side is \"X\""),
    ] {
        let (_folder, dir) = scratch();
        put(&dir, &BOUTS, content);
        let error = add_a_bout(&dir).unwrap_err().to_string();
        assert!(
            error.contains(&format!("fact_bout_daily.csv, line {line}: ")) && error.contains(cause),
            "{cause}: {error}"
        );
    }
}

#[test]
fn garbled_japanese_in_a_table_is_refused_by_line() {
    for garbled in ["??", "çŒ«", "猫\u{fffd}"] {
        let (_folder, dir) = scratch();
        let rows = ["1,猫,,u".into(), format!("2,{garbled},,u")].map(|line| Row::from_line(&line));
        put(&dir, &CURRENT_NAMES, file(&CURRENT_NAMES, &rows));
        let error = dir.each_row_of(&CURRENT_NAMES, None, |_| {}).unwrap_err().to_string();
        assert!(error.contains("line 3: current_shikona") && error.contains("garbled"), "{error}");
    }
}

#[test]
fn question_marks_for_a_name_on_an_old_banzuke_are_the_sites_own() {
    let (_folder, dir) = scratch();
    put(&dir, &CURRENT_NAMES, file(&CURRENT_NAMES, &[Row::from_line("1,??,,Banzuke.aspx?b=185001")]));
    dir.each_row_of(&CURRENT_NAMES, None, |row| assert_eq!(row.cell(1), "??")).unwrap();
}

#[test]
fn damage_in_another_basho_stops_any_write() {
    let ((_folder, dir), mut rows) = (scratch(), three_basho());
    rows[7] = rows[7].with_cell(BOUTS.at(Col::winner_side), "X");
    put(&dir, &BOUTS, file(&BOUTS, &rows));
    for error in [add_a_bout(&dir).err(), dir.by_basho(|_| true, drop).err()] {
        assert!(error.unwrap().to_string().contains("line 9: winner_side"));
    }
}

#[test]
fn rows_read_back_whatever_their_cells_hold() {
    let mut random = fastrand::Rng::with_seed(1);
    for letters in [&['a', '寄', ' ', ',', '"'][..], &['a', ',', '"', '\n', '\r']] {
        let mut noted = |number| {
            let note: String =
                (0..random.usize(..20)).map(|_| letters[random.usize(..letters.len())]).collect();
            bout("202601", 1, number).with_cell(BOUTS.at(Col::note), &note)
        };
        let ((_folder, dir), rows) = (scratch(), (1..=255).map(&mut noted).collect::<Vec<_>>());
        put(&dir, &BOUTS, file(&BOUTS, &rows));
        let slice = dir.slice(&BOUTS, "202601".parse().ok(), &dir.fixes().unwrap()).unwrap();
        assert!(slice.rows == rows);
    }
}

#[test]
fn a_table_saved_by_another_program_during_the_run_is_not_overwritten() {
    let (_folder, dir) = scratch();
    let mut store = Store::open(dir.root()).unwrap();
    swap_in(&mut store, &BOUTS, bout("202601", 1, 1)).unwrap();
    let theirs = file(&BOUTS, &[bout("202601", 5, 5)]);
    put(&dir, &BOUTS, &theirs);
    assert!(matches!(commit(&mut store), Err(StoreError::ChangedMeanwhile(_))));
    assert_eq!(fs::read_to_string(dir.table_path(&BOUTS)).unwrap(), theirs);
}

#[test]
fn a_reader_sees_all_the_tables_of_one_commit() {
    let (_folder, dir) = scratch();
    std::thread::scope(|scope| {
        // Each commit adds a day to two tables.
        let writer = scope.spawn(|| {
            let mut store = Store::open(dir.root()).unwrap();
            for (basho, day) in
                ["202601", "202603"].into_iter().flat_map(|basho| (1..=15).map(move |day| (basho, day)))
            {
                swap_in(&mut store, &BOUTS, bout(basho, day, 1)).unwrap();
                swap_in(&mut store, &BASHO_DAYS, Row::from_line(&format!("{basho},{day},"))).unwrap();
                commit(&mut store).unwrap();
            }
        });
        while !writer.is_finished() {
            let counts = DataDir::new(dir.root().into())
                .by_basho(|_| true, |data| (data.bouts.len(), data.days.len()));
            assert!(counts.unwrap().iter().all(|(bouts, days)| bouts == days));
        }
    });
}

#[test]
fn a_fix_that_would_damage_its_table_is_refused_by_line() {
    for (line, cause) in [
        ("fact_bouts,202601/1,heya,a,b,", "no table"),
        ("fact_banzuke,202601/1,stable,a,b,", "no column \"stable\""),
        ("fact_banzuke,202601/1,rid,1,2,", "no column \"rid\""),
        ("fact_banzuke,202601/1,weight_kg,150,heavy,", "weight_kg is \"heavy\""),
        ("fact_banzuke,hatsu/1,heya,a,b,", "is no key"),
        ("dim_basho_day,202601/1,*,,\"202601,2,\",", "not the row"),
    ] {
        let (_folder, dir) = scratch();
        put(&dir, &super::tables::FIXES, format!("table,key,column,site_value,value,imported_at\n{line}\n"));
        let error = dir.fixes().err().unwrap().to_string();
        assert!(error.contains("fixes.csv, line 2: ") && error.contains(cause), "{error}");
    }
}
