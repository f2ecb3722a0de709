//! How values are spelled for a reader.

use std::borrow::Borrow;

use chrono::{Datelike, NaiveDate};

use crate::analysis::Kimarite;
use crate::model::{Award, Basho, BashoData, Entry, Mark, Text, Timestamp};
pub use crate::show::words::{
    banzuke_move, chances, change, contender, day_name, decided, name, name_of, out_since, precedents,
    promotions_in_doubt, rank_and_record, record, stake, stake_outcome, why_no_kimarite,
};

/// The entry, with something to call him by even if it has no romanised name.
pub fn named(mut entry: Entry) -> Entry {
    entry.shikona.en = Text::new(&name(&entry.shikona, entry.rid));
    entry
}

/// `Aki 2016`, or `September 2016` where `dim_basho` has no name.
pub fn basho_name(stored: &BashoData) -> String {
    let name = stored.info.as_ref().map(|info| &info.name).filter(|name| !name.is_empty());
    name.map_or_else(|| month(stored.basho, "%B %Y"), ToString::to_string)
}

pub fn month(basho: Basho, format: &str) -> String {
    basho.day_of_month(1).map_or_else(|| basho.to_string(), |date| date.format(format).to_string())
}

/// `11 to 25 September 2016`.
pub fn dates(start: NaiveDate, end: NaiveDate) -> String {
    let from = if start.month() == end.month() { "%-d" } else { "%-d %B" };
    format!("{} to {}", start.format(from), end.format("%-d %B %Y"))
}

/// `2026-01-20 12:00 JST`.
pub fn time(at: &Timestamp) -> String {
    let text = at.to_string().replace('T', " ");
    format!("{text:.16} JST")
}

/// `12,345`. A template passes some numbers by reference.
pub fn number(count: impl Borrow<usize>) -> String {
    let count = *count.borrow();
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", number(count / 1000), count % 1000),
    }
}

/// `1 bout`, `2,380 bouts`.
pub fn count(count: impl Borrow<usize>, noun: &str) -> String {
    let count = *count.borrow();
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// To two decimals, which is also enough for a position in a chart.
pub fn percent(part: usize, whole: usize) -> f64 {
    (part as f64 * 10_000.0 / whole.max(1) as f64).round() / 100.0
}

pub fn award(award: &Award) -> &'static str {
    crate::show::words::award(*award)
}

pub fn award_in_japanese(award: &Award) -> &'static str {
    match award {
        Award::Yusho => "優勝",
        Award::YushoDoten => "優勝同点",
        Award::JunYusho => "準優勝",
        Award::GinoSho => "技能賞",
        Award::ShukunSho => "殊勲賞",
        Award::KantoSho => "敢闘賞",
    }
}

/// What a wrestler did to his opponent.
pub fn verb(mark: Mark) -> &'static str {
    match mark.plain() {
        Mark::Win => "beat",
        Mark::Loss => "lost to",
        Mark::Draw => "drew with",
        Mark::NoBout => "did not fight",
        _ => "has an unknown result against",
    }
}

/// The English for a kimarite, or nothing.
pub fn technique(kimarite: &str) -> &'static str {
    Kimarite::named(kimarite).map_or("", |kimarite| kimarite.english)
}
