//! Rows and values that are accepted, but may not do what the user meant.

use std::collections::BTreeMap;

use super::read::RecordOrigin;
use crate::analysis::Kimarite;
use crate::model::{Strip, counted, quoted};
use crate::store::{Col, Kind, Row, Table};

/// How many are told of one by one.
const SHOWN: usize = 10;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Caution {
    /// With the way to make it a fix.
    OldCopy(String),
    /// A pairing whose result is stored.
    Fought,
    /// A fix has an empty cell in this column. Its author may have meant "no change".
    Cleared(&'static str),
    UnknownKimarite(String),
    UnreadableStrip(String),
}

/// For each caution: the first row that has it, and how many do.
#[derive(Default)]
pub struct Cautions(BTreeMap<Caution, (u32, usize)>);

impl Cautions {
    /// Looks at the cells in which an accepted row differs from the stored one.
    pub fn note(
        &mut self,
        table: &Table,
        stored: Option<&Row>,
        row: &Row,
        RecordOrigin { number, given }: RecordOrigin,
    ) {
        for (at, (column, cell)) in table.columns.iter().zip(row.cells()).enumerate() {
            let changes = || given.has(at) && cell != stored.map_or("", |stored| stored.cell(at));
            let caution = match table.cols[at] {
                _ if cell.is_empty() => (column.kind != Kind::Time && changes() && given.is_partial(table))
                    .then_some(Caution::Cleared(column.name)),
                Col::kimarite if changes() && Kimarite::named(cell).is_none() => {
                    Some(Caution::UnknownKimarite(cell.into()))
                }
                Col::hoshitori if changes() && !Strip::new(cell).is_readable() => {
                    Some(Caution::UnreadableStrip(cell.into()))
                }
                _ => None,
            };
            if let Some(caution) = caution {
                self.add(caution, number);
            }
        }
    }

    pub fn note_old_copy(&mut self, number: u32, table: &Table) {
        self.add(Caution::OldCopy(way_to_fix(table)), number);
    }

    pub fn note_fought(&mut self, number: u32) {
        self.add(Caution::Fought, number);
    }

    fn add(&mut self, caution: Caution, number: u32) {
        let (first, count) = self.0.entry(caution).or_insert((number, 0));
        (*first, *count) = (number.min(*first), *count + 1);
    }

    pub fn warnings(&self) -> Vec<String> {
        let shown = self.0.iter().take(SHOWN).map(|(caution, &(first, count))| {
            let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            format!("row {first}{others}: {}", caution.describe())
        });
        let more = self.0.len().checked_sub(SHOWN).filter(|&more| more > 0);
        shown
            .chain(
                more.map(|more| format!("and {}", counted(more, "more such warning", "more such warnings"))),
            )
            .collect()
    }
}

impl Caution {
    fn describe(&self) -> String {
        match self {
            Self::OldCopy(way_to_fix) => {
                format!(
                    "left out as an old copy, since the stored row may be newer. To make it a fix, {way_to_fix}"
                )
            }
            Self::Fought => "left out as an old copy, since that bout has been fought".into(),
            Self::Cleared(column) => {
                format!("an empty {column} clears the stored value; to keep a value, leave its column out")
            }
            Self::UnreadableStrip(strip) => {
                format!("hoshitori {} has an unknown mark, and is taken as it is", quoted(strip))
            }
            Self::UnknownKimarite(name) => {
                let known = Kimarite::all().iter().map(|kimarite| kimarite.name);
                let nearest = known.map(|known| (strsim::osa_distance(known, name), known)).min();
                let hint =
                    nearest.filter(|&(slips, _)| slips <= 2).map(|(_, known)| format!(". Is it {known}?"));
                format!(
                    "kimarite {} is not in the list, and is taken as it is{}",
                    quoted(name),
                    hint.unwrap_or_default()
                )
            }
        }
    }
}

pub fn way_to_fix(table: &Table) -> String {
    match table.time_column() {
        Some(at) => format!("leave out the column {}", table.columns[at].name),
        None => {
            let example = table.column_names().nth(table.key.len()).unwrap_or_default();
            format!(
                "give only the key and the columns to change, with a header such as {}.{example}",
                table.name
            )
        }
    }
}
