//! How values are spelled for a reader at a terminal.

use std::fmt::Display;

use super::style::Style;
use super::table::{Cell, cell};
use super::wrap::GLUE;
use crate::analysis::{Contender, Matchup, Person, Span, StandingRow};
use crate::model::{Award, Day, Mark, Outcome, Record, Rid, Shikona, Side};

/// The romanised name, or failing that the Japanese one, or the rid.
pub fn name(shikona: &Shikona, rid: Rid) -> String {
    let known = [&shikona.en, &shikona.ja].into_iter().find(|name| !name.is_empty());
    known.map_or_else(|| format!("rid{GLUE}{rid}"), ToString::to_string)
}

/// The Japanese name, if `name` does not give it already.
pub fn kanji(shikona: &Shikona) -> &str {
    if shikona.en.is_empty() || shikona.ja.is_ascii() { "" } else { &shikona.ja }
}

/// `Nekonishiki 猫錦`.
pub fn both_names(shikona: &Shikona, rid: Rid) -> String {
    joined([name(shikona, rid).as_str(), kanji(shikona)], &GLUE.to_string())
}

pub fn name_of(man: &StandingRow) -> String {
    name(&man.career.entry.shikona, man.career.entry.rid)
}

pub fn contender(man: &Contender) -> String {
    man.rid.map_or_else(|| "nobody".into(), |rid| name(&man.shikona, rid))
}

/// `8-2`: a man's record as the row has `counted` it, or else as he stands, as when he has yet to fight the
/// day before. There is none beside a bout that does not count.
pub fn record(
    row: &Matchup,
    side: Side,
    counted: Option<Record>,
    standings: &[StandingRow],
) -> Option<String> {
    let standing = || {
        standings.iter().find(|man| Some(man.career.entry.rid) == row.contender(side).rid)?.standing.record
    };
    let Record { wins, losses, .. } = counted.or_else(standing).filter(|_| row.in_record)?;
    Some(format!("{wins}-{losses}"))
}

pub fn day_name(day: Day) -> String {
    if day.is_playoff() { "Playoff".into() } else { format!("Day {day}") }
}

/// The parts that are not empty, with `separator` between them.
pub fn joined(parts: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let parts = parts.into_iter().map(|part| part.to_string()).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(separator)
}

/// A list whose lines break only between its items.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items.into_iter().map(|item| item.to_string().replace(' ', &GLUE.to_string())), ", ")
}

/// Empty if the value is unknown.
pub fn or_empty<T>(value: Option<T>, spell: impl FnOnce(T) -> String) -> String {
    value.map(spell).unwrap_or_default()
}

/// Both men's chances as percentages, which add up to 100.
pub fn chances(first: f64) -> [String; 2] {
    let percent = (first * 100.0).round().clamp(1.0, 99.0);
    [percent, 100.0 - percent].map(|percent| format!("{percent}%"))
}

/// `2001 to 2019`, or `2019`.
pub fn range<T: Display + PartialEq>(first: T, last: T) -> String {
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}

/// `the 48 stored basho, 200201 to 201611`.
pub fn stored(Span { first, last, count }: Span) -> String {
    let count = if count == 1 { "one".into() } else { count.to_string() };
    format!("the {count} stored basho, {}", range(first, last))
}

/// The years in which he is in the tables, from his debut and to his retirement if those are known.
pub fn years(person: &Person) -> String {
    let (first, last) = person.active.unzip();
    let ends = person.facts.debut.or(first).zip(person.facts.retired.or(last));
    or_empty(ends, |(first, last)| range(first.year(), last.year()))
}

pub fn award(award: Award) -> &'static str {
    match award {
        Award::Yusho => "Champion",
        Award::YushoDoten => "Lost the playoff",
        Award::JunYusho => "Runner-up",
        Award::GinoSho => "Technique",
        Award::ShukunSho => "Outstanding Performance",
        Award::KantoSho => "Fighting Spirit",
    }
}

/// The mark of the man on `side`, or nothing while the bout is scheduled.
pub fn mark(row: &Matchup, side: Side) -> Cell {
    Cell::of(row.bout.as_ref().map(|bout| bout.mark(side)).map(Mark::symbol))
}

/// The kimarite, or why there is none.
pub fn ending(row: &Matchup) -> Cell {
    why_no_kimarite(row).map_or_else(|| cell(row.kimarite()), |why| cell(why).styled(Style::Dim))
}

/// `None` for a bout that was won in the ring.
pub fn why_no_kimarite(row: &Matchup) -> Option<&'static str> {
    Some(match row.outcome() {
        Some(Outcome::Win(_)) => return None,
        Some(Outcome::Forfeit(_)) => "forfeit",
        Some(Outcome::DoubleForfeit) => "both forfeit",
        Some(Outcome::Walkover(_) | Outcome::NoBout) => "no bout",
        Some(Outcome::Draw) => "draw",
        Some(Outcome::Unknown) => "unknown",
        None => "to come",
    })
}
