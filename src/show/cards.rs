//! Lists of bouts: a day's results, and a card that is still to come.

use super::text::page::TextPage;
use super::text::style::Style;
use super::text::table::Align::{Centre, Left, Right};
use super::text::table::{Cell, TextTable, cell};
use super::words::{self, chances, contender, list, or_empty};
use crate::analysis::{Contender, Matchup, StandingRow, Tournament};
use crate::model::Side::{East, West};

const KINBOSHI: &str = "*";
const UPSET: &str = "!";

/// Each man is shown with his record after the bout.
pub fn results(page: &mut TextPage, rows: &[Matchup], standings: &[StandingRow]) {
    let line = |row: &Matchup| {
        let name = |side| {
            let style = if row.winner() == Some(side) { Style::Bold } else { Style::Plain };
            cell(contender(row.contender(side))).styled(style)
        };
        let record = |side| Cell::of(words::record(row, side, row.record_after(side), standings));
        [
            rank(&row.east),
            name(East),
            record(East),
            words::mark(row, East),
            words::ending(row),
            words::mark(row, West),
            name(West),
            record(West),
            rank(&row.west),
            cell(flag(row)).styled(Style::Notable),
        ]
    };
    let aligns = [Left, Left, Right, Left, Centre, Left, Left, Right, Left, Left];
    page.table(&TextTable::new(aligns.map(|align| ("", align)), rows.iter().map(line)));
    let flagged = |sign| list(rows.iter().filter(|row| flag(row) == sign).filter_map(words::surprise));
    page.facts([
        (&*format!("{KINBOSHI} Kinboshi"), flagged(KINBOSHI)),
        (&*format!("{UPSET} Upset"), flagged(UPSET)),
    ]);
}

/// Tells nothing of the results, which the rows have if they are of a day that is past.
pub fn card(page: &mut TextPage, rows: &[Matchup], standings: &[StandingRow], tournament: &Tournament) {
    let line = |row: &Matchup| {
        let record = |side| Cell::of(words::record(row, side, row.contender(side).record, standings));
        let [east_chance, west_chance] = row.win_chance(East).map(chances).unwrap_or_default();
        let met = tournament.head_to_head(row);
        [
            rank(&row.east),
            cell(contender(&row.east)),
            record(East),
            cell(east_chance),
            cell(or_empty(met, |(east, west)| format!("{east:>2}-{west:<2}"))),
            cell(west_chance),
            cell(contender(&row.west)),
            record(West),
            rank(&row.west),
        ]
    };
    let head_to_head = format!("H2H since {}", tournament.h2h_since());
    let columns = [
        ("", Left),
        ("East", Left),
        ("", Right),
        ("Chance", Right),
        (head_to_head.as_str(), Centre),
        ("Chance", Left),
        ("West", Left),
        ("", Right),
        ("", Left),
    ];
    page.table(&TextTable::new(columns, rows.iter().map(line)));
}

fn rank(man: &Contender) -> Cell {
    cell(&man.rank).styled(Style::Dim)
}

fn flag(row: &Matchup) -> &'static str {
    if row.is_kinboshi() {
        KINBOSHI
    } else if row.is_upset() {
        UPSET
    } else {
        ""
    }
}
