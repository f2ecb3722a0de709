//! `sumodata ratings`: a basho's wrestlers, from the highest rating down.

use std::num::NonZeroUsize;

use serde::Serialize;

use super::basis;
use super::text::page::TextPage;
use super::text::style::Style;
use super::text::table::Align::{Left, Right};
use super::text::table::{Cell, TextTable, cell};
use super::words::{self, known};
use crate::analysis::{Analysed, BoutHistory, Decimal, Matchups, Rated, Span, analyse_one, leaderboard};
use crate::model::{Basho, Day, Division, Error, Rid, Which};
use crate::store::DataDir;

#[derive(Serialize)]
pub struct Json {
    basho: Basho,
    /// The last day that the ratings know of.
    day: Option<Day>,
    ratings: Vec<RatingRow>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct RatingRow {
    rid: Rid,
    shikona_ja: Option<String>,
    shikona_en: Option<String>,
    division: Division,
    rank: Option<String>,
    rating: Decimal,
    deviation: Decimal,
    change: Option<Decimal>,
    out_since: Option<Day>,
}

/// The men who are listed.
struct RatingList {
    basho: Basho,
    history: Span,
    bout_history: BoutHistory,
    men: Vec<Rated>,
    /// The last day with a stored bout.
    last_day: Option<Day>,
    /// The same, but for a playoff that none of these men was in.
    their_last_day: Option<Day>,
}

/// The `top` wrestlers. `None` stands for the newest basho, and for every division.
pub fn show(
    page: &mut TextPage,
    dir: &DataDir,
    which: Option<Which>,
    division: Option<Division>,
    top: NonZeroUsize,
) -> Result<Json, Error> {
    let list = analyse_one(dir, which, Matchups::None, |analysed| RatingList::of(&analysed, division, top))?;
    let basho = list.basho;
    if list.men.is_empty() {
        return Err(Error::Failed(match division {
            Some(division) => format!(
                "{basho} has no ranked wrestler in {division}; leave out --division to list those that it has"
            ),
            None => format!("no wrestler of {basho} is stored; {}", Which::One(basho).fetch_advice()),
        }));
    }
    write(page, &list, division);
    let consequence = "a rating goes by rank there, and is rough";
    let notes =
        Vec::from_iter(list.bout_history.to_fetch.map(|basho| basis::missing_bouts(basho, consequence)));
    basis::write_notes(page, &notes);
    Ok(Json { basho, notes, day: list.last_day, ratings: list.men.iter().map(RatingRow::of).collect() })
}

impl RatingList {
    fn of(analysed: &Analysed, division: Option<Division>, top: NonZeroUsize) -> Self {
        let mut men = leaderboard(analysed);
        men.retain(|man| division.is_none_or(|division| man.entry.division == division));
        men.truncate(top.get());
        let pairings = || analysed.data.bouts.iter().map(|bout| &bout.pairing);
        let is_listed = |(_, rid)| men.iter().any(|man| man.entry.rid == rid);
        let theirs =
            pairings().rfind(|pairing| !pairing.day.is_playoff() || pairing.wrestlers().any(is_listed));
        Self {
            basho: analysed.data.basho,
            history: analysed.history,
            bout_history: analysed.bout_history,
            last_day: pairings().next_back().map(|pairing| pairing.day),
            their_last_day: theirs.map(|pairing| pairing.day),
            men,
        }
    }
}

impl RatingRow {
    fn of(&Rated { ref entry, rating, deviation, change, out_since }: &Rated) -> Self {
        Self {
            rid: entry.rid,
            shikona_ja: known(&entry.shikona.ja),
            shikona_en: known(&entry.shikona.en),
            division: entry.division,
            rank: known(entry.rank.as_str()),
            rating,
            deviation,
            change,
            out_since,
        }
    }
}

fn write(page: &mut TextPage, list: &RatingList, division: Option<Division>) {
    let of_whom = division.map_or_else(|| "Ratings".into(), |division| format!("{division} ratings"));
    let knows_changes = list.men.iter().any(|man| man.change.is_some());
    let when = match list.their_last_day {
        _ if !knows_changes => "before day 1".into(),
        None => "before any stored bout".into(),
        Some(Day::PLAYOFF) => "after the playoffs".into(),
        Some(day) => format!("after day {day}"),
    };
    page.heading(&format!("{of_whom} in {}, {when}", list.basho));
    page.gap();

    let rows = (1..).zip(&list.men).map(|(place, man): (u32, _)| {
        let (entry, change) = (&man.entry, man.change.map(Decimal::whole));
        [
            cell(place).styled(Style::Dim),
            cell(&entry.rank),
            cell(words::name(&entry.shikona, entry.rid)),
            cell(words::kanji(&entry.shikona)),
            cell(man.rating.whole()).styled(Style::Bold),
            cell(man.deviation.whole()),
            Cell::of(change.map(words::change)).styled(if change < Some(0) {
                Style::Bad
            } else {
                Style::Good
            }),
            Cell::of(man.out_since.map(words::out_since)).styled(Style::Dim),
        ]
    });
    let columns = [
        ("", Right),
        ("Rank", Left),
        ("Wrestler", Left),
        ("", Left),
        ("Rating", Right),
        ("+/-", Right),
        ("Change", Right),
        ("", Left),
    ];
    page.table(&TextTable::new(columns, rows));

    page.gap();
    let basis = basis::of_ratings(list.history, list.bout_history);
    let change = if knows_changes {
        "The change is what his bouts in this basho have added."
    } else {
        "Their bouts in this basho are not stored."
    };
    page.paragraph(Style::Dim, &format!("From {basis}. +/- is one standard deviation. {change}"));
}
