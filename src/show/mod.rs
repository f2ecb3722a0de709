//! Answers for a reader at a terminal: a basho's day, a wrestler, a rivalry, or the ratings.

pub mod backtest;
mod cards;
mod day;
mod identity;
mod lookup;
mod page;
pub mod ratings;
mod rivalry;
mod standings;
mod style;
mod table;
pub mod words;
mod wrap;
mod wrestler;

use serde::Serialize;

pub use self::page::Page;
use crate::analysis::AsOf;
use crate::model::{Division, Error, Which};
use crate::store::DataDir;

/// The keys under `--json`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Json {
    Day(day::Json),
    Wrestler(wrestler::Json),
    Rivalry(Box<rivalry::Json>),
}

/// `None` stands for the newest basho, its last day with a result, and every division.
pub fn basho(
    page: &mut Page,
    dir: &DataDir,
    which: Option<Which>,
    as_of: AsOf,
    division: Option<Division>,
) -> Result<Json, Error> {
    day::show_day(page, dir, which, as_of, division).map(Json::Day)
}

/// His career, or his bouts with one opponent.
pub fn wrestler(page: &mut Page, dir: &DataDir, name: &str, opponent: Option<&str>) -> Result<Json, Error> {
    let mut lookup = lookup::look_up(dir, name, opponent)?;
    Ok(match lookup.opponent.take() {
        Some(opponent) => Json::Rivalry(rivalry::show_rivalry(page, lookup, opponent)?.into()),
        None => Json::Wrestler(wrestler::show_wrestler(page, lookup)),
    })
}
