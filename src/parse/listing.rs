//! One wrestler on a banzuke: his name cell, the result cell beside it, and his line in the sidebar.

use std::cmp::Ordering::{Equal, Greater, Less};

use scraper::ElementRef;

use super::dom::{Navigate, sole};
use super::error::{ParseError, excerpt, expect_short, structure};
use super::oddities::{Oddities, ValueKind};
use super::sidebar::SidebarLine;
use super::{tooltip, values};
use crate::model::{
    Award, Day, Division, Entry, Listing, Rank, Record, Rid, Shikona, Strip, Text, is_garbled,
};

const WRESTLER_CLASSES: [&str; 3] = ["shikona", "debut", "retired"];
const ARROWS: [char; 2] = ['↑', '↓'];

/// A place on the banzuke, as its table gives it.
pub struct Place {
    pub division: Division,
    pub rank: Rank,
    pub short_rank: Text,
}

/// Reads the wrestler in these cells, if there is one. His strip is left empty.
pub fn read(
    cells: &[ElementRef],
    place: Place,
    oddities: &mut Oddities,
) -> Result<Option<Listing>, ParseError> {
    let Place { division, rank, short_rank } = place;
    let unreadable = |problem: &str| structure(format!("{short_rank} in {division} {problem}"));
    let record_links: Vec<(ElementRef, Rid)> = (cells.iter())
        .flat_map(|&cell| cell.linked_values("Rikishi_basho.aspx", "r").map(move |rid| (cell, rid)))
        .collect();
    let mut linked = cells.iter().flat_map(|&cell| cell.wrestlers().map(move |found| (cell, found)));
    let Some((name_cell, (rid, link))) = linked.next() else {
        let is_name_cell = |cell: &&ElementRef| WRESTLER_CLASSES.iter().any(|class| cell.has_class(class));
        return match cells.iter().filter(is_name_cell).find_map(|cell| cell.pieces().next()) {
            Some(name) => Err(structure(format!("{} in {division} has no link with an id", excerpt(name)))),
            None if record_links.is_empty() => Ok(None),
            None => Err(unreadable("has a record but no wrestler")),
        };
    };
    if linked.any(|(_, (other, _))| other != rid) || record_links.iter().any(|&(_, other)| other != rid) {
        return Err(unreadable("is shared by two wrestlers"));
    }

    let name = sole(link.pieces()).ok_or_else(|| unreadable("has no one name in its link"))?;
    let en =
        Text::new(oddities.keep(ValueKind::Names, format_args!("rid {rid}'s name"), name, values::is_name));
    let tooltip = tooltip::read(rid, link, oddities);
    let is_readable = |name: &Text| !name.is_empty() && !is_garbled(name);
    let ja = [tooltip.shikona_ja, en.clone()].into_iter().find(is_readable).unwrap_or_default();
    expect_short(&en).and(expect_short(&ja))?;

    // The record's link marks the result cell. Without one, any other cell might be it.
    let result: Vec<&str> = match record_links.first() {
        Some(&(cell, _)) if cell == name_cell => {
            return Err(unreadable("has its name and record in one cell"));
        }
        Some(&(cell, _)) => cell.pieces().collect(),
        None => cells.iter().filter(|&&cell| cell != name_cell).flat_map(|cell| cell.pieces()).collect(),
    };
    let (record, awards) = record_and_awards(rid, &result, oddities)
        .ok_or_else(|| unreadable("has more than a record in its result"))?;

    let entry = Entry {
        rid,
        division,
        rank,
        order: None,
        highest_so_far: tooltip.highest_so_far,
        shikona: Shikona { ja, en },
        heya: tooltip.heya,
        shusshin: tooltip.bio.shusshin.clone(),
        height_cm: tooltip.height_cm,
        weight_kg: tooltip.weight_kg,
        record,
        awards,
        strip: Strip::default(),
    };
    Ok(Some(Listing { entry, short_rank, bio: tooltip.bio }))
}

/// Reads `13-2 YG ↑`. It is `None` if the cell has further text that could be taken for either.
fn record_and_awards(
    rid: Rid,
    pieces: &[&str],
    oddities: &mut Oddities,
) -> Option<(Option<Record>, Vec<Award>)> {
    let without_arrows =
        pieces.iter().map(|piece| piece.trim_matches(|c: char| c.is_whitespace() || ARROWS.contains(&c)));
    let mut pieces = without_arrows.filter(|piece| !piece.is_empty());
    let first = pieces.next().unwrap_or_default();
    let (record, letters) = first.split_once(char::is_whitespace).unwrap_or((first, ""));
    let read_awards = |letters: &str| -> Option<Vec<Award>> {
        letters.split_whitespace().flat_map(str::chars).map(values::award).collect()
    };
    let record =
        oddities.read(ValueKind::Records, format_args!("rid {rid}'s record"), record, values::record);
    let awards =
        oddities.read(ValueKind::Awards, format_args!("rid {rid}'s list of awards"), letters, read_awards);
    let mut awards = awards.unwrap_or_default();
    for piece in pieces {
        awards.extend(read_awards(piece)?);
    }
    awards.sort_unstable();
    awards.dedup();
    Some((record, awards))
}

/// Gives a wrestler his strip, and checks that he has both a strip and a record, or neither.
pub fn add_strip(entry: &mut Entry, standing: Option<SidebarLine>, oddities: &mut Oddities) {
    let rid = entry.rid;
    entry.strip = standing.map(|standing| standing.strip).unwrap_or_default();
    let expects_both = entry.division.is_ranked() && !oddities.is_old;
    if !entry.strip.is_readable() {
        oddities.odd(
            ValueKind::Strips,
            format_args!("rid {rid}'s strip has an unknown mark: {:?}", excerpt(entry.strip.as_str())),
        );
    } else if entry.strip.days() > 0 {
        oddities.fine(ValueKind::Strips);
    } else if expects_both && entry.record.is_some_and(|record| record.wins > 0 || record.losses > 0) {
        oddities.odd_in_silence(ValueKind::Strips, format_args!("rid {rid} has a record but no strip"));
    }
    if expects_both && entry.record.is_none() && entry.strip.last_bout().is_some() {
        oddities.odd_in_silence(ValueKind::Records, format_args!("rid {rid} has a strip but no record"));
    }
    if let Some(record) = entry.record.filter(|_| entry.strip.last_bout().is_some()) {
        // One such man is the site's own slip, which `verify` tells of.
        if contradict(record, &entry.strip, oddities.is_old) {
            oddities.odd_in_silence(
                ValueKind::Scores,
                format_args!("rid {rid}'s strip does not come to {record}"),
            );
        } else {
            oddities.fine(ValueKind::Scores);
        }
    }
}

/// One may have bouts that the other lacks, while the basho runs or where an old one has gaps.
fn contradict(record: Record, strip: &Strip, is_old: bool) -> bool {
    let mut counted = Record::default();
    strip.marks().for_each(|(_, mark)| counted.count(mark));
    let is_whole = !is_old && strip.days() >= Day::LAST.number() && strip.is_readable();
    match (record.wins.cmp(&counted.wins), record.losses.cmp(&counted.losses)) {
        (Equal, Equal) => false,
        (Less, Greater) | (Greater, Less) => true,
        _ => is_whole,
    }
}
