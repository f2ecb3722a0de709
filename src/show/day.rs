//! `sumodata show`: a basho on one of its days.

use std::num::NonZeroUsize;

use chrono::NaiveDate;
use serde::Serialize;

use super::chances::{self, Chances};
use super::forecast::race;
use super::text::page::TextPage;
use super::text::style::Style;
use super::words::{self, day_name, joined, long_date, or_empty};
use super::{basis, brief, cards, standings};
use crate::analysis::{AsOf, DivisionDay, Matchup, StandingRow, Title, Tournament, has_bouts_to_fetch};
use crate::forecast::Forecaster;
use crate::model::{Basho, Day, Division, Error, Status, Which};
use crate::store::DataDir;

#[derive(Serialize)]
pub struct Json {
    basho: Basho,
    status: Status,
    day: Option<Day>,
    date: Option<NaiveDate>,
    titles: Vec<DivisionTitle>,
    standings: Vec<StandingJson>,
    results: Vec<Matchup>,
    playoff: Vec<Matchup>,
    next: Vec<Matchup>,
    h2h_since: Basho,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    brief: Option<String>,
}

#[derive(Serialize)]
struct StandingJson {
    #[serde(flatten)]
    row: StandingRow,
    #[serde(flatten)]
    chances: chances::Json,
}

#[derive(Serialize)]
struct DivisionTitle {
    division: Division,
    #[serde(flatten)]
    title: Title,
}

/// What is asked about a basho.
pub struct DayRequest {
    /// `None` for the newest.
    pub basho: Option<Which>,
    pub as_of: AsOf,
    /// `None` for all of them.
    pub division: Option<Division>,
    /// How many lines of standings to print.
    pub top: Option<NonZeroUsize>,
    pub is_brief: bool,
}

pub fn show(page: &mut TextPage, dir: &DataDir, request: &DayRequest) -> Result<Json, Error> {
    let &DayRequest { basho: which, as_of, division, top, is_brief } = request;
    let (forecaster, tournament) = Forecaster::read(dir, which)?;
    let mut chosen = basis::choose_divisions(&tournament, division)?;
    let divisions = tournament.on(as_of, &chosen)?;
    let evening = forecaster.evening_of(&tournament, as_of, &chosen)?;
    chosen.retain(|&division| forecaster.covers(division) && evening.has_records(division));
    let chances = Chances(evening.forecast_race(&chosen));
    let day = divisions.first().and_then(|division| division.day);

    let brief = is_brief.then(|| brief::post(&tournament, &divisions, &chances));
    let missing = basis::missing_bouts_of(&tournament.data, "opponents, kimarite and kinboshi are unknown");
    let mut notes = Vec::from_iter(missing);
    if chosen.contains(&Division::Makuuchi) {
        notes.extend(words::promotions_in_doubt(&evening));
    }
    if let Some(post) = &brief {
        page.verbatim(post);
        // The post is sent on as it is, so the advice is for whoever runs the bot.
        for note in &notes {
            tracing::warn!("{note}");
        }
    } else {
        write(page, &tournament, &divisions, &chances, top);
        basis::write_notes(page, &notes);
    }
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
        h2h_since: tournament.h2h_since(),
        notes,
        brief,
    };
    for division in divisions {
        json.titles.extend(division.title.map(|title| DivisionTitle { division: division.division, title }));
        let with_chances = |row: StandingRow| StandingJson { chances: chances.json(row.standing.rid), row };
        json.standings.extend(division.standings.into_iter().map(with_chances));
        json.results.extend(division.results);
        json.playoff.extend(division.playoff);
        json.next.extend(division.next);
    }
    json.next.sort_by_key(|row| row.day);
    Ok(json)
}

fn write(
    page: &mut TextPage,
    tournament: &Tournament,
    divisions: &[DivisionDay],
    chances: &Chances,
    top: Option<NonZeroUsize>,
) {
    let has_nothing =
        |one: &DivisionDay| one.standings.is_empty() && one.results.is_empty() && one.next.is_empty();
    for division in divisions.iter().filter(|one| divisions.len() == 1 || !has_nothing(one)) {
        write_title(page, tournament, division);
        write_division(page, tournament, division, chances, top);
    }
    let mut cards = divisions.iter().flat_map(|division| &division.next).peekable();
    if cards.peek().is_some() {
        let has_head_to_head = cards.any(|row| tournament.head_to_head(row).is_some());
        let figures = if has_head_to_head { "Chances and head-to-heads (H2H)" } else { "Chances" };
        let basis = basis::of_ratings(tournament.history, tournament.bout_history);
        page.gap();
        page.paragraph(Style::Dim, &format!("{figures} go by {basis}."));
    }
}

fn write_title(page: &mut TextPage, tournament: &Tournament, division: &DivisionDay) {
    let info = tournament.data.info.as_ref();
    page.heading(&format!("{}, {}", words::basho_name(&tournament.data), division.division));
    let when = match division.day {
        Some(Day::PLAYOFF) if !has_playoff(division) => dated(tournament, Day::LAST, "After day 15"),
        Some(day) => dated(tournament, day, &day_name(day)),
        None if division.is_over() => "No daily results are stored".into(),
        None => words::starts_on(&tournament.data).unwrap_or_default(),
    };
    let line = joined([when, or_empty(info, |info| info.city.to_string())], ", ");
    if !line.is_empty() {
        page.paragraph(Style::Plain, &line);
    }
}

fn has_playoff(division: &DivisionDay) -> bool {
    let mut bouts = division.results.iter().chain(&division.next);
    bouts.any(|row| row.day.is_playoff())
        || division.title.is_some_and(|title| title.day == Some(Day::PLAYOFF))
}

fn write_division(
    page: &mut TextPage,
    tournament: &Tournament,
    division: &DivisionDay,
    chances: &Chances,
    top: Option<NonZeroUsize>,
) {
    let DivisionDay { standings, results, playoff, next, .. } = division;
    let has_started = division.status != Status::Announced;
    if has_started {
        standings::leaders(page, division, chances, top);
    } else if !standings.is_empty() {
        let shown = top.map_or(standings.len(), |top| top.get().min(standings.len()));
        standings::banzuke(page, &standings[..shown], tournament.knows_previous_ranks);
        standings::favourites(page, division, chances, &[]);
    }
    if let Some(outlook) = chances.outlook(division.division) {
        race::stakes(page, outlook);
    }
    if let Some(day) = division.day {
        if !results.is_empty() {
            page.heading(&format!("{} results", day_name(day)));
            cards::results(page, results, standings);
        } else if next.first().is_none_or(|row| row.day != day) && !has_bouts_to_fetch(&tournament.data) {
            let text = match day {
                Day::PLAYOFF
                    if !has_playoff(division) && division.title.is_some_and(|title| title.day.is_some()) =>
                {
                    format!("{} had no playoff.", division.division)
                }
                Day::PLAYOFF => format!("No playoff of {} is stored.", division.division),
                day => format!("No bouts are stored for day {day}."),
            };
            page.gap();
            page.paragraph(Style::Dim, &text);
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
        cards::card(page, card, standings, tournament);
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
