//! `sumodata show WRESTLER`: who he is, and his career.

use std::num::NonZeroUsize;

use serde::Serialize;

use super::basis;
use super::identity::{self, Identity};
use super::text::excerpt;
use super::text::page::TextPage;
use super::text::style::Style;
use super::text::table::Align::{Left, Right};
use super::text::table::{Cell, TextTable, cell};
use super::words::{self, both_names, joined, list, or_empty, range};
use crate::analysis::{Biography, Career, Decimal, Found, Person, Span};
use crate::model::{Award, Basho, Division, Which, counted};

/// Two years, which leave the summary on the screen.
const BASHO_SHOWN: Option<NonZeroUsize> = NonZeroUsize::new(12);
const TECHNIQUES_SHOWN: usize = 3;

#[derive(Serialize)]
pub struct Json {
    wrestler: Identity,
    others: Vec<Identity>,
    notes: Vec<String>,
    wins: u32,
    losses: u32,
    absences: u32,
    /// In Makuuchi.
    yusho: Option<usize>,
    kinboshi: Option<usize>,
    rating: Option<Decimal>,
    peak_rating: Option<Decimal>,
    whole_career: bool,
    career: Vec<Career>,
}

pub fn show(
    page: &mut TextPage,
    wrestler: &Found,
    biography: Biography,
    history: Span,
    top: Option<NonZeroUsize>,
) -> Json {
    let (person, mut notes) = (&wrestler.person, identity::notes(wrestler));
    let whole_career = biography.is_whole(person.facts.debut, person.facts.retired, history.last);
    page.heading(&format!("{} (rid {})", both_names(&person.shikona(), person.rid), person.rid));
    identity::write_notes(page, &notes);
    let since = if whole_career { String::new() } else { words::since(&biography, biography.has_gap()) };
    page.facts(who_he_is(person, &biography).into_iter().chain(totals(&biography, &since)));
    let missing = biography
        .to_fetch(..)
        .map(|basho| basis::missing_bouts(basho, "his kinboshi, rating and kimarite there are unknown"));
    basis::write_notes(page, caveats(person, &biography, whole_career, history.last).iter().chain(&missing));
    notes.extend(missing);
    write_career(page, &biography.career, top.or(BASHO_SHOWN));

    let (record, _) = biography.record(Division::is_ranked);
    let titles = biography.titles().remove(&Division::Makuuchi).unwrap_or(0);
    let knows_titles = biography.open_titles().all(|row| row.entry.division != Division::Makuuchi);
    let knows_kinboshi = biography.has_bouts() && biography.open_kinboshi().next().is_none();
    Json {
        wrestler: Identity::of(person),
        others: wrestler.others.iter().map(Identity::of).collect(),
        notes,
        wins: record.wins,
        losses: record.losses,
        absences: record.absences,
        yusho: knows_titles.then_some(titles),
        kinboshi: knows_kinboshi.then(|| biography.kinboshi().0),
        rating: biography.career.last().and_then(|row| row.rating_after),
        peak_rating: biography.peak().and_then(|row| row.rating_after),
        whole_career,
        career: biography.career,
    }
}

fn who_he_is(person: &Person, biography: &Biography) -> [(&'static str, String); 6] {
    let (facts, last) = (&person.facts, biography.career.last());
    let rank = [
        or_empty(last, |row| format!("{} in {}", row.entry.rank, row.basho)),
        or_empty(Some(person.career_high()).filter(|rank| !rank.is_empty()), |rank| {
            format!("highest {rank}")
        }),
    ];
    let born =
        [or_empty(facts.born, |date| date.format("%-d %B %Y").to_string()), facts.shusshin.to_string()];
    let measured = biography.career.iter().map(|row| &row.entry).rfind(|entry| entry.weight_kg.is_some());
    let size = [
        or_empty(measured.and_then(|entry| entry.height_cm.as_ref()), |height| format!("{height} cm")),
        or_empty(measured.and_then(|entry| entry.weight_kg.as_ref()), |weight| format!("{weight} kg")),
    ];
    let span = [
        or_empty(facts.debut, |basho| format!("debut in {basho}")),
        or_empty(facts.retired, |basho| format!("retired in {basho}")),
    ];
    [
        ("Rank", list(rank)),
        ("Stable", facts.heya.to_string()),
        ("Born", list(born)),
        ("Size", list(size)),
        ("Career", list(span)),
        ("Names", names(person)),
    ]
}

/// Empty if he has had only one.
fn names(person: &Person) -> String {
    let stored =
        person.names.iter().map(|(basho, shikona)| format!("{} ({basho})", both_names(shikona, person.rid)));
    let names: Vec<String> = person.unstored_names().map(ToString::to_string).chain(stored).collect();
    if names.len() > 1 { list(names) } else { String::new() }
}

/// `since` follows each figure, and is empty for a whole career.
fn totals(biography: &Biography, since: &str) -> [(&'static str, String); 8] {
    let dated = |figure: String| if figure.is_empty() { figure } else { joined([&figure, since], " ") };
    let record = |wanted: fn(Division) -> bool| match biography.record(wanted) {
        (_, 0) => String::new(),
        (record, basho) => format!("{record} in {basho} basho"),
    };
    let (all, top) = (record(Division::is_ranked), record(|division| division == Division::Makuuchi));
    let titles = biography.titles().into_iter().map(|(division, count)| format!("{count} {division}"));
    let open_titles = unknown_in(biography.open_titles().count());
    let prizes = [Award::ShukunSho, Award::KantoSho, Award::GinoSho].map(|prize| {
        or_empty(biography.awarded(prize).into_values().next(), |count| {
            format!("{count} {}", words::award(prize))
        })
    });
    [
        ("Record", dated(all.clone())),
        ("Makuuchi", dated(if top == all { String::new() } else { top })),
        ("Titles", dated(or_none(list(titles.chain([open_titles]))))),
        ("Prizes", dated(list(prizes))),
        ("Kinboshi", dated(kinboshi(biography))),
        ("Rating", joined([rating(biography), peak(biography, since)], ", ")),
        ("Wins by", techniques(&biography.techniques(true))),
        ("Loses by", techniques(&biography.techniques(false))),
    ]
}

/// Empty if none of his bouts is stored, and his ranks leave nothing open.
fn kinboshi(biography: &Biography) -> String {
    let (won, given_up) = biography.kinboshi();
    let counts = [(won, "won"), (given_up, "given up")].into_iter().filter(|&(count, _)| count > 0);
    let open = unknown_in(biography.open_kinboshi().chain(biography.open_kinboshi_given()).count());
    let told = list(counts.map(|(count, how)| format!("{count} {how}")).chain([open]));
    if biography.has_bouts() { or_none(told) } else { told }
}

fn unknown_in(basho: usize) -> String {
    if basho == 0 { String::new() } else { format!("unknown in {basho} basho") }
}

fn or_none(text: String) -> String {
    if text.is_empty() { "none".into() } else { text }
}

fn rating(biography: &Biography) -> String {
    let rating = biography.career.last().and_then(|row| row.rating_after).zip(biography.deviation);
    or_empty(rating, |(rating, deviation)| format!("{} ± {}", rating.whole(), deviation.whole()))
}

fn peak(biography: &Biography, since: &str) -> String {
    let peak = biography.peak().and_then(|row| Some((row.rating_after?, row.basho)));
    or_empty(peak, |(rating, basho)| {
        format!("{}: {} in {basho}", joined(["peak", since], " "), rating.whole())
    })
}

fn techniques(counts: &[(&str, usize)]) -> String {
    let total: usize = counts.iter().map(|&(_, count)| count).sum();
    let share =
        |&(name, count): &(&str, usize)| format!("{name} {:.0}%", count as f64 * 100.0 / total as f64);
    list(counts.iter().take(TECHNIQUES_SHOWN).map(share))
}

/// What the totals leave out.
fn caveats(person: &Person, biography: &Biography, is_whole: bool, newest: Basho) -> Vec<String> {
    let mut years: Vec<u32> = biography.career.iter().map(|row| row.basho.year()).collect();
    years.dedup();
    let (Some(first), Some(last)) = (biography.career.first(), biography.career.last()) else {
        return vec!["He is on no stored banzuke.".into()];
    };
    let mut caveats = Vec::new();
    if !is_whole {
        let runs = years.chunk_by(|year, next| year + 1 == *next);
        let covered = list(runs.filter_map(|run| Some(range(run.first()?, run.last()?))));
        let from = person.facts.debut.map_or(first.basho, |debut| debut.min(first.basho));
        let to = person.facts.retired.unwrap_or(newest).max(last.basho);
        caveats.push(format!(
            "The tables hold only part of his career: these totals cover his stored basho in {covered}. \
             For the rest, {}. With `--bouts off` it takes one request a basho, and brings his ranks, records and titles.",
            Which::Range(from, to).fetch_advice()
        ));
    }
    let ranked = biography.career.iter().filter(|row| row.entry.division.is_ranked());
    let unrecorded = ranked.filter(|row| row.entry.record.is_none()).count();
    let (stored, in_records) = biography.stored_bouts(Basho::MIN);
    let gaps = [
        (unrecorded > 0).then(|| format!("{} no record.", counted(unrecorded, "basho has", "basho have"))),
        (0 < stored && stored < in_records).then(|| {
            format!("Kinboshi, rating and kimarite rest on the {stored} of his {in_records} bouts that are stored.")
        }),
    ];
    caveats.extend(Some(joined(gaps.into_iter().flatten(), " ")).filter(|text| !text.is_empty()));
    caveats
}

fn write_career(page: &mut TextPage, career: &[Career], top: Option<NonZeroUsize>) {
    let line = |row: &Career| {
        let entry = &row.entry;
        let kinboshi = row.kinboshi.filter(|&count| count > 0).map(|count| format!("{count} kinboshi"));
        let prizes = entry.awards.iter().copied().filter(|&award| award != Award::Yusho);
        let awards = row.has_title().then_some(Award::Yusho).into_iter().chain(prizes);
        let honours = awards.map(|award| words::award(award).to_owned()).chain(kinboshi);
        let style = if row.has_title() { Style::Bold } else { Style::Plain };
        [
            cell(row.basho).styled(Style::Dim),
            cell(&entry.rank).styled(style),
            cell(entry.strip.as_str()),
            Cell::of(entry.record.filter(|_| entry.division.is_ranked())).styled(style),
            Cell::of(row.rating_after.map(Decimal::whole)),
            cell(list(honours)).styled(Style::Notable),
        ]
    };
    if !career.is_empty() {
        page.gap();
        let shown = excerpt::latest(page, career, top, "basho");
        let columns = [
            ("Basho", Left),
            ("Rank", Left),
            ("Days", Left),
            ("Record", Right),
            ("Rating", Right),
            ("", Left),
        ];
        page.table(&TextTable::new(columns, shown.iter().map(line)));
    }
}
