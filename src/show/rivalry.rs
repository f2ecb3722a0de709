//! `sumodata show WRESTLER OPPONENT`: the head-to-head.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::basis;
use super::identity::{self, Identity};
use super::lookup::Lookup;
use super::text::excerpt;
use super::text::page::TextPage;
use super::text::style::Style;
use super::text::table::Align::{Centre, Left, Right};
use super::text::table::{TextTable, cell};
use super::words::{self, both_names, chances, joined, list, or_empty};
use crate::analysis::{Biography, Decimal, Found, Matchup, Person, Rivalry, WinsAndLosses};
use crate::model::{Basho, Error, Rid};

#[derive(Serialize)]
pub struct Json {
    wrestler: Identity,
    opponent: Identity,
    others: Vec<Identity>,
    notes: Vec<String>,
    whole_rivalry: bool,
    wins: Option<u32>,
    losses: Option<u32>,
    forfeits: WinsAndLosses,
    playoffs: WinsAndLosses,
    win_chance: Option<Decimal>,
    bouts: Vec<Matchup>,
}

/// With `only`, their bouts in that basho alone.
pub fn show(
    page: &mut TextPage,
    found: &[Found; 2],
    lookup: Lookup,
    only: Option<Basho>,
    top: Option<NonZeroUsize>,
) -> Result<Json, Error> {
    let (Lookup { biography, tournament, win_chance, history }, [wrestler, opponent]) = (lookup, found);
    let mut biography = biography.unwrap_or_else(|| Biography::new(wrestler.person.rid));
    let men = [&wrestler.person, &opponent.person];
    let mut others: Vec<Person> = Vec::new();
    for other in wrestler.others.iter().chain(&opponent.others) {
        if men.into_iter().chain(&others).all(|listed| listed.rid != other.rid) {
            others.push(other.clone());
        }
    }
    let names = men.map(|man| words::name(&man.shikona(), man.rid));
    if wrestler.person.rid == opponent.person.rid {
        return Err(same_man(&wrestler.person, &others));
    }
    // They can have met only from the later debut to the earlier retirement.
    let debut = men.iter().filter_map(|man| man.facts.debut).max();
    let retired = men.iter().filter_map(|man| man.facts.retired).min();
    let (stored, fought) = biography.stored_bouts(debut.unwrap_or(Basho::MIN));
    let whole_rivalry =
        only.is_none() && stored >= fought && biography.is_whole(debut, retired, history.last);
    let (extent, source) = match only {
        Some(basho) => (format!("in {basho}"), String::new()),
        None if whole_rivalry => (String::new(), format!("in {}", words::stored(history))),
        None => (
            words::since(&biography, biography.has_gap() || stored < fought),
            format!("in {}", words::stored(history)),
        ),
    };
    let period = only.map_or_else(|| time_together(men), |basho| basho..=basho);
    let missing = biography.to_fetch(period.clone());
    let mut their_basho = biography.career.iter().filter(|row| period.contains(&row.basho)).peekable();
    let has_no_bouts = their_basho.peek().is_some() && their_basho.all(|row| !row.has_bouts);
    // Without their bouts, the chance would only repeat their ranks.
    let win_chance = win_chance.filter(|_| biography.has_bouts() && !has_no_bouts);
    biography.bouts.retain(|row| only.is_none_or(|basho| row.basho == basho));
    let rivalry = Rivalry::new(biography.bouts, opponent.person.rid);

    let [left, right] = men.map(|man| both_names(&man.shikona(), man.rid));
    let known_score = Some(rivalry.score).filter(|_| !has_no_bouts || !rivalry.bouts.is_empty());
    let between = known_score.map_or("against".into(), |known| joined([score(known), extent], " "));
    page.heading(&format!("{left}  {between}  {right}"));
    let rids = format!("Rids {} and {}", wrestler.person.rid, opponent.person.rid);
    page.paragraph(Style::Plain, &joined([rids, source], ", "));
    let mut notes: Vec<String> = found.iter().flat_map(identity::notes).collect();
    identity::write_notes(page, &notes);
    let when = if tournament.data.basho < history.last { "If they met then" } else { "If they met now" };
    write_score(page, &rivalry, (when, forecast(men, win_chance, tournament.data.basho)));
    write_bouts(page, &rivalry.bouts, wrestler.person.rid, &names, top);
    let missing = missing.map(|basho| basis::missing_bouts(basho, "their meetings there are unknown"));
    basis::write_notes(page, &missing);
    notes.extend(missing);
    Ok(Json {
        wrestler: Identity::of(&wrestler.person),
        opponent: Identity::of(&opponent.person),
        others: others.iter().map(Identity::of).collect(),
        notes,
        whole_rivalry,
        wins: known_score.map(|score| score.wins),
        losses: known_score.map(|score| score.losses),
        forfeits: rivalry.forfeits,
        playoffs: rivalry.playoffs,
        win_chance: win_chance.map(|chance| Decimal::rounded(chance, 4)),
        bouts: rivalry.bouts,
    })
}

/// From the later of their first stored basho to the earlier of their last.
fn time_together(men: [&Person; 2]) -> RangeInclusive<Basho> {
    let [one, other] = men.map(|man| man.active.unwrap_or((Basho::MAX, Basho::MIN)));
    one.0.max(other.0)..=one.1.min(other.1)
}

fn same_man(person: &Person, others: &[Person]) -> Error {
    let others = joined(others.iter().map(|other| format!("{} ({})", other.rid, words::years(other))), ", ");
    let advice = if others.is_empty() {
        "name another as his opponent".into()
    } else {
        format!("for a namesake, give a rid: {others}")
    };
    Error::Failed(format!(
        "both are {}, rid {}; {advice}",
        words::name(&person.shikona(), person.rid),
        person.rid
    ))
}

fn score(WinsAndLosses { wins, losses }: WinsAndLosses) -> String {
    format!("{wins}-{losses}")
}

/// Says so if a man's rating is from a time when he was still active.
fn forecast(men: [&Person; 2], win_chance: Option<f64>, newest: Basho) -> String {
    let told = men.into_iter().zip(win_chance.into_iter().flat_map(chances)).map(|(man, chance)| {
        let last = man.active.map(|(_, last)| last).filter(|&last| last < newest);
        let dated = or_empty(last, |last| format!(" (as he was in {last})"));
        format!("{} {chance}{dated}", words::name(&man.shikona(), man.rid))
    });
    list(told)
}

fn write_score(page: &mut TextPage, rivalry: &Rivalry, forecast: (&str, String)) {
    let told = |part: WinsAndLosses, note: &str| {
        or_empty((part != WinsAndLosses::default()).then_some(part), |part| {
            format!("{}, {note}", score(part))
        })
    };
    page.facts([
        ("Forfeits", told(rivalry.forfeits, "counted in the score")),
        ("Playoffs", told(rivalry.playoffs, "not counted in the score")),
        ("Draws", or_empty((rivalry.draws > 0).then_some(rivalry.draws), |draws| draws.to_string())),
        forecast,
    ]);
}

fn write_bouts(
    page: &mut TextPage,
    bouts: &[Matchup],
    rid: Rid,
    [first, second]: &[String; 2],
    top: Option<NonZeroUsize>,
) {
    page.gap();
    if bouts.is_empty() {
        return page.paragraph(Style::Plain, "No bout between them is stored.");
    }
    let line = |row: &Matchup| {
        let side = row.side_of(rid)?;
        Some([
            cell(row.basho).styled(Style::Dim),
            words::day_cell(row.day),
            cell(&row.contender(side).rank),
            words::mark(row, side),
            words::ending(row),
            words::mark(row, side.other()),
            cell(&row.contender(side.other()).rank),
            cell(words::bout_note(row)).styled(Style::Notable),
        ])
    };
    let columns = [
        ("Basho", Left),
        ("Day", Right),
        (first.as_str(), Right),
        ("", Left),
        ("", Centre),
        ("", Left),
        (second.as_str(), Left),
        ("", Left),
    ];
    let shown = excerpt::latest(page, bouts, top, "bouts");
    page.table(&TextTable::new(columns, shown.iter().filter_map(line)));
}
