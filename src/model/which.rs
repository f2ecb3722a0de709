//! A choice of basho, as the user writes it.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::{Basho, Expected, Page, Spelling, digits, plain};

const BASHO_IN_A_YEAR: usize = 6;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// The month of each of the six basho, and what people call it.
const BASHO_NAMES: [(u32, &str); BASHO_IN_A_YEAR] = [
    (1, "hatsu 初 一月"),
    (3, "haru osaka 春 大阪 三月"),
    (5, "natsu 夏 五月"),
    (7, "nagoya 名古屋 七月"),
    (9, "aki 秋 九月"),
    (11, "kyushu fukuoka 九州 十一月"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Which {
    One(Basho),
    /// Both ends are included.
    Range(Basho, Basho),
    Latest,
}

impl Which {
    /// The basho from `first` to `last`, which may be the same.
    pub fn between(first: Basho, last: Basho) -> Self {
        if first == last { Self::One(first) } else { Self::Range(first, last) }
    }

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

    /// The next step for someone who wants these basho and has not got them: `fetch it with ...`.
    pub fn fetch_advice(self) -> String {
        let (first, last) = match self {
            Self::Latest => return "fetch it with `sumodata --basho latest`".into(),
            Self::One(basho) => (basho, basho),
            Self::Range(first, last) => (first, last),
        };
        let held = std::iter::once(first).chain(first.later()).filter(|basho| !basho.is_off_the_calendar());
        let cost = if last == Basho::MAX || first < Basho::FIRST_REGULAR && first < last {
            format!(", which makes about {} requests for each year", Page::MOST_IN_A_BASHO * BASHO_IN_A_YEAR)
        } else {
            match held.take_while(|&basho| basho <= last).count() {
                0 => {
                    let next = last.later().next().map(|next| format!("; the next is {next}"));
                    return format!("note that no basho was held in {self}{}", next.unwrap_or_default());
                }
                1 => String::new(),
                count => format!(", which makes about {} requests", Page::MOST_IN_A_BASHO * count),
            }
        };
        format!("fetch it with `sumodata --basho {self}`{cost}")
    }
}

impl FromStr for Which {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let text: String = text.nfkc().collect();
        let text = text.trim();
        if text.eq_ignore_ascii_case("latest") {
            return Ok(Self::Latest);
        }
        if let Some(basho) = one_basho(text) {
            return Ok(Self::One(basho));
        }
        let (from, to) = text.split_once("..").unwrap_or((text, text));
        let last = if to.eq_ignore_ascii_case("latest") { Some(Basho::MAX) } else { bound(to, 12) };
        match bound(from, 1).zip(last) {
            Some((first, last)) if first <= last => Ok(Self::Range(first, last)),
            Some(_) => Err(Expected("the earlier basho first, as in 200001..202411")),
            None => Err(Expected(
                "a basho (202601, \"Hatsu 2026\"), a year (2025), a range (200001..202411, 2010..2012) or `latest`",
            )),
        }
    }
}

/// One end of a range: a basho, or the given month of a bare year.
fn bound(text: &str, month: u32) -> Option<Basho> {
    one_basho(text).or_else(|| Basho::new(digits(text.strip_suffix('年').unwrap_or(text))?, month))
}

/// Reads `202601`, `Hatsu 2026`, `2026 Jan` or `2026年1月場所`.
fn one_basho(text: &str) -> Option<Basho> {
    if let Ok(basho) = text.parse() {
        return Some(basho);
    }
    let year = text.split(|c: char| !c.is_ascii_digit()).find(|number| number.len() == 4)?;
    let mut name = plain(&text.replacen(year, "", 1));
    for filler in ["basho", "場所", "年"] {
        name = name.replacen(filler, "", 1);
    }
    let year = digits(year)?;
    if let Some(month) = name.strip_suffix('月').and_then(digits) {
        return Basho::new(year, month);
    }
    if let Some((month, _)) = (1..).zip(MONTHS).find(|(_, month)| name.len() >= 3 && month.starts_with(&name))
    {
        return Basho::new(year, month);
    }
    // In earlier years the same names went with other months.
    let (month, _) = BASHO_NAMES.into_iter().find(|(_, names)| Spelling::new(&name).is_one_of(names))?;
    Basho::new(year, month).filter(|&basho| basho >= Basho::FIRST_REGULAR)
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
            ("Hatsu 2010", "201001"),
            ("2010 Kyūshū basho", "201011"),
            ("nov-2009..Jan 2010", "200911 201001"),
            ("July2012", "201207"),
            ("２０１０年１１月場所", "201011"),
            ("2012年名古屋場所", "201207"),
            ("2010年", "201001 201011"),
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
        for which in ["Hatsu", "Hatsu 16", "ju 2016", "2016年13月", "Haru 1950", "Aki 2016 2017"] {
            assert!(which.parse::<Which>().is_err(), "{which}");
        }
    }

    #[test]
    fn advice_names_no_basho_that_was_never_held_and_says_what_a_range_costs() {
        for (which, advice) in [
            ("201601", "fetch it with `sumodata --basho 201601`"),
            ("194910", "fetch it with `sumodata --basho 194910`"),
            ("201602", "note that no basho was held in 201602; the next is 201603"),
            ("202005", "note that no basho was held in 202005; the next is 202007"),
            (
                "2001..2020",
                "fetch it with `sumodata --basho 200101..202012`, which makes about 2006 requests",
            ),
        ] {
            assert_eq!(which.parse::<Which>().unwrap().fetch_advice(), advice);
        }
    }
}
