//! The Makuuchi title race, drawn like a metro map.
//!
//! A band holds the wrestlers with the same number of losses, and each contender keeps his own lane within
//! it, so that no line hides another. `x` is a percentage of the chart's width, and `y` is in pixels.

use std::cmp::Reverse;

use super::chances::TitleChances;
use super::labels::{self, LABEL_HEIGHT};
use super::roster::Wrestler;
use super::words::percent;
use crate::model::{Day, Division, Mark, Rid};

const CONTENDERS: usize = 6;
const LANE: usize = 7;
const BAND: usize = LANE * (CONTENDERS + 1);
/// Enough to stand every label beside the chart.
const MIN_BANDS: usize = (CONTENDERS * LABEL_HEIGHT).div_ceil(BAND);

pub struct Race<'a> {
    /// The leader first.
    pub lines: Vec<LossLine<'a>>,
    /// How many others have as many wins as the last contender.
    pub level_with_last: usize,
    /// The last day with a result.
    pub through_day: usize,
    /// Each day's number, and its `x`.
    pub days: Vec<(usize, f64)>,
    /// Each band's number of losses, and the `y` of its top.
    pub bands: Vec<(usize, usize)>,
    pub height: usize,
}

pub struct LossLine<'a> {
    pub wrestler: &'a Wrestler,
    pub points: Vec<Point>,
    pub end: Point,
    pub label_y: usize,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: usize,
    /// Whether the line dropped a band to get here.
    pub is_setback: bool,
}

/// The men of the race's charts, in the order in which they take the colours. So each has one in them all.
pub struct Palette(Vec<Rid>);

impl Palette {
    pub fn of(chances: &Option<TitleChances>, race: &Option<Race>) -> Self {
        let by_chance = chances.iter().flat_map(|chances| &chances.lines).map(|line| &line.entry);
        let by_losses = race.iter().flat_map(|race| &race.lines).map(|line| &line.wrestler.entry);
        let favourites = chances.iter().flat_map(|chances| &chances.favourites).map(|(entry, _)| entry);
        let mut men = Vec::new();
        for entry in by_chance.chain(by_losses).chain(favourites) {
            if !men.contains(&entry.rid) {
                men.push(entry.rid);
            }
        }
        Self(men)
    }

    /// `c1` and so on, as charts.css has them.
    pub fn class(&self, rid: &Rid) -> String {
        format!("c{}", self.0.iter().take_while(|&other| other != rid).count() + 1)
    }
}

impl<'a> Race<'a> {
    /// `None` unless every day up to the last one fought is known.
    pub fn of(wrestlers: &'a [Wrestler]) -> Option<Self> {
        let mut field: Vec<&Wrestler> =
            wrestlers.iter().filter(|one| one.entry.division == Division::Makuuchi).collect();
        let through_day = field.iter().map(|one| one.standing.marks.len()).max().filter(|&days| days > 0)?;
        if field.iter().any(|one| one.standing.marks.contains(&Mark::Unknown)) {
            return None;
        }

        field.sort_by_cached_key(|one| Reverse(standing(one)));
        let (contenders, others) = field.split_at(CONTENDERS.min(field.len()));
        let fewest_wins = contenders.last()?.standing.fewest_wins;
        let mut lines: Vec<LossLine> = (contenders.iter().zip(1..))
            .filter_map(|(one, lane)| LossLine::of(one, lane, through_day))
            .collect();
        let bands = lines.iter().map(|line| line.end.y / BAND + 1).fold(MIN_BANDS, usize::max);
        let ends: Vec<_> = lines.iter().map(|line| line.end.y).collect();
        lines.iter_mut().zip(labels::spread(&ends, bands * BAND)).for_each(|(line, y)| line.label_y = y);
        Some(Self {
            lines,
            level_with_last: others.iter().filter(|one| one.standing.fewest_wins == fewest_wins).count(),
            through_day,
            days: (1..=through_day).map(|day| (day, percent(day, through_day))).collect(),
            bands: (0..bands).map(|losses| (losses, losses * BAND)).collect(),
            height: bands * BAND,
        })
    }

    /// In letters, for the room beside the chart.
    pub fn longest_name(&self) -> usize {
        self.lines.iter().map(|line| line.wrestler.entry.shikona.en.chars().count()).max().unwrap_or(0)
    }

    pub fn band_height(&self) -> usize {
        BAND
    }
}

/// The champion, then by wins. Among equals, he who stayed in the race longer comes first.
fn standing(Wrestler { standing, .. }: &Wrestler) -> (bool, u32, usize) {
    let days_left = (1..=Day::LAST.number()).rev();
    let wins = standing.marks.iter().zip(days_left).filter(|(mark, _)| mark.plain() == Mark::Win);
    (standing.has_title(), standing.fewest_wins, wins.map(|(_, left)| left).sum())
}

impl<'a> LossLine<'a> {
    fn of(wrestler: &'a Wrestler, lane: usize, through_day: usize) -> Option<Self> {
        let mut points = vec![Point { x: 0.0, y: lane * LANE, is_setback: false }];
        // On the last day he may be yet to fight, and then has no mark.
        for (day, mark) in (1..).zip(&wrestler.standing.marks) {
            let is_setback = mark.plain() != Mark::Win;
            let y = points.last()?.y + if is_setback { BAND } else { 0 };
            points.push(Point { x: percent(day, through_day), y, is_setback });
        }
        let end = *points.last()?;
        Some(Self { wrestler, points, end, label_y: end.y })
    }
}
