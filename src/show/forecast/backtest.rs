//! `sumodata forecast --backtest`: how well the forecasts foretold stored basho.

use serde::Serialize;

use crate::analysis::{Analysed, Focus, Matchups, analyse, rating};
use crate::forecast::{
    CLAIM_FITTED_ON, Calibration, ForecastBacktest, ForecastScores, Mean, Precedents, RACE_FITTED_ON,
    SCORED_DAYS,
};
use crate::model::{Basho, Error, Which, counted};
use crate::show::text::page::TextPage;
use crate::show::text::style::Style;
use crate::show::text::table::Align::{Left, Right};
use crate::show::text::table::{Cell, TextTable, cell};
use crate::show::words::{self, joined};
use crate::store::DataDir;

#[derive(Serialize)]
pub struct Json {
    first_basho: Basho,
    last_basho: Basho,
    basho_scored: usize,
    banzuke_scored: u32,
    overlaps_fit: bool,
    overlaps: Vec<Overlap>,
    #[serde(flatten)]
    backtest: ForecastBacktest,
}

/// Shipped constants that were fitted on some of the scored years.
#[derive(Serialize)]
struct Overlap {
    constants: &'static str,
    first_year: u32,
    last_year: u32,
}

pub fn show(page: &mut TextPage, dir: &DataDir, which: Which) -> Result<Json, Error> {
    let mut backtest = ForecastBacktest::default();
    let add = |analysed: Analysed| {
        backtest.add(&analysed, Precedents::read(dir, analysed.data.basho)?.weights());
        Ok::<_, Error>(())
    };
    analyse(dir, Focus { basho: Some(which), matchups: Matchups::None }, add)?;
    let (Some(&first_basho), Some(&last_basho)) = (backtest.basho.first(), backtest.basho.last()) else {
        return Err(Error::Failed(format!(
            "{} holds no basho of {which} with all fifteen days of Makuuchi; choose other basho, or fetch these \
             with `sumodata --basho {which}`",
            dir.root().display()
        )));
    };
    let overlaps = overlaps(&backtest.basho);
    let json = Json {
        first_basho,
        last_basho,
        basho_scored: backtest.basho.len(),
        banzuke_scored: backtest.forecast.banzuke_points.count,
        overlaps_fit: !overlaps.is_empty(),
        overlaps,
        backtest,
    };
    write(page, &json);
    Ok(json)
}

fn overlaps(scored: &[Basho]) -> Vec<Overlap> {
    [("rating", rating::FITTED_ON), ("race", RACE_FITTED_ON), ("banzuke", CLAIM_FITTED_ON)]
        .into_iter()
        .filter(|(_, years)| scored.iter().any(|basho| years.contains(&basho.year())))
        .map(|(constants, years)| Overlap { constants, first_year: *years.start(), last_year: *years.end() })
        .collect()
}

fn write(page: &mut TextPage, json: &Json) {
    let basho = counted(json.basho_scored, "basho", "basho");
    page.heading(&format!(
        "Backtest on Makuuchi, {}: {basho}",
        words::range(json.first_basho, json.last_basho)
    ));
    page.gap();
    write_scores(page, &json.backtest);
    write_calibration(page, "Title", &json.backtest.title_calibration);
    write_calibration(page, "Kachi-koshi", &json.backtest.kachikoshi_calibration);

    page.gap();
    let note = format!(
        "The first three scores are means over days {}, and lower is better. The baseline flips a coin for each \
         bout, and moves a man two places for each net win. A banzuke is scored if the next basho is stored: {} \
         of these.",
        joined(SCORED_DAYS, ", "),
        json.banzuke_scored
    );
    page.paragraph(Style::Dim, &note);
    if json.overlaps_fit {
        let told = |overlap: &Overlap| {
            format!("the {}'s ({} to {})", overlap.constants, overlap.first_year, overlap.last_year)
        };
        let caution = format!(
            "These basho overlap the years that some constants were fitted on, which flatters the forecast: {}.",
            joined(json.overlaps.iter().map(told), ", ")
        );
        page.paragraph(Style::Notable, &caution);
    }
}

fn write_scores(page: &mut TextPage, backtest: &ForecastBacktest) {
    let row = |label: &str, places: usize, score: fn(&ForecastScores) -> Mean| {
        let figure = |scores| score(scores).value().map(|value| format!("{value:.places$}"));
        Some([cell(label), cell(figure(&backtest.forecast)?), cell(figure(&backtest.baseline)?)])
    };
    let rows = [
        row("Title, log loss", 3, |scores| scores.title_log_loss),
        row("Final wins, mean error", 3, |scores| scores.wins_error),
        row("Kachi-koshi, Brier", 4, |scores| scores.kachikoshi_brier),
        row("Next banzuke, men in the right slot", 1, |scores| scores.banzuke_exact),
        row("Next banzuke, points", 1, |scores| scores.banzuke_points),
    ];
    page.table(&TextTable::new(
        [("", Left), ("Forecast", Right), ("Baseline", Right)],
        rows.into_iter().flatten(),
    ));
}

fn write_calibration(page: &mut TextPage, what: &str, Calibration(bands): &Calibration) {
    let percent = |mean: Mean| Cell::of(mean.value().map(|share| format!("{:.1}%", 100.0 * share)));
    let rows = bands.iter().filter(|band| band.forecasts > 0).map(|band| {
        let limits = format!("{:.0} to {:.0}%", 100.0 * band.from, 100.0 * band.to);
        [cell(limits), cell(band.forecasts), percent(band.chance), percent(band.happened)]
    });
    page.heading(&format!("{what}: the chances given, and what happened"));
    let columns = [("Chance", Left), ("Forecasts", Right), ("Mean chance", Right), ("Happened", Right)];
    page.table(&TextTable::new(columns, rows));
}
