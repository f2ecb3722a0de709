//! One division's table on a banzuke page.

use std::collections::HashMap;

use scraper::ElementRef;

use super::dom::Walk;
use super::values::{self, Oddities};
use super::{ParseError, document, structure, tooltip};
use crate::model::{Award, Division, Entry, Listing, Rank, Record, Rid, Side, Strip, Text};

const WRESTLER_CLASSES: [&str; 3] = ["shikona", "debut", "retired"];

/// The table's wrestlers in page order, with the ranks that the table alone implies and no strips.
pub fn read(
    table: ElementRef,
    division: Division,
    oddities: &mut Oddities,
) -> Result<Vec<Listing>, ParseError> {
    let mut listings = Vec::new();
    let mut numbering = Numbering::default();
    for row in table.rows() {
        let cells: Vec<_> = row.cells().collect();
        let mut add = |cells: &[ElementRef], rank: &str, short_rank: &str| {
            listings.extend(listing(cells, division, rank, short_rank, oddities)?);
            Ok(())
        };
        if !division.is_ranked() {
            let rank = if division == Division::MaeZumo { "Mz" } else { "Bg" };
            add(&cells, rank, rank)?;
        } else if let Some(middle) = cells.iter().position(|cell| cell.has_class("short_rank")) {
            // A one-sided row has four cells, or three.
            let label = cells[middle].clean_text();
            document::expect_short(&label)?;
            let (base, ending) = numbering.next(&label);
            for (side, cells) in [(Side::East, &cells[..middle]), (Side::West, &cells[middle + 1..])] {
                let letter = side.letter();
                let rank =
                    if ending == "TD" { format!("{base}TD") } else { format!("{base}{letter}{ending}") };
                add(cells, &rank, &format!("{label}{letter}"))?;
            }
        } else if row.wrestlers().next().is_some() {
            return Err(structure(format!("a row of {division} has no rank cell")));
        }
    }
    if division.is_ranked() && listings.is_empty() {
        return Err(structure(format!("the table of {division} has no wrestlers")));
    }
    Ok(listings)
}

/// Numbers the bare ranks in page order, for wrestlers whom the sidebar lacks.
#[derive(Default)]
struct Numbering {
    rows_seen: HashMap<String, u32>,
    last: String,
}

impl Numbering {
    /// A row's rank without a side, and the ending that follows the side.
    fn next<'a>(&mut self, label: &'a str) -> (&str, &'a str) {
        let (name, ending) = match label {
            "YO" => ("Y", label),
            "Y" | "O" | "S" | "K" => (label, ""),
            // Outside the list, level with the row above.
            "TD" | "HD" | "OB" | "BS" | "KS" | "RG" => return (&self.last, label),
            _ => {
                self.last = label.to_owned();
                return (&self.last, "");
            }
        };
        let count = self.rows_seen.entry(name.to_owned()).or_default();
        *count += 1;
        self.last = format!("{name}{count}");
        (&self.last, ending)
    }
}

/// Reads one wrestler from his name cell and the result cell beside it.
fn listing(
    cells: &[ElementRef],
    division: Division,
    rank: &str,
    short_rank: &str,
    oddities: &mut Oddities,
) -> Result<Option<Listing>, ParseError> {
    let mut linked = cells.iter().flat_map(|cell| cell.wrestlers().map(move |found| (cell, found)));
    let Some((name_cell, (rid, link))) = linked.next() else {
        let named = cells.iter().find(|cell| {
            WRESTLER_CLASSES.iter().any(|class| cell.has_class(class)) && !cell.clean_text().is_empty()
        });
        return match named {
            Some(cell) => {
                Err(structure(format!("{} in {division} has no link with an id", cell.clean_text())))
            }
            None => Ok(None),
        };
    };
    if linked.any(|(_, (other, _))| other != rid) {
        return Err(structure(format!("two wrestlers share the place of {short_rank} in {division}")));
    }
    let result = cells.iter().find(|&cell| cell != name_cell).map(|cell| cell.raw_text()).unwrap_or_default();
    let (record, awards) = record_and_awards(rid, &result, oddities);
    let tooltip = tooltip::read(rid, link, oddities);
    let entry = Entry {
        rid,
        division,
        rank: Rank::new(rank),
        order: None,
        highest_so_far: tooltip.highest_so_far,
        shikona: tooltip.shikona,
        heya: tooltip.heya,
        shusshin: tooltip.bio.shusshin.clone(),
        height_cm: tooltip.height_cm,
        weight_kg: tooltip.weight_kg,
        record,
        awards,
        strip: Strip::default(),
    };
    Ok(Some(Listing { entry, short_rank: Text::new(short_rank), bio: tooltip.bio }))
}

/// Reads `13-2 YG ↑`.
fn record_and_awards(rid: Rid, text: &str, oddities: &mut Oddities) -> (Option<Record>, Vec<Award>) {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '↑' | '↓'));
    let (record, letters) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let record = oddities.read(format_args!("rid {rid}'s record"), record, values::record);
    let read_awards =
        |letters: &str| letters.split_whitespace().flat_map(str::chars).map(values::award).collect();
    let mut awards: Vec<Award> =
        oddities.read(format_args!("rid {rid}'s list of awards"), letters, read_awards).unwrap_or_default();
    awards.sort_unstable();
    awards.dedup();
    (record, awards)
}
