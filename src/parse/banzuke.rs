//! `Banzuke.aspx`: the ranking, the basho's facts, the day table and the basho menu.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use scraper::{ElementRef, Html};

use super::dom::Navigate;
use super::error::{ParseError, excerpt, structure};
use super::frame::{self, Frame};
use super::heading::Heading;
use super::oddities::Oddities;
use super::sidebar::{self, SidebarLine};
use super::{ranking, values};
use crate::model::{Award, Banzuke, Basho, BashoInfo, Day, Division, Entry, Listing, Rid, Status};

/// Tables of notes, whose wrestlers need be in no division.
const NOTES: [&str; 3] = ["Shikona Changes", "Shin-Deshi", "Retired Rikishi"];
/// So many men may be listed twice, or in the sidebar alone, by a slip of the site's. It is one row's worth.
const MAX_SLIPS: usize = 2;

/// The banzuke of `asked`, or `None` if the site has other basho and not this one.
pub fn banzuke(bytes: &[u8], asked: Basho) -> Result<Option<Banzuke>, ParseError> {
    let html = frame::open(bytes)?;
    let frame = Frame::of(&html)?;
    if frame.is_empty() {
        let listed = frame.menu().listed;
        if !listed.is_empty() && !listed.contains(&asked) {
            return Ok(None);
        }
    }
    read(&html, Some(asked)).map(Some)
}

/// The banzuke of whichever basho the page shows.
pub fn latest_banzuke(bytes: &[u8]) -> Result<Banzuke, ParseError> {
    read(&frame::open(bytes)?, None)
}

fn read(html: &Html, asked: Option<Basho>) -> Result<Banzuke, ParseError> {
    let frame = Frame::of(html)?;
    if frame.is_empty() {
        return Err(structure("it is an empty frame"));
    }
    let (menu, day_links) = (frame.menu(), frame.day_links()?);
    let basho = frame.basho(&menu, &day_links)?;
    frame::expect_basho(basho, asked.unwrap_or(basho))?;
    if !menu.listed.contains(&basho) {
        return Err(structure("it has no basho menu that lists it"));
    }
    let mut oddities = Oddities::of(basho);
    let mut info = Heading::of(frame.content).basho_info(basho, &frame::title(html), &mut oddities)?;
    let sidebar = sidebar::read(frame.sidebar)?;
    let listings = listings(frame.content, sidebar.standings, &mut oddities)?;
    let entries = || listings.iter().map(|listing| &listing.entry);

    // Titles can be decided by day 13, so a champion alone does not end a basho.
    let longest_strip = entries().map(|entry| entry.strip.days()).max().unwrap_or(0);
    let is_fought_out = longest_strip >= length_in_days(&info);
    let has_champion =
        entries().any(|entry| entry.division == Division::Makuuchi && entry.awards.contains(&Award::Yusho));
    let superseded = menu.listed.last().is_some_and(|&latest| latest > basho);
    if superseded || is_fought_out && (sidebar.lists_yusho || has_champion) {
        info.status = Status::Finished;
    } else if longest_strip > 0 {
        info.status = Status::Running;
    }

    let days: BTreeSet<Day> = day_links.into_iter().map(|(_, day)| day).collect();
    if days.is_empty() && entries().any(|entry| entry.strip.last_bout().is_some()) {
        return Err(structure("its strips show bouts, but it has no day table"));
    }
    let has_wins = entries().any(|entry| entry.record.is_some_and(|record| record.wins > 0));
    if has_wins && !days.is_empty() && longest_strip == 0 {
        oddities.warn("it has records but no strips, so the bouts cannot be checked day by day".into());
    }
    if has_wins && is_fought_out && sidebar.names_champions && entries().all(|entry| entry.awards.is_empty())
    {
        oddities.excuse_if_old("its sidebar lists champions, but no record has an award".into())?;
    }
    Ok(Banzuke { info, listings, days, menu: menu.listed, oddities: oddities.end_page()? })
}

fn length_in_days(info: &BashoInfo) -> usize {
    let span =
        info.start.zip(info.end).and_then(|(start, end)| usize::try_from((end - start).num_days()).ok());
    span.and_then(|span| Day::new(span + 1)).map_or(Day::LAST, |last| last.min(Day::LAST)).number()
}

/// The wrestlers of every division's table. Other tables share the class, so captions tell them apart.
fn listings(
    content: ElementRef,
    mut standings: BTreeMap<Rid, SidebarLine>,
    oddities: &mut Oddities,
) -> Result<Vec<Listing>, ParseError> {
    let (mut listings, mut unknown_tables) = (Vec::new(), Vec::new());
    for table in content.all("table") {
        let caption = table.child_elements().find(|child| child.is("caption"));
        let caption = caption.map(Navigate::clean_text).unwrap_or_default();
        match caption.trim_end_matches(" Banzuke").parse() {
            Ok(division) => listings.extend(ranking::read(table, division, &mut standings, oddities)?),
            Err(_) if table.rows().flat_map(Navigate::cells).any(|cell| cell.has_class("short_rank")) => {
                return Err(structure(format!(
                    "a table of ranks has the unknown caption {:?}",
                    excerpt(&caption)
                )));
            }
            // A table around other tables is layout.
            Err(_)
                if NOTES.contains(&&*caption) || table.first("caption").is_some() && caption.is_empty() => {}
            Err(_) => unknown_tables.push((caption, table)),
        }
    }
    listings.sort_by_key(|listing| listing.entry.division);
    if listings.first().is_none_or(|top| top.entry.division != Division::Makuuchi) {
        return Err(structure("it has no table of Makuuchi"));
    }

    let listed = drop_repeats(&mut listings, oddities)?;
    for (caption, table) in unknown_tables {
        if table.wrestlers().any(|(rid, _)| !listed.contains(&rid)) {
            oddities.excuse_if_old(format!(
                "the wrestlers under {:?} are in no known division",
                excerpt(&caption)
            ))?;
        }
    }
    expect_nobody_left_out(&listings, &standings, oddities)?;
    expect_no_stray_record(content, &listings)?;
    ranking::expect_top_down(&listings, oddities)?;
    let ranked = listings.iter_mut().filter(|listing| listing.entry.division.is_ranked());
    for (order, listing) in (1..).zip(ranked) {
        listing.entry.order = Some(order);
    }
    Ok(listings)
}

/// Keeps each wrestler's first place, and gives everyone's id.
fn drop_repeats(listings: &mut Vec<Listing>, oddities: &mut Oddities) -> Result<HashSet<Rid>, ParseError> {
    let mut seen = HashSet::new();
    let repeats: Vec<_> = listings.extract_if(.., |listing| !seen.insert(listing.entry.rid)).collect();
    if repeats.iter().filter(|repeat| repeat.entry.division.is_ranked()).count() > MAX_SLIPS {
        oddities.excuse_if_old(format!("{} wrestlers are listed twice", repeats.len()))?;
    }
    for Listing { entry, .. } in repeats {
        oddities
            .warn(format!("rid {} is listed again as {}; his first place is kept", entry.rid, entry.rank));
    }
    Ok(seen)
}

/// Checks the standings that no table's row has claimed.
fn expect_nobody_left_out(
    listings: &[Listing],
    unclaimed: &BTreeMap<Rid, SidebarLine>,
    oddities: &mut Oddities,
) -> Result<(), ParseError> {
    let divisions: BTreeSet<Division> = listings.iter().map(|listing| listing.entry.division).collect();
    for (rid, standing) in unclaimed {
        let rank = standing.rank.clone().unwrap_or_default();
        if let Some(parts) = rank.parts().filter(|parts| !divisions.contains(&parts.division)) {
            return Err(structure(format!("its sidebar has {}, which has no table", parts.division)));
        }
        let rank = excerpt(rank.as_str());
        oddities.warn(format!("rid {rid} ({rank}) is in the sidebar but in no table, and has no row"));
    }
    if unclaimed.len() > MAX_SLIPS {
        oddities.excuse_if_old(format!("{} wrestlers of its sidebar are in no table", unclaimed.len()))?;
    }
    Ok(())
}

/// A man may have no record, but not while the page shows one for him somewhere else than beside him.
fn expect_no_stray_record(content: ElementRef, listings: &[Listing]) -> Result<(), ParseError> {
    let entries = listings.iter().map(|listing| &listing.entry);
    let lacks_record = |entry: &&Entry| entry.record.is_none() && entry.division != Division::BanzukeGai;
    let without_record: HashSet<Rid> = entries.filter(lacks_record).map(|entry| entry.rid).collect();
    if without_record.is_empty() {
        return Ok(());
    }
    let with_record = content.all("a").filter(|link| {
        link.pieces()
            .flat_map(str::split_whitespace)
            .next()
            .is_some_and(|word| values::record(word).is_some())
    });
    match with_record
        .filter_map(|link| link.query_value("Rikishi_basho.aspx", "r"))
        .find(|rid| without_record.contains(rid))
    {
        Some(rid) => Err(structure(format!("rid {rid}'s record is not beside his name"))),
        None => Ok(()),
    }
}
