//! Counts of winning techniques.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::words::{count, percent};
use crate::analysis::Kimarite;
use crate::model::{Bout, Outcome, Text};

const SHOWN: usize = 10;
/// Up to this many of the techniques that were seen only once are named.
const RARITIES: usize = 12;

/// Of the bouts that count towards records, which leaves out Mae-zumo and playoffs.
#[derive(Default)]
pub struct Techniques {
    counts: BTreeMap<Text, usize>,
    /// The bouts won by a named technique.
    pub total: usize,
    /// Forfeits, draws, and bouts with no kimarite.
    pub left_out: usize,
}

pub struct Share<'a> {
    pub name: &'a str,
    pub count: usize,
    pub percent: f64,
    /// As a percentage of the commonest.
    pub width: f64,
}

impl Techniques {
    pub fn of(bouts: &[Bout]) -> Self {
        let mut techniques = Self::default();
        for bout in bouts.iter().filter(|bout| bout.pairing.counts()) {
            if matches!(bout.outcome(), Outcome::Win(_)) && !["", "fusen"].contains(&&*bout.kimarite) {
                techniques.add(&bout.kimarite, 1);
            } else {
                techniques.left_out += 1;
            }
        }
        techniques
    }

    pub fn sum<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        for part in parts {
            part.counts.iter().for_each(|(name, &count)| sum.add(name, count));
            sum.left_out += part.left_out;
        }
        sum
    }

    fn add(&mut self, name: &Text, count: usize) {
        *self.counts.entry(name.clone()).or_default() += count;
        self.total += count;
    }

    /// `61 techniques and 3 other endings`: a foul, a mishap or an old name is none of the 82.
    pub fn kinds(&self) -> String {
        let is_technique = |name: &&Text| Kimarite::named(name).is_some_and(Kimarite::is_technique);
        let techniques = self.counts.keys().filter(is_technique).count();
        match self.counts.len() - techniques {
            0 => count(techniques, "technique"),
            others => format!("{} and {}", count(techniques, "technique"), count(others, "other ending")),
        }
    }

    pub fn percent(&self, name: &str) -> f64 {
        percent(self.counts.get(&Text::new(name)).copied().unwrap_or(0), self.total)
    }

    pub fn commonest(&self) -> Vec<Share<'_>> {
        let mut counts: Vec<_> = self.counts.iter().map(|(name, &count)| (name, count)).collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let most = counts.first().map_or(0, |&(_, count)| count);
        (counts.into_iter().take(SHOWN))
            .map(|(name, count)| Share {
                name,
                count,
                percent: self.percent(name),
                width: percent(count, most),
            })
            .collect()
    }

    /// The techniques that won a single bout, if they are few enough to be remarkable.
    pub fn rarities(&self) -> Option<String> {
        let names: Vec<&str> =
            self.counts.iter().filter(|&(_, &count)| count == 1).map(|(name, _)| &**name).collect();
        (1..=RARITIES).contains(&names.len()).then(|| names.join(", "))
    }
}
