//! A choice of basho, as the user writes it.

use std::fmt;
use std::str::FromStr;

use super::{Basho, Expected, digits};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Which {
    One(Basho),
    /// Both ends are included.
    Range(Basho, Basho),
    Latest,
}

impl Which {
    /// The chosen ones among the basho that exist, oldest first.
    pub fn select(self, existing: impl IntoIterator<Item = Basho>) -> Vec<Basho> {
        let mut chosen: Vec<Basho> = existing.into_iter().filter(|&basho| self.may_include(basho)).collect();
        chosen.sort_unstable();
        chosen.dedup();
        if self == Self::Latest { chosen.pop().into_iter().collect() } else { chosen }
    }

    /// Any basho may turn out to be the latest.
    pub fn may_include(self, basho: Basho) -> bool {
        match self {
            Self::One(one) => basho == one,
            Self::Range(first, last) => (first..=last).contains(&basho),
            Self::Latest => true,
        }
    }
}

impl FromStr for Which {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("latest") {
            return Ok(Self::Latest);
        }
        if let Ok(basho) = text.parse() {
            return Ok(Self::One(basho));
        }
        let (from, to) = text.split_once("..").unwrap_or((text, text));
        let last = if to.eq_ignore_ascii_case("latest") { Some(Basho::MAX) } else { bound(to, 12) };
        match bound(from, 1).zip(last) {
            Some((first, last)) if first <= last => Ok(Self::Range(first, last)),
            Some(_) => Err(Expected("the earlier basho first, as in 200001..202411")),
            None => Err(Expected(
                "a basho (202601), a year (2025), a range (200001..202411, 2010..2012) or `latest`",
            )),
        }
    }
}

/// One end of a range: a basho, or the given month of a bare year.
fn bound(text: &str, month: u32) -> Option<Basho> {
    text.parse().ok().or_else(|| Basho::new(digits(text)?, month))
}

impl fmt::Display for Which {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::One(basho) => write!(f, "{basho}"),
            Self::Range(first, Basho::MAX) => write!(f, "{first}..latest"),
            Self::Range(first, last) => write!(f, "{first}..{last}"),
            Self::Latest => f.write_str("latest"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_selects_from_the_basho_that_exist() {
        let existing = ["201011", "200911", "201001", "201207", "201301"].map(|text| text.parse().unwrap());
        for (which, expected) in [
            ("2010/1", "201001"),
            ("2010", "201001 201011"),
            ("2010..2012", "201001 201011 201207"),
            ("2009.11..2010-01", "200911 201001"),
            ("201011..2012", "201011 201207"),
            ("2012..latest", "201207 201301"),
            ("LATEST", "201301"),
            ("2011", ""),
        ] {
            let chosen = which.parse::<Which>().unwrap().select(existing);
            assert_eq!(
                chosen.iter().map(Basho::to_string).collect::<Vec<_>>().join(" "),
                expected,
                "{which}"
            );
        }
    }

    #[test]
    fn bad_choices_are_refused() {
        for which in ["", "26", "202613", "2012..2010", "2010..", "..2010", "2010...2012", "latest..2010"] {
            assert!(which.parse::<Which>().is_err(), "{which}");
        }
    }
}
