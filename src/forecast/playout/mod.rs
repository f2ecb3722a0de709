//! One way in which the rest of a basho may go.

mod playoff;
mod pool;
mod schedule;

use std::hint::select_unpredictable;

use fastrand::Rng;

use self::playoff::playoff;
pub use self::pool::{Level, Pool};
use self::schedule::Schedule;
use super::constants::ForecastConstants;
use super::evening::Competitor;
use super::stake::KACHIKOSHI;
use crate::analysis::rating::{PER_POINT, Rating};

/// One man, as the basho goes on.
#[derive(Debug, Clone, Copy, Default)]
pub struct Progress {
    pub wins: u32,
    pub losses: u32,
    pub bouts_left: u32,
    /// Whether he won the first of the bouts that were played out.
    pub won_next: Option<bool>,
    pub is_champion: bool,
    /// Two men's odds of beating each other are as these.
    strength: f64,
    /// He will forfeit his next bout, and fight no more.
    is_hurt: bool,
}

/// Plays a pool to the end, as often as it is asked.
pub struct Playout<'a> {
    pool: &'a Pool<'a>,
    constants: &'a ForecastConstants,
    /// Each man's chance of withdrawing after a loss: while he has more wins than losses, and otherwise.
    frailty: Vec<[f64; 2]>,
    men: Vec<Progress>,
    random: Rng,
}

impl<'a> Playout<'a> {
    pub fn new(pool: &'a Pool, constants: &'a ForecastConstants, random: Rng) -> Self {
        let chance = |man: &Competitor, is_struggling| {
            1.0 / (1.0 + (-constants.withdrawal.log_odds(man.is_ozeki_or_above(), is_struggling)).exp())
        };
        let frailty = pool.men.iter().map(|man| [chance(man, false), chance(man, true)]).collect();
        Self { pool, constants, frailty, men: Vec::new(), random }
    }

    /// Everyone at the end of the basho, by his number in the pool.
    pub fn play(&mut self) -> &[Progress] {
        self.start();
        for &[one, other] in &self.pool.card {
            if self.men[one].bouts_left > 0 && self.men[other].bouts_left > 0 {
                self.fight(one, other);
            }
        }
        let members = self.pool.members();
        let mut schedule = Schedule::new(self.pool, &self.constants.race);
        let most_left = self.men[..members].iter().map(|man| man.bouts_left).max().unwrap_or(0);
        for bouts_left in (1..=most_left).rev() {
            let due = self.men[..members].iter().enumerate().filter(|(_, man)| man.bouts_left == bouts_left);
            let records = due.map(|(number, man)| (number, man.wins, man.losses));
            schedule.line_up(records, bouts_left, &mut self.random);
            while let Some((one, other)) = schedule.next_bout() {
                match other {
                    Some(other) => self.fight(one, other),
                    None => self.fight_visitor(one),
                }
            }
        }
        self.award_titles();
        &self.men
    }

    /// A rating is uncertain, so each playout draws every man's strength anew and keeps it to the end.
    fn start(&mut self) {
        self.men.clear();
        for (number, man) in self.pool.men.iter().enumerate() {
            let Rating { value, deviation } = man.rating;
            let points =
                if self.constants.uses_ratings { value + deviation * bell(&mut self.random) } else { 0.0 };
            self.men.push(Progress {
                wins: man.wins,
                losses: man.losses,
                bouts_left: man.bouts_to_fight(),
                strength: (PER_POINT * points).exp(),
                ..Progress::default()
            });
            if man.has_just_lost() {
                self.risk_injury(number);
            }
        }
    }

    fn fight(&mut self, one: usize, other: usize) {
        let first_wins = beats(self.strength_today(one), self.strength_today(other), &mut self.random);
        let (winner, loser) = select_unpredictable(first_wins, (one, other), (other, one));
        if self.men[winner].is_hurt {
            self.lose(winner);
            self.win(loser);
        } else {
            self.win(winner);
            self.lose(loser);
        }
    }

    fn strength_today(&self, number: usize) -> f64 {
        let Progress { strength, wins, bouts_left, .. } = self.men[number];
        let is_decisive = bouts_left == 1 && wins + 1 == KACHIKOSHI;
        if is_decisive { strength * self.constants.race.at_seven_all.exp() } else { strength }
    }

    /// The odd man out meets someone from outside the pool, who is taken to be his equal.
    fn fight_visitor(&mut self, number: usize) {
        if self.random.bool() { self.win(number) } else { self.lose(number) }
    }

    fn win(&mut self, number: usize) {
        let man = &mut self.men[number];
        if man.is_hurt {
            return self.lose(number);
        }
        man.won_next.get_or_insert(true);
        man.wins += 1;
        man.bouts_left -= 1;
    }

    fn lose(&mut self, number: usize) {
        let man = &mut self.men[number];
        man.won_next.get_or_insert(false);
        man.losses += 1;
        man.bouts_left = if man.is_hurt { 0 } else { man.bouts_left - 1 };
        self.risk_injury(number);
    }

    fn risk_injury(&mut self, number: usize) {
        let man = &mut self.men[number];
        man.is_hurt |= self.random.f64() < self.frailty[number][usize::from(man.wins <= man.losses)];
    }

    fn award_titles(&mut self) {
        for division in &self.pool.divisions {
            let contenders = || division.clone().filter(|&number| self.pool.men[number].can_win_yusho);
            let most_wins = contenders().map(|number| self.men[number].wins).max();
            let tied = contenders().filter(|&number| Some(self.men[number].wins) == most_wins).collect();
            let wins = |one: usize, other: usize, random: &mut Rng| {
                beats(self.men[one].strength, self.men[other].strength, random)
            };
            if let Some(champion) = playoff(tied, &mut self.random, wins) {
                self.men[champion].is_champion = true;
            }
        }
    }
}

fn beats(strength: f64, against: f64, random: &mut Rng) -> bool {
    random.f64() * (strength + against) < strength
}

/// Close to a standard normal number, and quicker to draw.
fn bell(random: &mut Rng) -> f64 {
    2.0 * (random.f64() + random.f64() + random.f64()) - 3.0
}
