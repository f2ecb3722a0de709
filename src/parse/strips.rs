//! Sets a day's results against the strips in its page's sidebar.
//!
//! The sidebar is over half of the page and gives no row, so it is skimmed as text and never made a tree.
//! A line that the skimming misses only goes unchecked.

use memchr::memmem;
use rustc_hash::FxHashMap;

use crate::model::{Bout, Day, Mark, Rid};

/// Each wrestler's mark for one day.
pub struct MarksOfDay(FxHashMap<Rid, Mark>);

impl MarksOfDay {
    pub fn skim(sidebar: &[u8], day: Day) -> Self {
        let sidebar = str::from_utf8(sidebar).unwrap_or_default();
        let starts: Vec<usize> =
            memmem::find_iter(sidebar.as_bytes(), "<br").chain([sidebar.len()]).collect();
        let lines = starts.windows(2).map(|ends| &sidebar[ends[0]..ends[1]]);
        Self(lines.filter_map(|line| mark_in(line, day)).collect())
    }

    /// Whether the strips give the bout to the other man. `None` if they cannot judge it.
    pub fn reverse(&self, bout: &Bout) -> Option<bool> {
        let winner = bout.winner.filter(|_| bout.pairing.counts())?;
        let mark = |side| self.0.get(&bout.pairing.corner(side).rid?).map(|mark| mark.plain());
        Some((mark(winner)?, mark(winner.other())?) == (Mark::Loss, Mark::Win))
    }
}

/// Reads a line such as `<br />○●○ <a href='Rikishi.aspx?r=1'>`.
fn mark_in(line: &str, day: Day) -> Option<(Rid, Mark)> {
    let (strip, link) = line.split_once("<a")?;
    let mut marks = strip.chars().filter(|symbol| !symbol.is_ascii()).map(Mark::from_symbol);
    let mark = marks.nth(day.number() - 1)?;
    let (_, query) = link.split_once("?r=")?;
    Some((query.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?, mark))
}
