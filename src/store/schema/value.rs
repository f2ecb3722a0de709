//! One value of a table, an import or a fix: from the ways that people and spreadsheets write it to the tables' own.

use chrono::{Datelike, NaiveDate};
use strum::VariantNames;

use crate::model::{
    Award, Basho, Day, Division, Event, Measure, Rank, Side, Text, Timestamp, digits, is_garbled, is_space,
    quoted, spells,
};
use crate::store::{Col, Kind, Row, Table};

const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#####"];

impl Table {
    /// Puts each cell of a stored row in the tables' spelling, or says what is wrong with the row.
    #[inline]
    pub fn tidy(&self, row: &mut Row) -> Result<(), String> {
        if !row.cells().enumerate().all(|(at, cell)| self.is_tidy(at, cell)) {
            let tidied = |(at, cell)| {
                if self.is_unknown_old_name(row, at) {
                    Ok(row.cell(at).into())
                } else {
                    self.tidy_cell(at, cell)
                }
            };
            *row = row.cells().enumerate().map(tidied).collect::<Result<_, _>>()?;
        }
        match self.gap_in_key(|at| row.cell(at).is_empty()) {
            Some(column) => Err(format!("{column} is empty")),
            None => Ok(()),
        }
    }

    /// On an old banzuke, question marks can be the site's own, which earlier releases stored as the name.
    fn is_unknown_old_name(&self, row: &Row, at: usize) -> bool {
        let basho = || self.as_of(row).or(self.value(row, Col::basho));
        self.cols[at].is_japanese_name()
            && row.cell(at).starts_with('?')
            && basho().is_some_and(|basho| basho < Basho::FIRST_WITHOUT_GAPS)
    }

    pub(in crate::store) fn tidy_cell(&self, at: usize, cell: &str) -> Result<String, String> {
        if self.is_tidy(at, cell) { Ok(cell.into()) } else { self.normalise(at, cell) }
    }

    /// Whether the cell is as it would be written. Free text is the site's, and keeps its case and spacing.
    #[inline]
    pub(in crate::store) fn is_tidy(&self, at: usize, cell: &str) -> bool {
        match (self.cols[at], self.columns[at].kind) {
            (Col::event_id, _) => cell.parse::<Event>().is_ok(),
            (Col::ranks_only, _) => matches!(cell, "0" | "1"),
            (col, _) if is_japanese(col) && is_garbled(cell) => false,
            (_, Kind::Text) => !means_unknown(cell),
            (_, kind) => kind.admits(cell),
        }
    }

    /// The cell of the column at this position as the tables spell it, or why it cannot be read.
    pub fn normalise(&self, at: usize, raw: &str) -> Result<String, String> {
        let column = &self.columns[at];
        let text = unpadded(raw);
        if text.is_empty() || means_unknown(text) {
            return Ok(if self.cols[at] == Col::ranks_only { "0".into() } else { String::new() });
        }
        let expected = || column.kind.expectation();
        let value = match column.kind {
            Kind::Text => words(self.cols[at], &Text::new(text)),
            Kind::Integer if self.cols[at] == Col::ranks_only => integer(text)
                .filter(|&flag| flag <= 1)
                .map(|flag| flag.to_string())
                .ok_or("expected 1 or 0".into()),
            Kind::Integer => integer(text).map(|number| number.to_string()).ok_or_else(expected),
            Kind::Day => integer(text)
                .and_then(|day| Day::new(day as usize))
                .map(|day| day.to_string())
                .ok_or_else(expected),
            Kind::Decimal => decimal(text).ok_or_else(expected),
            Kind::Basho => basho(text),
            Kind::Date => date(text),
            Kind::Time => time(text).ok_or_else(|| format!("{}, or nothing", expected())),
            Kind::OneOf(spellings) => one_of(spellings, text).map(String::from).ok_or_else(expected),
        };
        value.map_err(|problem| format!("{} is {}: {problem}", column.name, quoted(text)))
    }
}

/// What R, Python and databases write for an unknown value.
#[inline]
fn means_unknown(text: &str) -> bool {
    matches!(text, "NA" | "N/A" | "n/a" | "<NA>" | "NULL" | "null" | "None" | "NaN" | "nan" | "\\N")
}

/// Whether a spreadsheet that takes the file for Western text garbles this column.
#[inline]
fn is_japanese(col: Col) -> bool {
    col.is_japanese_name() || col == Col::hoshitori
}

/// In `a, "b"`, the space keeps a CSV reader from seeing the quotes for what they are.
fn unpadded(raw: &str) -> &str {
    let text = raw.trim_matches(is_space);
    let inside =
        text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).filter(|_| raw.starts_with(' '));
    inside.map_or(text, |inside| inside.trim_matches(is_space))
}

fn words(col: Col, text: &str) -> Result<String, String> {
    if SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error)) {
        return Err("that is a spreadsheet's error, not a value".into());
    }
    Ok(match col {
        Col::event_id => {
            text.to_ascii_lowercase().parse::<Event>().map_err(|error| error.to_string())?.to_string()
        }
        Col::division => one_of(Division::VARIANTS, text).unwrap_or(text).into(),
        Col::kimarite => text.to_ascii_lowercase(),
        Col::awards => awards(text)?,
        Col::rank
        | Col::rank_name
        | Col::east_rank
        | Col::west_rank
        | Col::highest_rank_so_far
        | Col::career_high_rank => rank(text),
        _ if is_japanese(col) && is_garbled(text) => {
            return Err(
                "a spreadsheet has garbled it. Open the table as UTF-8 (in Excel: Data, From Text/CSV), \
                        and save it as \"CSV UTF-8\""
                    .into(),
            );
        }
        _ => text.into(),
    })
}

/// Reads `5`, `05` or `5.0`, but not `5.000`, which is five thousand in much of the world.
fn integer(text: &str) -> Option<u32> {
    let (whole, zeros) = text.split_once(['.', ',']).unwrap_or((text, ""));
    digits(whole).filter(|_| zeros.len() != 3 && zeros.bytes().all(|byte| byte == b'0'))
}

/// Reads `152.5`, `152.50` or `152,5`, but not `1,525`.
fn decimal(text: &str) -> Option<String> {
    if text.split_once(',').is_some_and(|(_, fraction)| fraction.len() == 3) {
        return None;
    }
    text.replace(',', ".").parse::<Measure>().ok().map(|measure| measure.to_string())
}

fn basho(text: &str) -> Result<String, String> {
    let text = text.replace(',', ".");
    if let Some(year) = text.strip_suffix(".1").filter(|year| year.len() == 4) {
        return Err(format!("a spreadsheet makes that of {year}.10; write {year}01 or {year}10"));
    }
    let basho = text.parse::<Basho>().or_else(|error| integer(&text).ok_or(error)?.to_string().parse());
    basho.map(|basho| basho.to_string()).map_err(|error| error.to_string())
}

/// Reads any date that can mean only one day.
fn date(text: &str) -> Result<String, String> {
    const FORMATS: [&str; 7] =
        ["%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%d-%B-%Y", "%d %B %Y", "%B %d, %Y", "%Y年%m月%d日"];
    let midnights = ["T00:00:00", " 00:00:00", " 0:00:00", " 00:00", " 0:00"];
    let day = midnights.iter().find_map(|midnight| text.strip_suffix(midnight)).unwrap_or(text);
    let day = day.replace(['/', '.'], "-");
    let readings = FORMATS.iter().filter_map(|format| NaiveDate::parse_from_str(&day, format).ok());
    let mut readings = readings.filter(|date| (1000..=9999).contains(&date.year()));
    let one = readings.next().ok_or_else(|| Kind::Date.expectation())?;
    match readings.find(|&other| other != one) {
        Some(other) => Err(format!("that could be either of two days; write {one} or {other}")),
        None => Ok(one.to_string()),
    }
}

/// A time that a spreadsheet has cut to the minute gets its seconds back.
fn time(text: &str) -> Option<String> {
    let with_seconds = || {
        let (minute, offset) = text.split_at_checked("2026-01-20T12:00".len())?;
        format!("{minute}:00{offset}").parse().ok()
    };
    text.parse::<Timestamp>().ok().or_else(with_seconds).map(|time| time.to_string())
}

fn one_of(spellings: &[&'static str], text: &str) -> Option<&'static str> {
    if let Some(spelling) = spellings.iter().find(|&&spelling| spelling == text) {
        return Some(spelling);
    }
    const SYNONYMS: [(&str, &str); 8] = [
        ("true", "T"),
        ("yes", "T"),
        ("1", "T"),
        ("false", "F"),
        ("no", "F"),
        ("0", "F"),
        ("east", "E"),
        ("west", "W"),
    ];
    let synonym = SYNONYMS.iter().find(|(synonym, _)| text.eq_ignore_ascii_case(synonym));
    let text = synonym.map_or(text, |(_, spelling)| spelling);
    // Punctuation such as the mark in `E?` says something, so only the joints between words may differ.
    let is_plain = text.chars().all(|c| c.is_alphabetic() || " -_".contains(c));
    spellings.iter().copied().find(|spelling| is_plain && spells(text, spelling))
}

fn awards(text: &str) -> Result<String, String> {
    let text = text.to_ascii_lowercase();
    let names = text.split([' ', ',', ';']).filter(|name| !name.is_empty());
    let mut awards: Vec<Award> =
        names.map(str::parse).collect::<Result<_, _>>().map_err(|error| format!("{error}"))?;
    awards.sort_unstable();
    awards.dedup();
    Ok(awards.into_iter().map(|award| award.into_str()).collect::<Vec<_>>().join(" "))
}

/// Mends the case of `ms60td` or `M1E`. A rank of an unknown form is kept, as it is from a page.
fn rank(text: &str) -> String {
    let is_known = |text: &str| Rank::new(text).parts().is_some();
    if is_known(text) || !text.is_ascii() {
        return text.into();
    }
    let (lower, upper) = (text.to_ascii_lowercase(), text.to_ascii_uppercase());
    // Capitals for the first `head` and the last `tail` letters.
    let cased = |head: usize, tail: usize| -> String {
        let letters = lower.chars().zip(upper.chars()).enumerate();
        letters
            .map(|(at, (lower, upper))| if at < head || at + tail >= text.len() { upper } else { lower })
            .collect()
    };
    let is_side = |c| Side::BOTH.into_iter().any(|side| side.letter() == c);
    if text.len() == 3 && lower.bytes().all(|byte| byte.is_ascii_lowercase()) && lower.ends_with(is_side) {
        // A short rank outside the list, such as `TDe`.
        return cased(2, 0);
    }
    [cased(1, 0), cased(1, 2)].into_iter().find(|rank| is_known(rank)).unwrap_or_else(|| text.into())
}
