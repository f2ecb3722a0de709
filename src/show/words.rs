//! How values are spelled for a reader at a terminal.

use std::fmt::Display;

use chrono::NaiveDate;

use super::text::style::Style;
use super::text::table::{Cell, cell};
use super::text::wrap::GLUE;
use crate::analysis::{Biography, Contender, DivisionDay, Matchup, Person, Span, StandingRow};
use crate::forecast::{Chance, Competitor, Evening, Move, Precedents, Stake, StakeKind};
use crate::model::{Award, BashoData, Day, Mark, Outcome, Record, Rid, Shikona, Side};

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

/// `Aki 2016 (201609)`.
pub fn basho_name(data: &BashoData) -> String {
    let name = data.info.as_ref().map(|info| &info.name).filter(|name| !name.is_empty());
    name.map_or_else(|| format!("Basho {}", data.basho), |name| format!("{name} ({})", data.basho))
}

/// `Starts on Sunday 11 September 2016`.
pub fn starts_on(data: &BashoData) -> Option<String> {
    Some(format!("Starts on {}", long_date(data.info.as_ref()?.start?)))
}

pub fn long_date(date: NaiveDate) -> String {
    date.format("%A %-d %B %Y").to_string()
}

/// `Goeido 14-0, decided on day 14`, once the division has a champion.
pub fn title(division: &DivisionDay) -> Option<String> {
    let champion = division.standings.iter().find(|man| man.standing.has_title())?;
    let who =
        joined([name_of(champion), or_empty(champion.standing.record, |record| record.to_string())], " ");
    Some(joined([who, or_empty(division.title?.day, decided)], ", "))
}

/// How a title that was decided on this day was won.
pub fn decided(day: Day) -> String {
    if day.is_playoff() { "after a playoff".into() } else { format!("decided on day {day}") }
}

/// `+12`, `-3` or `0`.
pub fn change(points: i64) -> String {
    if points == 0 { "0".into() } else { format!("{points:+}") }
}

/// `absent`, or `out since day 5`.
pub fn out_since(day: Day) -> String {
    if day.number() == 1 { "absent".into() } else { format!("out since day {day}") }
}

/// His awards and kinboshi in the basho.
pub fn honours(man: &StandingRow) -> String {
    let kinboshi =
        or_empty(man.standing.kinboshi.filter(|&count| count > 0), |count| format!("{count} kinboshi"));
    list(man.awards.iter().map(|&won| award(won).to_owned()).chain([kinboshi]))
}

/// `since 202601`: what a figure counts, where the tables lack part of a career.
pub fn since(biography: &Biography, has_gaps: bool) -> String {
    let gaps = if has_gaps { " (with gaps)" } else { "" };
    biography
        .career
        .first()
        .map_or("in the stored basho".into(), |first| format!("since {}{gaps}", first.basho))
}

/// The text, with no line break possible inside its `commands`.
pub fn unbroken_commands(text: &str) -> String {
    let part = |(at, part): (usize, &str)| if at % 2 == 1 { list([part]) } else { part.into() };
    text.split('`').enumerate().map(part).collect::<Vec<_>>().join("`")
}

/// `Takokaze (21%) over Nekonishiki`.
pub fn surprise(row: &Matchup) -> Option<String> {
    let side = row.winner()?;
    let chance = or_empty(row.win_chance(side).map(chances), |[chance, _]| format!(" ({chance})"));
    Some(format!(
        "{}{chance} over {}",
        contender(row.contender(side)),
        contender(row.contender(side.other()))
    ))
}

/// `kinboshi`, or the card of a bout that is outside the six divisions.
pub fn bout_note(row: &Matchup) -> &str {
    if row.is_kinboshi() {
        "kinboshi"
    } else if row.in_record || row.day.is_playoff() {
        ""
    } else {
        &row.card
    }
}

pub fn day_cell(day: Day) -> Cell {
    if day.is_playoff() { cell("playoff").styled(Style::Notable) } else { cell(day) }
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

/// For JSON, where an empty text is `null`.
pub fn known(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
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

pub fn stake(Stake { kind, wins }: Stake) -> String {
    match kind {
        StakeKind::Kadoban => format!("{wins} wins to stay ozeki"),
        StakeKind::OzekiReturn => format!("{wins} wins to regain ozeki"),
        StakeKind::OzekiRun => format!("{wins} wins to make ozeki"),
        StakeKind::YokozunaRun => format!("{wins} wins and the title for yokozuna"),
    }
}

/// A sentence for each man whose promotion hangs on a champion who is not known.
pub fn promotions_in_doubt(evening: &Evening) -> Vec<String> {
    let sentence = |Competitor { entry, .. }: &Competitor| {
        format!(
            "{} is promoted only if he is the champion, who is not known. A forecast supposes that he is not.",
            name(&entry.shikona, entry.rid)
        )
    };
    evening.promotions_in_doubt().map(sentence).collect()
}

/// `J1e 12-3`.
pub fn rank_and_record(man: &Competitor) -> String {
    joined([man.entry.rank.to_string(), or_empty(man.record, |record| record.to_string())], " ")
}

/// What the predicted banzuke rests on, as a sentence.
pub fn precedents(precedents: &Precedents) -> String {
    match precedents.banzuke {
        0 => "No stored banzuke shows the committee's recent ways, so the built-in weights are used.".into(),
        count => format!("The committee's ways are learned from {count} stored banzuke."),
    }
}

/// The chance of meeting a stake, or how it has ended. The title can make up for a win that he lacks.
pub fn stake_outcome(man: &Competitor, chance: Chance) -> String {
    let rises_if = |wins, is_champion| man.conditions.promote(wins, is_champion);
    match chance.outcome() {
        Some(true) => "reached".into(),
        Some(false) if rises_if(man.wins, man.is_champion) => "made up by the title".into(),
        Some(false) if rises_if(man.most_wins, man.can_win_yusho) => "needs title".into(),
        Some(false) => "missed".into(),
        None => chance.to_string(),
    }
}

/// In ranks, so that one from West to East is a half.
pub fn banzuke_move(change: Move) -> String {
    match change {
        Move::Promoted => "up".into(),
        Move::Demoted => "down".into(),
        Move::Places(0) => "=".into(),
        Move::Places(places) => format!("{:+}", places as f64 / 2.0),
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
