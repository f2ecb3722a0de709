//! A basho as the tables will have it, once the pages that a run has read are written. No I/O.

use std::collections::BTreeSet;

use chrono::NaiveDate;

use super::content::{Content, Origin, ReadPage};
use super::plan::Goal;
use crate::model::{Banzuke, Basho, BashoData, BashoInfo, Day, Event, Page, Results};
use crate::store::{Changeset, Mode, PageWrite};

pub struct Revision {
    /// The stored rows, with each page's in place of those that it replaces.
    pub data: BashoData,
    pub pages: Vec<ReadPage>,
    /// The days that the site lists, as far as is known.
    pub listed: BTreeSet<Day>,
    /// Days that are gone from the site, and go from the tables.
    removed_days: BTreeSet<Day>,
    /// What the user should know, by the page that it is about.
    pub warnings: Vec<(Page, String)>,
    goal: Goal,
    has_left_menu: bool,
}

impl Revision {
    pub fn new(stored: BashoData, goal: Goal) -> Self {
        let listed = stored.days.keys().copied().collect();
        Self {
            data: stored,
            pages: Vec::new(),
            listed,
            removed_days: BTreeSet::new(),
            warnings: Vec::new(),
            goal,
            has_left_menu: false,
        }
    }

    pub fn basho(&self) -> Basho {
        self.data.basho
    }

    /// The basho's last day, once it is finished.
    pub fn ended_on(&self) -> Option<NaiveDate> {
        self.data.info.as_ref().filter(|info| info.is_finished()).map(BashoInfo::over_by)
    }

    pub fn banzuke(&self) -> Option<(&Banzuke, &ReadPage)> {
        self.pages.iter().find_map(|page| Some((page.content.banzuke()?, page)))
    }

    /// Whether the site has answered that it has no such basho.
    pub fn is_absent(&self) -> bool {
        self.pages.iter().any(|read| read.page == Page::Banzuke(self.basho()) && read.content.is_empty())
    }

    /// For a basho that is known to be gone with no page to say so.
    pub fn withdraw(mut self) -> Self {
        self.has_left_menu = true;
        self
    }

    /// Whether the basho's rows go. Fought bouts go only with `--force`.
    pub fn is_withdrawn(&self) -> bool {
        let BashoData { info, entries, bouts, .. } = &self.data;
        let is_stored = info.is_some() || !entries.is_empty() || !bouts.is_empty();
        let was_asked = self.pages.iter().all(|read| read.origin == Origin::Site);
        self.has_left_menu || self.goal.is_forced() && self.is_absent() && was_asked && is_stored
    }

    /// Whether this is the last day's page, with a link to a playoff that a banzuke fetched in this run lacks.
    pub fn links_unlisted_playoff(&self, content: &Content) -> bool {
        content.results().is_some_and(|results| results.lists_playoff && self.is_last_day(results))
            && self.banzuke().is_some_and(|(banzuke, read)| {
                read.origin == Origin::Site && !banzuke.days.contains(&Day::PLAYOFF)
            })
    }

    fn is_last_day(&self, results: &Results) -> bool {
        let end = self.data.info.as_ref().and_then(|info| info.end);
        results.day == Day::LAST || !results.day.is_playoff() && results.date.is_some() && results.date == end
    }

    pub fn add(&mut self, read: ReadPage) {
        let may_change_rows = read.origin != Origin::PossiblyOlderCache;
        match &read.content {
            Content::Banzuke(banzuke) if may_change_rows => {
                self.data.info = Some(banzuke.info.clone());
                self.data.entries = banzuke.entries().cloned().collect();
                self.data.entries.sort_by_key(|entry| entry.rid);
                // A playoff may be listed on the last day's page alone, so that page has the last word.
                self.listed.retain(|day| day.is_playoff());
                self.listed.extend(&banzuke.days);
            }
            Content::Results(results) => self.add_day(results, may_change_rows),
            _ => self.data.scheduled.retain(|pairing| Some(pairing.day) != read.emptied_day()),
        }
        self.pages.retain(|earlier| earlier.page != read.page);
        self.pages.push(read);
    }

    fn add_day(&mut self, results: &Results, may_change_rows: bool) {
        self.data.replace_day(results);
        let date = self.data.days.entry(results.day).or_default();
        *date = if may_change_rows { results.date.or(*date) } else { date.or(results.date) };

        if !self.is_last_day(results) {
            return;
        }
        let banzuke_lacks_playoff = self.banzuke().is_some_and(|(banzuke, page)| {
            page.origin != Origin::PossiblyOlderCache && !banzuke.days.contains(&Day::PLAYOFF)
        });
        if results.lists_playoff && may_change_rows {
            self.listed.insert(Day::PLAYOFF);
        } else if banzuke_lacks_playoff && may_change_rows {
            self.listed.remove(&Day::PLAYOFF);
        }
    }

    /// Settles the day table, once no more pages will be added.
    pub fn finish(&mut self) {
        if self.is_absent() {
            return;
        }
        if self.banzuke().is_some() {
            self.drop_unlisted_days();
            self.warn_of_gaps();
        }
        let BashoData { info, days, bouts, .. } = &mut self.data;
        let last_date = info.as_ref().and_then(|info| info.end).or(days.values().copied().max().flatten());
        for &day in &self.listed {
            let was_fought = || bouts.iter().any(|bout| bout.pairing.day == day);
            let date = days.entry(day).or_default();
            *date = match info {
                _ if day.is_playoff() => last_date.or(*date),
                Some(info) if date.is_none() && was_fought() => info.date_of(day),
                _ => *date,
            };
        }
    }

    fn drop_unlisted_days(&mut self) {
        let basho = self.basho();
        for day in Day::all().filter(|day| !self.listed.contains(day)).collect::<Vec<_>>() {
            let may_remove_bouts = self.is_forced(Event::regular(basho)) && self.is_read(day);
            if self.data.bouts_on(day).next().is_none() || may_remove_bouts {
                self.data.days.remove(&day);
                self.data.bouts.retain(|bout| bout.pairing.day != day);
                self.data.scheduled.retain(|pairing| pairing.day != day);
                self.removed_days.insert(day);
            } else if self.is_read(day) {
                self.warn(format!(
                    "the site no longer lists day {day}. Its stored bouts are kept; \
                     `sumodata --basho {basho} --force` removes them, unless it reads no bout at all"
                ));
            }
        }
    }

    fn warn_of_gaps(&mut self) {
        if self.listed.is_empty() && self.data.is_finished() {
            self.warn("it has no day table: the site has no daily results, and whether there was a playoff cannot be told".into());
        }
        let last_fought = self.data.last_fought_day();
        let unlisted = Day::regular().filter(|day| Some(*day) <= last_fought && !self.listed.contains(day));
        let days = unlisted.map(|day| day.to_string()).collect::<Vec<_>>().join(", ");
        if !days.is_empty() {
            self.warn(format!("the site has no results for days that the strips cover: {days}"));
        }
    }

    fn warn(&mut self, warning: String) {
        self.warnings.push((Page::Banzuke(self.basho()), warning));
    }

    /// `--playoff off` leaves a stored playoff as it is.
    fn is_read(&self, day: Day) -> bool {
        !day.is_playoff() || self.goal.includes_playoff()
    }

    /// `--force` never replaces an event with nothing.
    fn is_forced(&self, event: Event) -> bool {
        let mut days = self.pages.iter().filter_map(|read| read.content.results());
        self.goal.is_forced()
            && days.any(|page| page.day.is_playoff() == event.is_playoff && !page.bouts.is_empty())
    }

    pub fn how_to_write(&self, read: &ReadPage) -> PageWrite {
        let removes = match read.page {
            Page::Results(basho, day) => self.goal == Goal::Update || self.is_forced(Event::of(basho, day)),
            _ => self.goal.removes_rows(),
        };
        let mode = match read.origin {
            Origin::PossiblyOlderCache => Mode::FillGaps,
            _ if removes => Mode::Replace,
            _ => Mode::Upsert,
        };
        PageWrite { fetched_at: read.fetched_at, mode }
    }

    /// Patches for the tables that are keyed by basho or event.
    pub fn changes(&self) -> Changeset {
        let (basho, mut changes) = (self.basho(), Changeset::default());
        if self.is_withdrawn() {
            changes.remove_basho(basho);
        }
        if self.is_withdrawn() || self.is_absent() {
            return changes;
        }
        for read in &self.pages {
            match &read.content {
                Content::Banzuke(banzuke) => changes.add_banzuke(banzuke, self.how_to_write(read)),
                Content::Results(results) => changes.add_results(results, self.how_to_write(read)),
                Content::Profile(_) | Content::Empty => {
                    read.emptied_day().into_iter().for_each(|day| changes.remove_pairings(basho, day));
                }
            }
        }
        self.data.days.iter().for_each(|(&day, &date)| changes.add_listed_day(basho, day, date));
        self.removed_days.iter().for_each(|&day| changes.remove_day(basho, day));
        for event in [Event::regular(basho), Event::of(basho, Day::PLAYOFF)] {
            for day in Day::all() {
                let is_removed = self.removed_days.contains(&day) && self.is_forced(Event::regular(basho));
                // Another program can have filed a playoff under a regular day, or the reverse.
                let is_misfiled = Event::of(basho, day) != event;
                if is_misfiled && self.is_forced(event) || !is_misfiled && is_removed {
                    changes.remove_bouts(event, day);
                }
            }
        }
        changes
    }

    /// About how many rows it makes.
    pub fn rows(&self) -> usize {
        2 * self.data.entries.len() + self.data.bouts.len()
    }
}
