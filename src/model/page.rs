//! The site's pages.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{Basho, Day, Expected, Rid};

/// The address in every `source_url`, whichever mirror served the page.
pub const SITE: &str = "https://sumodb.sumogames.de";

/// A page of the site. Its text is its path and query.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay, DeserializeFromStr)]
pub enum Page {
    Banzuke(Basho),
    Results(Basho, Day),
    Rikishi(Rid),
}

impl Page {
    /// The path of the newest banzuke, whichever that is.
    pub const LATEST_BANZUKE: &str = "Banzuke.aspx";
    /// The banzuke, fifteen days and the playoffs.
    pub const MOST_IN_A_BASHO: usize = 17;

    /// The banzuke, then every day that a basho can have.
    pub fn all_of(basho: Basho) -> impl Iterator<Item = Self> {
        std::iter::once(Self::Banzuke(basho)).chain(Self::days_of(basho))
    }

    pub fn days_of(basho: Basho) -> impl Iterator<Item = Self> {
        Day::all().map(move |day| Self::Results(basho, day))
    }

    pub fn day(self) -> Option<Day> {
        if let Self::Results(_, day) = self { Some(day) } else { None }
    }

    pub fn url(self) -> String {
        format!("{SITE}/{self}")
    }

    pub fn basho(self) -> Option<Basho> {
        match self {
            Self::Banzuke(basho) | Self::Results(basho, _) => Some(basho),
            Self::Rikishi(_) => None,
        }
    }

    fn from_link(link: &str) -> Option<Self> {
        let (path, query) = link.split_once('?')?;
        let query = query.split('#').next()?;
        let value = |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key));
        Some(match path.rsplit('/').next()? {
            "Banzuke.aspx" => Self::Banzuke(value("b=")?.parse().ok()?),
            "Results.aspx" => Self::Results(value("b=")?.parse().ok()?, value("d=")?.parse().ok()?),
            "Rikishi.aspx" => Self::Rikishi(value("r=")?.parse().ok()?),
            _ => return None,
        })
    }
}

impl FromStr for Page {
    type Err = Expected;

    /// Reads a link, relative or whole.
    fn from_str(link: &str) -> Result<Self, Expected> {
        Self::from_link(link.trim()).ok_or(Expected("a page such as Banzuke.aspx?b=202601"))
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Banzuke(basho) => write!(f, "Banzuke.aspx?b={basho}"),
            Self::Results(basho, day) => write!(f, "Results.aspx?b={basho}&d={day}"),
            Self::Rikishi(rid) => write!(f, "Rikishi.aspx?r={rid}"),
        }
    }
}
