//! Which days the site lists for a basho. A playoff may be linked from the last day's page alone.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::BashoDraft;
use crate::model::{BashoData, Day, Page, Results, Timestamp};
use crate::store::{FetchLog, Row, encode};
use crate::sync::page::content::{Origin, PageCopy};

pub struct DayTable {
    pub listed: BTreeSet<Day>,
    /// The days that the site does not have, each with the page whose newest copy shows that.
    pub gone: BTreeMap<Day, Page>,
    /// Since when the banzuke has had no link to a playoff. The fetch log remembers it.
    pub playoff_unlisted_at: Option<Timestamp>,
}

impl DayTable {
    pub fn of(draft: &BashoDraft, log: &FetchLog) -> Self {
        let mut listed: BTreeSet<Day> = draft.stored.days.keys().copied().collect();
        let mut gone = BTreeMap::new();
        let mut playoff_unlisted_at = log.page(Page::Banzuke(draft.basho())).playoff_unlisted_at;
        if let Some((banzuke, copy)) = draft.banzuke()
            && (copy.origin != Origin::OlderCache || listed.is_empty())
        {
            listed.extend(&banzuke.days);
            if banzuke.days.contains(&Day::PLAYOFF) {
                playoff_unlisted_at = None;
            } else if copy.origin.is_newest() {
                playoff_unlisted_at.get_or_insert(copy.fetched_at);
            }
            if copy.origin.is_newest() {
                let may_have_playoff = banzuke.info.is_finished() || banzuke.days.contains(&Day::LAST);
                let unlisted = Day::all().filter(|day| !banzuke.days.contains(day));
                gone.extend(
                    unlisted
                        .filter(|day| !(day.is_playoff() && may_have_playoff))
                        .map(|day| (day, copy.page)),
                );
            }
        }
        if let Some((results, copy)) = last_day(draft).filter(|(_, copy)| copy.origin != Origin::OlderCache) {
            if results.lists_playoff {
                listed.insert(Day::PLAYOFF);
            } else if copy.origin.is_newest() && playoff_unlisted_at.is_some() {
                gone.insert(Day::PLAYOFF, copy.page);
            }
        }
        listed.retain(|day| !gone.contains_key(day));
        Self { listed, gone, playoff_unlisted_at }
    }

    /// The last day, if only a fetch of it can tell whether a playoff that the banzuke lacks is withdrawn.
    pub fn day_to_ask_about_playoff(&self, draft: &BashoDraft, log: &FetchLog) -> Option<Day> {
        let last = *self.listed.range(..Day::PLAYOFF).next_back()?;
        let page = Page::Results(draft.basho(), last);
        let seen_at = draft.pages.get(&page).map(|merged| merged.dated).max(log.page(page).checked_at);
        let is_in_doubt = self.listed.contains(&Day::PLAYOFF) && seen_at < self.playoff_unlisted_at;
        (is_in_doubt && draft.is_banzuke_fetched()).then_some(last)
    }

    /// The rows of `dim_basho_day`: the listed days, and any other that still has bouts.
    pub fn rows(&self, data: &BashoData) -> Vec<Row> {
        let fought: BTreeSet<Day> = data.bouts.iter().map(|bout| bout.pairing.day).collect();
        let scheduled = data.scheduled.iter().map(|pairing| pairing.day);
        let days: BTreeSet<Day> = self.listed.iter().chain(&fought).copied().chain(scheduled).collect();
        let info = data.info.as_ref();
        let last_date = info.and_then(|info| info.end).or(data.days.values().copied().max().flatten());
        let row = |day: Day| {
            let known = data.days.get(&day).copied().flatten();
            let by_calendar = || info.filter(|_| fought.contains(&day))?.date_of(day);
            let date = if day.is_playoff() { last_date.or(known) } else { known.or_else(by_calendar) };
            encode::listed_day(data.basho, day, date)
        };
        days.into_iter().map(row).collect()
    }

    /// Warnings of days that the strips show, and that the site has no page for.
    pub fn gaps(&self, data: &BashoData) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.listed.is_empty() && data.is_finished() {
            let warning = "it has no day table: the site has no daily results, and whether there was a playoff \
                           cannot be told";
            warnings.push(warning.into());
        }
        let last_fought = data.last_fought_day();
        let unlisted = Day::regular().filter(|day| Some(*day) <= last_fought && !self.listed.contains(day));
        let days = unlisted.map(|day| day.to_string()).collect::<Vec<_>>().join(", ");
        if !days.is_empty() {
            warnings.push(format!("the site has no results for days that the strips cover: {days}"));
        }
        warnings
    }
}

fn last_day(draft: &BashoDraft) -> Option<(&Results, &PageCopy)> {
    let end = draft.data.info.as_ref().and_then(|info| info.end);
    let is_last = |Results { day, date, .. }: &Results| {
        *day == Day::LAST || !day.is_playoff() && date.is_some() && *date == end
    };
    let days = draft.copies().filter_map(|copy| Some((copy.content.results()?, copy)));
    days.filter(|(results, _)| is_last(results)).last()
}
