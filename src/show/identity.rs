//! Says which man is meant, and who else has had his name.

use chrono::NaiveDate;
use serde::Serialize;

use super::page::Page;
use super::style::Style;
use super::table::Align::{Left, Right};
use super::table::{Table, cell};
use super::words::{self, kanji};
use crate::analysis::Person;
use crate::model::{Basho, Rid};

/// A man, under `--json`.
#[derive(Serialize)]
pub struct Identity {
    rid: Rid,
    shikona_ja: Option<String>,
    shikona_en: Option<String>,
    heya: Option<String>,
    shusshin: Option<String>,
    birth_date: Option<NaiveDate>,
    debut_basho: Option<Basho>,
    retired_basho: Option<Basho>,
    career_high_rank: Option<String>,
    /// The first and last that are stored.
    first_basho: Option<Basho>,
    last_basho: Option<Basho>,
}

impl Identity {
    pub fn of(person: &Person) -> Self {
        let known = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let (shikona, facts, (first_basho, last_basho)) =
            (person.shikona(), &person.facts, person.active.unzip());
        Self {
            rid: person.rid,
            shikona_ja: known(&shikona.ja),
            shikona_en: known(&shikona.en),
            heya: known(&facts.heya),
            shusshin: known(&facts.shusshin),
            birth_date: facts.born,
            debut_basho: facts.debut,
            retired_basho: facts.retired,
            career_high_rank: known(&person.career_high()),
            first_basho,
            last_basho,
        }
    }
}

/// Lists the men who were passed over.
pub fn write_others(page: &mut Page, others: &[Person]) {
    let line = |person: &Person| {
        let shikona = person.shikona();
        [
            cell(person.rid),
            cell(words::name(&shikona, person.rid)),
            cell(kanji(&shikona)),
            cell(person.career_high()),
            cell(words::years(person)),
        ]
    };
    if !others.is_empty() {
        page.heading("Others who have had the name");
        let columns =
            [("Rid", Right), ("Last known as", Left), ("", Left), ("Highest", Left), ("Years", Left)];
        page.table(&Table::new(columns, others.iter().map(line)));
        page.paragraph(Style::Dim, "  To see one of them, give his rid in place of the name.");
    }
}
