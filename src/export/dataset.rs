//! The tables that can be exported, stored or worked out.

use std::fmt;

use super::rikishi_bout::RikishiBout;
use crate::analysis::{Career, Kimarite, Matchup, Tabular};
use crate::store::{Column, Table, tables};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dataset {
    Matchups,
    Careers,
    RikishiBouts,
    Kimarite,
    Stored(&'static Table),
}

impl Dataset {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Matchups, Self::Careers, Self::RikishiBouts, Self::Kimarite]
            .into_iter()
            .chain(tables::ALL.map(Self::Stored))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Matchups => Matchup::TABLE,
            Self::Careers => Career::TABLE,
            Self::RikishiBouts => RikishiBout::TABLE,
            Self::Kimarite => Kimarite::TABLE,
            Self::Stored(table) => table.name,
        }
    }

    pub fn columns(self) -> &'static [Column] {
        match self {
            Self::Matchups => Matchup::COLUMNS,
            Self::Careers => Career::COLUMNS,
            Self::RikishiBouts => RikishiBout::COLUMNS,
            Self::Kimarite => Kimarite::COLUMNS,
            Self::Stored(table) => table.columns,
        }
    }

    pub fn position(self, column: &str) -> Option<usize> {
        self.columns().iter().position(|other| other.name == column)
    }

    /// The names of the columns that tell one row from another.
    pub fn key(self) -> Vec<&'static str> {
        match self {
            Self::Matchups => Matchup::KEY.into(),
            Self::Careers => Career::KEY.into(),
            Self::RikishiBouts => RikishiBout::KEY.into(),
            Self::Kimarite => Kimarite::KEY.into(),
            Self::Stored(table) => table.key.iter().map(|&at| table.columns[at].name).collect(),
        }
    }
}

impl fmt::Debug for Dataset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
