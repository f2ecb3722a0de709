//! `Banzuke.aspx`: the ranking, the basho's facts, the day table and the basho menu.

use std::collections::{BTreeSet, HashSet};

use scraper::ElementRef;

use super::dom::Walk;
use super::frame::{self, Frame, Menu};
use super::values::{Oddities, long_date};
use super::{ParseError, document, ranking, sidebar, structure};
use crate::model::{Banzuke, Basho, BashoInfo, Day, Division, Listing, Status, Text};

/// Tables whose wrestlers are also in a division's.
const NOTES: [&str; 3] = ["Shikona Changes", "Shin-Deshi", "Retired Rikishi"];

/// The banzuke of `asked`, or `None` if the site has other basho and not this one.
pub fn banzuke(bytes: &[u8], asked: Basho) -> Result<Option<Banzuke>, ParseError> {
    let html = document::parse(frame::whole_text(bytes)?)?;
    let frame = Frame::of(&html)?;
    let menu = frame.menu();
    if frame.heading()?.is_none() && !menu.listed.is_empty() && !menu.listed.contains(&asked) {
        return Ok(None);
    }
    let banzuke = read(&frame, menu)?;
    frame::expect_basho(banzuke.info.basho, asked)?;
    Ok(Some(banzuke))
}

/// The banzuke of whichever basho the page shows.
pub fn latest_banzuke(bytes: &[u8]) -> Result<Banzuke, ParseError> {
    let html = document::parse(frame::whole_text(bytes)?)?;
    let frame = Frame::of(&html)?;
    read(&frame, frame.menu())
}

fn read(frame: &Frame, menu: Menu) -> Result<Banzuke, ParseError> {
    let heading = frame.heading()?.ok_or_else(|| structure("it is an empty frame"))?;
    let basho = frame.basho(&menu)?;
    if !menu.listed.contains(&basho) {
        return Err(structure("it has no basho menu that lists it"));
    }
    let mut oddities = Oddities::default();
    let mut listings = listings(frame.content, &mut oddities)?;
    add_standings(&mut listings, frame.sidebar, &mut oddities)?;

    for Listing { entry, .. } in &listings {
        [entry.rank.as_str(), &entry.shikona.ja, &entry.shikona.en]
            .into_iter()
            .try_for_each(document::expect_short)?;
    }

    let mut info = facts(basho, heading, &mut oddities);
    let longest_strip = listings.iter().map(|listing| listing.entry.strip.days()).max().unwrap_or(0);
    let superseded = menu.listed.last().is_some_and(|&latest| latest > basho);
    if superseded || longest_strip >= length_in_days(&info) && sidebar::lists_yusho(frame.sidebar) {
        info.status = Status::Finished;
    } else if longest_strip > 0 {
        info.status = Status::Running;
    }

    let days: BTreeSet<Day> = frame.day_links().map(|(_, day)| day).collect();
    let has_wins = listings.iter().any(|listing| listing.entry.record.is_some_and(|record| record.wins > 0));
    if has_wins && !days.is_empty() && longest_strip == 0 {
        oddities.0.push("it has records but no strips, so the bouts cannot be checked day by day".into());
    }
    let banzuke = Banzuke { info, listings, days, menu: menu.listed, oddities: oddities.0 };
    if banzuke.days.is_empty() && banzuke.last_fought_day().is_some() {
        return Err(structure("its strips show bouts, but it has no day table"));
    }
    Ok(banzuke)
}

/// Reads the heading and the two lines under it: `City, Venue` and `First day - Last day`.
fn facts(basho: Basho, heading: ElementRef, oddities: &mut Oddities) -> BashoInfo {
    let line = |tag| {
        let following = heading.next_siblings().filter_map(ElementRef::wrap);
        let mut above_tables = following.take_while(|element| !element.is("table"));
        above_tables.find(|element| element.is(tag)).map(Walk::raw_text).unwrap_or_default()
    };
    let (place, dates) = (line("h2"), line("h3"));
    let (city, venue) = place.split_once(',').unwrap_or((&place, ""));
    let (start, end) = dates.split_once(['-', '–']).unwrap_or((&dates, ""));
    BashoInfo {
        basho,
        name: heading.clean_text(),
        city: Text::new(city),
        venue: Text::new(venue),
        start: oddities.read(format_args!("the first day's date"), start, long_date),
        end: oddities.read(format_args!("the last day's date"), end, long_date),
        status: Status::Announced,
    }
}

fn length_in_days(info: &BashoInfo) -> usize {
    let span =
        info.start.zip(info.end).and_then(|(start, end)| usize::try_from((end - start).num_days()).ok());
    span.and_then(|span| Day::new(span + 1)).map_or(Day::LAST, |last| last.min(Day::LAST)).number()
}

/// The wrestlers of every division's table. Other tables share the class, so captions tell them apart.
fn listings(content: ElementRef, oddities: &mut Oddities) -> Result<Vec<Listing>, ParseError> {
    let mut listings = Vec::new();
    for table in content.all("table") {
        let caption = table.child_elements().find(|child| child.is("caption"));
        let caption = caption.map(Walk::clean_text).unwrap_or_default();
        match caption.trim_end_matches(" Banzuke").parse() {
            Ok(division) => listings.extend(ranking::read(table, division, oddities)?),
            Err(_) if table.rows().flat_map(Walk::cells).any(|cell| cell.has_class("short_rank")) => {
                return Err(structure(format!("a table of ranks has the unknown caption \"{caption}\"")));
            }
            Err(_) if caption.is_empty() || NOTES.contains(&&*caption) => {}
            Err(_) => {
                let left_out = table
                    .wrestlers()
                    .next()
                    .map(|_| format!("the wrestlers under \"{caption}\" are left out"));
                oddities.0.extend(left_out);
            }
        }
    }
    if !listings.iter().any(|listing| listing.entry.division == Division::Makuuchi) {
        return Err(structure("it has no table of Makuuchi"));
    }

    let mut seen = HashSet::new();
    listings.retain(|Listing { entry, .. }| {
        let is_first = seen.insert(entry.rid);
        if !is_first {
            oddities.0.push(format!(
                "rid {} is listed again as {}; his first place is kept",
                entry.rid, entry.rank
            ));
        }
        is_first
    });
    let ranked = listings.iter_mut().filter(|listing| listing.entry.division.is_ranked());
    for (order, listing) in (1..).zip(ranked) {
        listing.entry.order = Some(order);
    }
    Ok(listings)
}

/// Gives each wrestler his full rank and strip, and checks that the tables left nobody out.
fn add_standings(
    listings: &mut [Listing],
    sidebar: ElementRef,
    oddities: &mut Oddities,
) -> Result<(), ParseError> {
    let mut standings = sidebar::standings(sidebar);
    let divisions: BTreeSet<Division> = listings.iter().map(|listing| listing.entry.division).collect();
    for Listing { entry, .. } in listings {
        if let Some(standing) = standings.remove(&entry.rid) {
            if entry.division.is_ranked() && standing.has_full_rank() {
                entry.rank = standing.rank;
            }
            entry.strip = standing.strip;
        }
    }
    for (rid, standing) in standings {
        if let Some(parts) = standing.rank.parts().filter(|parts| !divisions.contains(&parts.division)) {
            return Err(structure(format!("its sidebar has {}, which has no table", parts.division)));
        }
        oddities
            .0
            .push(format!("rid {rid} ({}) is in the sidebar but in no table, and has no row", standing.rank));
    }
    Ok(())
}
