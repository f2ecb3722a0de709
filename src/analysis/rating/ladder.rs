//! How far down the banzuke a rank is.

use crate::model::{Division, Rank, Side};

/// The titles from the top, each with the fewest men that it is taken to hold. So a banzuke that is
/// missing, or that lists Makuuchi alone, does not put M17 at the foot of all sumo.
const TITLES: [(&str, Division, u32); 10] = [
    ("Y", Division::Makuuchi, 2),
    ("O", Division::Makuuchi, 2),
    ("S", Division::Makuuchi, 2),
    ("K", Division::Makuuchi, 2),
    ("M", Division::Makuuchi, 30),
    ("J", Division::Juryo, 26),
    ("Ms", Division::Makushita, 120),
    ("Sd", Division::Sandanme, 160),
    ("Jd", Division::Jonidan, 180),
    ("Jk", Division::Jonokuchi, 30),
];

/// A rank of the six divisions. The higher rank is the lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rung {
    title: usize,
    /// How many men of the same title stand above him.
    below_first: u32,
    pub division: Division,
}

impl Rung {
    pub fn of(rank: &Rank) -> Option<Self> {
        let parts = rank.parts()?;
        let title = TITLES.iter().position(|&(name, ..)| name == parts.name)?;
        let rows_above = parts.number.unwrap_or(1).saturating_sub(1);
        let below_first =
            rows_above.saturating_mul(2).saturating_add((parts.side == Some(Side::West)).into());
        Some(Self { title, below_first, division: parts.division })
    }

    /// For a man of whom only the division is known, as in imported bouts without ranks.
    pub fn middle_of(division: Division) -> Option<Self> {
        let (title, &(.., men)) = TITLES.iter().enumerate().rfind(|(_, title)| title.1 == division)?;
        Some(Self { title, below_first: men / 2, division })
    }
}

/// Where a rung is on one basho's banzuke.
#[derive(Debug, Clone, Copy)]
pub struct Position {
    /// 1 for the first man.
    pub number: f64,
    /// Near 0 for the first man, and 1 for the last.
    pub depth: f64,
}

/// The places that each title takes up in one basho.
pub struct Ladder {
    /// The first and the last place of each.
    titles: [(u32, u32); TITLES.len()],
    men: u32,
}

impl Ladder {
    pub fn new(banzuke: impl Iterator<Item = Rung>) -> Self {
        let mut holders = [0; TITLES.len()];
        for rung in banzuke {
            if let Some(men) = holders.get_mut(rung.title) {
                *men += 1;
            }
        }
        let (mut titles, mut men) = ([(0, 0); TITLES.len()], 0);
        for ((places, holders), (.., fewest)) in titles.iter_mut().zip(holders).zip(TITLES) {
            let first = men + 1;
            men += fewest.max(holders);
            *places = (first, men);
        }
        Self { titles, men }
    }

    pub fn position(&self, rung: Rung) -> Position {
        let (first, last) = self.titles.get(rung.title).copied().unwrap_or((self.men, self.men));
        let number = f64::from(first.saturating_add(rung.below_first).min(last));
        Position { number, depth: number / f64::from(self.men) }
    }
}
