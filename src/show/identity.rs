//! Says which man is meant, and who else has had his name.

use chrono::NaiveDate;
use serde::Serialize;

use super::text::page::TextPage;
use super::text::style::Style;
use super::text::wrap::GLUE;
use super::words::{self, joined, known};
use crate::analysis::{Found, Person};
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

/// What a reader must know to be sure that this is the man he meant.
pub fn notes(found: &Found) -> Vec<String> {
    let name = |person: &Person| words::name(&person.shikona(), person.rid);
    let mut notes = Vec::new();
    if let Some(given) = &found.assumed_given_name {
        notes.push(format!(
            "{given:?} is taken as the given name of {}; the tables cannot confirm it.",
            name(&found.person)
        ));
    }
    if !found.others.is_empty() {
        let other = |person: &Person| {
            let facts = [format!("rid {}", person.rid), person.career_high(), words::years(person)];
            format!("{} ({})", words::both_names(&person.shikona(), person.rid), joined(facts, ", "))
        };
        notes.push(format!(
            "You may mean {}. For another man of the name, give his rid.",
            joined(found.others.iter().map(other), " or ")
        ));
    }
    if let Some(stable) = &found.stable {
        notes.push(format!("For the stable, ask for {stable}-beya."));
    }
    notes.into_iter().map(|note| note.replace(GLUE, " ")).collect()
}

pub fn write_notes(page: &mut TextPage, notes: &[String]) {
    notes.iter().for_each(|note| page.paragraph(Style::Notable, note));
}
