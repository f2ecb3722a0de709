//! Fits the forecast's constants, and prints them as src/forecast/constants.rs has them.

use std::error::Error;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sumodata::fit::{FORECAST_YEARS, ForecastConstants, Lessons, lessons};

use crate::fields::{named, values, with_values};
use crate::newton;

/// Each constant of the race is tried at these multiples of itself, the coarser first.
const FACTORS: [f64; 2] = [2.0, 1.4];
/// A smaller gain in the race's loss is within its sampling error.
const SMALLEST_GAIN: f64 = 0.004;

pub fn run(dir: &Path) -> Result<(), Box<dyn Error>> {
    let (lessons, mut constants) = (lessons(dir)?, ForecastConstants::FITTED);
    let years = format!("{} to {}", FORECAST_YEARS.start(), FORECAST_YEARS.end());
    if lessons.basho() == 0 {
        println!("The forecast is passed over, because {} has no whole basho from {years}.", dir.display());
        return Ok(());
    }
    println!("Fitting the forecast on {} basho, {years}", lessons.basho());
    constants.claim = likeliest(&constants.claim, |claim| lessons.claim_log_odds(claim))?;
    constants.withdrawal =
        likeliest(&constants.withdrawal, |withdrawal| lessons.withdrawal_log_odds(withdrawal))?;
    constants.race = likeliest(&constants.race, |race| lessons.last_bout_log_odds(race))?;
    search_race(&lessons, &mut constants)?;

    for block in [named(&constants.race)?, named(&constants.withdrawal)?, named(&constants.claim)?] {
        println!();
        block.iter().for_each(|(name, value)| println!("{name}: {value:.3},"));
    }
    Ok(())
}

/// The constants under which what happened is likeliest, searched for from the shipped ones.
fn likeliest<C: Serialize + DeserializeOwned>(
    shipped: &C,
    log_odds: impl Fn(&C) -> Vec<f64>,
) -> serde_json::Result<C> {
    let weights = vec![1.0; log_odds(shipped).len()];
    let best = newton::minimise(values(shipped)?, &weights, |values| {
        with_values(shipped, values).map(|it| log_odds(&it))
    })?;
    with_values(shipped, &best)
}

/// A simulated score has no slope to follow, so each constant in turn is raised or lowered while that helps.
fn search_race(lessons: &Lessons, constants: &mut ForecastConstants) -> serde_json::Result<()> {
    let mut least_loss = race_loss(lessons, constants)?;
    for factor in FACTORS {
        for which in 0..values(&constants.race)?.len() {
            for factor in [factor, 1.0 / factor] {
                loop {
                    let mut moved = values(&constants.race)?;
                    moved[which] *= factor;
                    let tried = ForecastConstants {
                        race: with_values(&constants.race, &moved)?,
                        ..constants.clone()
                    };
                    let loss = race_loss(lessons, &tried)?;
                    if loss > least_loss - SMALLEST_GAIN {
                        break;
                    }
                    (*constants, least_loss) = (tried, loss);
                }
            }
        }
    }
    Ok(())
}

/// The sum of two scores' logarithms, so that a hundredth off either counts the same. The title's score is left
/// out, because the schedule moves it less than sampling does.
fn race_loss(lessons: &Lessons, constants: &ForecastConstants) -> serde_json::Result<f64> {
    let scores = lessons.race_scores(constants);
    let means = [scores.wins_error, scores.kachikoshi_brier].map(|mean| mean.value().unwrap_or(1.0));
    println!("{:.3?}: wins and kachi-koshi {means:.4?}", values(&constants.race)?);
    Ok(means.into_iter().map(f64::ln).sum())
}
