//! Numbers with a fraction, held exactly, so that every format gives the same digits.

use std::fmt;

use serde::{Serialize, Serializer};

const ONE: u32 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal {
    millionths: i64,
}

impl Decimal {
    /// Rounds to this many places, six at most.
    pub fn rounded(value: f64, places: u32) -> Self {
        let scale = 10u32.saturating_pow(places).min(ONE);
        let units = (value * f64::from(scale)).round() as i64;
        Self { millionths: units.saturating_mul(i64::from(ONE / scale)) }
    }

    /// To the nearest whole number, as a rating is shown to a reader.
    pub fn whole(self) -> i64 {
        self.to_f64().round() as i64
    }

    /// The number that reading its digits would give.
    pub fn to_f64(self) -> f64 {
        self.millionths as f64 / f64::from(ONE)
    }
}

impl fmt::Display for Decimal {
    /// Prints no trailing zeros, as the tables do: `160`, `152.5`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.millionths.unsigned_abs();
        let (whole, fraction, mut digits) =
            (size / u64::from(ONE), size % u64::from(ONE), itoa::Buffer::new());
        if self.millionths < 0 {
            f.write_str("-")?;
        }
        f.write_str(digits.format(whole))?;
        if fraction > 0 {
            // The 1 in front, which is cut off again, keeps the fraction's leading zeros.
            f.write_str(".")?;
            f.write_str(digits.format(u64::from(ONE) + fraction)[1..].trim_end_matches('0'))?;
        }
        Ok(())
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digits_and_the_number_agree() {
        for (value, places, digits) in [
            (160.0, 6, "160"),
            (152.5, 6, "152.5"),
            (0.050_04, 4, "0.05"),
            (0.000_16, 4, "0.0002"),
            (25.996, 2, "26"),
            (-0.26, 1, "-0.3"),
            (-0.04, 1, "0"),
        ] {
            let decimal = Decimal::rounded(value, places);
            assert_eq!(decimal.to_string(), digits);
            assert_eq!(Ok(decimal.to_f64()), digits.parse());
        }
    }
}
