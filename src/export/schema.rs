//! The tables and views in SQL. A view's rules are asked of the model, case by case, and not written again.

use strum::VariantNames;

use super::dataset::Dataset;
use super::rikishi_bout::outcome;
use crate::model::{Bout, Corner, Day, Division, Pairing, ResultType, Side, Text};
use crate::store::{Column, Kind};

pub const BOUTS_VIEW: &str = "bouts";
pub const INDEXES: &str = include_str!("indexes.sql");

/// The statement that creates a table, with its primary key.
pub fn keyed_table(dataset: Dataset) -> String {
    let key = dataset.key();
    let line = |column: &Column| {
        let constraint = if key.contains(&column.name) { " NOT NULL" } else { "" };
        format!("  {}{constraint},\n", declaration(column))
    };
    let lines: String = dataset.columns().iter().map(line).collect();
    format!("CREATE TABLE {} (\n{lines}  PRIMARY KEY (\"{}\")\n)", dataset.name(), key.join("\", \""))
}

/// The same without constraints, so that any of its columns can be left empty.
pub fn plain_table(dataset: Dataset) -> String {
    let columns: Vec<_> = dataset.columns().iter().map(declaration).collect();
    format!("CREATE TABLE {} ({})", dataset.name(), columns.join(", "))
}

fn declaration(column: &Column) -> String {
    let sql_type = match column.kind {
        Kind::Integer | Kind::Basho | Kind::Day => "INTEGER",
        Kind::Decimal => "REAL",
        Kind::Text | Kind::Date | Kind::Time | Kind::OneOf(_) => "TEXT",
    };
    format!("\"{}\" {sql_type}", column.name)
}

pub fn bouts_view() -> String {
    let winner = |bout: &Bout| match bout.outcome().winner() {
        Some(Side::East) => "nullif(east_rid, 0)".into(),
        Some(Side::West) => "nullif(west_rid, 0)".into(),
        None => "NULL".into(),
    };
    let outcome_for = |side| by_result(|bout| format!("'{}'", outcome(bout.mark(side))));
    let same_key: Vec<_> =
        Dataset::Matchups.key().iter().map(|name| format!("{name} = bout.{name}")).collect();
    include_str!("bouts.sql")
        .replace("{its_matchup}", &format!("matchups WHERE {}", same_key.join(" AND ")))
        .replace("{winner_rid}", &by_result(winner))
        .replace("{east_outcome}", &outcome_for(Side::East))
        .replace("{west_outcome}", &outcome_for(Side::West))
        .replace("{in_record}", &in_record())
}

pub fn rikishi_bouts_view() -> String {
    let half = |side: Side, his, other, win_chance| {
        include_str!("rikishi_bouts.sql")
            .replace("{side}", side.into_str())
            .replace("{his}", his)
            .replace("{other}", other)
            .replace("{win_chance}", win_chance)
    };
    let east = half(Side::East, "east", "west", "east_win_chance");
    let west = half(Side::West, "west", "east", "round(1 - east_win_chance, 4)");
    format!("CREATE VIEW rikishi_bouts AS\n{east}UNION ALL\n{west}")
}

/// An expression that gives, for every `result_type` and `winner_side`, what `sql` gives for such a bout.
fn by_result(sql: impl Fn(&Bout) -> String) -> String {
    let case = |result_type: ResultType| {
        let [east, west, nobody] = [Some(Side::East), Some(Side::West), None].map(|winner| {
            let (pairing, kimarite, note) = (any_pairing(""), Text::default(), Text::default());
            sql(&Bout { pairing, row_index: 1, winner, kimarite, result_type, note })
        });
        format!(
            "    WHEN '{result_type}' THEN CASE winner_side WHEN 'E' THEN {east} WHEN 'W' THEN {west} ELSE {nobody} END\n"
        )
    };
    let cases: String = ResultType::VARIANTS.iter().filter_map(|name| name.parse().ok()).map(case).collect();
    format!("CASE coalesce(result_type, '{}')\n{cases}  END", ResultType::Unknown)
}

fn in_record() -> String {
    let cards = Division::VARIANTS.iter().filter(|card| any_pairing(card).counts());
    format!("day <= {} AND division IN ('{}')", Day::LAST, cards.copied().collect::<Vec<_>>().join("', '"))
}

fn any_pairing(card: &str) -> Pairing {
    Pairing {
        day: Day::LAST,
        card: Text::new(card),
        number: 1,
        east: Corner::default(),
        west: Corner::default(),
    }
}
