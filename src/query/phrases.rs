//! The pieces of SQL that `find` and `records` share.

use crate::model::Basho;

/// Two common table expressions: `restarts`, and `beginnings`, which tells whose careers are stored from the start.
pub const BEGINNINGS: &str = include_str!("beginnings.sql").trim_ascii_end();

/// How many bouts a row of `careers` is due. Where that varied it is 0, so that his record alone decides.
pub fn bouts_due() -> String {
    format!(
        "CASE WHEN division IN ('Makuuchi', 'Juryo') THEN 15 * (basho >= {}) ELSE 7 * (basho >= {}) END",
        Basho::FIRST_OF_FIFTEEN_DAYS,
        Basho::FIRST_OF_SEVEN_BOUTS
    )
}

/// Whether a row of `careers` has a winning record that no bout to come can undo.
pub fn is_kachikoshi() -> String {
    format!("(wins > losses + absences AND 2 * wins + draws > {})", bouts_due())
}

/// The latest names of the man whose rid is in this column, as `{prefix}shikona_ja` and `{prefix}shikona_en`.
pub fn names_of(rid: &str, prefix: &str) -> String {
    let [ja, en] = latest_names(rid);
    format!("{ja} AS {prefix}shikona_ja,\n  {en} AS {prefix}shikona_en")
}

/// His romanised name, or failing that the Japanese one, or his rid.
pub fn name_of(rid: &str) -> String {
    let [ja, en] = latest_names(rid);
    format!("coalesce({en},\n    {ja},\n    'rid ' || {rid})")
}

fn latest_names(rid: &str) -> [String; 2] {
    let stored = |column, table| format!("(SELECT {column} FROM {table} WHERE rid = {rid})");
    let ja = [stored("shikona_ja", "dim_rikishi"), stored("current_shikona", "dim_rikishi_current")];
    [format!("coalesce({})", ja.join(",\n    ")), stored("shikona_en", "dim_rikishi")]
}
