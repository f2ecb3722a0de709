//! An answer for a reader: a sentence, a narrow table, and what it rests on.

mod rows;
mod tables;

pub use self::rows::{FirstRows, NamedRow};
use self::rows::{capitalised, holder_names, percent};
use self::tables::{
    basho_table, bout_table, group_table, holder_table, plain_table, record_table, table_list,
};
use super::group::Grouping;
use super::record_kinds::RecordKind;
use crate::analysis::Span;
use crate::model::{Basho, counted};
use crate::show::TextPage;
use crate::show::text::style::Style;
use crate::show::words::{self, joined, or_empty, unbroken_commands};

/// A `subject` says whom the answer is about, as in `Takayasu against yokozuna` or `in Makuuchi`. It can be empty.
pub enum Presentation {
    /// The columns as they are.
    Plain,
    Tables,
    Basho {
        subject: String,
        group: Option<Grouping>,
    },
    Bouts {
        subject: String,
        group: Option<Grouping>,
    },
    Record {
        subject: String,
        kind: &'static RecordKind,
    },
    Holders {
        subject: String,
    },
}

impl Presentation {
    /// What a row stands for, if it sums others up.
    pub fn group(&self) -> Option<Grouping> {
        match self {
            Self::Basho { group, .. } | Self::Bouts { group, .. } => *group,
            _ => None,
        }
    }

    pub fn shows_every_row(&self) -> bool {
        matches!(self, Self::Tables | Self::Holders { .. })
    }

    /// The column by which the rows are in order of merit.
    pub fn tie_column(&self) -> Option<&'static str> {
        match (self, self.group()) {
            (Self::Record { .. }, _) => Some("place"),
            (_, None | Some(Grouping::Basho | Grouping::Year)) => None,
            (_, Some(_)) => Some("count"),
        }
    }

    pub fn sentence(&self, summary: &NamedRow, found: &FirstRows) -> String {
        let about = |subject: &str, sentence: String| capitalised(&joined([subject, &sentence], ", "));
        match self {
            Self::Plain => format!("{}.", counted(found.count, "row", "rows")),
            Self::Tables => "The tables and their columns:".into(),
            Self::Basho { subject, group } => {
                let latest = found.rows.first().filter(|_| group.is_none() && found.count > 1);
                let latest = or_empty(latest, |row| latest_sentence(row, found.rows.get(1)));
                about(subject, joined([basho_sentence(summary), latest], " "))
            }
            Self::Bouts { subject, group } => about(subject, bouts_sentence(summary, group.is_some())),
            Self::Record { subject, kind } => {
                format!("{} {subject}: {}.", kind.title, record_holders(kind, found))
            }
            Self::Holders { subject } => format!("The records {subject}:"),
        }
    }

    pub fn write_rows(&self, page: &mut TextPage, found: &FirstRows) {
        let FirstRows { rows, count, tied, .. } = found;
        if !rows.is_empty() || self.shows_every_row() {
            page.gap();
        }
        match self {
            Self::Plain => page.wide_table(&plain_table(found)),
            Self::Tables => page.table(&table_list(rows)),
            Self::Basho { group: Some(group), .. } => {
                page.table(&group_table(&group.to_string(), "Cases", rows))
            }
            Self::Bouts { group: Some(group), .. } => {
                page.table(&group_table(&group.to_string(), "Bouts", rows))
            }
            Self::Basho { .. } => page.table(&basho_table(rows)),
            Self::Bouts { .. } => page.table(&bout_table(rows)),
            Self::Record { kind, .. } => page.table(&record_table(kind, rows)),
            Self::Holders { .. } => page.table(&holder_table(rows)),
        }
        if *count > rows.len() {
            let tied = if *tied > 0 { format!(" ({tied} tied with the last)") } else { String::new() };
            page.verbatim(&format!(
                "  and {} more{tied}; see them with --top or --csv\n",
                count - rows.len()
            ));
        }
    }

    pub fn write_basis(
        &self,
        page: &mut TextPage,
        history: Span,
        unfinished: Option<Basho>,
        notes: &[String],
    ) {
        let rule = match self {
            Self::Record { kind, .. } => kind.rule,
            Self::Holders { .. } => "`sumodata records NAME` has the whole list.",
            _ => "",
        };
        let unfinished =
            or_empty(unfinished, |basho| format!("{basho} is not over, and counts as it stands."));
        let basis = joined([&format!("From {}.", words::stored(history)), &unfinished, rule], " ");
        page.gap();
        page.paragraph(Style::Dim, &unbroken_commands(&basis));
        notes.iter().for_each(|note| page.paragraph(Style::Notable, &unbroken_commands(note)));
    }
}

fn basho_sentence(summary: &NamedRow) -> String {
    let [count, kachikoshi, titles, undecided] =
        ["count", "kachikoshi", "titles", "undecided"].map(|name| summary.count(name));
    let cases = counted(count, "case", "cases");
    let titles = or_empty(Some(titles).filter(|&titles| titles > 0), |titles| {
        format!(", and {titles} with the title")
    });
    match count - undecided {
        _ if count == 0 => "no stored case fits.".into(),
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

/// Names the man only if he is seen to be the only one in that basho.
fn latest_sentence(latest: &NamedRow, next: Option<&NamedRow>) -> String {
    let basho = latest.text("basho");
    if next.is_some_and(|next| next.text("basho") != basho) {
        format!("The latest is {} in {basho}.", latest.name(""))
    } else {
        format!("The latest is in {basho}.")
    }
}

fn bouts_sentence(summary: &NamedRow, is_grouped: bool) -> String {
    let [count, sides, wins, losses] = ["count", "sides", "wins", "losses"].map(|name| summary.count(name));
    let (bouts, twice) = (counted(count, "bout", "bouts"), sides - count);
    let score = format!("{} and {}", counted(wins, "win", "wins"), counted(losses, "loss", "losses"));
    if count == 0 {
        "no stored bout fits.".into()
    } else if twice == count && is_grouped {
        format!("{bouts}. Each is counted below for both men; --won counts it once.")
    } else if twice == count {
        format!("{bouts}.")
    } else if twice > 0 {
        let share = percent(wins, wins + losses);
        format!("{bouts}: {score} ({share} won), counting for both men the {twice} that fit from both sides.")
    } else if wins == count || losses == count {
        format!("{bouts}, all {}.", if wins == 0 { "lost" } else { "won" })
    } else if wins + losses == 0 {
        format!("{bouts}, none with a winner.")
    } else {
        format!("{bouts}: {score} ({} won).", percent(wins, wins + losses))
    }
}

fn record_holders(kind: &RecordKind, found: &FirstRows) -> String {
    let holders: Vec<_> = found.rows.iter().filter(|row| row.count("place") == 1).collect();
    let unshown = if holders.len() == found.rows.len() { found.tied } else { 0 };
    holders.first().map_or("none is known".into(), |first| {
        format!("{}, {}", holder_names(&holders, unshown), first.value(kind))
    })
}
