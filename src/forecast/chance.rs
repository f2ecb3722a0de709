//! A probability that is exactly 0 or 1 only for what is impossible or decided.

use std::fmt;

use serde::Serialize;

use crate::analysis::Decimal;

const PLACES: u32 = 6;
/// The chance of what is possible, but was never seen in the simulation.
const LEAST: f64 = 1e-6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Chance(Decimal);

impl Chance {
    /// Of something that is decided, one way or the other.
    pub(super) fn known(happens: bool) -> Self {
        Self(Decimal::rounded(f64::from(happens), PLACES))
    }

    /// Of something that is still open, and happened in this share of the simulated endings.
    pub(super) fn estimated(share: f64) -> Self {
        Self(Decimal::rounded(share.clamp(LEAST, 1.0 - LEAST), PLACES))
    }

    /// Of one of the only `outcomes` that are possible. Their chances add up to 1.
    pub(super) fn one_of(outcomes: usize, share: f64) -> Self {
        Self(Decimal::rounded(LEAST + share * (1.0 - LEAST * outcomes as f64), PLACES))
    }

    /// The chance that it does not happen.
    pub fn against(self) -> Self {
        Self(Decimal::rounded(1.0 - self.to_f64(), PLACES))
    }

    pub fn to_f64(self) -> f64 {
        self.0.to_f64()
    }

    /// Whether it happens, or `None` while that is open.
    pub fn outcome(self) -> Option<bool> {
        [true, false].into_iter().find(|&happens| self == Self::known(happens))
    }
}

impl fmt::Display for Chance {
    /// A whole percentage, which is `0%` or `100%` only if nothing else can happen.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = 100.0 * self.to_f64();
        match self.outcome() {
            None if percent < 1.0 => f.write_str("<1%"),
            None if percent > 99.0 => f.write_str(">99%"),
            _ => write!(f, "{percent:.0}%"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_open_is_never_rounded_to_nought_or_certainty() {
        let open = [0.0, 0.009, 0.01, 0.426, 0.99, 0.996, 1.0].map(Chance::estimated);
        assert_eq!(open.map(|chance| chance.to_string()), ["<1%", "<1%", "1%", "43%", "99%", ">99%", ">99%"]);
        assert!(open.iter().all(|chance| 0.0 < chance.to_f64() && chance.to_f64() < 1.0));
        assert_eq!([false, true].map(|happens| Chance::known(happens).to_string()), ["0%", "100%"]);
    }
}
