//! Kimarite shares over time: a small chart for each of the commonest. Positions are percentages.

use super::digest::Digest;
use super::kimarite::Techniques;
use super::words::{month, percent};
use crate::model::Basho;

const CHARTS: usize = 6;
const TICKS: usize = 6;
/// Basho further apart than this are not joined by a line.
const MAX_GAP_MONTHS: u32 = 4;

pub struct Trends<'a> {
    pub charts: Vec<Chart<'a>>,
    /// The labels of the time axis, each with its `x`.
    pub ticks: Vec<(String, f64)>,
}

pub struct Chart<'a> {
    pub kimarite: String,
    /// The share at the top edge. The bottom edge is zero.
    pub ceiling: f64,
    pub dots: Vec<Dot<'a>>,
}

pub struct Dot<'a> {
    pub digest: &'a Digest,
    pub share: f64,
    pub x: f64,
    pub y: f64,
}

impl<'a> Trends<'a> {
    pub fn of(digests: &'a [Digest], overall: &Techniques) -> Self {
        let counted: Vec<&Digest> = digests.iter().filter(|digest| digest.techniques.total > 0).collect();
        let [first, .., last] = counted.as_slice() else {
            return Self { charts: Vec::new(), ticks: Vec::new() };
        };
        let (first, last) = (first.basho, last.basho);
        let x = |basho: Basho| percent(basho.months_since(first) as usize, last.months_since(first) as usize);
        let chart = |kimarite: &str| {
            let highest =
                counted.iter().map(|digest| digest.techniques.percent(kimarite)).fold(1.0, f64::max);
            let ceiling = (highest / 10.0).ceil() * 10.0;
            let dots = counted.iter().map(|digest| {
                let share = digest.techniques.percent(kimarite);
                Dot {
                    digest,
                    share,
                    x: x(digest.basho),
                    y: (1000.0 - 1000.0 * share / ceiling).round() / 10.0,
                }
            });
            Chart { kimarite: kimarite.into(), ceiling, dots: dots.collect() }
        };
        let ticks = if last.year() - first.year() < 2 {
            let named = counted.iter().step_by(counted.len().div_ceil(TICKS));
            named.map(|it| (month(it.basho, "%b ’%y"), x(it.basho))).collect()
        } else {
            let step = ((last.year() - first.year() + 1) as usize).div_ceil(TICKS);
            let januaries = (first.year()..=last.year()).filter_map(|year| Basho::new(year, 1));
            (januaries.filter(|&january| january >= first).step_by(step))
                .map(|january| (january.year().to_string(), x(january)))
                .collect()
        };
        Self {
            charts: overall.commonest().iter().take(CHARTS).map(|share| chart(share.name)).collect(),
            ticks,
        }
    }
}

impl<'a> Chart<'a> {
    /// The runs of whole basho that follow one another.
    pub fn lines(&self) -> impl Iterator<Item = &[Dot<'a>]> {
        let are_joined = |one: &Dot, next: &Dot| {
            let gap = next.digest.basho.months_since(one.digest.basho);
            one.digest.extent.is_whole() && next.digest.extent.is_whole() && gap <= MAX_GAP_MONTHS
        };
        self.dots.chunk_by(are_joined).filter(|run| run.len() > 1)
    }
}
