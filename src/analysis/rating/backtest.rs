//! Scores the rating's chances against what happened, beside three simpler ways to predict.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::belief::PER_POINT;
use super::ladder::Rung;
use super::ratings::{Ratings, days, winner_and_loser};
use crate::model::{Basho, BashoData, Bout, Division, Rid, Rikishi, Side};

/// The most points that a bout moves in plain Elo.
const ELO_K: f64 = 20.0;
/// The share of all bouts from 1991 to 2019 that the higher rank won.
const HIGHER_RANK_WINS: f64 = 0.527;

/// How good some chances were, on average.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Score {
    pub log_loss: f64,
    pub brier: f64,
    /// The share of bouts that the favourite won. One without a favourite counts as half.
    pub accuracy: f64,
}

impl Score {
    /// Takes the `nth` bout into the averages, given the chance that its winner had.
    fn add(&mut self, chance: f64, nth: f64) {
        let hit = match chance.total_cmp(&0.5) {
            Ordering::Greater => 1.0,
            Ordering::Equal => 0.5,
            Ordering::Less => 0.0,
        };
        self.log_loss += (-chance.ln() - self.log_loss) / nth;
        self.brier += ((1.0 - chance).powi(2) - self.brier) / nth;
        self.accuracy += (hit - self.accuracy) / nth;
    }
}

/// Each predictor's score on the same bouts.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Scorecard {
    pub bouts: u32,
    pub rating: Score,
    pub elo: Score,
    pub rank: Score,
    pub coin: Score,
}

/// The chance that each predictor gave the winner of a bout.
#[derive(Clone, Copy)]
struct Predictions {
    rating: f64,
    elo: f64,
    rank: f64,
}

impl Scorecard {
    fn add(&mut self, predictions: Predictions) {
        self.bouts += 1;
        let nth = f64::from(self.bouts);
        self.rating.add(predictions.rating, nth);
        self.elo.add(predictions.elo, nth);
        self.rank.add(predictions.rank, nth);
        self.coin.add(0.5, nth);
    }
}

/// The scores of some basho.
#[derive(Debug, Clone, Default)]
pub struct Scores {
    /// Those that had a bout to score, oldest first.
    pub basho: Vec<Basho>,
    pub overall: Scorecard,
    /// By the card's division. Mae-zumo counts only in `overall`.
    pub divisions: BTreeMap<Division, Scorecard>,
}

/// Goes through the basho from the oldest. Every day is predicted before it is learnt.
#[derive(Debug, Default)]
pub struct Backtest {
    ratings: Ratings,
    elo: PlainElo,
    pub scores: Scores,
}

impl Backtest {
    /// Learns the next basho, and scores it too if asked.
    pub fn add(&mut self, data: &BashoData, wrestlers: &BTreeMap<Rid, Rikishi>, is_scored: bool) {
        let scored_before = self.scores.overall.bouts;
        self.ratings.begin_basho(data, wrestlers);
        for bouts in days(data) {
            if is_scored {
                for bout in bouts {
                    self.score(bout);
                }
            }
            self.ratings.learn_day(bouts);
            for (winner, loser) in bouts.iter().filter_map(winner_and_loser) {
                self.elo.learn(winner, loser);
            }
        }
        if self.scores.overall.bouts > scored_before {
            self.scores.basho.push(data.basho);
        }
    }

    fn score(&mut self, bout: &Bout) {
        let Some((winner, loser)) = winner_and_loser(bout) else { return };
        let Some(rating) = self.ratings.win_chance(winner, loser) else { return };
        let predictions =
            Predictions { rating, elo: self.elo.chance(winner, loser), rank: chance_by_rank(bout) };
        self.scores.overall.add(predictions);
        if let Some(division) = bout.pairing.division() {
            self.scores.divisions.entry(division).or_default().add(predictions);
        }
    }
}

/// The winner's chance by rank alone: even, unless both ranks are known and differ.
fn chance_by_rank(bout: &Bout) -> f64 {
    let [east, west] = Side::BOTH.map(|side| Rung::of(&bout.pairing.corner(side).rank));
    let higher = match east.zip(west).map(|(east, west)| east.cmp(&west)) {
        Some(Ordering::Less) => Side::East,
        Some(Ordering::Greater) => Side::West,
        Some(Ordering::Equal) | None => return 0.5,
    };
    if bout.winner == Some(higher) { HIGHER_RANK_WINS } else { 1.0 - HIGHER_RANK_WINS }
}

/// Everyone starts level, and only bouts move him.
#[derive(Debug, Default)]
struct PlainElo(FxHashMap<Rid, f64>);

impl PlainElo {
    fn chance(&self, one: Rid, other: Rid) -> f64 {
        let points = |rid| self.0.get(&rid).copied().unwrap_or_default();
        1.0 / (1.0 + (PER_POINT * (points(other) - points(one))).exp())
    }

    fn learn(&mut self, winner: Rid, loser: Rid) {
        let step = ELO_K * (1.0 - self.chance(winner, loser));
        *self.0.entry(winner).or_default() += step;
        *self.0.entry(loser).or_default() -= step;
    }
}
