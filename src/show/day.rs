//! `sumodata show`: a basho on one of its days.

use chrono::NaiveDate;
use serde::Serialize;

use super::page::Page;
use super::style::Style;
use super::words::{self, day_name, joined, or_empty};
use super::{cards, standings};
use crate::analysis::{AsOf, DivisionDay, Matchup, Matchups, StandingRow, Title, Tournament, analyse_one};
use crate::model::{Basho, Day, Division, Error, Status, Which};
use crate::store::DataDir;

#[derive(Serialize)]
pub struct Json {
    basho: Basho,
    status: Status,
    day: Option<Day>,
    date: Option<NaiveDate>,
    titles: Vec<DivisionTitle>,
    standings: Vec<StandingRow>,
    results: Vec<Matchup>,
    playoff: Vec<Matchup>,
    next: Vec<Matchup>,
}

#[derive(Serialize)]
struct DivisionTitle {
    division: Division,
    #[serde(flatten)]
    title: Title,
}

/// By default the newest basho, its last day with a result, and every division.
pub fn show_day(
    page: &mut Page,
    dir: &DataDir,
    which: Option<Which>,
    as_of: AsOf,
    division: Option<Division>,
) -> Result<Json, Error> {
    let tournament = analyse_one(dir, which, Matchups::All, Tournament::new)?;
    let divisions = tournament.on(as_of, &choose_divisions(&tournament, division)?)?;
    let day = divisions.first().and_then(|division| division.day);

    write(page, &tournament, day, &divisions);
    let mut json = Json {
        basho: tournament.data.basho,
        status: match divisions.as_slice() {
            [only] => only.status,
            _ => tournament.account().status(as_of),
        },
        day,
        date: day.and_then(|day| tournament.date_of(day)),
        titles: Vec::new(),
        standings: Vec::new(),
        results: Vec::new(),
        playoff: Vec::new(),
        next: Vec::new(),
    };
    for division in divisions {
        json.titles.extend(division.title.map(|title| DivisionTitle { division: division.division, title }));
        json.standings.extend(division.standings);
        json.results.extend(division.results);
        json.playoff.extend(division.playoff);
        json.next.extend(division.next);
    }
    json.next.sort_by_key(|row| row.day);
    Ok(json)
}

pub(super) fn choose_divisions(
    tournament: &Tournament,
    wanted: Option<Division>,
) -> Result<Vec<Division>, Error> {
    let (basho, stored) = (tournament.data.basho, tournament.divisions());
    match wanted {
        _ if stored.is_empty() => Err(Error::Failed(format!(
            "no wrestler or bout of {basho} is stored; fetch it with `sumodata --basho {basho}`, \
             or show another with --basho"
        ))),
        None => Ok(stored.into_iter().collect()),
        Some(division) if stored.contains(&division) => Ok(vec![division]),
        Some(division) => Err(Error::Failed(format!(
            "the tables have no {division} in {basho}; choose a --division from {}",
            joined(stored, ", ")
        ))),
    }
}

fn write(page: &mut Page, tournament: &Tournament, day: Option<Day>, divisions: &[DivisionDay]) {
    let has_nothing =
        |one: &DivisionDay| one.standings.is_empty() && one.results.is_empty() && one.next.is_empty();
    for division in divisions.iter().filter(|one| divisions.len() == 1 || !has_nothing(one)) {
        write_title(page, tournament, day, division);
        write_division(page, tournament, day, division);
    }
    if divisions.iter().any(|division| !division.next.is_empty()) {
        page.gap();
        let basis = words::stored(tournament.history);
        page.paragraph(Style::Dim, &format!("Chances and head-to-heads (H2H) go by {basis}."));
    }
}

fn write_title(page: &mut Page, tournament: &Tournament, day: Option<Day>, division: &DivisionDay) {
    let (basho, info) = (tournament.data.basho, tournament.data.info.as_ref());
    let name = info.map(|info| &info.name).filter(|name| !name.is_empty());
    let name = name.map_or_else(|| format!("Basho {basho}"), |name| format!("{name} ({basho})"));
    page.heading(&format!("{name}, {}", division.division));
    let when = match day {
        Some(day) => dated(tournament, day, &day_name(day)),
        None if division.is_over() => "No daily results are stored".into(),
        None => or_empty(info.and_then(|info| info.start), |start| format!("Starts on {}", long_date(start))),
    };
    let line = joined([when, or_empty(info, |info| info.city.to_string())], ", ");
    if !line.is_empty() {
        page.paragraph(Style::Plain, &line);
    }
}

fn write_division(page: &mut Page, tournament: &Tournament, day: Option<Day>, division: &DivisionDay) {
    let DivisionDay { standings, results, playoff, next, .. } = division;
    let has_started = division.status != Status::Announced;
    if has_started {
        standings::leaders(page, division);
    } else if !standings.is_empty() {
        standings::banzuke(page, standings, tournament.knows_previous_ranks);
    }
    if let Some(day) = day {
        if !results.is_empty() {
            page.heading(&format!("{} results", day_name(day)));
            cards::results(page, results, standings);
        } else if next.first().is_none_or(|row| row.day != day) {
            page.gap();
            page.paragraph(Style::Dim, &format!("No bouts are stored for {}.", day_name(day).to_lowercase()));
        }
    }
    if !playoff.is_empty() {
        page.heading("Playoff");
        cards::results(page, playoff, standings);
    }
    standings::attendance(page, division);
    for card in next.chunk_by(|one, other| one.day == other.day) {
        let Some(day) = card.first().map(|row| row.day) else { continue };
        let is_under_way = results.first().is_some_and(|row| row.day == day);
        let heading = format!("{} {}", day_name(day), if is_under_way { "still to come" } else { "card" });
        page.heading(&dated(tournament, day, &heading));
        cards::card(page, card, standings);
    }
    if has_started && standings.iter().all(|man| man.standing.record.is_none()) && !standings.is_empty() {
        page.gap();
        page.paragraph(Style::Dim, "There are no standings, because not every day so far is stored.");
    }
}

/// The text, then the day's date if it is known.
fn dated(tournament: &Tournament, day: Day, text: &str) -> String {
    joined([text, &or_empty(tournament.date_of(day), long_date)], ", ")
}

fn long_date(date: NaiveDate) -> String {
    date.format("%A %-d %B %Y").to_string()
}
