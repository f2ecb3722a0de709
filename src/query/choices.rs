//! What the options of `find` take.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::nearest::nearest_or;
use crate::analysis::Kimarite;
use crate::analysis::ranks::Ranks;
use crate::model::{Error, Expected, Spelling, Text, digits, plain};
use crate::store::tables::{BOUTS, cells};
use crate::store::{DataDir, StoreError};

/// `5-6`, or with absences, `2-3-10`.
#[derive(Debug, Clone, Copy)]
pub struct TypedRecord {
    pub wins: u32,
    pub losses: u32,
    pub absences: Option<u32>,
}

impl FromStr for TypedRecord {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let counts: Option<Vec<u32>> = text.split(['-', '–']).map(count).collect();
        match counts.as_deref() {
            Some(&[wins, losses]) => Ok(Self { wins, losses, absences: None }),
            Some(&[wins, losses, absences]) => Ok(Self { wins, losses, absences: Some(absences) }),
            _ => Err(Expected("wins and losses, such as 8-7")),
        }
    }
}

/// Reads `8` or `10..15`.
pub fn numbers(text: &str) -> Result<RangeInclusive<u32>, Expected> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let span = count(first).zip(count(last)).filter(|(first, last)| first <= last);
    span.map(|(first, last)| first..=last).ok_or(Expected("a number such as 8, or a range such as 10..15"))
}

/// No basho has had a hundred days.
fn count(text: &str) -> Option<u32> {
    digits(text.trim()).filter(|&count| count < 100)
}

pub fn ranks(text: &str) -> Result<Ranks, String> {
    text.parse().map_err(|expected: Expected| {
        let mistyped = text.split([',', '.']).find(|word| !word.is_empty() && word.parse::<Ranks>().is_err());
        nearest_or(mistyped.unwrap_or(text), Ranks::words(), &expected.to_string())
    })
}

/// The site's spelling of one kimarite, or of each in a family.
pub fn kimarite(dir: &DataDir, text: &str) -> Result<Vec<Text>, Error> {
    let typed = Spelling::new(text);
    let is_meant = |listed: &&Kimarite| {
        typed.is_one_of(listed.name)
            || typed.is_one_of(listed.family.into_str())
            || typed.letters == plain(listed.kanji)
    };
    let listed: Vec<Text> =
        Kimarite::all().iter().filter(is_meant).map(|listed| Text::new(listed.name)).collect();
    if !listed.is_empty() {
        return Ok(listed);
    }
    let stored = stored_kimarite(dir)?;
    let unlisted: Vec<Text> = stored.iter().filter(|name| plain(name) == typed.letters).cloned().collect();
    if !unlisted.is_empty() {
        return Ok(unlisted);
    }
    let listed =
        Kimarite::all().iter().flat_map(|listed| [listed.name, listed.kanji, listed.family.into_str()]);
    let advice = "`sumodata query \"SELECT * FROM kimarite\" --top 100` lists them";
    let advice = nearest_or(text, listed.chain(stored.iter().map(|name| &**name)), advice);
    Err(Error::Failed(format!("no kimarite or family is called {text:?}; {advice}")))
}

/// Old basho have names that are no longer listed.
fn stored_kimarite(dir: &DataDir) -> Result<BTreeSet<Text>, StoreError> {
    let mut names = BTreeSet::new();
    dir.each_row(&BOUTS, |row| {
        cells!(BOUTS, row => kimarite);
        names.extend((!kimarite.is_empty()).then(|| Text::new(kimarite)));
        Ok::<_, StoreError>(())
    })?;
    Ok(names)
}
