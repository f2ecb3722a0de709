//! `sumodata show STABLE`: a stable's men in one basho.

use std::num::NonZeroUsize;

use serde::Serialize;

use super::basis;
use super::text::excerpt;
use super::text::page::TextPage;
use super::text::style::Style;
use super::text::table::Align::{Left, Right};
use super::text::table::{Cell, TextTable, cell};
use super::words::{self, kanji, list, name_of};
use crate::analysis::{StandingRow, Tournament};
use crate::model::{Basho, Error, Text};

#[derive(Serialize)]
pub struct Json {
    stable: String,
    basho: Basho,
    wrestlers: Vec<StandingRow>,
    notes: Vec<String>,
}

/// `last` is the last basho that lists a man of the stable.
pub fn show(
    page: &mut TextPage,
    stable: &Text,
    last: Option<Basho>,
    tournament: &Tournament,
    top: Option<NonZeroUsize>,
) -> Result<Json, Error> {
    let data = &tournament.data;
    let mut wrestlers = tournament.everyone();
    wrestlers.retain(|man| man.career.entry.heya == *stable);
    let unranked = data.entries.iter().filter(|entry| entry.heya == *stable && !entry.division.is_ranked());
    let unranked = list(unranked.map(|entry| words::name(&entry.shikona, entry.rid)));
    if wrestlers.is_empty() && unranked.is_empty() {
        let advice = last.map_or("no stored banzuke has one".into(), |last| format!("try --basho {last}"));
        return Err(Error::Failed(format!("{stable} stable has no wrestler in {}; {advice}", data.basho)));
    }

    let line = |man: &StandingRow| {
        let entry = &man.career.entry;
        [
            cell(&entry.rank).styled(Style::Dim),
            cell(name_of(man)),
            cell(kanji(&entry.shikona)),
            Cell::of(man.standing.record),
            cell(man.standing.strip()),
            cell(words::honours(man)).styled(Style::Notable),
        ]
    };
    page.heading(&format!("{stable} stable in {}", words::basho_name(data)));
    page.gap();
    let shown = excerpt::first(page, &wrestlers, top, "ranked men");
    let columns =
        [("Rank", Left), ("Wrestler", Left), ("", Left), ("Record", Right), ("Days", Left), ("", Left)];
    page.table(&TextTable::new(columns, shown.iter().map(line)));
    page.facts([("Not ranked", unranked)]);
    let notes = Vec::from_iter(basis::missing_bouts_of(data, "kinboshi are unknown"));
    basis::write_notes(page, &notes);
    Ok(Json { stable: stable.to_string(), basho: data.basho, wrestlers, notes })
}
