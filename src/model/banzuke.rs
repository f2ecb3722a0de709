//! The banzuke: who was ranked where, and how they fared.

use std::collections::BTreeSet;

use chrono::{Days, NaiveDate};
use serde_with::SerializeDisplay;
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::{
    Basho, Bio, Day, Division, Measure, NotOneOf, Rank, Record, Rid, Shikona, Strip, Text, not_one_of,
};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantNames,
    SerializeDisplay,
)]
#[strum(serialize_all = "snake_case", const_into_str, parse_err_ty = NotOneOf, parse_err_fn = not_one_of::<Self>)]
pub enum Status {
    Announced,
    Running,
    Finished,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantNames,
    SerializeDisplay,
)]
#[strum(serialize_all = "snake_case", const_into_str, parse_err_ty = NotOneOf, parse_err_fn = not_one_of::<Self>)]
pub enum Award {
    Yusho,
    YushoDoten,
    JunYusho,
    GinoSho,
    ShukunSho,
    KantoSho,
}

/// One wrestler in one basho.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub rid: Rid,
    pub division: Division,
    pub rank: Rank,
    /// Counts from 1 down the six divisions.
    pub order: Option<u32>,
    pub highest_so_far: Text,
    pub shikona: Shikona,
    pub heya: Text,
    /// The birthplace as this banzuke gives it.
    pub shusshin: Text,
    pub height_cm: Option<Measure>,
    pub weight_kg: Option<Measure>,
    pub record: Option<Record>,
    pub awards: Vec<Award>,
    pub strip: Strip,
}

/// An entry, with the rest of what the banzuke page says about the wrestler.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing {
    pub entry: Entry,
    /// The rank cell and the side's letter: `Ye`, `M1w`, `TDe`.
    pub short_rank: Text,
    pub bio: Bio,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BashoInfo {
    pub basho: Basho,
    pub name: Text,
    pub city: Text,
    pub venue: Text,
    pub start: Option<NaiveDate>,
    pub end: Option<NaiveDate>,
    pub status: Status,
}

impl BashoInfo {
    pub fn is_finished(&self) -> bool {
        self.status == Status::Finished
    }

    /// The last day's date, or a later one where the site gives none.
    pub fn over_by(&self) -> NaiveDate {
        self.end.unwrap_or_else(|| self.basho.surely_over())
    }

    /// A day's date, where the basho's dates leave no doubt about it. Old basho paused for rain.
    pub fn date_of(&self, day: Day) -> Option<NaiveDate> {
        let nth = |day: Day| self.start?.checked_add_days(Days::new(day.number() as u64 - 1));
        if day.is_playoff() { self.end } else { nth(day).filter(|_| nth(Day::LAST) == self.end) }
    }
}

/// What a banzuke page says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Banzuke {
    pub info: BashoInfo,
    /// From the top down: the six divisions, Shinjo, Mae-zumo, Banzuke-gai.
    pub listings: Vec<Listing>,
    /// The days that the day table lists.
    pub days: BTreeSet<Day>,
    /// Every basho that the site has.
    pub menu: BTreeSet<Basho>,
    /// What could not be read.
    pub oddities: Vec<String>,
}

impl Banzuke {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.listings.iter().map(|listing| &listing.entry)
    }
}
