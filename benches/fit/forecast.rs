//! Fits the forecast's constants, and prints them as src/forecast/constants.rs has them.

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sumodata::fit::{
    CLAIM_FITTED_ON, ForecastConstants, Lessons, RACE_FITTED_ON, banzuke_scores, claim_weights, lessons,
};

use crate::fields::{named, values, with_values};
use crate::newton;

/// The years on which the banzuke is scored from weights that have not seen them.
const HELD_OUT: RangeInclusive<u32> = 2014..=2019;
/// Each constant of the race is tried at these multiples of itself, the coarser first.
const FACTORS: [f64; 2] = [2.0, 1.4];
/// A smaller gain in the race's loss is within its sampling error.
const SMALLEST_GAIN: f64 = 0.004;

pub fn run(dir: &Path) -> Result<(), Box<dyn Error>> {
    let lessons = lessons(dir, &RACE_FITTED_ON)?;
    let years = format!("{} to {}", RACE_FITTED_ON.start(), RACE_FITTED_ON.end());
    if lessons.basho() == 0 {
        println!("The forecast is passed over, because {} has no whole basho from {years}.", dir.display());
        return Ok(());
    }
    score_held_out_banzuke(dir)?;
    println!("\nFitting the claim on the last banzuke up to {}", CLAIM_FITTED_ON.end());
    print(&claim_weights(dir, *CLAIM_FITTED_ON.end())?)?;

    println!("\nFitting the race on {} basho, {years}", lessons.basho());
    let mut constants = ForecastConstants::FITTED;
    constants.withdrawal =
        likeliest(&constants.withdrawal, |withdrawal| lessons.withdrawal_log_odds(withdrawal))?;
    constants.race = likeliest(&constants.race, |race| lessons.last_bout_log_odds(race))?;
    search_race(&lessons, &mut constants)?;
    print(&constants.race)?;
    Ok(print(&constants.withdrawal)?)
}

fn score_held_out_banzuke(dir: &Path) -> Result<(), Box<dyn Error>> {
    let (first, last) = (HELD_OUT.start(), HELD_OUT.end());
    let scores = banzuke_scores(dir, &HELD_OUT, claim_weights(dir, first - 1)?)?;
    let [learning, fixed] = scores.map(|scores| scores.banzuke_points.value().unwrap_or(f64::NAN));
    println!("The banzuke of {first} to {last}, from weights fitted before them:");
    println!("{learning:.1} points with learning, and {fixed:.1} without");
    Ok(())
}

fn print(constants: &impl Serialize) -> serde_json::Result<()> {
    println!();
    named(constants)?.iter().for_each(|(name, value)| println!("{name}: {value:.3},"));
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
