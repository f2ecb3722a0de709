//! What `--by` can count rows by.

use super::phrases::name_of;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Grouping {
    Wrestler,
    Stable,
    Basho,
    Year,
    Rank,
    Next,
    Opponent,
    Kimarite,
}

/// A row for each group of `found`, with its `count` and these further `sums`.
pub fn grouped(group: Grouping, sums: &str) -> String {
    let (key, order) = match group {
        Grouping::Wrestler => ("found.rid", "count DESC, found.rid"),
        Grouping::Opponent => ("opponent_rid", "count DESC, opponent_rid"),
        Grouping::Stable => ("heya", "count DESC, heya"),
        Grouping::Kimarite => ("kimarite", "count DESC, kimarite"),
        Grouping::Rank => ("rank", "count DESC, rank_value"),
        Grouping::Next => ("next_rank", "count DESC, next_rank_value NULLS LAST"),
        Grouping::Basho => ("basho", "basho"),
        Grouping::Year => ("basho / 100", "basho / 100"),
    };
    let label = match group {
        Grouping::Wrestler | Grouping::Opponent => format!("{} AS \"group\", {key} AS rid", name_of(key)),
        Grouping::Basho => "CAST(basho AS TEXT) AS \"group\"".into(),
        _ => format!("{key} AS \"group\""),
    };
    format!("SELECT {label},\n  count(*) AS count, {sums}\nFROM found\nGROUP BY {key}\nORDER BY {order}")
}
