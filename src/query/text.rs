//! An answer for a reader: a sentence, a narrow table, and what it rests on.

use serde::Serialize;
use serde_json::{Map, Value};

use super::record_kinds::{Basis, KINDS, RecordKind};
use crate::analysis::Span;
use crate::model::{Basho, Day, Mark, Record, Text, counted};
use crate::show::Page;
use crate::show::style::Style;
use crate::show::table::Align::{Left, Right};
use crate::show::table::{Cell, Table, cell};
use crate::show::words::{self, joined, or_empty, range, unbroken_commands};

/// Of the men who share a record, a sentence names this many.
const MOST_HOLDERS: usize = 3;

pub enum Layout {
    /// The columns as they are.
    Plain,
    Tables,
    /// `group` is what a row stands for, if it is not one man's basho.
    Basho {
        group: Option<String>,
    },
    Bouts {
        against: String,
        group: Option<String>,
    },
    Record {
        kind: &'static RecordKind,
        is_active_only: bool,
    },
    Holders {
        is_active_only: bool,
    },
}

/// The first rows of an answer.
pub struct Findings {
    pub columns: Vec<String>,
    pub rows: Vec<NamedRow>,
    /// How many rows there are in all.
    pub count: usize,
    /// How many of the rest tie with the last of these.
    pub tied: usize,
}

#[derive(Serialize)]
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

    fn number(&self, column: &str) -> Option<u32> {
        self.0.get(column)?.as_u64()?.try_into().ok()
    }

    fn cell(&self, column: &str) -> Cell {
        cell(self.text(column))
    }

    /// Of the man, or with the prefix `opponent_`, of the other.
    fn name(&self, prefix: &str) -> String {
        let names = ["shikona_en", "shikona_ja"].map(|column| self.text(&format!("{prefix}{column}")));
        names.into_iter().find(|name| !name.is_empty()).unwrap_or_else(|| {
            match self.count(&format!("{prefix}rid")) {
                0 => "nobody".into(),
                rid => format!("rid {rid}"),
            }
        })
    }

    /// The man, or both of a pair.
    fn holder(&self) -> String {
        let opponent = self.number("opponent_rid").map(|_| self.name("opponent_"));
        joined(std::iter::once(self.name("")).chain(opponent), " v ")
    }

    fn record(&self) -> String {
        let [absences, draws] = ["absences", "draws"].map(|column| self.number(column).unwrap_or(0));
        let score = self.number("wins").zip(self.number("losses"));
        or_empty(score, |(wins, losses)| Record { wins, losses, absences, draws }.to_string())
    }

    /// A rating is shown whole, and an age to two places.
    fn value(&self, kind: &RecordKind) -> String {
        let value = self.0.get("value").and_then(Value::as_f64).unwrap_or_default();
        format!("{value:.*}", if kind.unit == "Age" { 2 } else { 0 })
    }

    fn when(&self) -> String {
        range(self.text("first_basho"), self.text("last_basho"))
    }
}

/// `Text` would also put a quote before `-3`, which only a spreadsheet needs.
fn printable(text: &str) -> String {
    let clean = Text::new(text);
    clean.strip_prefix('\'').filter(|_| !text.trim_start().starts_with('\'')).unwrap_or(&clean).into()
}

impl Layout {
    pub fn is_grouped(&self) -> bool {
        self.group().is_some()
    }

    pub fn shows_every_row(&self) -> bool {
        matches!(self, Self::Tables | Self::Holders { .. })
    }

    /// The column by which the rows are in order of merit.
    pub fn tie_column(&self) -> Option<&'static str> {
        match (self, self.group()) {
            (Self::Record { .. }, _) => Some("place"),
            (_, None | Some("basho" | "year")) => None,
            (_, Some(_)) => Some("count"),
        }
    }

    fn group(&self) -> Option<&str> {
        match self {
            Self::Basho { group } | Self::Bouts { group, .. } => group.as_deref(),
            _ => None,
        }
    }

    /// `subject` is whom the question is about, such as `Takayasu at ozeki`.
    pub fn write(
        &self,
        page: &mut Page,
        subject: &str,
        summary: Option<&NamedRow>,
        found: &Findings,
        doubts: &[String],
    ) {
        let (rows, nothing) = (&found.rows, NamedRow(Map::new()));
        let summary = summary.unwrap_or(&nothing);
        let active = |is_active_only: bool| if is_active_only { ", of active men" } else { "" };
        page.heading(&match self {
            Self::Plain => format!("{}.", counted(found.count, "row", "rows")),
            Self::Tables => "The tables and their columns:".into(),
            Self::Basho { .. } => about(subject, &basho_sentence(summary)),
            Self::Bouts { against, .. } => {
                let against =
                    or_empty(Some(against).filter(|name| !name.is_empty()), |name| format!("against {name}"));
                about(&joined([subject, &against], " "), &bouts_sentence(summary))
            }
            Self::Record { kind, is_active_only } => {
                format!(
                    "{} {subject}{}: {}.",
                    kind.title,
                    active(*is_active_only),
                    record_holders(kind, found)
                )
            }
            Self::Holders { is_active_only } => format!("The records {subject}{}:", active(*is_active_only)),
        });
        doubts.iter().for_each(|doubt| page.paragraph(Style::Notable, doubt));
        if !rows.is_empty() || self.shows_every_row() {
            page.gap();
        }
        match (self, self.group()) {
            (_, Some(group)) => page.table(&group_table(group, matches!(self, Self::Basho { .. }), rows)),
            (Self::Plain, _) => page.wide_table(&plain_table(found)),
            (Self::Tables, _) => page.table(&table_list(rows)),
            (Self::Basho { .. }, _) => page.table(&basho_table(rows)),
            (Self::Bouts { .. }, _) => page.table(&bout_table(rows)),
            (Self::Record { kind, .. }, _) => page.table(&record_table(kind, rows)),
            (Self::Holders { .. }, _) => page.table(&holder_table(rows)),
        }
        if found.count > rows.len() {
            let tied = or_empty(Some(found.tied).filter(|&tied| tied > 0), |tied| {
                format!(" ({tied} tied with the last)")
            });
            let more = found.count - rows.len();
            page.verbatim(&format!(
                "  and {more} more{tied}; see them with --top {} or --csv\n",
                found.count
            ));
        }
    }

    pub fn write_basis(
        &self,
        page: &mut Page,
        history: Option<Span>,
        unfinished: Option<Basho>,
        notes: &[String],
    ) {
        let Some(history) = history else { return };
        let rule = match self {
            Self::Record { kind, .. } => kind.rule,
            Self::Holders { .. } => "`sumodata records NAME` has the whole list.",
            _ => "",
        };
        let unfinished =
            or_empty(unfinished, |basho| format!("{basho} is not over, and counts as it stands."));
        page.gap();
        let basis = joined([&format!("From {}.", words::stored(history)), &unfinished, rule], " ");
        page.paragraph(Style::Dim, &unbroken_commands(&basis));
        notes.iter().for_each(|note| page.paragraph(Style::Notable, &unbroken_commands(note)));
    }
}

/// `At ozeki, 70 cases...`
fn about(subject: &str, sentence: &str) -> String {
    capitalised(&joined([subject, sentence], ", "))
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn percent(part: usize, whole: usize) -> String {
    or_empty((whole > 0).then_some(whole), |whole| format!("{:.0}%", 100.0 * part as f64 / whole as f64))
}

fn basho_sentence(summary: &NamedRow) -> String {
    let [count, kachikoshi, titles, undecided] =
        ["count", "kachikoshi", "titles", "undecided"].map(|name| summary.count(name));
    let cases = counted(count, "case", "cases");
    let titles = or_empty(Some(titles).filter(|&titles| titles > 0), |titles| {
        format!(", and {titles} with the title")
    });
    match count - undecided {
        _ if count == 0 => "no case fits.".into(),
        0 => format!("{cases}, whose ending is not known."),
        decided => {
            let share = percent(kachikoshi, decided);
            let of = or_empty((undecided > 0).then_some(decided), |decided| {
                format!(" of the {decided} that are decided")
            });
            format!("{cases}: {kachikoshi} ended in kachi-koshi ({share}{of}){titles}.")
        }
    }
}

fn bouts_sentence(summary: &NamedRow) -> String {
    let [count, sides, wins, losses] = ["count", "sides", "wins", "losses"].map(|name| summary.count(name));
    let (bouts, twice) = (counted(count, "bout", "bouts"), sides - count);
    let score = format!("{} and {}", counted(wins, "win", "wins"), counted(losses, "loss", "losses"));
    if count == 0 {
        "no bout fits.".into()
    } else if twice == count {
        format!("{bouts}. Each fits from both sides, and is counted for both men.")
    } else if twice > 0 {
        format!("{bouts}: {score}, with the {twice} that fit from both sides counted for both men.")
    } else if wins == count || losses == count {
        format!("{bouts}, {} won.", if wins == 0 { "none" } else { "all" })
    } else if wins + losses == 0 {
        format!("{bouts}, none with a winner.")
    } else {
        format!("{bouts}: {score} ({} won).", percent(wins, wins + losses))
    }
}

fn record_holders(kind: &RecordKind, found: &Findings) -> String {
    let holders: Vec<_> = found.rows.iter().filter(|row| row.count("place") == 1).collect();
    let unshown = if holders.len() == found.rows.len() { found.tied } else { 0 };
    holders
        .first()
        .map_or("nobody".into(), |first| format!("{}, {}", names(&holders, unshown), first.value(kind)))
}

/// `Hakuho`, or `A, B, C and 4 more`. One man can have set a record twice.
fn names(holders: &[&NamedRow], unshown: usize) -> String {
    let mut names: Vec<String> = holders.iter().map(|row| row.holder()).collect();
    names.dedup();
    let more = names.len().saturating_sub(MOST_HOLDERS) + unshown;
    names.truncate(MOST_HOLDERS);
    let last = if more > 0 { Some(format!("{more} more")) } else { names.pop() };
    joined([names.join(", "), last.unwrap_or_default()], " and ")
}

fn plain_table(found: &Findings) -> Table {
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
    Table::of_any_columns(columns.collect(), found.rows.iter().map(cells).collect())
}

fn table_list(rows: &[NamedRow]) -> Table {
    let cells = |row: &NamedRow| [row.cell("table").styled(Style::Bold), row.cell("columns")];
    Table::new([("", Left); 2], rows.iter().map(cells))
}

fn basho_table(rows: &[NamedRow]) -> Table {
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
    Table::new(columns, rows.iter().map(cells))
}

fn bout_table(rows: &[NamedRow]) -> Table {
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
    Table::new(columns, rows.iter().map(cells))
}

fn group_table(group: &str, is_of_basho: bool, rows: &[NamedRow]) -> Table {
    let cells = |row: &NamedRow| {
        let [wins, losses] = ["wins", "losses"].map(|column| row.count(column));
        let name = Some(row.text("group")).filter(|name| !name.is_empty());
        [
            name.map_or_else(|| cell("none known").styled(Style::Dim), cell),
            row.cell("count"),
            cell(row.record()),
            cell(percent(wins, wins + losses)),
            row.cell("kachikoshi"),
            Cell::of(row.number("titles").filter(|&titles| titles > 0)),
        ]
    };
    let (group, count) = (capitalised(group), if is_of_basho { "Cases" } else { "Bouts" });
    let columns = [
        (&*group, Left),
        (count, Right),
        ("Record", Right),
        ("Won", Right),
        ("Kachi-koshi", Right),
        ("Titles", Right),
    ];
    Table::new(columns, rows.iter().map(cells))
}

fn record_table(kind: &RecordKind, rows: &[NamedRow]) -> Table {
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
            cell(row.number("year").map_or_else(|| row.when(), |year| year.to_string())),
        ]
    };
    let [place, name, kanji] = [("", Right), ("", Left), ("", Left)];
    let [score, losses, rank, began] =
        [("Score", Right), ("Losses", Right), ("Rank", Left), ("Began at", Left)];
    Table::new(
        [place, name, kanji, (kind.unit, Right), score, losses, rank, began, ("When", Left)],
        rows.iter().map(cells),
    )
}

fn holder_table(rows: &[NamedRow]) -> Table {
    let cells = |kind: &RecordKind| {
        let holders: Vec<_> = rows.iter().filter(|row| row.text("record") == kind.name).collect();
        let value = Cell::of(holders.first().map(|row| row.value(kind))).styled(Style::Bold);
        let (who, when) = match holders.as_slice() {
            [] => (cell("none known").styled(Style::Dim), Cell::default()),
            [only] => (cell(only.holder()), cell(only.when())),
            several => (cell(names(several, 0)), Cell::default()),
        };
        [cell(kind.name), value, who, when]
    };
    Table::new([("Record", Left), ("", Right), ("Holder", Left), ("When", Left)], KINDS.iter().map(cells))
}
