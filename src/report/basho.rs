//! The page about one basho.

use askama::Template;

use super::banzuke::{self, Section};
use super::extent::Extent;
use super::health::Health;
use super::honours::Honours;
use super::kimarite::Techniques;
use super::race::Race;
use super::roster::Wrestler;
use super::words;
use crate::model::{BashoData, Mark, Status};

#[derive(Template)]
#[template(path = "basho.html", config = "src/report/askama.toml")]
pub struct BashoPage<'a> {
    name: String,
    /// Where and when it was held.
    setting: Vec<String>,
    status: Option<Status>,
    has_banzuke: bool,
    extent: Extent,
    honours: Honours<'a>,
    race: Option<Race<'a>>,
    sections: Vec<Section<'a>>,
    techniques: Techniques,
    health: &'a Health,
}

impl<'a> BashoPage<'a> {
    pub fn new(stored: &BashoData, wrestlers: &'a [Wrestler], health: &'a Health) -> Self {
        let setting = stored.info.iter().flat_map(|info| {
            let dates = info.start.zip(info.end).map(|(start, end)| words::dates(start, end));
            [dates.unwrap_or_default(), info.venue.to_string(), info.city.to_string()]
        });
        Self {
            name: words::basho_name(stored),
            setting: setting.filter(|part| !part.is_empty()).collect(),
            status: stored.info.as_ref().map(|info| info.status),
            has_banzuke: !stored.entries.is_empty(),
            extent: Extent::of(stored),
            honours: Honours::of(wrestlers),
            race: Race::of(wrestlers),
            sections: banzuke::sections(wrestlers),
            techniques: Techniques::of(&stored.bouts),
            health,
        }
    }

    /// The race, while it is still open.
    fn open_race(&self) -> Option<&Race<'a>> {
        self.race.as_ref().filter(|_| self.status == Some(Status::Running))
    }
}
