//! Which bouts a fit tries to predict, and how much each counts.

use std::ops::RangeInclusive;

use sumodata::fit::{BoutForecast, Constants, RatingHistory};

/// Sumo changes, so a bout counts half as much as one this many years later.
const HALF_LIFE_YEARS: f64 = 10.0;
/// The thin replays take a run of three basho in every seven, which goes through all six months in turn.
/// Single basho would not do: a start that is too sure of itself goes wrong only in the next ones.
const RUN: usize = 3;
const PERIOD: usize = 7;
const WEIGHT_OF_THIN_REPLAYS: f64 = 0.2;

/// Some basho, rated as if no others were stored.
struct Replay {
    positions: Vec<usize>,
    weight: f64,
}

pub struct Objective<'a> {
    history: &'a RatingHistory,
    years: RangeInclusive<u32>,
    replays: Vec<Replay>,
}

impl<'a> Objective<'a> {
    /// The whole history has hardly a stranger and no gaps. So that their constants are fitted too, short
    /// runs of basho are replayed twice more: each run alone, and all runs with the gaps between them.
    pub fn new(history: &'a RatingHistory, years: RangeInclusive<u32>) -> Self {
        let all: Vec<usize> = (0..history.years().filter(|year| year <= years.end()).count()).collect();
        let runs: Vec<Vec<usize>> =
            all.chunks(PERIOD).map(|period| period.iter().copied().take(RUN).collect()).collect();
        let thin = |positions| Replay { positions, weight: WEIGHT_OF_THIN_REPLAYS };
        let mut replays: Vec<Replay> = runs.iter().cloned().map(thin).collect();
        replays.extend([thin(runs.concat()), Replay { positions: all, weight: 1.0 }]);
        Self { history, years, replays }
    }

    /// The log-odds that each bout's winner was given.
    pub fn log_odds(&self, constants: &Constants) -> Vec<f64> {
        self.each_bout(constants, |_, bout| (bout.winners_chance / (1.0 - bout.winners_chance)).ln())
    }

    /// How much each of those bouts counts.
    pub fn weights(&self) -> Vec<f64> {
        self.each_bout(&Constants::default(), |replay, bout| {
            replay.weight * 0.5_f64.powf(f64::from(self.years.end() - bout.year) / HALF_LIFE_YEARS)
        })
    }

    fn each_bout(&self, constants: &Constants, figure: impl Fn(&Replay, BoutForecast) -> f64) -> Vec<f64> {
        let mut figures = Vec::new();
        for replay in &self.replays {
            self.history.replay(constants, &replay.positions, |bout| {
                if self.years.contains(&bout.year) {
                    figures.push(figure(replay, bout));
                }
            });
        }
        figures
    }
}
