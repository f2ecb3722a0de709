//! The page about one basho.

use askama::Template;

use super::banzuke::{self, DivisionRows};
use super::chances::{self, TitleChances};
use super::extent::Extent;
use super::health::Health;
use super::honours::Honours;
use super::kimarite::Techniques;
use super::predicted::Predicted;
use super::race::Race;
use super::ratings::TopRatings;
use super::roster::Wrestler;
use super::today::{self, Today};
use super::{days, words};
use crate::analysis::{AsOf, Tournament, has_bouts_to_fetch};
use crate::audit::Audit;
use crate::forecast::Forecaster;
use crate::model::{Day, Division, Side, Status, Which};

#[derive(Template)]
#[template(path = "basho.html", config = "src/report/askama.toml")]
pub struct BashoPage<'a> {
    name: String,
    /// Where and when it was held.
    setting: Vec<String>,
    status: Status,
    /// The day that decided the Makuuchi title.
    decided_on: Option<Day>,
    tournament: &'a Tournament,
    has_banzuke: bool,
    extent: Extent,
    /// Empty once the basho is over.
    today: Vec<Today>,
    honours: Honours<'a>,
    ratings: TopRatings,
    chances: Option<TitleChances>,
    predicted: Option<Predicted>,
    race: Option<Race<'a>>,
    sections: Vec<DivisionRows<'a>>,
    techniques: Techniques,
    health: &'a Health,
}

impl<'a> BashoPage<'a> {
    pub fn new(
        tournament: &'a Tournament,
        forecaster: &Forecaster,
        predicted: Option<Predicted>,
        ratings: TopRatings,
        wrestlers: &'a [Wrestler],
        audit: &Audit,
        health: &'a Health,
    ) -> Self {
        let (stored, account) = (&tournament.data, tournament.account());
        let makuuchi = account.division(Division::Makuuchi, AsOf::Now);
        let last_day = account.last_day(Division::Makuuchi);
        let setting = stored.info.iter().flat_map(|info| {
            let dates = info.start.zip(info.end).map(|(start, end)| words::dates(start, end));
            [dates.unwrap_or_default(), info.venue.to_string(), info.city.to_string()]
        });
        Self {
            name: words::basho_name(stored),
            setting: setting.filter(|part| !part.is_empty()).collect(),
            status: makuuchi.status,
            decided_on: makuuchi.title.and_then(|title| title.day),
            tournament,
            has_banzuke: !stored.entries.is_empty(),
            extent: Extent::of(audit, account.is_over()),
            honours: Honours::of(wrestlers),
            chances: TitleChances::of(forecaster, last_day)
                .filter(|_| last_day.is_some() || !makuuchi.is_over()),
            predicted,
            race: Race::of(wrestlers),
            sections: banzuke::sections(wrestlers),
            techniques: Techniques::of(&stored.bouts),
            ratings,
            today: Today::of_each_division(tournament),
            health,
        }
    }

    /// The day, the most wins in Makuuchi and who has them, while the race is open.
    fn lead(&self) -> Option<(Day, usize, Vec<String>)> {
        let makuuchi = self.today.iter().find(|today| today.division == Division::Makuuchi)?;
        let (wins, leaders) = makuuchi.leaders()?;
        Some((makuuchi.day?, wins, leaders))
    }

    /// While the basho runs, the race is the news.
    fn opens_with_race(&self) -> bool {
        !self.today.is_empty() && self.chances.is_some()
    }

    /// The basho, if a download would bring its bouts.
    fn to_fetch(&self) -> Option<Which> {
        let stored = &self.tournament.data;
        has_bouts_to_fetch(stored).then_some(Which::One(stored.basho))
    }

    fn has_cards(&self) -> bool {
        self.today.iter().any(|today| !today.cards.is_empty())
    }

    /// Until the basho is over, a lack of champions is no news.
    fn shows_honours(&self) -> bool {
        !self.honours.is_empty() || self.today.is_empty()
    }
}
