//! `state/events.jsonl`: a line for bots whenever something becomes true of a basho that `update` follows.
//!
//! Events are read off the tables, so one that a kill kept back is written by the next run.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::log::{FetchLog, KnownEvents};
use super::session::Session;
use super::survey::{Card, Outline};
use crate::model::{Basho, Day, Division, Page, Timestamp};
use crate::store::{StateFile, StoreError};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, serde_with::SerializeDisplay)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    Banzuke,
    /// A division's pairings are out.
    Card,
    /// A division's day is complete.
    Results,
    Finished,
}

#[derive(Debug, Serialize)]
pub struct BotEvent {
    id: String,
    kind: Kind,
    basho: Basho,
    day: Option<Day>,
    division: Option<String>,
    at: Timestamp,
}

/// All that is true of a basho, in the order in which it comes true.
fn events_of(outline: &Outline, is_superseded: bool, log: &FetchLog, at: Timestamp) -> Vec<BotEvent> {
    let basho = outline.basho;
    let of_basho =
        |kind| BotEvent { id: format!("{basho}/{kind}"), kind, basho, day: None, division: None, at };
    // `dim_basho` is written last, so without its row the others may be those of a killed run.
    if outline.info.is_none() || !outline.has_banzuke {
        return Vec::new();
    }
    let mut events = vec![of_basho(Kind::Banzuke)];
    let mut cards: Vec<_> = outline.cards.iter().collect();
    // A day is fought from the bottom division up.
    cards.sort_by_key(|((day, card), _)| (*day, std::cmp::Reverse(card.parse::<Division>().ok())));
    for ((day, card), state) in cards {
        let kinds = [Some(Kind::Card), (*state == Card::Complete).then_some(Kind::Results)];
        events.extend(kinds.into_iter().flatten().map(|kind| BotEvent {
            id: format!("{basho}/{kind}/{day}/{card}"),
            day: Some(*day),
            division: Some(card.to_string()),
            ..of_basho(kind)
        }));
    }
    // The site can name the champions while the last bouts are still to come.
    let is_complete = |&day: &Day| {
        let record = log.page(Page::Results(basho, day));
        let is_known_empty = record.checked_at.is_some() && record.failure.is_none();
        let mut cards = outline.cards_on(day).peekable();
        (cards.peek().is_some() || is_known_empty) && cards.all(|card| card == Card::Complete)
    };
    if outline.is_finished() && (is_superseded || outline.listed.iter().all(is_complete)) {
        events.push(of_basho(Kind::Finished));
    }
    events
}

impl Session<'_> {
    fn true_events(&self, first_basho: Basho) -> Vec<BotEvent> {
        let (newest, now) = (self.survey.0.keys().last(), self.context.clock.now());
        let followed = self.survey.0.range(first_basho..).filter(|(basho, _)| !self.unread.contains(basho));
        followed
            .flat_map(|(basho, outline)| events_of(outline, Some(basho) < newest, &self.source.log, now))
            .collect()
    }

    /// On the first update, what the tables hold already is history.
    pub(super) fn begin_events(&mut self, latest: Basho) {
        if self.source.log.events.as_ref().is_none_or(|known| known.first_basho > latest) {
            let mut ids: BTreeSet<String> =
                self.true_events(latest).into_iter().map(|event| event.id).collect();
            ids.extend(self.source.log.events.take().into_iter().flat_map(|known| known.ids));
            // So is a latest basho that was over before this directory heard of it. Events then begin next time.
            let newest = self.survey.stored().next_back().map(|outline| outline.basho);
            let is_history = newest.is_some_and(|newest| newest < latest) && self.source.latest_is_finished();
            let first_basho = if is_history { Basho::MAX } else { latest };
            self.source.log.events = Some(KnownEvents { first_basho, ids });
        }
    }

    /// Appends the events that are true and were never written, and returns them.
    pub(super) fn announce_events(&mut self) -> Result<Vec<BotEvent>, StoreError> {
        #[derive(Deserialize)]
        struct Line {
            id: String,
        }
        let Some(known) = &self.source.log.events else { return Ok(Vec::new()) };
        let mut events = self.true_events(known.first_basho);
        events.retain(|event| !known.ids.contains(&event.id));
        if events.is_empty() {
            return Ok(events);
        }
        let ids: Vec<String> = events.iter().map(|event| event.id.clone()).collect();

        // A run that was killed may have written some of them without noting it in the log.
        let file = self.context.dir.read_state(StateFile::Events)?.unwrap_or_default();
        let lines =
            file.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Line>(line).ok());
        let written: BTreeSet<String> = lines.map(|line| line.id).collect();
        events.retain(|event| !written.contains(&event.id));
        let lines: String = events.iter().flat_map(serde_json::to_string).map(|line| line + "\n").collect();
        self.store.append_state(StateFile::Events, &lines)?;
        self.source.log.events.iter_mut().for_each(|known| known.ids.extend(ids.iter().cloned()));
        Ok(events)
    }
}
