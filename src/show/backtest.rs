//! `sumodata ratings --backtest`: how well the win chances foretold stored bouts.

use serde::Serialize;

use super::text::page::TextPage;
use super::text::style::Style;
use super::text::table::Align::{Left, Right};
use super::text::table::{TextTable, cell};
use super::words;
use crate::analysis::analyse;
use crate::analysis::rating::{Backtest, FITTED_ON, Score, Scorecard, Scores};
use crate::analysis::{Analysed, Focus, Matchups};
use crate::model::Error;
use crate::model::{Basho, Division, Which, counted};
use crate::store::{DataDir, StoreError};

#[derive(Serialize)]
pub struct Json {
    first_basho: Basho,
    last_basho: Basho,
    /// Whether the constants were fitted on any of these years.
    overlaps_fit: bool,
    #[serde(flatten)]
    overall: Scorecard,
    divisions: Vec<InDivision>,
}

#[derive(Serialize)]
struct InDivision {
    division: Division,
    #[serde(flatten)]
    card: Scorecard,
}

pub fn show(page: &mut TextPage, dir: &DataDir, which: Which) -> Result<Json, Error> {
    let Scores { basho, overall, divisions } = score(dir, which)?;
    let (Some(&first_basho), Some(&last_basho)) = (basho.first(), basho.last()) else {
        return Err(Error::Failed(format!(
            "{} holds no fought bout for {which}; choose other basho, or fetch these with `sumodata --basho {which}`",
            dir.root().display()
        )));
    };
    let json = Json {
        first_basho,
        last_basho,
        overlaps_fit: basho.iter().any(|basho| FITTED_ON.contains(&basho.year())),
        overall,
        divisions: divisions.into_iter().map(|(division, card)| InDivision { division, card }).collect(),
    };
    write(page, &json);
    Ok(json)
}

/// Earlier basho are learnt but not scored.
fn score(dir: &DataDir, which: Which) -> Result<Scores, StoreError> {
    let so_far = match which {
        Which::One(last) | Which::Range(_, last) => Some(Which::Range(Basho::MIN, last)),
        Which::Latest => None,
    };
    let mut backtest = Backtest::default();
    let add = |Analysed { data, background, is_newest, .. }: Analysed| {
        let is_scored = if which == Which::Latest { is_newest } else { which.may_include(data.basho) };
        backtest.add(data, background.wrestlers, is_scored);
        Ok::<_, StoreError>(())
    };
    analyse(dir, Focus { basho: so_far, matchups: Matchups::None }, add)?;
    Ok(backtest.scores)
}

const PREDICTORS: [&str; 4] = ["Rating", "Plain Elo", "Higher rank", "Coin"];

fn by_predictor(card: &Scorecard) -> [Score; 4] {
    [card.rating, card.elo, card.rank, card.coin]
}

fn write(page: &mut TextPage, json: &Json) {
    let bouts = counted(json.overall.bouts, "bout", "bouts");
    page.heading(&format!("Backtest on {}: {bouts}", words::range(json.first_basho, json.last_basho)));
    page.gap();
    let figure = |value: f64| cell(format!("{value:.4}"));
    let rows = PREDICTORS.into_iter().zip(by_predictor(&json.overall)).map(|(name, score)| {
        [
            cell(name),
            figure(score.log_loss),
            figure(score.brier),
            cell(format!("{:.1}%", 100.0 * score.accuracy)),
        ]
    });
    page.table(&TextTable::new(
        [("", Left), ("Log loss", Right), ("Brier", Right), ("Accuracy", Right)],
        rows,
    ));

    page.heading("Log loss by division");
    let rows = json.divisions.iter().map(|InDivision { division, card }| {
        let [rating, elo, rank, coin] = by_predictor(card).map(|score| figure(score.log_loss));
        [cell(division), cell(card.bouts), rating, elo, rank, coin]
    });
    let [rating, elo, rank, coin] = PREDICTORS.map(|name| (name, Right));
    page.table(&TextTable::new([("", Left), ("Bouts", Right), rating, elo, rank, coin], rows));

    page.gap();
    page.paragraph(
        Style::Dim,
        "A lower log loss or Brier score is better. Forfeits and draws are not scored.",
    );
    if json.overlaps_fit {
        let years = words::range(FITTED_ON.start(), FITTED_ON.end());
        let caution = format!(
            "These basho overlap the years that the constants were fitted on, {years}, which flatters the rating. \
             Later years are a fair test."
        );
        page.paragraph(Style::Notable, &caution);
    }
}
