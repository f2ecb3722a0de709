//! How well some constants predict the years that they were not fitted on.

use std::ops::RangeInclusive;

use sumodata::fit::{BoutForecast, Constants, RatingHistory};

/// Prints the log loss and the calibration, as the Markdown tables of docs/rating.md.
pub fn print(history: &RatingHistory, constants: &Constants, years: RangeInclusive<u32>) {
    let all: Vec<usize> = (0..history.years().count()).collect();
    let scored = |replays: &[&[usize]]| {
        let mut bouts = Vec::new();
        replays.iter().for_each(|positions| history.replay(constants, positions, |bout| bouts.push(bout)));
        bouts.retain(|bout| years.contains(&bout.year));
        bouts
    };
    let with_history = scored(&[&all]);
    let a_year_at_most = scored(&all.chunks(6).collect::<Vec<_>>());
    let each_alone = scored(&all.chunks(1).collect::<Vec<_>>());

    println!("\nHeld out: {} to {}\n", years.start(), years.end());
    println!("| Stored | Bouts | Log loss | In Makuuchi |\n|---|---|---|---|");
    for (stored, bouts) in [
        ("all earlier basho", &with_history),
        ("up to five earlier basho", &a_year_at_most),
        ("that basho alone", &each_alone),
    ] {
        let makuuchi = bouts.iter().filter(|bout| bout.is_makuuchi);
        println!(
            "| {stored} | {} | {:.4} | {:.4} |",
            bouts.len(),
            log_loss(bouts.iter()),
            log_loss(makuuchi)
        );
    }
    print_calibration(&with_history);
}

/// The underdogs' chances mirror the favourites', so five tenths tell all ten.
fn print_calibration(bouts: &[BoutForecast]) {
    let favourites_chance = |bout: &BoutForecast| bout.winners_chance.max(1.0 - bout.winners_chance);
    println!("\n| The favourite's chance | Bouts | Mean chance | He won |\n|---|---|---|---|");
    for tenth in 5..10 {
        let is_inside = |bout: &&BoutForecast| ((10.0 * favourites_chance(bout)) as u32).min(9) == tenth;
        let inside = || bouts.iter().filter(is_inside);
        let chance = 100.0 * mean(inside().map(favourites_chance));
        let won = 100.0 * mean(inside().map(|bout| f64::from(bout.winners_chance > 0.5)));
        println!("| {tenth}0 to {}0% | {} | {chance:.1}% | {won:.1}% |", tenth + 1, inside().count());
    }
}

fn log_loss<'a>(bouts: impl Iterator<Item = &'a BoutForecast>) -> f64 {
    mean(bouts.map(|bout| -bout.winners_chance.ln()))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
