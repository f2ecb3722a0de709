//! The lines above a page's tables. Each is known by its tag and its look, so a banner's heading is passed over.

use std::ops::RangeInclusive;

use chrono::{Days, Months, NaiveDate};
use scraper::ElementRef;

use super::dom::{Navigate, sole};
use super::error::{ParseError, excerpt, expect_short, structure};
use super::oddities::Oddities;
use super::values::{date_or_part, is_name, is_placeholder, long_date};
use crate::model::{Basho, BashoInfo, Day, Status, Text, digits};

/// An old basho paused for rain, and its name can be months from its dates.
const OLD_LEEWAY: Days = Days::new(180);
/// A basho can begin in the last days of the month before its own.
const EARLY_START: Days = Days::new(7);

/// The content's headings and text before its first table of rows.
pub struct Heading<'a> {
    lines: Vec<ElementRef<'a>>,
    /// Whether any text outside those lines has a comma, as a place or a date that lost its tag would.
    has_stray_comma: bool,
}

impl<'a> Heading<'a> {
    pub fn of(content: ElementRef<'a>) -> Self {
        let is_line = |element: &ElementRef| ["h1", "h2", "h3"].iter().any(|tag| element.is(tag));
        let is_table_of_rows = |element: ElementRef| {
            element.is("caption") || element.has_class("short_rank") || element.has_class("tk_table")
        };
        let above =
            content.descendants().take_while(|&node| !ElementRef::wrap(node).is_some_and(is_table_of_rows));
        let mut heading = Self { lines: Vec::new(), has_stray_comma: false };
        for node in above {
            heading.lines.extend(ElementRef::wrap(node).filter(is_line));
            if node.value().as_text().is_some_and(|text| text.contains(',')) {
                heading.has_stray_comma |=
                    !node.ancestors().filter_map(ElementRef::wrap).any(|outer| is_line(&outer));
            }
        }
        heading
    }

    fn lines(&self, tag: &'static str) -> impl Iterator<Item = ElementRef<'a>> {
        self.lines.iter().copied().filter(move |line| line.is(tag))
    }

    /// The one `<h1>` that `read` makes sense of.
    fn main<T>(&self, what: &str, read: impl Fn(Text) -> Option<T>) -> Result<T, ParseError> {
        sole(self.lines("h1").map(Navigate::clean_text).filter_map(read)).ok_or_else(|| {
            match self.lines("h1").last() {
                Some(line) => {
                    structure(format!("no one heading names {what}: {:?}", excerpt(&line.raw_text())))
                }
                None => structure("it has no heading"),
            }
        })
    }

    /// The one line with this tag that `read` makes sense of. Only an old basho may lack it.
    fn detail<T>(
        &self,
        tag: &'static str,
        what: &str,
        oddities: &mut Oddities,
        read: impl Fn(ElementRef<'a>) -> Option<T>,
    ) -> Result<Option<T>, ParseError> {
        let mut found = self.lines(tag).filter_map(read);
        match (found.next(), found.next()) {
            (Some(value), None) => return Ok(Some(value)),
            (Some(_), Some(_)) => return Err(structure(format!("two lines could be {what}"))),
            (None, _) => {}
        }
        let is_blank = |text: &str| text.split([',', '-', '–']).map(str::trim).all(is_placeholder);
        match self.lines(tag).map(Navigate::raw_text).find(|text| !is_blank(text)) {
            Some(text) => {
                oddities.excuse_if_old(format!("{what} cannot be read from {:?}", excerpt(&text)))?
            }
            None if oddities.is_old && !self.has_stray_comma => {}
            None => return Err(structure(format!("no line under its heading gives {what}"))),
        }
        Ok(None)
    }

    /// Reads a banzuke's `Hatsu 2026`, `City, Venue` and `First day - Last day`.
    pub fn basho_info(
        &self,
        basho: Basho,
        title: &str,
        oddities: &mut Oddities,
    ) -> Result<BashoInfo, ParseError> {
        // A name of another form than the usual one needs the page's title to bear it out.
        let is_usual = |name: &str| {
            name.split_once(' ').is_some_and(|(word, year)| is_word(word) && digits::<u32>(year).is_some())
        };
        let is_in_title = |name: &str| title.strip_suffix(" Banzuke") == Some(name);
        let name = self.main("the basho", |name| (is_usual(&name) || is_in_title(&name)).then_some(name))?;
        expect_short(&name)?;
        let (city, venue) = self.detail("h2", "the place", oddities, place)?.unwrap_or_default();
        let (start, end) =
            self.detail("h3", "the dates", oddities, |line| dates(&line.raw_text()))?.unwrap_or_default();
        if !oddities.is_old && (!is_venue(&venue) || start.is_none() || end.is_none()) {
            return Err(structure("its venue, first day or last day is missing or has more text"));
        }
        let start = possible_date(start, basho, Day::regular().take(1), oddities)?;
        let end = possible_date(end, basho, Day::regular(), oddities)?;
        if end.is_some() && end < start {
            oddities.excuse_if_old("its last day is before its first".into())?;
        }
        Ok(BashoInfo { basho, name, city, venue, start, end, status: Status::Announced })
    }

    /// Checks that `Hatsu 2026, Day 3` or `Hatsu 2026, Yusho Playoffs` names this day.
    pub fn expect_day(&self, asked: Day) -> Result<(), ParseError> {
        let (shown, text) = self.main("a day", |text| Some((day_in(&text)?, text)))?;
        // The site answers a day that it cannot read with the latest day.
        if shown == asked { Ok(()) } else { Err(ParseError::WrongPage(format!("{:?}", excerpt(&text)))) }
    }

    /// The date of a day's results.
    pub fn date(
        &self,
        basho: Basho,
        day: Day,
        oddities: &mut Oddities,
    ) -> Result<Option<NaiveDate>, ParseError> {
        let is_old = oddities.is_old;
        let read = |line: ElementRef| {
            let text = line.clean_text();
            if is_old { date_or_part(&text) } else { long_date(&text).map(Some) }
        };
        let date = self.detail("h2", "the date", oddities, read)?.flatten();
        possible_date(date, basho, [day], oddities)
    }
}

/// Passes on a date that could be one of these days of the basho. In an old basho, any other is left empty.
fn possible_date(
    date: Option<NaiveDate>,
    basho: Basho,
    days: impl IntoIterator<Item = Day>,
    oddities: &mut Oddities,
) -> Result<Option<NaiveDate>, ParseError> {
    let (Some(date), Some(starts)) = (date, possible_starts(basho, oddities.is_old)) else { return Ok(date) };
    let start_if = |day: Day| date.checked_sub_days(Days::new(day.number() as u64 - 1));
    if days.into_iter().filter_map(start_if).any(|start| starts.contains(&start)) {
        return Ok(Some(date));
    }
    oddities.excuse_if_old(format!("the date {date} is outside basho {basho}"))?;
    Ok(None)
}

fn possible_starts(basho: Basho, is_old: bool) -> Option<RangeInclusive<NaiveDate>> {
    let first = basho.day_of_month(1)?;
    let last = first.checked_add_months(Months::new(1))?.pred_opt()?;
    let (before, after) = if is_old { (OLD_LEEWAY, OLD_LEEWAY) } else { (EARLY_START, Days::new(0)) };
    Some(first.checked_sub_days(before)?..=last.checked_add_days(after)?)
}

/// One capitalised word. `NewTokyo` is two.
fn is_word(text: &str) -> bool {
    is_name(text) && !text.chars().skip(1).any(char::is_uppercase)
}

/// A venue ends in a name, a number or a bracket, as `Hall`, `Hall 2` and `Hall (east)` do. An added `3.2s` is none.
fn is_venue(text: &str) -> bool {
    let last_word = text.rsplit([' ', '#']).next().unwrap_or_default();
    is_name(last_word) || digits::<u32>(last_word).is_some() || text.ends_with([')', ']'])
}

fn place(line: ElementRef) -> Option<(Text, Text)> {
    let text = sole(line.pieces())?;
    let (city, venue) = text.split_once(',').unwrap_or((text, ""));
    let [city, venue] = [city.trim(), venue.trim()].map(|part| if is_placeholder(part) { "" } else { part });
    (is_word(city) || city.is_empty() && !venue.is_empty()).then(|| (Text::new(city), Text::new(venue)))
}

fn dates(text: &str) -> Option<(Option<NaiveDate>, Option<NaiveDate>)> {
    let (start, end) = text.split_once(['-', '–']).unwrap_or((text, ""));
    let end = if is_placeholder(end.trim()) { None } else { date_or_part(&Text::new(end))? };
    Some((date_or_part(&Text::new(start))?, end))
}

fn day_in(heading: &str) -> Option<Day> {
    if heading.to_ascii_lowercase().contains("playoff") {
        return Some(Day::PLAYOFF);
    }
    heading.rsplit_once("Day ")?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
