//! Small values that several pages spell the same way.

use chrono::{Month, NaiveDate};

use crate::model::{Award, Basho, Rank, Record, Text, digits};

/// The endings of ranks outside the list. The banzuke's rank cell has the ending alone.
pub const RANK_ENDINGS: [&str; 6] = ["TD", "HD", "OB", "BS", "KS", "RG"];

/// Whether this is blank, or what the site prints for something that it does not know.
pub fn is_placeholder(text: &str) -> bool {
    matches!(text, "" | "-") || text.eq_ignore_ascii_case("unknown")
}

/// Whether this looks like one romanised name: `Nekonishiki`, `Mochimaru#`, or `(X)maru` where it is half known.
pub fn is_name(text: &str) -> bool {
    text.trim_start_matches('(').starts_with(char::is_uppercase)
        && text.chars().all(|c| is_latin_letter(c) || "#?()-'.".contains(c))
}

/// Whether this looks like a stable or a place: `Tsukimi`, `Nowhere (old)`, `U.S.A.`.
pub fn is_place(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.chars().all(|c| is_latin_letter(c) || " -'.()/".contains(c))
}

/// Accented letters count, and Japanese ones, which have no case, do not.
fn is_latin_letter(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

/// Whether this looks like a rank, full or short: `M1e`, `Y`, `YO`, `TD`.
pub fn is_rank(text: &str) -> bool {
    Rank::new(text).parts().is_some() || text == "YO" || RANK_ENDINGS.contains(&text)
}

/// Reads `January 8, 2026`.
pub fn long_date(text: &str) -> Option<NaiveDate> {
    NaiveDate::parse_from_str(&Text::new(text), "%B %d, %Y").ok().filter(has_four_digit_year)
}

/// Reads `08.01.2026`.
fn dotted_date(text: &str) -> Option<NaiveDate> {
    let (day, rest) = text.split_once('.')?;
    let (month, year) = rest.split_once('.')?;
    NaiveDate::from_ymd_opt(digits(year)?, digits(month)?, digits(day)?).filter(has_four_digit_year)
}

/// Reads a date in either spelling. It is `Some(None)` if the site knows only the year or the month.
pub fn date_or_part(text: &str) -> Option<Option<NaiveDate>> {
    dotted_date(text).or_else(|| long_date(text)).map(Some).or_else(|| is_part_of_date(text).then_some(None))
}

/// Reads `2026.01`. It is `Some(None)` if the site knows only the year.
pub fn basho_or_year(text: &str) -> Option<Option<Basho>> {
    text.parse().ok().map(Some).or_else(|| is_part_of_date(text).then_some(None))
}

/// `1890`, `March 1890`, `March`, `03.1890`, `1890.03` or `00.00.1890`.
fn is_part_of_date(text: &str) -> bool {
    let is_year = |part: &str| part.len() == 4 && digits::<u32>(part).is_some();
    let is_month = |part: &str| part.parse::<Month>().is_ok() || matches!(digits(part), Some(1..=12u32));
    let known = text.split(['.', ',', ' ']).filter(|part| !matches!(*part, "" | "00" | "??"));
    match known.collect::<Vec<_>>()[..] {
        [part] => is_year(part) || is_month(part),
        [one, other] => is_month(one) && is_year(other) || is_year(one) && is_month(other),
        _ => false,
    }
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
