//! Answers for a reader at a terminal: a basho's day, a wrestler, a rivalry, a stable, the ratings or a forecast.

pub mod backtest;
pub mod basis;
mod brief;
mod cards;
mod chances;
mod day;
mod diary;
pub mod forecast;
pub mod identity;
pub mod lookup;
pub mod ratings;
mod rivalry;
mod stable;
mod standings;
pub mod text;
pub mod words;
mod wrestler;

use std::num::NonZeroUsize;

use serde::Serialize;

pub use self::day::DayRequest;
pub use self::text::page::TextPage;
use crate::analysis::{Biography, Subject};
use crate::model::{Error, Which};
use crate::store::DataDir;

/// The keys under `--json`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Json {
    Day(day::Json),
    Wrestler(wrestler::Json),
    Diary(Box<diary::Json>),
    Rivalry(Box<rivalry::Json>),
    Stable(stable::Json),
}

pub fn basho(page: &mut TextPage, dir: &DataDir, request: &DayRequest) -> Result<Json, Error> {
    day::show(page, dir, request).map(Json::Day)
}

/// A wrestler, two of them or a stable, whichever the words name. `top` is how many lines their table gets.
pub fn named(
    page: &mut TextPage,
    dir: &DataDir,
    words: &[String],
    which: Option<Which>,
    top: Option<NonZeroUsize>,
) -> Result<Json, Error> {
    let (subject, lookup) = lookup::look_up(dir, words, which)?;
    let tournament = &lookup.tournament;
    Ok(match subject {
        Subject::Stable(name, last) => Json::Stable(stable::show(page, &name, last, tournament, top)?),
        Subject::Rivalry(found) => {
            let only = which.map(|_| tournament.data.basho);
            Json::Rivalry(rivalry::show(page, &found, lookup, only, top)?.into())
        }
        Subject::Wrestler(found) => {
            let biography = lookup.biography.unwrap_or_else(|| Biography::new(found.person.rid));
            match which {
                Some(_) => Json::Diary(diary::show(page, &found, biography, tournament, top)?.into()),
                None => Json::Wrestler(wrestler::show(page, &found, biography, lookup.history, top)),
            }
        }
    })
}
