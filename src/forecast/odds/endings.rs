//! Plays a pool out many times, and counts how each man fares.

use fastrand::Rng;
use rayon::prelude::*;

use crate::forecast::banzuke::Committee;
use crate::forecast::constants::ForecastConstants;
use crate::forecast::playout::{Playout, Pool, Progress};

/// With so many, a chance's standard error is at most half a point.
pub const PLAYOUTS: u32 = 10_000;
/// Enough for a chart, or for a mean score over many basho, in which sampling errors cancel.
pub const ROUGH_PLAYOUTS: u32 = 2000;
/// Each batch has a seed of its own, and counts are whole numbers, so threads change no digit.
const BATCH: u32 = 250;

/// In how many playouts each thing happened to one man.
#[derive(Debug, Clone, Default)]
pub struct Endings {
    /// By the wins that he added to those he has.
    more_wins: [u32; 16],
    /// Likewise.
    titles: [u32; 16],
    next_bouts_won: u32,
    titles_after_winning_next: u32,
    in_makuuchi: u32,
}

/// The endings of each man of the pool. Only with a `committee` does it count who stays in Makuuchi.
pub fn count_endings(
    pool: &Pool,
    committee: Option<&Committee>,
    constants: &ForecastConstants,
    playouts: u32,
) -> Vec<Endings> {
    let nothing = || vec![Endings::default(); pool.men.len()];
    let batch = |batch: u32| {
        let (mut counts, mut random) = (nothing(), Rng::with_seed(batch.into()));
        // The bouts have their own numbers, so that they go the same way with a committee and without.
        let mut playout = Playout::new(pool, constants, random.fork());
        for _ in 0..BATCH {
            let ending = playout.play();
            for ((endings, end), man) in counts.iter_mut().zip(ending).zip(&pool.men) {
                endings.count(end, man.wins);
            }
            if let Some(committee) = committee {
                for (_, number) in committee.may_decide(ending, &mut random) {
                    counts[number].in_makuuchi += 1;
                }
            }
        }
        counts
    };
    // Playouts that cannot differ need not be many.
    let batches = if committee.is_none() && pool.is_settled() { 1 } else { playouts / BATCH };
    (0..batches).into_par_iter().map(batch).reduce(nothing, |mut sums, counts| {
        sums.iter_mut().zip(&counts).for_each(|(sum, endings)| sum.add(endings));
        sums
    })
}

impl Endings {
    fn count(&mut self, end: &Progress, wins_before: u32) {
        let won_next = end.won_next == Some(true);
        let more_wins = (end.wins - wins_before) as usize;
        self.more_wins[more_wins] += 1;
        self.titles[more_wins] += u32::from(end.is_champion);
        self.next_bouts_won += u32::from(won_next);
        self.titles_after_winning_next += u32::from(won_next && end.is_champion);
    }

    fn add(&mut self, other: &Self) {
        self.more_wins.iter_mut().zip(other.more_wins).for_each(|(sum, count)| *sum += count);
        self.titles.iter_mut().zip(other.titles).for_each(|(sum, count)| *sum += count);
        self.next_bouts_won += other.next_bouts_won;
        self.titles_after_winning_next += other.titles_after_winning_next;
        self.in_makuuchi += other.in_makuuchi;
    }

    fn playouts(&self) -> u32 {
        self.more_wins.iter().sum()
    }

    pub fn mean_more_wins(&self) -> f64 {
        share((0..).zip(self.more_wins).map(|(wins, count)| wins * count).sum(), self.playouts())
    }

    /// The share of the playouts in which he adds at least so many wins.
    pub fn adds(&self, wins: u32) -> f64 {
        share(self.more_wins.iter().skip(wins as usize).sum(), self.playouts())
    }

    pub fn title(&self) -> f64 {
        self.adds_and_takes_title(0)
    }

    pub fn adds_and_takes_title(&self, wins: u32) -> f64 {
        share(self.titles.iter().skip(wins as usize).sum(), self.playouts())
    }

    pub fn wins_next(&self) -> f64 {
        share(self.next_bouts_won, self.playouts())
    }

    pub fn title_if_he_wins_next(&self) -> f64 {
        share(self.titles_after_winning_next, self.next_bouts_won)
    }

    pub fn title_if_he_loses_next(&self) -> f64 {
        let titles: u32 = self.titles.iter().sum();
        share(titles - self.titles_after_winning_next, self.playouts() - self.next_bouts_won)
    }

    pub fn in_makuuchi(&self) -> f64 {
        share(self.in_makuuchi, self.playouts())
    }
}

fn share(count: u32, of: u32) -> f64 {
    f64::from(count) / f64::from(of.max(1))
}
