//! One basho's pages, all read before any row of it is written.

use std::collections::BTreeSet;

use tracing::{info, warn};

use super::copies::{Copies, copy_of};
use super::source::Source;
use crate::audit::Audit;
use crate::commands::Error;
use crate::model::{Banzuke, Basho, BashoData, Bout, Day, Event, Fetched, Origin, Page, Results};
use crate::store::{Changeset, Mode};

const ODDITIES_SHOWN: usize = 10;

/// What becomes of stored rows that the pages no longer have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Writing {
    /// They are kept, with a warning.
    Upsert,
    /// They are removed, on the pages that were read.
    ReplacePages,
    /// They are removed, on every day of the events that were read.
    Force,
}

pub struct Harvest {
    pub banzuke: Fetched<Banzuke>,
    /// The days of the day table, with a playoff that only the last day's page shows.
    listed: BTreeSet<Day>,
    pub days: Vec<Fetched<Results>>,
    /// Stored bouts that stand for days which were not read.
    pub held: Vec<Bout>,
    writing: Writing,
}

impl Harvest {
    pub fn new(banzuke: Fetched<Banzuke>, writing: Writing) -> Self {
        Self { listed: banzuke.content.days.clone(), banzuke, days: Vec::new(), held: Vec::new(), writing }
    }

    pub fn basho(&self) -> Basho {
        self.banzuke.content.info.basho
    }

    /// Follows the day table.
    pub fn read_days(
        &mut self,
        source: &mut Source,
        mut copies: Copies,
        wanted: impl Fn(Day) -> bool,
        vet: impl Fn(&Results) -> Result<(), String>,
    ) -> Result<(), Error> {
        let (basho, banzuke) = (self.basho(), &self.banzuke.content);
        if self.listed.is_empty() && banzuke.info.is_finished() {
            warn!(
                "{basho} has no day table: the site has no daily results, and whether there was a playoff cannot be told"
            );
        }
        for day in Day::all() {
            if !self.listed.contains(&day) || !wanted(day) {
                continue;
            }
            match source.results(banzuke, day, copies.days.remove(&day), &vet)? {
                Some(results) => {
                    let Results { date, lists_playoff, .. } = results.content;
                    let is_last = day == Day::LAST || date.is_some() && date == banzuke.info.end;
                    self.listed.extend((is_last && lists_playoff).then_some(Day::PLAYOFF));
                    self.days.push(results);
                }
                None if banzuke.info.is_finished() => {
                    warn!("{} is listed, but empty", Page::Results(basho, day).url())
                }
                None => info!("{basho}: day {day} is not published yet"),
            }
        }
        // An update that read nothing new does not repeat what the user cannot mend.
        if self.writing != Writing::ReplacePages || self.days.iter().any(|day| !day.origin.cached) {
            self.warn_of_unlisted_days();
        }
        Ok(())
    }

    fn warn_of_unlisted_days(&self) {
        let last_fought = self.banzuke.content.last_fought_day();
        let unlisted = Day::regular().filter(|day| Some(*day) <= last_fought && !self.listed.contains(day));
        let days = unlisted.map(|day| day.to_string()).collect::<Vec<_>>().join(", ");
        if !days.is_empty() {
            warn!("{}: the site has no results for days that the strips cover: {days}", self.basho());
        }
    }

    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        std::iter::once(self.banzuke.origin).chain(self.days.iter().map(|day| day.origin))
    }

    pub fn rows(&self) -> usize {
        2 * self.banzuke.content.listings.len()
            + self.days.iter().map(|day| day.content.bouts.len()).sum::<usize>()
    }

    /// The pages that are not `stale`, to be used again.
    pub fn into_copies(self, stale: &BTreeSet<Page>) -> Copies {
        let days = self.days.into_iter().filter(|day| !stale.contains(&day.origin.page));
        Copies {
            banzuke: (!stale.contains(&self.banzuke.origin.page)).then(|| copy_of(self.banzuke)),
            days: days.map(|day| (day.content.day, copy_of(day))).collect(),
        }
    }

    pub fn audit(&self) -> Audit {
        let mut data = BashoData {
            info: Some(self.banzuke.content.info.clone()),
            days: self.listed.iter().map(|&day| (day, None)).collect(),
            entries: self.banzuke.content.entries().cloned().collect(),
            bouts: self.held.clone(),
            ..BashoData::empty(self.basho())
        };
        self.days.iter().for_each(|page| data.replace_day(&page.content));
        Audit::of(&data)
    }

    /// Patches for the tables that are keyed by basho or event.
    pub fn changes(&self) -> Changeset {
        let (basho, info, origin) = (self.basho(), &self.banzuke.content.info, self.banzuke.origin);
        let mut changes = Changeset::default();
        changes.add_banzuke(&self.banzuke, replace_if(self.writing != Writing::Upsert));

        let held_days: BTreeSet<Day> = self.held.iter().map(|bout| bout.pairing.day).collect();
        for day in Day::all() {
            let is_held = held_days.contains(&day);
            if !self.listed.contains(&day) {
                if !is_held {
                    let replaces = self.writing_of(Event::of(basho, day)) != Writing::Upsert;
                    changes.add_unlisted_day(basho, day, replace_if(replaces), origin);
                }
            } else if let Some(date) = self.last_date().filter(|_| day.is_playoff()) {
                changes.add_listed_day(basho, day, Some(date), Mode::Upsert);
            } else {
                changes.add_listed_day(basho, day, info.date_of(day).filter(|_| is_held), Mode::IfAbsent);
            }
        }
        for event in [Event::regular(basho), Event::of(basho, Day::PLAYOFF)] {
            self.add_event(event, &mut changes);
        }
        changes
    }

    fn add_event(&self, event: Event, changes: &mut Changeset) {
        let writing = self.writing_of(event);
        if event.is_playoff && self.pages_of(event).next().is_none() {
            return;
        }
        for page in self.pages_of(event) {
            changes.add_results(page, replace_if(writing != Writing::Upsert));
        }
        let is_of_event = |day: &Day| day.is_playoff() == event.is_playoff && self.listed.contains(day);
        for day in Day::all().filter(|day| !is_of_event(day)) {
            changes.add_day_without_bouts(
                event,
                day,
                replace_if(writing == Writing::Force),
                self.banzuke.origin,
            );
        }
    }

    fn pages_of(&self, event: Event) -> impl Iterator<Item = &Fetched<Results>> {
        self.days.iter().filter(move |page| page.content.day.is_playoff() == event.is_playoff)
    }

    /// `--force` never replaces an event with nothing.
    fn writing_of(&self, event: Event) -> Writing {
        let is_empty = self.pages_of(event).all(|page| page.content.bouts.is_empty());
        if self.writing == Writing::Force && is_empty { Writing::Upsert } else { self.writing }
    }

    fn last_date(&self) -> Option<chrono::NaiveDate> {
        self.banzuke.content.info.end.or_else(|| self.days.iter().filter_map(|day| day.content.date).max())
    }

    pub fn warn_of_oddities(&self) {
        warn_of_oddities(self.banzuke.origin.page, &self.banzuke.content.oddities);
        for day in &self.days {
            warn_of_oddities(day.origin.page, &day.content.oddities);
        }
    }
}

fn replace_if(replaces: bool) -> Mode {
    if replaces { Mode::Replace } else { Mode::Upsert }
}

pub fn warn_of_oddities(page: Page, oddities: &[String]) {
    for oddity in oddities.iter().take(ODDITIES_SHOWN) {
        warn!("{}: {oddity}", page.url());
    }
    if oddities.len() > ODDITIES_SHOWN {
        warn!("{}: and {} more like these", page.url(), oddities.len() - ODDITIES_SHOWN);
    }
}
