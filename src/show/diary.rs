//! `sumodata show WRESTLER --basho BASHO`: his bouts in one basho, day by day.

use std::num::NonZeroUsize;

use serde::Serialize;

use super::basis;
use super::identity::{self, Identity};
use super::text::excerpt;
use super::text::page::TextPage;
use super::text::style::Style;
use super::text::table::Align::{Left, Right};
use super::text::table::{Cell, TextTable, cell};
use super::words::{self, both_names, chances, joined, list, or_empty};
use crate::analysis::{Biography, Found, Matchup, StandingRow, Tournament};
use crate::model::{Basho, Day, Error, Mark, Rid};

#[derive(Serialize)]
pub struct Json {
    wrestler: Identity,
    others: Vec<Identity>,
    notes: Vec<String>,
    basho: Basho,
    wins: Option<u32>,
    losses: Option<u32>,
    /// `None` for a man outside the six divisions.
    standing: Option<StandingRow>,
    bouts: Vec<Matchup>,
}

pub fn show(
    page: &mut TextPage,
    found: &Found,
    biography: Biography,
    tournament: &Tournament,
    top: Option<NonZeroUsize>,
) -> Result<Json, Error> {
    let (person, basho) = (&found.person, tournament.data.basho);
    let bouts: Vec<Matchup> = biography.bouts.into_iter().filter(|row| row.basho == basho).collect();
    let entry = biography.career.into_iter().find(|row| row.basho == basho).map(|row| row.entry);
    if entry.is_none() && bouts.is_empty() {
        let stored = person.active.map_or("he is in no stored basho".into(), |(first, last)| {
            format!("choose a --basho from his, {}", words::range(first, last))
        });
        let name = words::name(&person.shikona(), person.rid);
        return Err(Error::Failed(format!("{name} (rid {}) is not in {basho}; {stored}", person.rid)));
    }
    let standing = tournament.everyone().into_iter().find(|row| row.standing.rid == person.rid);
    let record = standing.as_ref().and_then(|row| row.standing.record);

    let shikona = entry.as_ref().map_or_else(|| person.shikona(), |entry| entry.shikona.clone());
    let title = words::basho_name(&tournament.data);
    page.heading(&format!("{} (rid {}) in {title}", both_names(&shikona, person.rid), person.rid));
    let mut notes = identity::notes(found);
    identity::write_notes(page, &notes);
    page.facts([
        ("Rank", or_empty(entry.as_ref(), |entry| list([entry.rank.as_str(), &entry.heya]))),
        ("Record", or_empty(record, |record| record.to_string())),
        ("Honours", or_empty(standing.as_ref(), words::honours)),
    ]);
    write_days(page, person.rid, standing.as_ref().map_or(&[], |row| &row.standing.marks), &bouts, top);
    let missing =
        basis::missing_bouts_of(&tournament.data, "his opponents, kimarite and kinboshi are unknown");
    basis::write_notes(page, &missing);
    notes.extend(missing);
    Ok(Json {
        wrestler: Identity::of(person),
        others: found.others.iter().map(Identity::of).collect(),
        notes,
        basho,
        wins: record.map(|record| record.wins),
        losses: record.map(|record| record.losses),
        standing,
        bouts,
    })
}

/// A day that has a result and no stored bout gets a line with the mark alone.
fn write_days(page: &mut TextPage, rid: Rid, marks: &[Mark], bouts: &[Matchup], top: Option<NonZeroUsize>) {
    let mut lines = Vec::new();
    for day in Day::all() {
        let before = lines.len();
        lines.extend(bouts.iter().filter(|row| row.day == day).filter_map(|row| bout_line(row, rid)));
        if let Some(mark) =
            marks.get(day.index()).filter(|&&mark| mark != Mark::NoBout && lines.len() == before)
        {
            let mut line: [Cell; 8] = Default::default();
            (line[0], line[1], line[2]) =
                (cell(day), cell(mark.symbol()), cell("not stored").styled(Style::Dim));
            lines.push(line);
        }
    }
    page.gap();
    if lines.is_empty() {
        let text = if marks.is_empty() { "No bout of his is stored." } else { "He has had no bout." };
        return page.paragraph(Style::Plain, text);
    }
    let columns = [
        ("Day", Right),
        ("", Left),
        ("", Left),
        ("Opponent", Left),
        ("", Left),
        ("Record", Right),
        ("Chance", Right),
        ("", Left),
    ];
    let earlier = lines.len() - excerpt::latest(page, &lines, top, "bouts").len();
    page.table(&TextTable::new(columns, lines.into_iter().skip(earlier)));
}

fn bout_line(row: &Matchup, rid: Rid) -> Option<[Cell; 8]> {
    let side = row.side_of(rid)?;
    let opponent = row.contender(side.other());
    let record = words::record(row, side, row.record_after(side), &[]).filter(|_| row.bout.is_some());
    let note = joined([words::bout_note(row), if row.is_upset() { "upset" } else { "" }], ", ");
    Some([
        words::day_cell(row.day),
        words::mark(row, side),
        words::ending(row),
        cell(words::contender(opponent)),
        cell(&opponent.rank).styled(Style::Dim),
        Cell::of(record),
        Cell::of(row.win_chance(side).map(chances).map(|[chance, _]| chance)),
        cell(note).styled(Style::Notable),
    ])
}
