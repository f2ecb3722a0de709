//! One division's table on a banzuke page.

use std::collections::{BTreeMap, HashMap};

use scraper::ElementRef;

use super::dom::Navigate;
use super::error::{ParseError, excerpt, expect_short, structure};
use super::listing::{self, Place};
use super::oddities::{Oddities, ValueKind};
use super::sidebar::SidebarLine;
use super::values::RANK_ENDINGS;
use crate::model::{Division, Entry, Listing, Rank, Rid, Side, Text};

/// The ranks that the table gives without a number, from the top.
const TITLES: [&str; 4] = ["Y", "O", "S", "K"];

/// The table's wrestlers in page order. Their lines are taken out of `standings`.
pub fn read(
    table: ElementRef,
    division: Division,
    standings: &mut BTreeMap<Rid, SidebarLine>,
    oddities: &mut Oddities,
) -> Result<Vec<Listing>, ParseError> {
    let mut listings = Vec::new();
    let mut numbering = Numbering::default();
    for row in table.rows() {
        let cells: Vec<_> = row.cells().collect();
        // A one-sided row has four cells, or three. A row of unranked men may have no rank cell.
        let middle = cells.iter().position(|cell| cell.has_class("short_rank"));
        let (east, rest) = cells.split_at(middle.unwrap_or(cells.len()));
        let (label, west) = match rest.split_first() {
            Some((rank_cell, west)) => (rank_label(*rank_cell, division)?, west),
            None if division.is_ranked() => {
                expect_no_wrestler(row, division)?;
                continue;
            }
            None => (Text::default(), rest),
        };
        let (base, ending) = numbering.next(&label);
        for (side, cells) in [(Side::East, east), (Side::West, west)] {
            oddities.turn_to(side);
            let letter = side.letter();
            let (rank, short_rank) = match division.shared_rank() {
                Some(rank) => (rank.to_owned(), rank.to_owned()),
                None if ending == "TD" => (format!("{base}TD"), format!("{label}{letter}")),
                None => (format!("{base}{letter}{ending}"), format!("{label}{letter}")),
            };
            let place = Place { division, rank: Rank::new(&rank), short_rank: Text::new(&short_rank) };
            let Some(mut listing) = listing::read(cells, place, oddities)? else { continue };
            let mut standing = standings.remove(&listing.entry.rid);
            if division.is_ranked() {
                let full_rank = standing.as_mut().and_then(|standing| standing.rank.take());
                settle_rank(&mut listing.entry, &label, full_rank, oddities)?;
            }
            listing::add_strip(&mut listing.entry, standing, oddities);
            listings.push(listing);
        }
    }
    if division.is_ranked() && listings.is_empty() {
        return Err(structure(format!("the table of {division} has no wrestlers")));
    }
    oddities.end_table(division.into_str())?;
    Ok(listings)
}

fn rank_label(cell: ElementRef, division: Division) -> Result<Text, ParseError> {
    let label = cell.clean_text();
    expect_short(&label)?;
    if cell.pieces().nth(1).is_some() || label.contains(' ') {
        return Err(structure(format!(
            "a rank cell of {division} has more than a rank: {:?}",
            excerpt(&label)
        )));
    }
    Ok(label)
}

/// A row without a rank cell may be a banner, or the column headings with East on the left.
fn expect_no_wrestler(row: ElementRef, division: Division) -> Result<(), ParseError> {
    if row.wrestlers().next().is_some()
        || row.linked_values::<Rid>("Rikishi_basho.aspx", "r").next().is_some()
    {
        return Err(structure(format!("a row of {division} has no rank cell")));
    }
    if row.pieces().skip_while(|&heading| heading != "West").any(|heading| heading == "East") {
        return Err(structure(format!("the table of {division} has West before East")));
    }
    Ok(())
}

/// Gives a wrestler the sidebar's full rank, after checking that it is the one that his row implies.
fn settle_rank(
    entry: &mut Entry,
    label: &str,
    full_rank: Option<Rank>,
    oddities: &mut Oddities,
) -> Result<(), ParseError> {
    let of_row =
        entry.rank.parts().filter(|parts| parts.division == entry.division && parts.number.is_some());
    let fits = match (of_row, full_rank.as_ref().map(Rank::parts)) {
        (_, Some(None)) => false,
        // A bare `HD` says nothing of the rank that it ends.
        _ if RANK_ENDINGS.contains(&label) => true,
        (None, _) => false,
        (Some(_), None) => true,
        (Some(row), Some(Some(full))) => {
            let is_counted = TITLES.contains(&row.name);
            label == "YO"
                || row.name == full.name
                    && (is_counted || row.number == full.number)
                    && full.side.is_none_or(|side| row.side == Some(side))
        }
    };
    let row_rank = entry.rank.clone();
    entry.rank = full_rank.unwrap_or_else(|| row_rank.clone());
    expect_short(entry.rank.as_str())?;
    if fits {
        oddities.fine(ValueKind::Ranks);
    } else {
        let Entry { rid, division, rank, .. } = entry;
        oddities.odd(
            ValueKind::Ranks,
            format_args!("rid {rid} stands at {row_rank} in {division}, and is stored as {rank}"),
        );
    }
    Ok(())
}

/// Checks that the rows run from the top down, since their order becomes `rank_order`.
pub fn expect_top_down(listings: &[Listing], oddities: &mut Oddities) -> Result<(), ParseError> {
    let heights: Vec<_> = (listings.iter())
        .filter_map(|listing| Rank::new(&listing.short_rank).parts())
        .filter(|parts| parts.division.is_ranked())
        .map(|parts| {
            (
                parts.division,
                TITLES.iter().position(|&title| title == parts.name).unwrap_or(TITLES.len()),
                parts.number,
            )
        })
        .collect();
    // One odd rank makes one step up.
    if heights.windows(2).filter(|pair| pair[0] > pair[1]).count() > 1 {
        oddities.excuse_if_old("its ranks are not in order".into())?;
    }
    if heights.first().is_some_and(|&(_, title, _)| title == TITLES.len()) {
        oddities.excuse_if_old("it has nobody above Maegashira".into())?;
    }
    Ok(())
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
            _ if TITLES.contains(&label) => (label, ""),
            // Outside the list, level with the row above.
            _ if RANK_ENDINGS.contains(&label) => return (&self.last, label),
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
