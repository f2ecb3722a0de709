//! `sumodata forecast`: who will win, what is at stake, and the next banzuke.

pub mod backtest;
mod banzuke;
mod json;
pub(super) mod race;

use std::num::NonZeroUsize;

pub use self::json::Json;
use super::basis;
use super::basis::choose_divisions;
use super::text::page::TextPage;
use super::text::style::Style;
use super::words::{self, joined};
use crate::analysis::{AsOf, Tournament};
use crate::forecast::{Evening, Forecaster, NoBanzuke, PLAYOUTS, Precedents};
use crate::model::{Day, Division, Error, Which};
use crate::store::DataDir;

const SEKITORI: [Division; 2] = [Division::Makuuchi, Division::Juryo];

/// `None` stands for the newest basho, and for every division. `top` cuts only the text.
pub fn show(
    page: &mut TextPage,
    dir: &DataDir,
    which: Option<Which>,
    as_of: AsOf,
    division: Option<Division>,
    top: NonZeroUsize,
) -> Result<Json, Error> {
    let (forecaster, tournament) = Forecaster::read(dir, which)?;
    let divisions = covered(&forecaster, &tournament, division)?;
    let evening = forecaster.evening_of(&tournament, as_of, &divisions)?;
    // A day of which only the card is stored has not been counted.
    let day = tournament.day(as_of, &divisions)?.min(evening.day_reached(&divisions));
    let precedents = Precedents::read(dir, tournament.data.basho)?;
    let weights = precedents.weights();
    // Makuuchi and Juryo each need the other, to tell who changes places.
    let has_sekitori = divisions.iter().any(|division| division.is_sekitori());
    let outlooks =
        evening.forecast(&[&divisions[..], if has_sekitori { &SEKITORI } else { &[] }].concat(), weights);
    let asked_for: Vec<_> = outlooks.iter().filter(|outlook| divisions.contains(&outlook.division)).collect();
    let next_banzuke = evening.next_banzuke(weights);

    for outlook in &asked_for {
        write_title(page, &tournament, outlook.division, day, &evening);
        race::title(page, outlook, evening.has_final_records(outlook.division), top.get());
        race::stakes(page, outlook);
        if divisions.first() == Some(&outlook.division) && outlook.division.is_sekitori() {
            match &next_banzuke {
                Ok(next) => banzuke::write(page, next, &outlooks),
                Err(_) => race::border(page, &outlooks, top.get()),
            }
        }
        race::key_bouts(page, outlook, top.get());
    }
    let no_banzuke = next_banzuke.as_ref().err().copied();
    let unknown = unknowns(&forecaster, &tournament, &evening, &divisions, no_banzuke);
    write_notes(page, &tournament, &unknown, has_sekitori.then_some(&precedents));
    Ok(Json::new(tournament.data.basho, day, &asked_for, next_banzuke.ok().as_ref(), unknown))
}

fn covered(
    forecaster: &Forecaster,
    tournament: &Tournament,
    wanted: Option<Division>,
) -> Result<Vec<Division>, Error> {
    let stored = choose_divisions(tournament, wanted)?;
    let covered: Vec<_> = stored.iter().copied().filter(|&division| forecaster.covers(division)).collect();
    match stored.first() {
        Some(&division) if covered.is_empty() && division.is_ranked() => Err(Error::Failed(format!(
            "{division} had another number of bouts in {}, and is forecast only from {} on; choose a later --basho",
            tournament.data.basho,
            Forecaster::first_basho(division)
        ))),
        Some(division) if covered.is_empty() => Err(Error::Failed(format!(
            "{division} has no title to forecast; choose a --division from Makuuchi to Jonokuchi"
        ))),
        _ => Ok(covered),
    }
}

fn write_title(
    page: &mut TextPage,
    tournament: &Tournament,
    division: Division,
    day: Option<Day>,
    evening: &Evening,
) {
    let when = match day {
        _ if evening.has_final_records(division) => "after the last bout".into(),
        Some(day) => format!("after day {day}"),
        None => "before day 1".into(),
    };
    page.heading(&format!("{}, {division}, {when}", words::basho_name(&tournament.data)));
}

/// What the tables lack for a whole forecast, a sentence for each.
fn unknowns(
    forecaster: &Forecaster,
    tournament: &Tournament,
    evening: &Evening,
    divisions: &[Division],
    no_banzuke: Option<NoBanzuke>,
) -> Vec<String> {
    let has_sekitori = divisions.iter().any(|division| division.is_sekitori());
    let fetch = format!("`sumodata --basho {}` fetches what the site has.", tournament.data.basho);
    let mut sentences = Vec::new();

    if tournament.data.bouts.is_empty() && !tournament.data.is_unfought() {
        sentences.push(format!(
            "No bout of this basho is stored, so the results are the banzuke's. Who meets whom is not known, and \
             the ratings have learned nothing from it. {fetch}"
        ));
    }
    let is_used =
        |division: &Division| divisions.contains(division) || has_sekitori && division.is_sekitori();
    let lacks_results = |&division: &Division| evening.men_of(division).any(|man| man.record.is_none());
    let incomplete = joined(tournament.divisions().into_iter().filter(is_used).filter(lacks_results), ", ");
    if !incomplete.is_empty() {
        sentences.push(format!(
            "Some results of {incomplete} are not stored, and are played out like bouts to come. {fetch}"
        ));
    }
    if has_sekitori && no_banzuke == Some(NoBanzuke::NoRanks) {
        sentences.push(format!(
            "The next banzuke cannot be told without this one, for both Makuuchi and Juryo. {fetch}"
        ));
    }
    if has_sekitori && !forecaster.knows_past() {
        sentences.push(
            "The two basho before this one are not both stored in full, so a kadoban or a promotion to ozeki or \
             yokozuna may be missed."
                .into(),
        );
    }
    if has_sekitori {
        sentences.extend(words::promotions_in_doubt(evening));
    }
    sentences
}

fn write_notes(
    page: &mut TextPage,
    tournament: &Tournament,
    unknowns: &[String],
    precedents: Option<&Precedents>,
) {
    page.gap();
    unknowns.iter().for_each(|sentence| page.paragraph(Style::Notable, &words::unbroken_commands(sentence)));
    let basis = basis::of_ratings(tournament.history, tournament.bout_history);
    let learned = words::or_empty(precedents, words::precedents);
    page.paragraph(
        Style::Dim,
        &joined([format!("From {PLAYOUTS} playouts, with ratings from {basis}."), learned], " "),
    );
}
