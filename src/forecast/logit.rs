//! Learns from choices. Each option is a list of terms, and its log-odds are their sum, each times a weight.
//! The likeliest weights are found by Newton's method. (This is a conditional logit, with Zellner's prior.)

const MOST_STEPS: usize = 30;
/// The search ends once a step promises less than this gain in log-likelihood.
const SMALLEST_GAIN: f64 = 0.01;
/// A step that overshoots is halved, at most so many times.
const MOST_HALVINGS: i32 = 20;
/// Any option has this chance for reasons that no term knows, such as a man's injury leave. So a choice that
/// the weights make far less likely than this teaches almost nothing.
const ODDITY: f64 = 1e-4;
/// An option with a smaller chance is left out of the curvature, which is most of the work.
const NEGLIGIBLE: f64 = 1e-7;

pub type Matrix = Vec<Vec<f64>>;

pub struct Choice<const N: usize> {
    /// How much it counts.
    pub importance: f64,
    /// The first is the one that was chosen.
    pub options: Vec<[f64; N]>,
}

/// How badly some weights explain the choices, and the first two derivatives of that.
struct Misfit<const N: usize> {
    weights: [f64; N],
    loss: f64,
    slope: Vec<f64>,
    curvature: Matrix,
}

/// The likeliest weights, where `start` counts for `trust` times as much as all the choices.
pub fn fit<const N: usize>(choices: &[Choice<N>], start: [f64; N], trust: f64) -> [f64; N] {
    let mut best = Misfit::of(choices, start);
    // The 1 holds a weight still where the choices say nothing of it.
    let mut pull = vec![vec![0.0; N]; N];
    for (term, row) in pull.iter_mut().enumerate() {
        row[term] = 1.0;
        add_scaled(row, &best.curvature[term], trust);
    }
    best = best.pulled(&start, &pull);

    for _ in 0..MOST_STEPS {
        let step = solve(best.curvature.clone(), best.slope.clone());
        if dot(&step, &best.slope) / 2.0 < SMALLEST_GAIN {
            break;
        }
        let after = |halvings| {
            let mut weights = best.weights;
            add_scaled(&mut weights, &step, -0.5_f64.powi(halvings));
            Misfit::of(choices, weights).pulled(&start, &pull)
        };
        match (0..=MOST_HALVINGS).map(after).find(|tried| tried.loss < best.loss) {
            Some(better) => best = better,
            None => break,
        }
    }
    best.weights
}

impl<const N: usize> Misfit<N> {
    fn of(choices: &[Choice<N>], weights: [f64; N]) -> Self {
        let mut misfit = Self { weights, loss: 0.0, slope: vec![0.0; N], curvature: vec![vec![0.0; N]; N] };
        choices.iter().for_each(|choice| misfit.add(choice));
        misfit
    }

    fn add(&mut self, Choice { importance, options }: &Choice<N>) {
        let log_odds: Vec<f64> = options.iter().map(|terms| dot(terms, &self.weights)).collect();
        let greatest = log_odds.iter().copied().fold(f64::MIN, f64::max);
        let odds: Vec<f64> = log_odds.iter().map(|log_odds| (log_odds - greatest).exp()).collect();
        let total: f64 = odds.iter().sum();
        let chances = || odds.iter().map(|odds| odds / total).zip(options);
        let foreseen = odds[0] / total;
        self.loss -= importance * (foreseen + ODDITY).ln();
        let importance = importance * foreseen / (foreseen + ODDITY);

        let mut expected = [0.0; N];
        chances().for_each(|(chance, terms)| add_scaled(&mut expected, terms, chance));
        add_scaled(&mut self.slope, &difference(&expected, &options[0]), importance);
        for (chance, terms) in chances().filter(|&(chance, _)| chance > NEGLIGIBLE) {
            let away = difference(terms, &expected);
            for (row, factor) in self.curvature.iter_mut().zip(away) {
                add_scaled(row, &away, importance * chance * factor);
            }
        }
    }

    /// Adds the cost of straying from `start`.
    fn pulled(mut self, start: &[f64; N], pull: &Matrix) -> Self {
        let strayed = difference(&self.weights, start);
        for (term, row) in pull.iter().enumerate() {
            let force = dot(row, &strayed);
            self.loss += force * strayed[term] / 2.0;
            self.slope[term] += force;
            add_scaled(&mut self.curvature[term], row, 1.0);
        }
        self
    }
}

pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn difference<const N: usize>(one: &[f64; N], other: &[f64; N]) -> [f64; N] {
    std::array::from_fn(|term| one[term] - other[term])
}

/// Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix.
pub fn solve(mut matrix: Matrix, mut right: Vec<f64>) -> Vec<f64> {
    for at in 0..right.len() {
        let pivot_row = matrix[at].clone();
        for other in (0..right.len()).filter(|&other| other != at) {
            let factor = -matrix[other][at] / pivot_row[at];
            add_scaled(&mut matrix[other], &pivot_row, factor);
            right[other] += factor * right[at];
        }
    }
    right.iter().enumerate().map(|(at, right)| right / matrix[at][at]).collect()
}

pub fn add_scaled(sum: &mut [f64], addend: &[f64], factor: f64) {
    sum.iter_mut().zip(addend).for_each(|(sum, addend)| *sum += factor * addend);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An option that has the first term was chosen 900 times in 1000. No option has the second.
    fn nine_in_ten() -> [Choice<2>; 2] {
        let (with, without) = ([1.0, 0.0], [0.0, 0.0]);
        [
            Choice { importance: 900.0, options: vec![with, without] },
            Choice { importance: 100.0, options: vec![without, with] },
        ]
    }

    #[test]
    fn the_weight_is_the_log_odds_of_what_happened_even_from_a_poor_start() {
        for start in [0.0, -5.0, 6.0] {
            let [weight, _] = fit(&nine_in_ten(), [start, 0.0], 0.0);
            assert!((weight - 9.0_f64.ln()).abs() < 0.15, "from {start}: {weight}");
        }
    }

    #[test]
    fn a_weight_that_no_choice_bears_on_stays_where_it_started() {
        assert_eq!(fit(&nine_in_ten(), [0.0, 3.0], 0.0)[1], 3.0);
    }

    #[test]
    fn a_choice_that_nothing_explains_is_passed_over() {
        let mut choices = Vec::from(nine_in_ten());
        choices.push(Choice { importance: 1.0, options: vec![[0.0, 0.0], [50.0, 0.0]] });
        let [[with_it, _], [without_it, _]] =
            [&choices[..], &choices[..2]].map(|choices| fit(choices, [1.0, 0.0], 0.0));
        assert!((with_it - without_it).abs() < 0.01, "{with_it} and {without_it}");
    }

    #[test]
    fn a_start_that_is_trusted_as_much_as_the_choices_is_met_halfway() {
        let [weight, _] = fit(&nine_in_ten(), [2.0, 0.0], 1.0);
        assert!((weight - (2.0 + 9.0_f64.ln()) / 2.0).abs() < 0.01, "{weight}");
    }
}
