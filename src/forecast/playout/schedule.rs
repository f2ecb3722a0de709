//! Makes the cards that are not yet published.
//!
//! The men stand in a queue. The first meets the nearest whom he may, and so on down. Only the order of the
//! queue differs between the pools.

use std::cmp::Reverse;

use fastrand::Rng;

use super::pool::{Level, PairSet, Pool};
use crate::forecast::constants::RaceConstants;
use crate::model::Day;

const DAYS: u32 = Day::LAST.number() as u32;
/// So many men at the top keep their order in the queue, and so meet each other in turn.
const TOP: usize = 16;
/// Yokozuna and ozeki are kept apart until this day.
const FIRST_DAY_OF_TOP_BOUTS: u32 = 8;
/// Puts all of Juryo behind all of Makuuchi, in places.
const JURYO_BEHIND: f64 = 1000.0;

pub struct Schedule<'a> {
    pool: &'a Pool<'a>,
    race: &'a RaceConstants,
    barred: PairSet,
    /// Its head is at the end.
    queue: Vec<Reverse<Ticket>>,
    day: u32,
}

/// A man's position in the queue and then his number, as one integer, since sorting is most of the work.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket(i64);

impl Ticket {
    fn new(position: f64, number: usize) -> Self {
        Self((position as i64) << 32 | number as i64)
    }

    fn number(self) -> usize {
        self.0 as u32 as usize
    }
}

impl<'a> Schedule<'a> {
    pub fn new(pool: &'a Pool, race: &'a RaceConstants) -> Self {
        Self { pool, race, barred: pool.barred.clone(), queue: Vec::with_capacity(pool.men.len()), day: 0 }
    }

    /// Lines up the men who have just this many bouts left: the number, the wins and the losses of each.
    pub fn line_up(
        &mut self,
        men: impl Iterator<Item = (usize, u32, u32)>,
        bouts_left: u32,
        random: &mut Rng,
    ) {
        self.day = (DAYS + 1).saturating_sub(bouts_left);
        let pull = self.race.pull_of_record * (f64::from(self.day) / f64::from(DAYS)).powi(2);
        for (number, wins, losses) in men {
            // Near his rank at first. As the days go by, the leaders move up to each other and to the top men.
            let lead = f64::from(wins) - f64::from(losses);
            let mut near_rank = || number as f64 + self.race.scatter * random.f64() - pull * lead;
            let position = match self.pool.level {
                Level::Lower => -f64::from(wins),
                Level::Sekitori if number >= self.pool.makuuchi => JURYO_BEHIND + near_rank(),
                Level::Sekitori if number >= TOP => near_rank(),
                Level::Sekitori => number as f64,
            };
            self.queue.push(Reverse(Ticket::new(position, number)));
        }
        self.queue.sort_unstable();
    }

    /// The man at the head of the queue, and his opponent if anyone in it may meet him.
    pub fn next_bout(&mut self) -> Option<(usize, Option<usize>)> {
        let one = self.queue.pop()?.0.number();
        let nearest = self.queue.iter().rposition(|Reverse(other)| self.may_meet(one, other.number()));
        let other = nearest.map(|at| self.queue.remove(at).0.number());
        if let Some(other) = other {
            self.barred.add(one, other);
        }
        Some((one, other))
    }

    fn may_meet(&self, one: usize, other: usize) -> bool {
        let is_too_early = self.day < FIRST_DAY_OF_TOP_BOUTS && one.max(other) < self.pool.ozeki_and_above;
        !is_too_early && !self.barred.contains(one, other)
    }
}
