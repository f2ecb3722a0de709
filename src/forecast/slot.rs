//! A place on the banzuke of the top two divisions.

use strum::{Display, EnumString};

use crate::model::{Rank, Side};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
pub enum Tier {
    #[strum(serialize = "Y")]
    Yokozuna,
    #[strum(serialize = "O")]
    Ozeki,
    #[strum(serialize = "S")]
    Sekiwake,
    #[strum(serialize = "K")]
    Komusubi,
    #[strum(serialize = "M")]
    Maegashira,
    #[strum(serialize = "J")]
    Juryo,
}

impl Tier {
    /// `None` below Juryo, and for a rank that cannot be read.
    pub fn of(rank: &Rank) -> Option<Self> {
        rank.parts()?.name.parse().ok()
    }

    /// Sekiwake or komusubi.
    pub fn is_lower_sanyaku(self) -> bool {
        matches!(self, Self::Sekiwake | Self::Komusubi)
    }
}

/// The higher of two slots is the lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub tier: Tier,
    /// Counts from 0 within the tier: `M1e` is 0, `M1w` is 1 and `M2e` is 2.
    pub index: u32,
}

impl Slot {
    pub fn of(rank: &Rank) -> Option<Self> {
        let parts = rank.parts()?;
        let row = u16::try_from(parts.number.unwrap_or(1).saturating_sub(1)).ok()?;
        let index = 2 * u32::from(row) + u32::from(parts.side == Some(Side::West));
        Some(Self { tier: Tier::of(rank)?, index })
    }

    pub fn side(self) -> Side {
        if self.index.is_multiple_of(2) { Side::East } else { Side::West }
    }

    /// The 2 of `S2w`.
    pub fn number(self) -> u32 {
        self.index / 2 + 1
    }

    pub fn rank(self) -> Rank {
        Rank::new(&format!("{}{}{}", self.tier, self.number(), self.side().letter()))
    }
}
