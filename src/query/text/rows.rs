//! The rows of an answer that a reader is shown, and how their values are spelled.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::model::{Record, Text};
use crate::query::record_kinds::RecordKind;
use crate::show::text::table::{Cell, cell};
use crate::show::words::{joined, or_empty, range};

/// Of the men who share a record, this many are named.
const MOST_HOLDERS: usize = 3;

/// The first rows of an answer.
pub struct FirstRows {
    pub columns: Vec<String>,
    pub rows: Vec<NamedRow>,
    /// How many rows there are in all.
    pub count: usize,
    /// How many of the rest tie with the last of these.
    pub tied: usize,
}

#[derive(Default, Serialize)]
pub struct NamedRow(pub Map<String, Value>);

impl NamedRow {
    /// Empty for null. A text has nothing left in it that a terminal would obey.
    pub fn text(&self, column: &str) -> String {
        match self.0.get(column) {
            Some(Value::String(text)) => printable(text),
            Some(Value::Null) | None => String::new(),
            Some(number) => number.to_string(),
        }
    }

    /// 0 for null.
    pub fn count(&self, column: &str) -> usize {
        self.number(column).unwrap_or(0) as usize
    }

    pub fn number(&self, column: &str) -> Option<u32> {
        self.0.get(column)?.as_u64()?.try_into().ok()
    }

    pub fn cell(&self, column: &str) -> Cell {
        cell(self.text(column))
    }

    /// Of the man, or with the prefix `opponent_`, of the other.
    pub fn name(&self, prefix: &str) -> String {
        let names = ["shikona_en", "shikona_ja"].map(|column| self.text(&format!("{prefix}{column}")));
        names.into_iter().find(|name| !name.is_empty()).unwrap_or_else(|| {
            match self.count(&format!("{prefix}rid")) {
                0 => "nobody".into(),
                rid => format!("rid {rid}"),
            }
        })
    }

    /// The man, or both of a pair.
    pub fn holder(&self) -> String {
        let opponent = self.number("opponent_rid").map(|_| self.name("opponent_"));
        joined(std::iter::once(self.name("")).chain(opponent), " v ")
    }

    pub fn record(&self) -> String {
        let [absences, draws] = ["absences", "draws"].map(|column| self.number(column).unwrap_or(0));
        let score = self.number("wins").zip(self.number("losses"));
        or_empty(score, |(wins, losses)| Record { wins, losses, absences, draws }.to_string())
    }

    /// A rating is shown whole, and an age to two places.
    pub fn value(&self, kind: &RecordKind) -> String {
        let value = self.0.get("value").and_then(Value::as_f64).unwrap_or_default();
        format!("{value:.*}", if kind.unit == "Age" { 2 } else { 0 })
    }

    pub fn when(&self) -> String {
        let basho = || range(self.text("first_basho"), self.text("last_basho"));
        self.number("year").map_or_else(basho, |year| year.to_string())
    }
}

/// `Text` would also put a quote before `-3`, which only a spreadsheet needs.
pub fn printable(text: &str) -> String {
    let clean = Text::new(text);
    clean.strip_prefix('\'').filter(|_| !text.trim_start().starts_with('\'')).unwrap_or(&clean).into()
}

/// `Hakuho`, or `A, B, C and 4 more`. One man can have set a record twice.
pub fn holder_names(holders: &[&NamedRow], unshown: usize) -> String {
    let mut names: Vec<String> = Vec::new();
    for name in holders.iter().map(|row| row.holder()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let more = names.len().saturating_sub(MOST_HOLDERS) + unshown;
    names.truncate(MOST_HOLDERS);
    let last = if more > 0 { Some(format!("{more} more")) } else { names.pop() };
    joined([names.join(", "), last.unwrap_or_default()], " and ")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Empty if the whole is nought.
pub fn percent(part: usize, whole: usize) -> String {
    or_empty((whole > 0).then_some(whole), |whole| format!("{:.0}%", 100.0 * part as f64 / whole as f64))
}
