//! How a tie for the title is broken.

use fastrand::Rng;

/// The champion among the `tied`. `wins` fights one bout, and tells whether its first man won.
pub fn playoff(
    mut tied: Vec<usize>,
    random: &mut Rng,
    wins: impl Fn(usize, usize, &mut Rng) -> bool,
) -> Option<usize> {
    let fight =
        |one, other, random: &mut Rng| if wins(one, other, random) { (one, other) } else { (other, one) };
    loop {
        random.shuffle(&mut tied);
        match tied[..] {
            [] | [_] => return tied.pop(),
            // The winner stays in the ring until he has beaten both the others in a row.
            [one, other, mut waiting] => {
                let (mut holder, mut beaten) = fight(one, other, random);
                while !wins(holder, waiting, random) {
                    (holder, beaten, waiting) = (waiting, holder, beaten);
                }
                return Some(holder);
            }
            // A knockout round, in which the odd man has a bye.
            _ => {
                let (pairs, bye) = tied.as_chunks();
                let winners = pairs.iter().map(|&[one, other]| fight(one, other, random).0);
                tied = winners.chain(bye.iter().copied()).collect();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_man_who_beats_everyone_wins_a_playoff_of_any_size() {
        for size in 1..=12 {
            let champion = playoff((0..size).collect(), &mut Rng::with_seed(1), |one, other, _| one < other);
            assert_eq!(champion, Some(0));
        }
    }

    #[test]
    fn equals_have_equal_chances_and_three_need_three_bouts_on_average() {
        for (size, mean_bouts) in [(2, 1.0), (3, 3.0), (4, 3.0), (5, 5.0)] {
            let (mut random, mut titles, bouts) = (Rng::with_seed(1), vec![0.0; size], Cell::new(0.0));
            for _ in 0..4000 {
                let toss = |_, _, random: &mut Rng| {
                    bouts.set(bouts.get() + 1.0 / 4000.0);
                    random.bool()
                };
                titles[playoff((0..size).collect(), &mut random, toss).unwrap()] += 1.0 / 4000.0;
            }
            assert!(titles.iter().all(|share| (share - 1.0 / size as f64).abs() < 0.03), "{titles:?}");
            assert!(f64::abs(bouts.get() - mean_bouts) < 0.1, "{size}: {bouts:?}");
        }
    }
}
