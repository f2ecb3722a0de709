//! What the race's constants are fitted on: past races, withdrawals and last days.

use crate::analysis::Analysed;
use crate::analysis::rating::PER_POINT;
use crate::forecast::backtest::{ForecastScores, Trial};
use crate::forecast::constants::{ForecastConstants, RaceConstants, WithdrawalOdds};
use crate::forecast::evening::{Competitor, Evening};
use crate::forecast::forecaster::Forecaster;
use crate::forecast::odds::ROUGH_PLAYOUTS;
use crate::forecast::stake::KACHIKOSHI;
use crate::model::{Day, Mark, Record};

#[derive(Default)]
pub struct Lessons {
    races: Vec<Trial>,
    losses: Vec<Loss>,
    last_bouts: Vec<LastBout>,
}

/// A sekitori's loss in the ring, before the last day.
struct Loss {
    is_ozeki_or_above: bool,
    is_struggling: bool,
    was_his_last: bool,
}

/// A sekitori's win in the ring on the last day.
struct LastBout {
    /// What the ratings gave him.
    log_odds: f64,
    /// 1 if only he stood at 7-7, -1 if only the loser did, and otherwise 0.
    need: f64,
}

impl Lessons {
    pub fn add(&mut self, analysed: &Analysed) {
        let Some(trial) = Trial::of(analysed) else { return };
        self.add_losses(&trial.end);
        self.add_last_bouts(&Forecaster::new(analysed).evening(Day::new(14)), &trial.end);
        self.races.push(trial);
    }

    pub fn basho(&self) -> usize {
        self.races.len()
    }

    fn add_losses(&mut self, end: &Evening) {
        for man in end.men.iter().filter(|man| man.entry.division.is_sekitori()) {
            let mut record = Record::default();
            for &[mark, next] in man.marks.array_windows() {
                record.count(mark);
                if mark == Mark::Loss {
                    self.losses.push(Loss {
                        is_ozeki_or_above: man.is_ozeki_or_above(),
                        is_struggling: record.wins <= record.losses,
                        was_his_last: matches!(next, Mark::ForfeitLoss | Mark::NoBout),
                    });
                }
            }
        }
    }

    fn add_last_bouts(&mut self, eve: &Evening, end: &Evening) {
        let has_won =
            |man: &Competitor| end.man(man.entry.rid).is_some_and(|man| man.marks.last() == Some(&Mark::Win));
        let need = |man: &Competitor| f64::from(man.wins + 1 == KACHIKOSHI);
        for [east, west] in eve.card.iter().map(|bout| bout.men.map(|man| &eve.men[man])) {
            let (winner, loser) = if has_won(east) { (east, west) } else { (west, east) };
            if has_won(winner) && winner.tier().is_some() && loser.tier().is_some() {
                let log_odds = PER_POINT * (winner.rating.value - loser.rating.value);
                self.last_bouts.push(LastBout { log_odds, need: need(winner) - need(loser) });
            }
        }
    }

    /// The scores of the title race and the records.
    pub fn race_scores(&self, constants: &ForecastConstants) -> ForecastScores {
        let mut scores = ForecastScores::default();
        for trial in &self.races {
            for evening in &trial.evenings {
                trial.score_race(&evening.makuuchi(constants, ROUGH_PLAYOUTS), &mut scores);
            }
        }
        scores
    }

    /// The log-odds of each last bout's winner.
    pub fn last_bout_log_odds(&self, race: &RaceConstants) -> Vec<f64> {
        self.last_bouts.iter().map(|bout| bout.log_odds + race.at_seven_all * bout.need).collect()
    }

    /// The log-odds of what followed each loss.
    pub fn withdrawal_log_odds(&self, withdrawal: &WithdrawalOdds) -> Vec<f64> {
        let of_loss = |loss: &Loss| {
            let log_odds = withdrawal.log_odds(loss.is_ozeki_or_above, loss.is_struggling);
            if loss.was_his_last { log_odds } else { -log_odds }
        };
        self.losses.iter().map(of_loss).collect()
    }
}
