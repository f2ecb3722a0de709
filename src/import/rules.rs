//! What a row's values must say about one another. Every row that a scrape writes keeps these rules.

use std::num::NonZeroU32;

use super::columns::Given;
use super::draft::Draft;
use super::spelling::quoted;
use crate::model::{
    Basho, Day, Division, Event, Page, Rank, ResultType, Rid, Status, is_figures, means_draw,
};
use crate::store::Row;
use crate::store::tables::{BANZUKE, BASHO, BOUTS, CURRENT_NAMES, PROFILES, RIKISHI, SCHEDULED, SHIKONA};

/// Lets `basho` stand for `event_id`.
pub fn complete_key(row: &mut Draft) {
    if row.get("event_id").is_empty()
        && let (Ok(basho), Ok(day)) = (row.get("basho").parse(), row.get("day").parse())
    {
        row.set("event_id", &Event::of(basho, day).to_string());
    }
}

/// In a row that was laid over a stored one, takes back the kept cells that its changes have outdated.
pub fn follow_changes(row: &mut Draft, stored: &Row, given: Given) {
    let table = row.table;
    let is_kept = |column| table.position(column).is_some_and(|at| !given.has(at));
    let old = |column| table.cell(stored, column);
    if is_kept("result_type") && (old("kimarite") == "fusen") != (row.get("kimarite") == "fusen") {
        let fought = row.get("day").parse().map_or(ResultType::Normal, fought_on);
        row.set(
            "result_type",
            if old("kimarite") == "fusen" { fought } else { ResultType::Fusen }.into_str(),
        );
    }
    let changes = |column| row.get(column) != old(column);
    let outdated: &[&str] = if table.name == BANZUKE.name && changes("rank") {
        // A rank of an unknown form does not tell the division.
        match Rank::new(row.get("rank")).parts() {
            Some(_) => &["division", "rank_name", "rank_no", "side"],
            None => &["rank_name", "rank_no", "side"],
        }
    } else if is_kept("note")
        && ["east_rid", "west_rid", "winner_side", "result_type"].into_iter().any(changes)
    {
        &["note"]
    } else {
        &[]
    };
    outdated.iter().filter(|column| is_kept(column)).for_each(|column| row.set(column, ""));
}

fn fought_on(day: Day) -> ResultType {
    if day.is_playoff() { ResultType::Playoff } else { ResultType::Normal }
}

/// Fills in the cells that follow from others, or says which rule the row breaks.
pub fn complete(row: &mut Draft) -> Result<(), String> {
    let page = match row.table.name {
        name if name == BOUTS.name => bout(row)?,
        name if name == SCHEDULED.name => scheduled(row)?,
        name if name == BANZUKE.name => entry(row)?,
        name if name == SHIKONA.name => {
            row.require::<Rid>("rid")?;
            row.require::<Division>("division")?;
            Page::Banzuke(row.require("basho")?)
        }
        name if name == PROFILES.name => {
            in_order(row, "birth_date", "death_date")?;
            Page::Rikishi(row.require("rid")?)
        }
        name if name == BASHO.name => {
            row.require::<Status>("status")?;
            in_order(row, "start_date", "end_date")?;
            Page::Banzuke(row.require("basho")?)
        }
        name if name == RIKISHI.name => {
            row.require::<Rid>("rid")?;
            return row.require::<Basho>("as_of_basho").map(drop);
        }
        name if name == CURRENT_NAMES.name => return row.require::<Rid>("rid").map(drop),
        _ => return Ok(()),
    };
    row.fill("source_url", || page.url());
    Ok(())
}

fn bout(row: &mut Draft) -> Result<Page, String> {
    let (event, day) = place(row)?;
    row.derive("event_type", event.event_type(), "event_id")?;
    row.derive("is_regular", event.regular_flag(), "event_id")?;
    let rids: [u32; 2] = [row.require("east_rid")?, row.require("west_rid")?];
    let result: ResultType = row.require("result_type")?;
    if result != ResultType::Unknown && !rids.contains(&0) {
        two_wrestlers(row)?;
    }
    if matches!(result, ResultType::Normal | ResultType::Playoff) {
        row.derive("result_type", fought_on(day).into_str(), "day")?;
        if row.get("kimarite") == "fusen" {
            row.derive("result_type", ResultType::Fusen.into_str(), "kimarite")?;
        }
        if rids.contains(&0) {
            return Err(format!(
                "result_type is {result}, but rid 0 is a missing wrestler, which makes it kyujo"
            ));
        }
        fought_result(row)?;
    }
    Ok(Page::Results(event.basho, day))
}

/// The Python program stores an unfought bout with no winner, and with the head-to-head as its kimarite.
fn fought_result(row: &Draft) -> Result<(), String> {
    let kimarite = row.get("kimarite");
    if !kimarite.is_empty() && is_figures(kimarite) {
        return Err(format!("kimarite is {}, which is a head-to-head and no technique", quoted(kimarite)));
    }
    if row.get("winner_side").is_empty() && !means_draw(kimarite) && !tells_of_draw(row.get("note")) {
        return Err("winner_side is empty; if the bout was drawn, write draw in note".into());
    }
    Ok(())
}

/// Whole words only: "withdrawn" is no draw.
fn tells_of_draw(note: &str) -> bool {
    let mut words = note.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.eq_ignore_ascii_case("draw") || word.eq_ignore_ascii_case("drawn"))
}

fn scheduled(row: &mut Draft) -> Result<Page, String> {
    let (event, day) = place(row)?;
    two_wrestlers(row)?;
    Ok(Page::Results(event.basho, day))
}

/// Checks a bout's key.
fn place(row: &mut Draft) -> Result<(Event, Day), String> {
    let (event, day): (Event, Day) = (row.require("event_id")?, row.require("day")?);
    row.derive("basho", &event.basho.to_string(), "event_id")?;
    row.derive("event_id", &Event::of(event.basho, day).to_string(), "day")?;
    row.require::<NonZeroU32>("bout_no").map_err(|_| "bout_no must count from 1")?;
    // A page may have a card under any heading, but two ranked wrestlers meet on a division's.
    let is_ranked = |column| Rank::new(row.get(column)).is_ranked();
    if row.get("division").parse::<Division>().is_err() && is_ranked("east_rank") && is_ranked("west_rank") {
        row.require::<Division>("division")?;
    }
    Ok((event, day))
}

fn two_wrestlers(row: &Draft) -> Result<(), String> {
    let (east, west): (Rid, Rid) = (row.require("east_rid")?, row.require("west_rid")?);
    if east == west {
        Err(format!("east_rid and west_rid are both {east}; a wrestler cannot fight himself"))
    } else {
        Ok(())
    }
}

fn entry(row: &mut Draft) -> Result<Page, String> {
    row.require::<Rid>("rid")?;
    if let Some(parts) = Rank::new(row.get("rank")).parts() {
        row.derive("division", parts.division.into_str(), "rank")?;
        row.derive("rank_name", parts.name, "rank")?;
        row.derive("rank_no", &parts.number.map(|number| number.to_string()).unwrap_or_default(), "rank")?;
        row.derive("side", parts.side.map_or("", |side| side.into_str()), "rank")?;
    } else if !row.get("rank_name").is_empty() {
        return Err(format!("rank is {}: expected a rank such as M1e", quoted(row.get("rank"))));
    }
    row.require::<Division>("division")?;
    if ["wins", "losses", "absences", "draws"].iter().any(|count| !row.get(count).is_empty()) {
        row.fill("absences", || "0".into());
        row.fill("draws", || "0".into());
        let bouts = row.require::<u64>("wins")? + row.require::<u64>("losses")?;
        if bouts > Day::LAST.number() as u64 {
            return Err(format!("wins and losses come to {bouts}, but a basho has {} days", Day::LAST));
        }
    }
    Ok(Page::Banzuke(row.require("basho")?))
}

/// ISO dates sort as text.
fn in_order(row: &Draft, first: &str, last: &str) -> Result<(), String> {
    let (from, to) = (row.get(first), row.get(last));
    if to.is_empty() || from <= to { Ok(()) } else { Err(format!("{last} {to} is before {first} {from}")) }
}
