//! What a cached page would do to the stored rows. No I/O.

use std::collections::HashMap;
use std::hash::Hash;

use super::content::Content;
use crate::model::{Banzuke, BashoData, Entry, Page, Pairing, Results};

/// From the mildest to the gravest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// The tables have no row from this page.
    FillsGap,
    Nothing,
    Adds,
    /// It would change or remove a row.
    Changes,
    /// It shows the basho at an earlier stage than the tables do, so it must be the older.
    Reverts,
}

/// `removes` says whether stored rows that the page lacks would be removed.
pub fn effect(page: Page, content: &Content, stored: &BashoData, removes: bool) -> Effect {
    let has_rows = match page {
        Page::Results(_, day) => stored.bouts_on(day).next().is_some() || stored.has_unfought(day),
        _ => !stored.entries.is_empty(),
    };
    match content {
        _ if !has_rows => Effect::FillsGap,
        Content::Banzuke(banzuke) => of_banzuke(banzuke, stored, removes),
        Content::Results(results) => of_results(results, stored, removes),
        // The Python program caches the empty frame of a basho or a day that is still to come.
        Content::Empty | Content::Profile(_) => Effect::Reverts,
    }
}

fn of_banzuke(page: &Banzuke, stored: &BashoData, removes: bool) -> Effect {
    if Some(page.info.status) < stored.status() || page.last_fought_day() < stored.last_fought_day() {
        return Effect::Reverts;
    }
    // A row from before `shusshin` was a column only gains it.
    let is_same = |old: &Entry, new: &Entry| {
        old == new
            || old.shusshin.is_empty() && *new == Entry { shusshin: new.shusshin.clone(), ..old.clone() }
    };
    let entries = of_rows(&stored.entries, page.entries(), |entry| entry.rid, is_same, removes);
    // A playoff may be listed on the last day's page alone.
    let days = stored.days.keys().filter(|day| !day.is_playoff() || page.days.contains(day));
    let days = of_rows(days, &page.days, |&day| day, PartialEq::eq, removes);
    entries.max(days).max(of_rows(&stored.info, [&page.info], |_| (), PartialEq::eq, removes))
}

fn of_results(page: &Results, stored: &BashoData, removes: bool) -> Effect {
    let day = page.day;
    if !page.unfought.is_empty() && page.bouts.len() < stored.bouts_on(day).count() {
        return Effect::Reverts;
    }
    let place = |pairing: &Pairing| (pairing.card.clone(), pairing.number);
    let bouts =
        of_rows(stored.bouts_on(day), &page.bouts, |bout| place(&bout.pairing), PartialEq::eq, removes);
    let is_fought = |pairing: &Pairing| page.bouts.iter().any(|bout| bout.pairing == *pairing);
    let still_unfought = stored.scheduled.iter().filter(|pairing| pairing.day == day && !is_fought(pairing));
    bouts.max(of_rows(still_unfought, &page.unfought, place, PartialEq::eq, true))
}

fn of_rows<'a, T: 'a, K: Eq + Hash>(
    stored: impl IntoIterator<Item = &'a T>,
    page: impl IntoIterator<Item = &'a T>,
    key: impl Fn(&T) -> K,
    is_same: impl Fn(&T, &T) -> bool,
    removes: bool,
) -> Effect {
    let mut unmatched: HashMap<K, &T> = page.into_iter().map(|row| (key(row), row)).collect();
    let mut lacks_a_row = false;
    for old in stored {
        match unmatched.remove(&key(old)) {
            Some(new) if !is_same(old, new) => return Effect::Changes,
            Some(_) => {}
            None => lacks_a_row = true,
        }
    }
    match (lacks_a_row, !unmatched.is_empty()) {
        // A bout that has moved to another number loses its old row in any mode.
        (true, true) => Effect::Changes,
        (true, false) if removes => Effect::Changes,
        (false, true) => Effect::Adds,
        _ => Effect::Nothing,
    }
}
