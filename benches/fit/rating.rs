//! Fits the rating's constants. It first fits without the last ten years and scores those. Then it fits on all
//! years, and prints the constants as src/analysis/rating/constants.rs has them.

use std::error::Error;
use std::path::Path;

use sumodata::fit::{Constants, RatingHistory};

use crate::fields::{named, values, with_values};
use crate::objective::Objective;
use crate::{evaluation, newton};

/// The site has every division's bouts from this year on.
const FIRST_YEAR_READ: u32 = 1989;
/// The two years before it let the ratings settle.
const FIRST_YEAR_FITTED: u32 = 1991;
const YEARS_HELD_OUT: u32 = 10;

pub fn run(dir: &Path) -> Result<(), Box<dyn Error>> {
    let history = RatingHistory::read(dir, FIRST_YEAR_READ)?;
    let dir = dir.display();
    // `cargo bench -- data/raw` hands the speed benchmark's page cache to this program too.
    let Some(last_year) = history.years().last() else {
        println!(
            "The rating is passed over, because {dir} has no tables with a basho from {FIRST_YEAR_READ} on."
        );
        return Ok(());
    };
    let last_trained = last_year.saturating_sub(YEARS_HELD_OUT);
    if !history.years().any(|year| (FIRST_YEAR_FITTED..=last_trained).contains(&year)) {
        return Err(
            format!("{dir} holds too few years; fetch them with `sumodata --basho 1989..latest`").into()
        );
    }

    println!("Fitting the rating on {FIRST_YEAR_FITTED} to {last_trained}");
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
    let shipped = Constants::default();
    let log_odds = |values: &[f64]| Ok(objective.log_odds(&with_values(&shipped, values)?));
    with_values(&shipped, &newton::minimise(values(&shipped)?, &objective.weights(), log_odds)?)
}
