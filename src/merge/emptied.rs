//! Which of a stored row's values its next version lacks.

use super::twins;
use crate::model::{Division, is_figures};
use crate::store::tables::{BANZUKE, BOUTS, SCHEDULED, cells};
use crate::store::{Col, Row, Table};

/// What every banzuke says alike of a man, so that a later one which lacks it has lost it.
const LIFELONG_FACTS: [Col; 3] = [Col::shusshin, Col::birth_date, Col::debut_basho];

/// The positions of the values that `old` has and `new` lacks, leaving out those that follow from another change.
pub fn emptied_cells(table: &Table, old: &Row, new: &Row) -> Vec<usize> {
    let is_same = |col| table.cell(old, col) == table.cell(new, col);
    if *table == SCHEDULED || !twins::are_about_the_same(table, old, new) {
        return Vec::new();
    }
    let is_from_another_banzuke = table.as_of(old) != table.as_of(new);
    let has = |col| table.cell(new, col).is_some_and(|cell| !cell.is_empty());
    let emptied = table.differences(old, new).filter(|&(at, _)| match table.cols[at] {
        col if is_from_another_banzuke && !LIFELONG_FACTS.contains(&col) => false,
        // The romanised name stands in for a Japanese one that the page lacks.
        col if col.is_japanese_name() => new.cell(at).is_ascii() && !old.cell(at).is_ascii(),
        _ if !new.cell(at).is_empty() => false,
        Col::note | Col::winner_side | Col::hoshitori => false,
        Col::kimarite => has_result(old) && is_same(Col::result_type) && has(Col::winner_side),
        Col::rank_name | Col::rank_no | Col::side | Col::rank_order => !has(Col::rank),
        _ => true,
    });
    emptied.map(|(at, _)| at).collect()
}

/// The Python program stores an unfought pairing as a bout with no winner, and figures for its kimarite.
pub fn has_result(bout: &Row) -> bool {
    cells!(BOUTS, bout => winner_side, kimarite, note);
    !winner_side.is_empty() || !is_figures(kimarite) || note == "draw"
}

/// The thing that a cell is a part of. A record has several cells, and several tables have a man's name.
pub fn thing_of(col: Col) -> String {
    match col {
        Col::wins | Col::losses | Col::absences | Col::draws => "record".into(),
        Col::career_wins | Col::career_losses | Col::career_absences => "career record".into(),
        col if col.is_japanese_name() => Col::shikona_ja.to_string(),
        col => col.to_string(),
    }
}

/// Whether this is the banzuke's row of a man outside the six divisions. Such men come and go.
pub fn is_unranked_man(table: &Table, row: &Row) -> bool {
    *table == BANZUKE
        && table.value(row, Col::division).is_some_and(|division: Division| !division.is_ranked())
}
