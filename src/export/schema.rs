//! The views of the SQLite file. Their rules are asked of the model, case by case, and not written again in SQL.

use strum::VariantNames;

use crate::model::{Bout, Corner, Day, Division, Mark, Pairing, ResultType, Side, Text};

pub const VIEWS: [&str; 2] = ["bouts", "rikishi_bouts"];

/// The statements that create them.
pub fn views() -> String {
    let winner = |bout: &Bout| match bout.outcome().winner() {
        Some(Side::East) => "nullif(east_rid, 0)",
        Some(Side::West) => "nullif(west_rid, 0)",
        None => "NULL",
    };
    include_str!("views.sql")
        .replace("{winner_rid}", &by_result(winner))
        .replace("{east_outcome}", &by_result(|bout| outcome(bout.mark(Side::East))))
        .replace("{west_outcome}", &by_result(|bout| outcome(bout.mark(Side::West))))
        .replace("{in_record}", &in_record())
}

fn outcome(mark: Mark) -> &'static str {
    match mark {
        Mark::Win | Mark::ForfeitWin => "'win'",
        Mark::Loss | Mark::ForfeitLoss => "'loss'",
        Mark::Draw => "'draw'",
        Mark::NoBout => "'no_bout'",
        Mark::Unknown => "'unknown'",
    }
}

/// An expression that gives, for every `result_type` and `winner_side`, what `sql` gives for such a bout.
fn by_result(sql: impl Fn(&Bout) -> &'static str) -> String {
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
