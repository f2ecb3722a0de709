//! Small values that several pages spell the same way.

use chrono::NaiveDate;

use crate::model::{Award, Record, Text, digits};

/// Reads `January 8, 2026`, whatever follows it.
pub fn long_date(text: &str) -> Option<NaiveDate> {
    let text = Text::new(text);
    NaiveDate::parse_and_remainder(&text, "%B %d, %Y").ok().map(|(date, _)| date).filter(has_four_digit_year)
}

/// Reads `08.01.2026`.
pub fn dotted_date(text: &str) -> Option<NaiveDate> {
    let (day, rest) = text.split_once('.')?;
    let (month, year) = rest.split_once('.')?;
    NaiveDate::from_ymd_opt(digits(year)?, digits(month)?, digits(day)?).filter(has_four_digit_year)
}

fn has_four_digit_year(date: &NaiveDate) -> bool {
    (1000..=9999).contains(&chrono::Datelike::year(date))
}

/// Reads `8-7`, `2-4-9` or `2-2-2-2d-1a-1o`, where draws, holds and no-results carry a letter.
pub fn record(text: &str) -> Option<Record> {
    let (mut plain, mut draws) = (Vec::new(), 0u32);
    for part in text.split('-') {
        match part.strip_suffix(['d', 'a', 'o']) {
            Some(count) => draws = draws.checked_add(digits(count)?)?,
            None => plain.push(digits(part)?),
        }
    }
    match plain[..] {
        [wins, losses] => Some(Record { wins, losses, absences: 0, draws }),
        [wins, losses, absences] => Some(Record { wins, losses, absences, draws }),
        _ => None,
    }
}

pub fn award(letter: char) -> Option<Award> {
    Some(match letter {
        'Y' => Award::Yusho,
        'D' => Award::YushoDoten,
        'J' => Award::JunYusho,
        'G' => Award::GinoSho,
        'S' => Award::ShukunSho,
        'K' => Award::KantoSho,
        _ => return None,
    })
}

/// Collects the values that could not be read, so that none is left empty in silence.
#[derive(Default)]
pub struct Oddities(pub Vec<String>);

impl Oddities {
    /// Reads `text`, unless it is blank. `what` names the value if it turns out unreadable.
    pub fn read<T>(
        &mut self,
        what: std::fmt::Arguments,
        text: &str,
        reader: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = Some(text.trim()).filter(|text| !text.is_empty())?;
        let value = reader(text);
        if value.is_none() {
            self.0.push(format!("{what} is left empty: cannot read {text:?}"));
        }
        value
    }
}
