//! Minimises a weighted log loss by damped Gauss-Newton steps (Levenberg-Marquardt).

use sumodata::fit::{Matrix, add_scaled, solve};

const MOST_STEPS: usize = 20;
/// The search ends with the first step that gains less log loss than this.
const SMALLEST_GAIN: f64 = 2e-6;
/// The share of its size by which a value is moved to measure a slope.
const NUDGE: f64 = 1e-4;
/// These are tried in turn until a step lowers the loss. More damping gives a shorter, safer step.
const DAMPINGS: [f64; 6] = [1e-5, 1e-3, 1e-2, 1e-1, 1.0, 10.0];

/// The values that best predict the winners. `log_odds` gives each winner's, in the order of `weights`.
pub fn minimise<E>(
    mut values: Vec<f64>,
    weights: &[f64],
    log_odds: impl Fn(&[f64]) -> Result<Vec<f64>, E>,
) -> Result<Vec<f64>, E> {
    let mut odds = log_odds(&values)?;
    let mut loss = log_loss(&odds, weights);
    for number in 1..=MOST_STEPS {
        let slopes = (0..values.len()).map(|which| slope(&values, which, &odds, &log_odds));
        let (curvature, downhill) = normal_equations(&slopes.collect::<Result<_, E>>()?, &odds, weights);
        let loss_before = loss;
        for damping in DAMPINGS {
            let step = solve(damped(&curvature, damping), downhill.clone());
            let tried: Vec<f64> = values.iter().zip(step).map(|(value, step)| value + step).collect();
            let tried_odds = log_odds(&tried)?;
            let tried_loss = log_loss(&tried_odds, weights);
            if tried_loss < loss {
                (values, odds, loss) = (tried, tried_odds, tried_loss);
                break;
            }
        }
        println!("step {number}: weighted log loss {loss:.6}");
        if loss_before - loss < SMALLEST_GAIN {
            break;
        }
    }
    Ok(values)
}

fn log_loss(odds: &[f64], weights: &[f64]) -> f64 {
    let total: f64 = odds.iter().zip(weights).map(|(odds, weight)| weight * (-odds).exp().ln_1p()).sum();
    total / weights.iter().sum::<f64>()
}

/// How fast each bout's log-odds change with one of the values.
fn slope<E>(
    values: &[f64],
    which: usize,
    odds: &[f64],
    log_odds: impl Fn(&[f64]) -> Result<Vec<f64>, E>,
) -> Result<Vec<f64>, E> {
    let (mut nudged, nudge) = (values.to_vec(), NUDGE * values[which].abs().max(0.01));
    nudged[which] += nudge;
    Ok(log_odds(&nudged)?.iter().zip(odds).map(|(after, before)| (after - before) / nudge).collect())
}

/// The loss's approximate second derivatives, and minus its gradient.
fn normal_equations(slopes: &Matrix, odds: &[f64], weights: &[f64]) -> (Matrix, Vec<f64>) {
    let size = slopes.len();
    let (mut curvature, mut downhill) = (vec![vec![0.0; size]; size], vec![0.0; size]);
    for (bout, (odds, weight)) in odds.iter().zip(weights).enumerate() {
        let miss = 1.0 / (1.0 + odds.exp());
        let of_bout: Vec<f64> = slopes.iter().map(|slope| slope[bout]).collect();
        for ((row, downhill), slope) in curvature.iter_mut().zip(&mut downhill).zip(&of_bout) {
            *downhill += weight * miss * slope;
            add_scaled(row, &of_bout, weight * miss * (1.0 - miss) * slope);
        }
    }
    (curvature, downhill)
}

/// The tiny addition keeps a value still if no bout depends on it, as with sizes that are not stored.
fn damped(curvature: &Matrix, damping: f64) -> Matrix {
    let mut damped = curvature.clone();
    for (at, row) in damped.iter_mut().enumerate() {
        row[at] = row[at] * (1.0 + damping) + 1e-9;
    }
    damped
}
