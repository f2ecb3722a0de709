//! What a row's values must say about one another. Every row that a scrape writes keeps these rules.

use std::num::NonZeroU32;

use super::header::Given;
use super::row_builder::RowBuilder;
use crate::model::{
    Basho, Day, Division, Event, Page, Rank, ResultType, Rid, Status, is_figures, means_draw, quoted,
};
use crate::store::tables::{BANZUKE, BASHO, BOUTS, CURRENT_NAMES, PROFILES, RIKISHI, SCHEDULED, SHIKONA};
use crate::store::{Col, Row};

/// Lets `basho` stand for `event_id`.
pub fn complete_key(row: &mut RowBuilder) {
    if row.get(Col::event_id).is_empty()
        && let (Ok(basho), Ok(day)) = (row.get(Col::basho).parse(), row.get(Col::day).parse())
    {
        row.set(Col::event_id, &Event::of(basho, day).to_string());
    }
}

/// In a row that was laid over a stored one, takes back the kept cells that its changes have outdated.
pub fn follow_changes(row: &mut RowBuilder, stored: &Row, given: Given) {
    let table = row.table;
    let is_kept = |col| table.find(col).is_some_and(|at| !given.has(at));
    let old = |col| table.cell(stored, col).unwrap_or_default();
    if is_kept(Col::result_type) && (old(Col::kimarite) == "fusen") != (row.get(Col::kimarite) == "fusen") {
        let fought = row.get(Col::day).parse().map_or(ResultType::Normal, fought_on);
        row.set(
            Col::result_type,
            if old(Col::kimarite) == "fusen" { fought } else { ResultType::Fusen }.into_str(),
        );
    }
    let changes = |col| row.get(col) != old(col);
    let outdated: &[Col] = if table.name == BANZUKE.name && changes(Col::rank) {
        // A rank of an unknown form does not tell the division.
        match Rank::new(row.get(Col::rank)).parts() {
            Some(_) => &[Col::division, Col::rank_name, Col::rank_no, Col::side],
            None => &[Col::rank_name, Col::rank_no, Col::side],
        }
    } else if is_kept(Col::note)
        && [Col::east_rid, Col::west_rid, Col::winner_side, Col::result_type].into_iter().any(changes)
    {
        &[Col::note]
    } else {
        &[]
    };
    outdated.iter().filter(|&&col| is_kept(col)).for_each(|&col| row.set(col, ""));
}

pub fn fought_on(day: Day) -> ResultType {
    if day.is_playoff() { ResultType::Playoff } else { ResultType::Normal }
}

/// Fills in the cells that follow from others, or says which rule the row breaks.
pub fn complete(row: &mut RowBuilder) -> Result<(), String> {
    let page = match row.table.name {
        name if name == BOUTS.name => bout(row)?,
        name if name == SCHEDULED.name => scheduled(row)?,
        name if name == BANZUKE.name => entry(row)?,
        name if name == SHIKONA.name => {
            row.require::<Rid>(Col::rid)?;
            row.require::<Division>(Col::division)?;
            Page::Banzuke(row.require(Col::basho)?)
        }
        name if name == PROFILES.name => {
            life_in_order(row)?;
            Page::Rikishi(row.require(Col::rid)?)
        }
        name if name == BASHO.name => {
            row.require::<Status>(Col::status)?;
            in_order(row, &[Col::start_date, Col::end_date])?;
            Page::Banzuke(row.require(Col::basho)?)
        }
        name if name == RIKISHI.name => {
            row.require::<Rid>(Col::rid)?;
            life_in_order(row)?;
            return row.require::<Basho>(Col::as_of_basho).map(drop);
        }
        name if name == CURRENT_NAMES.name => return row.require::<Rid>(Col::rid).map(drop),
        _ => return Ok(()),
    };
    row.fill(Col::source_url, || page.url());
    Ok(())
}

fn bout(row: &mut RowBuilder) -> Result<Page, String> {
    let (event, day) = place(row)?;
    row.derive(Col::event_type, event.event_type(), Col::event_id)?;
    row.derive(Col::is_regular, event.regular_flag(), Col::event_id)?;
    let rids: [u32; 2] = [row.require(Col::east_rid)?, row.require(Col::west_rid)?];
    let result: ResultType = row.require(Col::result_type)?;
    if result != ResultType::Unknown && !rids.contains(&0) {
        two_wrestlers(row)?;
    }
    if matches!(result, ResultType::Normal | ResultType::Playoff) {
        row.derive(Col::result_type, fought_on(day).into_str(), Col::day)?;
        if row.get(Col::kimarite) == "fusen" {
            row.derive(Col::result_type, ResultType::Fusen.into_str(), Col::kimarite)?;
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
fn fought_result(row: &RowBuilder) -> Result<(), String> {
    let kimarite = row.get(Col::kimarite);
    if !kimarite.is_empty() && is_figures(kimarite) {
        return Err(format!("kimarite is {}, which is a head-to-head and no technique", quoted(kimarite)));
    }
    if row.get(Col::winner_side).is_empty() && !means_draw(kimarite) && !tells_of_draw(row.get(Col::note)) {
        return Err("winner_side is empty; if the bout was drawn, write draw in note".into());
    }
    Ok(())
}

/// Whole words only: "withdrawn" is no draw.
fn tells_of_draw(note: &str) -> bool {
    let mut words = note.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.eq_ignore_ascii_case("draw") || word.eq_ignore_ascii_case("drawn"))
}

fn scheduled(row: &mut RowBuilder) -> Result<Page, String> {
    let (event, day) = place(row)?;
    two_wrestlers(row)?;
    Ok(Page::Results(event.basho, day))
}

/// Checks a bout's key.
fn place(row: &mut RowBuilder) -> Result<(Event, Day), String> {
    let (event, day): (Event, Day) = (row.require(Col::event_id)?, row.require(Col::day)?);
    row.derive(Col::basho, &event.basho.to_string(), Col::event_id)?;
    row.derive(Col::event_id, &Event::of(event.basho, day).to_string(), Col::day)?;
    row.require::<NonZeroU32>(Col::bout_no).map_err(|_| "bout_no must count from 1")?;
    // A page may have a card under any heading, but two ranked wrestlers meet on a division's.
    let is_ranked = |col| Rank::new(row.get(col)).is_ranked();
    if row.get(Col::division).parse::<Division>().is_err()
        && is_ranked(Col::east_rank)
        && is_ranked(Col::west_rank)
    {
        row.require::<Division>(Col::division)?;
    }
    Ok((event, day))
}

fn two_wrestlers(row: &RowBuilder) -> Result<(), String> {
    let (east, west): (Rid, Rid) = (row.require(Col::east_rid)?, row.require(Col::west_rid)?);
    if east == west {
        Err(format!("east_rid and west_rid are both {east}; a wrestler cannot fight himself"))
    } else {
        Ok(())
    }
}

fn entry(row: &mut RowBuilder) -> Result<Page, String> {
    row.require::<Rid>(Col::rid)?;
    if let Some(parts) = Rank::new(row.get(Col::rank)).parts() {
        row.derive(Col::division, parts.division.into_str(), Col::rank)?;
        row.derive(Col::rank_name, parts.name, Col::rank)?;
        row.derive(
            Col::rank_no,
            &parts.number.map(|number| number.to_string()).unwrap_or_default(),
            Col::rank,
        )?;
        row.derive(Col::side, parts.side.map_or("", |side| side.into_str()), Col::rank)?;
    } else if !row.get(Col::rank_name).is_empty() {
        return Err(format!("rank is {}: expected a rank such as M1e", quoted(row.get(Col::rank))));
    }
    row.require::<Division>(Col::division)?;
    if [Col::wins, Col::losses, Col::absences, Col::draws].iter().any(|&count| !row.get(count).is_empty()) {
        row.fill(Col::absences, || "0".into());
        row.fill(Col::draws, || "0".into());
        let bouts = row.require::<u64>(Col::wins)? + row.require::<u64>(Col::losses)?;
        if bouts > Day::LAST.number() as u64 {
            return Err(format!("wins and losses come to {bouts}, but a basho has {} days", Day::LAST));
        }
    }
    Ok(Page::Banzuke(row.require(Col::basho)?))
}

fn life_in_order(row: &RowBuilder) -> Result<(), String> {
    in_order(row, &[Col::birth_date, Col::debut_basho, Col::retired_basho])?;
    in_order(row, &[Col::birth_date, Col::as_of_basho])?;
    // The site can date a retirement after the death that caused it.
    in_order(row, &[Col::birth_date, Col::debut_basho, Col::death_date])
}

/// Of these dates and basho, no known one may come before an earlier column's.
fn in_order(row: &RowBuilder, cols: &[Col]) -> Result<(), String> {
    let known: Vec<(Col, &str)> =
        cols.iter().map(|&col| (col, row.get(col))).filter(|(_, cell)| !cell.is_empty()).collect();
    for (&(first, from), &(last, to)) in known.iter().zip(known.iter().skip(1)) {
        // Without its dashes a date sorts as a basho does, and is compared as far as both go.
        let [from_digits, to_digits] = [from, to].map(|cell| cell.replace('-', ""));
        let length = from_digits.len().min(to_digits.len());
        if from_digits.get(..length) > to_digits.get(..length) {
            return Err(format!("{last} {to} is before {first} {from}"));
        }
    }
    Ok(())
}
