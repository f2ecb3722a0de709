//! The table of each kind of answer.

use serde_json::Value;

use super::rows::{FirstRows, NamedRow, capitalised, holder_names, percent, printable};
use crate::model::{Day, Mark};
use crate::query::record_kinds::{Basis, KINDS, RecordKind};
use crate::show::text::style::Style;
use crate::show::text::table::Align::{Left, Right};
use crate::show::text::table::{Cell, TextTable, cell};
use crate::show::words;

pub fn plain_table(found: &FirstRows) -> TextTable {
    let is_number =
        |column: &String| found.rows.iter().any(|row| row.0.get(column).is_some_and(Value::is_number));
    let columns =
        found.columns.iter().map(|name| (printable(name), if is_number(name) { Right } else { Left }));
    let shown = |value: &Value, text: String| match value {
        Value::Null => cell("null").styled(Style::Dim),
        _ if text.is_empty() => cell("''").styled(Style::Dim),
        _ => cell(text),
    };
    let cells = |row: &NamedRow| row.0.iter().map(|(column, value)| shown(value, row.text(column))).collect();
    TextTable::of_any_columns(columns.collect(), found.rows.iter().map(cells).collect())
}

pub fn table_list(rows: &[NamedRow]) -> TextTable {
    let cells = |row: &NamedRow| [row.cell("table").styled(Style::Bold), row.cell("columns")];
    TextTable::new([("", Left); 2], rows.iter().map(cells))
}

pub fn basho_table(rows: &[NamedRow]) -> TextTable {
    let cells = |row: &NamedRow| {
        let title = Cell::of((row.count("yusho") == 1).then_some("Champion")).styled(Style::Notable);
        let (name, record) = (cell(row.name("")), cell(row.record()));
        [
            row.cell("basho"),
            row.cell("rank"),
            name,
            record,
            row.cell("hoshitori"),
            row.cell("next_rank"),
            title,
        ]
    };
    let columns = [
        ("Basho", Left),
        ("Rank", Left),
        ("", Left),
        ("Record", Right),
        ("", Left),
        ("Next", Left),
        ("", Left),
    ];
    TextTable::new(columns, rows.iter().map(cells))
}

pub fn bout_table(rows: &[NamedRow]) -> TextTable {
    let cells = |row: &NamedRow| {
        let mark = match row.text("outcome").as_str() {
            "win" => Mark::Win,
            "loss" => Mark::Loss,
            "draw" => Mark::Draw,
            _ => Mark::Unknown,
        };
        [
            row.cell("basho"),
            Day::new(row.count("day")).map(words::day_cell).unwrap_or_default(),
            row.cell("rank"),
            cell(row.name("")),
            cell(mark.symbol()),
            row.cell("opponent_rank"),
            cell(row.name("opponent_")),
            row.cell("kimarite"),
        ]
    };
    let men = [("Rank", Left), ("", Left), ("", Left), ("Against", Left), ("", Left)];
    let [rank, name, mark, against, opponent] = men;
    let columns = [("Basho", Left), ("Day", Right), rank, name, mark, against, opponent, ("Kimarite", Left)];
    TextTable::new(columns, rows.iter().map(cells))
}

pub fn group_table(group: &str, counted: &str, rows: &[NamedRow]) -> TextTable {
    // Of wins alone, or of losses, the count says it all.
    let has_score = ["wins", "losses"].iter().all(|column| rows.iter().any(|row| row.count(column) > 0));
    let cells = |row: &NamedRow| {
        let [wins, losses] = ["wins", "losses"].map(|column| row.count(column));
        let name = Some(row.text("group")).filter(|name| !name.is_empty());
        [
            name.map_or_else(|| cell("none known").styled(Style::Dim), cell),
            row.cell("count"),
            Cell::of(has_score.then(|| row.record())),
            Cell::of(has_score.then(|| percent(wins, wins + losses))),
            row.cell("kachikoshi"),
            Cell::of(row.number("titles").filter(|&titles| titles > 0)),
        ]
    };
    let group = capitalised(group);
    let columns = [
        (&*group, Left),
        (counted, Right),
        ("Record", Right),
        ("Won", Right),
        ("Kachi-koshi", Right),
        ("Titles", Right),
    ];
    TextTable::new(columns, rows.iter().map(cells))
}

pub fn record_table(kind: &RecordKind, rows: &[NamedRow]) -> TextTable {
    let is_pair = kind.basis == Basis::Meetings;
    let cells = |row: &NamedRow| {
        let kanji = Some(row.text("shikona_ja"))
            .filter(|kanji| !is_pair && *kanji != row.name("") && !kanji.is_ascii());
        [
            row.cell("place"),
            cell(row.holder()),
            Cell::of(kanji),
            cell(row.value(kind)).styled(Style::Bold),
            cell(row.record()),
            Cell::of(row.number("losses").filter(|_| !is_pair)),
            row.cell("rank"),
            row.cell("first_rank"),
            cell(row.when()),
        ]
    };
    let [place, name, kanji] = [("", Right), ("", Left), ("", Left)];
    let [score, losses, rank, began] =
        [("Score", Right), ("Losses", Right), ("Rank", Left), ("Began at", Left)];
    TextTable::new(
        [place, name, kanji, (kind.unit, Right), score, losses, rank, began, ("When", Left)],
        rows.iter().map(cells),
    )
}

pub fn holder_table(rows: &[NamedRow]) -> TextTable {
    let cells = |kind: &RecordKind| {
        let holders: Vec<_> = rows.iter().filter(|row| row.text("record") == kind.name).collect();
        let value = Cell::of(holders.first().map(|row| row.value(kind))).styled(Style::Bold);
        let (who, when) = match holders.as_slice() {
            [] => (cell("none known").styled(Style::Dim), Cell::default()),
            [only] => (cell(only.holder()), cell(only.when())),
            several => (cell(holder_names(several, 0)), Cell::default()),
        };
        [cell(kind.name), value, who, when]
    };
    TextTable::new([("Record", Left), ("", Right), ("Holder", Left), ("When", Left)], KINDS.iter().map(cells))
}
