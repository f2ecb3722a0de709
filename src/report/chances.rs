//! Makuuchi's title chances: as they stand, and on each evening so far.
//!
//! In the chart, `x` is a percentage of its width, and `y` is in pixels.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::labels;
use super::words::{self, percent};
use crate::forecast::{Chance, Competitor, Evening, Forecaster, Prospect};
use crate::model::{Day, Division, Entry, Rid};

const CONTENDERS: usize = 6;
pub const HEIGHT: usize = 240;

pub struct TitleChances {
    /// Empty once the title is decided.
    pub favourites: Vec<(Entry, Chance)>,
    /// Each man with something at stake, what he needs, and how that stands.
    pub stakes: Vec<(Entry, String, String)>,
    /// Where a promotion hangs on a champion who is not known.
    pub notes: Vec<String>,
    /// Empty before day 1.
    pub lines: Vec<ChanceLine>,
    /// Each evening's number, from 0 for the eve, and its `x`.
    pub days: Vec<(usize, f64)>,
}

pub struct ChanceLine {
    pub entry: Entry,
    /// His chance on each evening, with its `x` and `y`.
    pub points: Vec<(Chance, f64, usize)>,
    pub now: Chance,
    pub label_y: usize,
}

impl TitleChances {
    /// Up to the evening of `last_day`. `None` unless all of Makuuchi's results until then are stored.
    pub fn of(forecaster: &Forecaster, last_day: Option<Day>) -> Option<Self> {
        let last = last_day.map_or(0, Day::number);
        let evenings: Vec<_> = (0..=last).map(|day| forecaster.evening(Day::new(day))).collect();
        let is_whole = evenings.iter().all(|evening| evening.has_records(Division::Makuuchi));
        if !is_whole || !forecaster.covers(Division::Makuuchi) {
            return None;
        }
        let (today, earlier) = evenings.split_last()?;
        let mut forecasts: Vec<_> = earlier.iter().map(Evening::sketch).collect();
        forecasts.push(today.forecast_race(&[Division::Makuuchi]).pop()?.prospects);
        let now = forecasts.last()?;
        let open = now.iter().filter(|prospect| prospect.yusho.outcome().is_none());
        let stake = |prospect: &Prospect| {
            let (stake, chance) = prospect.stake?;
            Some((shown(prospect.man), words::stake(stake), words::stake_outcome(prospect.man, chance)))
        };
        Some(Self {
            favourites: open.take(CONTENDERS).map(|prospect| (shown(prospect.man), prospect.yusho)).collect(),
            stakes: now.iter().filter_map(stake).collect(),
            notes: words::promotions_in_doubt(today),
            lines: if last > 0 { lines(&forecasts, now) } else { Vec::new() },
            days: (0..=last).map(|day| (day, percent(day, last))).collect(),
        })
    }

    /// In letters, for the room beside the chart.
    pub fn longest_name(&self) -> usize {
        self.lines.iter().map(|line| line.entry.shikona.en.chars().count()).max().unwrap_or(0)
    }
}

/// His entry, with a name to call him by and his record on that evening.
pub fn shown(man: &Competitor) -> Entry {
    words::named(Entry { record: man.record, ..man.entry.clone() })
}

pub fn y_of(chance: &Chance) -> usize {
    ((1.0 - chance.to_f64()) * HEIGHT as f64).round() as usize
}

/// The contenders are those whose best chance and present chance add up to the most.
fn lines(forecasts: &[Vec<Prospect>], now: &[Prospect]) -> Vec<ChanceLine> {
    let mut points = BTreeMap::<Rid, Vec<_>>::new();
    for (day, prospects) in forecasts.iter().enumerate() {
        for Prospect { man, yusho, .. } in prospects {
            let x = percent(day, forecasts.len() - 1);
            points.entry(man.entry.rid).or_default().push((*yusho, x, y_of(yusho)));
        }
    }
    let line = |prospect: &Prospect| {
        let points = points.remove(&prospect.man.entry.rid)?;
        Some(ChanceLine { entry: shown(prospect.man), points, now: prospect.yusho, label_y: 0 })
    };
    let mut lines: Vec<ChanceLine> = now.iter().filter_map(line).collect();
    let weight = |line: &ChanceLine| {
        line.now.to_f64() + line.points.iter().map(|point| point.0.to_f64()).fold(0.0, f64::max)
    };
    lines.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
    lines.truncate(CONTENDERS);
    lines.sort_by_key(|line| Reverse(line.now));

    let ends: Vec<_> = lines.iter().map(|line| y_of(&line.now)).collect();
    lines.iter_mut().zip(labels::spread(&ends, HEIGHT)).for_each(|(line, y)| line.label_y = y);
    lines
}
