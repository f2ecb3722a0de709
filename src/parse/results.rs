//! `Results.aspx`: one day's bouts, or the playoffs.

use std::collections::HashMap;

use scraper::ElementRef;

use super::bout_row::{self, Row};
use super::dom::Walk;
use super::frame::{self, Frame};
use super::values::{Oddities, long_date};
use super::{ParseError, document, structure};
use crate::model::{Basho, Bout, Corner, Day, Pairing, ResultType, Results, Text};

/// The results of that day, or `None` if the day is not published.
pub fn results(bytes: &[u8], basho: Basho, day: Day) -> Result<Option<Results>, ParseError> {
    let html = document::parse(&frame::without_standings(frame::whole_text(bytes)?))?;
    let frame = Frame::of(&html)?;
    let Some(heading) = frame.heading()? else { return Ok(None) };
    frame::expect_basho(frame.basho(&frame.menu())?, basho)?;
    // The site answers a day that it cannot read with the latest day.
    let heading = heading.clean_text();
    if day_in(&heading) != Some(day) {
        return Err(ParseError::WrongPage(format!("\"{heading}\"")));
    }

    let (mut bouts, mut unfought) = (Vec::new(), Vec::new());
    for row in rows(frame.content, day)? {
        match row {
            Row::Fought(bout) => bouts.push(bout),
            Row::Unfought(pairing) => unfought.push(pairing),
        }
    }
    let mut oddities = Oddities(oddities(basho, &bouts));
    let date_line = frame.content.first("h2").filter(|_| !day.is_playoff()).map(Walk::raw_text);
    let date = oddities.read(format_args!("the date"), &date_line.unwrap_or_default(), long_date);
    let lists_playoff = frame.day_links().any(|(_, day)| day.is_playoff());
    Ok(Some(Results { basho, day, date, bouts, unfought, lists_playoff, oddities: oddities.0 }))
}

/// Reads `Hatsu 2026, Day 3` or `Hatsu 2026, Yusho Playoffs`.
fn day_in(heading: &str) -> Option<Day> {
    if heading.to_ascii_lowercase().contains("playoff") {
        return Some(Day::PLAYOFF);
    }
    heading.rsplit_once("Day ")?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Every bout row of the page, numbered down its card and down the page.
fn rows(content: ElementRef, day: Day) -> Result<Vec<Row>, ParseError> {
    let mut rows = Vec::new();
    let mut rows_on_card: HashMap<Text, u32> = HashMap::new();
    let mut row_index = 0;
    for table in content.all("table") {
        if !table.has_class("tk_table") {
            if table.first("table").is_none() && table.wrestlers().next().is_some() {
                return Err(structure("it has wrestlers outside the bout tables"));
            }
            continue;
        }
        let (first_row, mut card) = (rows.len(), Text::default());
        for row in table.rows() {
            if let Some(heading) = row.child_elements().find(|cell| cell.has_class("tk_kaku")) {
                card = heading.clean_text();
                document::expect_short(&card)?;
            } else if !is_spacer(row) {
                if card.is_empty() {
                    return Err(structure("a bout table has no heading"));
                }
                let number = rows_on_card.entry(card.clone()).or_default();
                *number += 1;
                row_index += 1;
                let (east, west) = (Corner::default(), Corner::default());
                let place = Pairing { day, card: card.clone(), number: *number, east, west };
                rows.push(bout_row::read(row, place, row_index));
            }
        }
        expect_readable(&rows[first_row..])?;
    }
    if rows.is_empty() { Err(structure("it has no bout table")) } else { Ok(rows) }
}

fn is_spacer(row: ElementRef) -> bool {
    row.cells().all(|cell| cell.first("img").is_none() && cell.text().all(|text| text.trim().is_empty()))
}

/// One odd row is stored as it is. A division that is mostly odd means that the markup has changed.
fn expect_readable(table: &[Row]) -> Result<(), ParseError> {
    let flaws: Vec<(&Pairing, &str)> = table.iter().filter_map(flaw).collect();
    match flaws[..] {
        [(pairing, reason), _, ..] if flaws.len() * 2 > table.len() && pairing.division().is_some() => {
            let (odd, all, card) = (flaws.len(), table.len(), &pairing.card);
            Err(structure(format!("{odd} of the {all} rows of {card} cannot be read ({reason})")))
        }
        _ => Ok(()),
    }
}

fn flaw(row: &Row) -> Option<(&Pairing, &str)> {
    let pairing = match row {
        Row::Fought(bout) if bout.result_type == ResultType::Unknown => {
            return Some((&bout.pairing, &bout.note));
        }
        Row::Fought(Bout { pairing, .. }) | Row::Unfought(pairing) => pairing,
    };
    // A blank corner is a missing wrestler, which is no flaw.
    let incomplete = |corner: &Corner| corner.rid.is_some() == corner.rank.as_str().is_empty();
    (incomplete(&pairing.east) || incomplete(&pairing.west))
        .then_some((pairing, "a wrestler has no link or no rank"))
}

fn oddities(basho: Basho, bouts: &[Bout]) -> Vec<String> {
    let unknown = bouts.iter().filter(|bout| bout.result_type == ResultType::Unknown);
    let mut oddities: Vec<String> = unknown
        .map(|Bout { pairing, note, .. }| {
            format!("{} bout {} is stored as unknown: {note}", pairing.card, pairing.number)
        })
        .collect();
    let mut decided = bouts
        .iter()
        .filter(|bout| bout.pairing.counts() && bout.result_type == ResultType::Normal)
        .peekable();
    if basho >= Basho::FIRST_WITH_ALL_KIMARITE
        && decided.peek().is_some()
        && decided.all(|bout| bout.kimarite.is_empty())
    {
        oddities.push("no bout has a kimarite".into());
    }
    oddities
}
