//! `state/events.jsonl`: a line for bots whenever something becomes true of a basho that `update` follows.
//!
//! Events are read off the tables, so one that a kill kept back is written by the next run.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::analysis::{self, Account, AsOf};
use crate::model::{Basho, BashoData, Day, Division, Page, Timestamp};
use crate::store::fetch_log::KnownEvents;
use crate::store::{FetchLog, StateFile, StoreError};
use crate::sync::plan::survey::Survey;
use crate::sync::run::session::Session;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, serde_with::SerializeDisplay)]
#[strum(serialize_all = "lowercase")]
enum EventKind {
    Banzuke,
    /// A division's pairings are out.
    Card,
    /// A division's day is complete.
    Results,
    /// A division's title is decided.
    Yusho,
    Finished,
}

#[derive(Debug, Serialize)]
pub struct BotEvent {
    id: String,
    kind: EventKind,
    basho: Basho,
    day: Option<Day>,
    division: Option<String>,
    at: Timestamp,
}

/// All that is true of a basho, in the order in which it comes true.
fn events_of(data: &BashoData, is_superseded: bool, log: &FetchLog, at: Timestamp) -> Vec<BotEvent> {
    let basho = data.basho;
    if data.info.is_none() || data.entries.is_empty() {
        return Vec::new();
    }
    let of_basho =
        |kind| BotEvent { id: format!("{basho}/{kind}"), kind, basho, day: None, division: None, at };
    let of_card = |kind, day, card: &str| BotEvent {
        id: format!("{basho}/{kind}/{day}/{card}"),
        day: Some(day),
        division: Some(card.into()),
        ..of_basho(kind)
    };
    // A day is fought from the bottom division up. A card that still has a pairing is not complete.
    let fought = data.bouts.iter().map(|bout| (&bout.pairing, true));
    let cards = fought.chain(data.scheduled.iter().map(|pairing| (pairing, false)));
    let cards: BTreeMap<_, _> = cards
        .map(|(one, is_complete)| {
            ((one.day, Reverse(one.card.parse::<Division>().ok()), &one.card), is_complete)
        })
        .collect();

    let mut events = vec![of_basho(EventKind::Banzuke)];
    for ((day, _, card), is_complete) in cards {
        events.push(of_card(EventKind::Card, day, card));
        if is_complete {
            events.push(of_card(EventKind::Results, day, card));
        }
    }
    let account = Account::new(data, is_superseded);
    for division in account.divisions().rev() {
        if let Some(title) = account.division(division, AsOf::Now).title {
            let id = format!("{basho}/{}/{division}", EventKind::Yusho);
            events.push(BotEvent {
                id,
                day: title.day,
                division: Some(division.to_string()),
                ..of_basho(EventKind::Yusho)
            });
        }
    }
    // A bot that hears of the end looks for every bout, so it waits for a listed page that has not come.
    let is_awaited = |&day: &Day| {
        let record = log.page(Page::Results(basho, day));
        data.bouts_on(day).next().is_none()
            && (record.failure.is_some() || record.checked_at.is_none() && !is_superseded)
    };
    if account.is_over() && !data.days.keys().any(is_awaited) {
        events.push(of_basho(EventKind::Finished));
    }
    events
}

/// The events of every basho from `first_basho` on, but those that this run has yet to read.
fn true_events(session: &mut Session, first_basho: Basho) -> Result<Vec<BotEvent>, StoreError> {
    let (dir, now) = (session.store.transaction.tables()?, session.context.clock.now());
    let (newest, log) = (analysis::newest(dir)?, &session.source.log);
    let is_followed = |basho| basho >= first_basho && !session.backlog.chosen.contains(&basho);
    let is_superseded = |basho| newest.is_some_and(|newest| newest.supersedes(basho));
    let events = dir.by_basho(is_followed, |data| events_of(&data, is_superseded(data.basho), log, now))?;
    Ok(events.into_iter().flatten().collect())
}

/// On the first update, what the tables hold already is history. So is a `latest` basho that was over
/// before this directory heard of it.
pub fn begin(session: &mut Session, survey: &Survey, latest: Basho) -> Result<(), StoreError> {
    if session.source.log.events.is_none() {
        let ids = true_events(session, latest)?.into_iter().map(|event| event.id).collect();
        let is_over = session.source.latest_page.as_ref().is_some_and(|page| page.content.info.is_finished());
        let is_history = is_over && survey.stored().next_back().is_some_and(|newest| newest.basho < latest);
        let first_basho = if is_history { latest.months_later(1) } else { latest };
        session.source.log.events = Some(KnownEvents { first_basho, ids });
    }
    Ok(())
}

/// Appends the events that are true and were never written, and returns them. Their rows must be committed.
pub fn announce(session: &mut Session) -> Result<Vec<BotEvent>, StoreError> {
    #[derive(Deserialize)]
    struct WrittenEvent {
        id: String,
    }
    let first_basho = session.source.log.events.as_ref().map_or(Basho::MAX, |known| known.first_basho);
    let mut events = true_events(session, first_basho)?;
    let Some(known) = &mut session.source.log.events else { return Ok(Vec::new()) };
    events.retain(|event| !known.ids.contains(&event.id));
    if events.is_empty() {
        return Ok(events);
    }
    let ids: Vec<String> = events.iter().map(|event| event.id.clone()).collect();

    // A run that was killed may have written some of them without noting it in the log.
    let file = session.store.dir().read_state(StateFile::Events)?.unwrap_or_default();
    let lines = file
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<WrittenEvent>(line).ok());
    let written: BTreeSet<String> = lines.map(|line| line.id).collect();
    events.retain(|event| !written.contains(&event.id));
    let lines: String = events.iter().flat_map(serde_json::to_string).map(|line| line + "\n").collect();
    session.store.append_state(StateFile::Events, &lines)?;
    known.ids.extend(ids);
    Ok(events)
}
