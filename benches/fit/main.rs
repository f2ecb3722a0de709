//! Fits the rating's constants: `cargo bench --bench fit -- DIR`, where `DIR` is a data directory that holds
//! every basho from 1989 on.
//!
//! It first fits without the last ten years and scores those. Then it fits on all years, and prints the
//! constants as src/analysis/rating/constants.rs has them.

mod evaluation;
mod newton;
mod objective;

use std::error::Error;
use std::path::Path;

use serde_json::{Map, Value};
use sumodata::fit::{Constants, History};

use crate::objective::Objective;

/// The site has every division's bouts from this year on.
const FIRST_YEAR_READ: u32 = 1989;
/// The two years before it let the ratings settle.
const FIRST_YEAR_FITTED: u32 = 1991;
const YEARS_HELD_OUT: u32 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(dir) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        println!("The fit needs real bouts, so it is passed over. Run `cargo bench --bench fit -- DIR`.");
        return Ok(());
    };
    let history = History::read(Path::new(&dir), FIRST_YEAR_READ)?;
    // `cargo bench -- data/raw` hands the speed benchmark's page cache to this program too.
    let Some(last_year) = history.years().last() else {
        println!(
            "The fit is passed over, because {dir} has no tables with a basho from {FIRST_YEAR_READ} on."
        );
        return Ok(());
    };
    let last_trained = last_year.saturating_sub(YEARS_HELD_OUT);
    if !history.years().any(|year| (FIRST_YEAR_FITTED..=last_trained).contains(&year)) {
        return Err(
            format!("{dir} holds too few years; fetch them with `sumodata --basho 1989..latest`").into()
        );
    }

    println!("Fitting on {FIRST_YEAR_FITTED} to {last_trained}");
    let held_out = fit(&Objective::new(&history, FIRST_YEAR_FITTED..=last_trained))?;
    evaluation::print(&history, &held_out, last_trained + 1..=last_year);

    println!("\nFitting on {FIRST_YEAR_FITTED} to {last_year}");
    let fitted = fit(&Objective::new(&history, FIRST_YEAR_FITTED..=last_year))?;
    for (name, value) in named(&fitted)? {
        println!("{name}: {value:.*},", if value.abs() < 2.0 { 3 } else { 1 });
    }
    Ok(())
}

/// The best constants, searched for from the shipped ones.
fn fit(objective: &Objective) -> serde_json::Result<Constants> {
    let (names, shipped): (Vec<String>, Vec<f64>) = named(&Constants::default())?.into_iter().unzip();
    let constants = |values: &[f64]| -> serde_json::Result<Constants> {
        let fields = names.iter().cloned().zip(values.iter().map(|&value| Value::from(value)));
        serde_json::from_value(fields.collect())
    };
    let log_odds = |values: &[f64]| Ok(objective.log_odds(&constants(values)?));
    constants(&newton::minimise(shipped, &objective.weights(), log_odds)?)
}

/// Each constant's name and value, in the order of their declaration.
fn named(constants: &Constants) -> serde_json::Result<Vec<(String, f64)>> {
    let fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(constants)?)?;
    fields.into_iter().map(|(name, value)| Ok((name, serde_json::from_value(value)?))).collect()
}
