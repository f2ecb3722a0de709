//! A wrestler's day-by-day marks, and the record that they add up to.

use std::fmt;

use super::{Day, Text};

/// How a day went for one wrestler.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Win,
    Loss,
    ForfeitWin,
    ForfeitLoss,
    /// A draw, a hold or a bout with no result.
    Draw,
    NoBout,
    Unknown,
}

impl Mark {
    pub fn from_symbol(symbol: char) -> Self {
        [Self::Win, Self::Loss, Self::ForfeitWin, Self::ForfeitLoss, Self::Draw, Self::NoBout]
            .into_iter()
            .find(|mark| mark.symbol() == symbol)
            .unwrap_or(Self::Unknown)
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Win => '○',
            Self::Loss => '●',
            Self::ForfeitWin => '□',
            Self::ForfeitLoss => '■',
            Self::Draw => '△',
            Self::NoBout => '–',
            Self::Unknown => '?',
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Win => "a win",
            Self::Loss => "a loss",
            Self::ForfeitWin => "a forfeit win",
            Self::ForfeitLoss => "a forfeit loss",
            Self::Draw => "a draw",
            Self::NoBout => "no bout",
            Self::Unknown => "an unknown result",
        }
    }

    /// Whether this is the result of a bout: not a day off, and not an unknown mark.
    pub fn is_bout(self) -> bool {
        !matches!(self, Self::NoBout | Self::Unknown)
    }

    /// The same result, with a forfeit counted as the win or loss that it is.
    pub fn plain(self) -> Self {
        match self {
            Self::ForfeitWin => Self::Win,
            Self::ForfeitLoss => Self::Loss,
            other => other,
        }
    }
}

/// The strip of marks (hoshitori) as the site prints it, a mark a day. It can be short or empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Strip(Text);

impl Strip {
    pub fn new(text: &str) -> Self {
        Self(Text::new(text))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn marks(&self) -> impl Iterator<Item = (Day, Mark)> {
        Day::regular().zip(self.0.chars().map(Mark::from_symbol))
    }

    /// How many days the strip covers.
    pub fn days(&self) -> usize {
        self.0.chars().count()
    }

    /// Whether it is known marks and nothing else.
    pub fn is_readable(&self) -> bool {
        self.0.chars().all(|symbol| Mark::from_symbol(symbol) != Mark::Unknown)
    }

    pub fn last_bout(&self) -> Option<Day> {
        self.marks().filter(|&(_, mark)| mark != Mark::NoBout).map(|(day, _)| day).last()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Record {
    pub wins: u32,
    pub losses: u32,
    pub absences: u32,
    /// Holds and no-results too.
    pub draws: u32,
}

impl Record {
    pub fn bouts(self) -> u32 {
        self.wins.saturating_add(self.losses).saturating_add(self.draws)
    }

    /// Adds one day's result. A forfeit counts as the win or loss that it is.
    pub fn count(&mut self, mark: Mark) {
        match mark.plain() {
            Mark::Win => self.wins += 1,
            Mark::Loss => self.losses += 1,
            Mark::Draw => self.draws += 1,
            _ => {}
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.wins, self.losses)?;
        if self.absences > 0 {
            write!(f, "-{}", self.absences)?;
        }
        if self.draws > 0 {
            write!(f, "-{}d", self.draws)?;
        }
        Ok(())
    }
}
