//! `sumodata ratings`: a basho's wrestlers, from the highest rating down.

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use serde::Serialize;

use super::page::Page;
use super::style::Style;
use super::table::Align::{Left, Right};
use super::table::{Table, cell};
use super::words;
use crate::analysis::rating::{Rating, Ratings};
use crate::analysis::{Analysed, Career, Decimal, Matchups, Span, analyse_one};
use crate::model::Error;
use crate::model::{Basho, Day, Division, Rid, Shikona, Which};
use crate::store::DataDir;

#[derive(Serialize)]
pub struct Json {
    basho: Basho,
    /// The last day that the ratings know of.
    day: Option<Day>,
    ratings: Vec<Rated>,
    #[serde(skip)]
    history: Span,
}

#[derive(Serialize)]
struct Rated {
    rid: Rid,
    shikona_ja: Option<String>,
    shikona_en: Option<String>,
    division: Division,
    rank: Option<String>,
    rating: Decimal,
    deviation: Decimal,
    change: Decimal,
    #[serde(skip)]
    shikona: Shikona,
}

/// The `top` wrestlers. `None` stands for the newest basho, and for every division.
pub fn show(
    page: &mut Page,
    dir: &DataDir,
    which: Option<Which>,
    division: Option<Division>,
    top: NonZeroUsize,
) -> Result<Json, Error> {
    let mut json = analyse_one(dir, which, Matchups::None, |analysed| everyone(&analysed))?;
    let basho = json.basho;
    if json.ratings.is_empty() {
        return Err(Error::Failed(format!(
            "no wrestler of {basho} is stored; fetch them with `sumodata --basho {basho}`"
        )));
    }
    if let Some(division) = division {
        json.ratings.retain(|man| man.division == division);
        if json.ratings.is_empty() {
            return Err(Error::Failed(format!(
                "{basho} has no ranked wrestler in {division}; leave out --division to list those that it has"
            )));
        }
    }
    json.ratings.truncate(top.get());
    write(page, &json, division);
    Ok(json)
}

/// Men with the same rating stay in the order of the banzuke.
fn everyone(analysed: &Analysed) -> Json {
    let mut ratings: Vec<_> =
        analysed.roster().into_iter().filter_map(|man| rated(man, analysed.ratings)).collect();
    ratings.sort_by_key(|man| Reverse(man.rating));
    let day = analysed.data.bouts.last().map(|bout| bout.pairing.day);
    Json { basho: analysed.data.basho, day, ratings, history: analysed.history }
}

fn rated(Career { entry, rating_after, .. }: Career, ratings: &Ratings) -> Option<Rated> {
    let Rating { deviation, .. } = ratings.of(entry.rid)?;
    let known = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    Some(Rated {
        rid: entry.rid,
        shikona_ja: known(&entry.shikona.ja),
        shikona_en: known(&entry.shikona.en),
        division: entry.division,
        rank: known(entry.rank.as_str()),
        rating: rating_after?,
        deviation: Decimal::rounded(deviation, 1),
        change: Decimal::rounded(ratings.change(entry.rid)?, 1),
        shikona: entry.shikona,
    })
}

fn write(page: &mut Page, json: &Json, division: Option<Division>) {
    let of_whom = division.map_or_else(|| "Ratings".into(), |division| format!("{division} ratings"));
    let when = match json.day {
        None => "before any stored bout".into(),
        Some(Day::PLAYOFF) => "after the playoffs".into(),
        Some(day) => format!("after day {day}"),
    };
    page.heading(&format!("{of_whom} in {}, {when}", json.basho));
    page.gap();

    let whole = |points: Decimal| points.to_f64().round() as i64;
    let rows = (1..).zip(&json.ratings).map(|(place, man): (u32, _)| {
        let change = whole(man.change);
        [
            cell(place).styled(Style::Dim),
            cell(man.rank.as_deref().unwrap_or_default()),
            cell(words::name(&man.shikona, man.rid)),
            cell(words::kanji(&man.shikona)),
            cell(whole(man.rating)).styled(Style::Bold),
            cell(whole(man.deviation)),
            cell(format!("{change:+}")).styled(if change < 0 { Style::Bad } else { Style::Good }),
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
    ];
    page.table(&Table::new(columns, rows));

    page.gap();
    let note = format!(
        "From {}. +/- is one standard deviation. The change is since his previous basho, or since his \
         starting rating if none is stored.",
        words::stored(json.history)
    );
    page.paragraph(Style::Dim, &note);
}
