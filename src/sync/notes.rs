//! What the fetch log learns once pages' rows have landed. No I/O.

use std::collections::BTreeSet;

use super::content::{Origin, ReadPage, pages_of};
use super::log::FetchLog;
use super::revision::Revision;
use super::survey::{Doubt, Outline};
use crate::model::{Basho, Day, Page};

/// `changed` has the pages whose rows were added to, changed or removed.
pub fn note_basho(log: &mut FetchLog, revision: &Revision, outline: &Outline, changed: &BTreeSet<Page>) {
    note_menu_if_newer(log, revision);
    let banzuke_is_new = revision.banzuke().is_some_and(|(_, read)| read.origin == Origin::Site);
    for read in &revision.pages {
        let is_news = note_page(log, read, changed.contains(&read.page));
        if read.origin == Origin::Site && banzuke_is_new {
            log.page_mut(read.page).links_playoff_alone = revision.links_unlisted_playoff(&read.content);
        }
        // A doubt has outlasted a fetch of the day only if that was no earlier than the banzuke's.
        if let Page::Results(_, day) = read.page
            && (read.origin == Origin::Site || is_news && !banzuke_is_new)
        {
            log.page_mut(read.page).doubt = Doubt::about(day, &outline.audit).map(|doubt| doubt.fingerprint);
        }
    }
    clear_faults_of_unlisted_days(log, outline);
}

/// Notes that the tables hold this copy. Returns false if the log knew that already.
pub fn note_page(log: &mut FetchLog, read: &ReadPage, changed_rows: bool) -> bool {
    let record = log.page_mut(read.page);
    let is_news = match &read.origin {
        Origin::Site => true,
        Origin::Cache(hash) => {
            record.note_cached(hash.clone(), read.fetched_at);
            changed_rows || record.checked_at < Some(read.fetched_at)
        }
        Origin::PossiblyOlderCache => false,
    };
    if is_news {
        record.note_check(read.fetched_at, changed_rows);
    }
    is_news
}

pub fn forget_basho(log: &mut FetchLog, basho: Basho) {
    pages_of(basho).for_each(|page| drop(log.pages.remove(&page)));
    log.told.remove(&basho.to_string());
}

fn note_menu_if_newer(log: &mut FetchLog, revision: &Revision) {
    if let Some((banzuke, read)) = revision.banzuke()
        && banzuke.menu.last() >= log.menu.last()
        && Some(read.fetched_at) >= log.menu_seen_at
    {
        log.note_menu(&banzuke.menu, read.fetched_at);
    }
}

/// Such a day is never asked for again, so nothing else would clear them.
fn clear_faults_of_unlisted_days(log: &mut FetchLog, outline: &Outline) {
    for day in Day::all().filter(|day| !outline.listed.contains(day)) {
        if let Some(record) = log.pages.get_mut(&Page::Results(outline.basho, day)) {
            (record.failure, record.warnings) = (None, Vec::new());
        }
    }
}
