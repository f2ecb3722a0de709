//! Swaps merged pages into the tables, and has the fetch log and the user hear of it. The next commit saves both.

use std::collections::BTreeMap;

use tracing::info;

use super::day_table::DayTable;
use super::draft::BashoDraft;
use super::intake::{MergedPage, WAY_OUT};
use super::mismatches;
use super::withdrawal;
use crate::audit::Audit;
use crate::merge::{Mode, Part, merge};
use crate::model::{BashoData, Day, Page, counted};
use crate::store::StoreError;
use crate::store::tables::{BASHO_DAYS, BOUTS, SCHEDULED};
use crate::sync::page::content::{Content, Origin, PageCopy};
use crate::sync::page::rows::PageRows;
use crate::sync::run::session::Session;
use crate::sync::run::source::RawCache;
use crate::sync::run::warnings;

pub fn land_basho(session: &mut Session, mut draft: BashoDraft) -> Result<(), StoreError> {
    let basho = draft.basho();
    let day_table = DayTable::of(&draft, &session.source.log);
    let mut kept_days: BTreeMap<Page, Vec<String>> = BTreeMap::new();
    for (&day, &witness) in &day_table.gone {
        kept_days.entry(witness).or_default().extend(drop_day(session, &mut draft, day, witness)?);
    }
    land_day_table(session, &draft, &day_table)?;

    draft.data.is_marked_ranks_only = draft.is_ranks_only;
    let audit = Audit::of(&draft.data);
    if let Some((banzuke, copy)) = draft.banzuke() {
        session.source.note_menu_if_newer(&banzuke.menu, copy.fetched_at);
        let cache_hits = draft.copies().filter(|copy| copy.origin != Origin::Site).count();
        session.summary.written(&draft.data, &audit, cache_hits);
        let (info, bouts) = (&banzuke.info, counted(audit.bouts, "bout", "bouts"));
        info!("{basho} {}, {}: {bouts}; {}", info.name, info.status, audit.describe_agreement());
    }
    mismatches::note(session, &draft, &audit);
    let is_banzuke_fetched = draft.is_banzuke_fetched();

    // The banzuke is last, since the change log asks whether the basho was finished before.
    let (mut pages, is_finished) = (draft.pages, draft.data.is_finished());
    while let Some((page, mut merged)) = pages.pop_last() {
        merged.merged.kept.extend(kept_days.remove(&page).into_iter().flatten());
        let mut warnings =
            if merged.copy.content.banzuke().is_some() { day_table.gaps(&draft.data) } else { Vec::new() };
        if merged.copy.content.is_empty() && is_finished {
            warnings.push("the page is listed, but empty".into());
        } else if merged.copy.content.is_empty() && merged.copy.origin == Origin::Site {
            info!("{page} is not published yet");
        }
        land_page(session, merged, warnings)?;
    }
    mark_ranks_only(session, &draft.data)?;
    let has_lost_men = draft.stored.entries.iter().any(|entry| draft.data.entry(entry.rid).is_none());
    if has_lost_men || is_banzuke_fetched && session.source.goal.removes_rows() {
        withdrawal::fall_back(session, &draft.data)?;
    }

    warnings::tell_findings(&mut session.source.log, &audit);
    session.backlog.chosen.remove(&basho);
    Ok(())
}

/// `warnings` stand for as long as this copy does, as do those that the page and its merge bring.
pub fn land_page(
    session: &mut Session,
    page: MergedPage,
    mut warnings: Vec<String>,
) -> Result<(), StoreError> {
    let MergedPage { copy, merged, dated } = page;
    let changes_rows = merged.changes_rows();
    let record = session.source.log.pages.get(&copy.page);
    let is_first_look = record.is_none_or(|record| record.checked_at < Some(dated));
    let is_check = match copy.origin {
        Origin::Site => true,
        Origin::Cache => is_first_look || changes_rows,
        Origin::OlderCache => is_first_look,
        Origin::UnknownFile => false,
    };
    if is_check {
        let record = session.source.log.page_mut(copy.page);
        if changes_rows && copy.origin == Origin::Site && record.cached_at() != Some(copy.fetched_at) {
            record.supersede();
        }
        record.note_check(dated, changes_rows);
    }
    if copy.origin != Origin::OlderCache {
        let record = session.source.log.page(copy.page);
        // A cached file says nothing of a later fetch that failed.
        let stands = copy.is_thin || !merged.kept.is_empty() || record.stands && record.failure.is_some();
        // A thin file is read with what it lacks filled in, so its fetch has the last word on that.
        let is_told = copy.is_thin && copy.origin != Origin::Site && record.stands;
        if stands != record.stands {
            session.source.log.page_mut(copy.page).stands = stands;
        }
        if !is_told {
            warnings.extend(copy.content.oddities().iter().cloned());
            warnings.extend(merged.kept.iter().map(|kept| format!("{kept}{WAY_OUT}")));
            session.source.warn_of_page(copy.page, warnings);
        }
    }
    session.swap_in(merged)
}

/// `dim_basho` has the mark for users, and the cache has it for a rebuild.
fn mark_ranks_only(session: &mut Session, data: &BashoData) -> Result<(), StoreError> {
    let (basho, is_ranks_only, source) = (data.basho, data.is_ranks_only(), &session.source);
    if source.cache_mode != RawCache::Off || !is_ranks_only {
        let marked = source.cache.mark_ranks_only(basho, is_ranks_only);
        marked.map_err(StoreError::io("write", source.cache.root()))?;
    }
    session.store.transaction.mark_ranks_only(basho, is_ranks_only)
}

/// Removes the pairings of a day that the `witness` no longer lists. Its bouts go only if that page is forced,
/// and the site has any bout left. Returns a warning if they stay.
fn drop_day(
    session: &mut Session,
    draft: &mut BashoDraft,
    day: Day,
    witness: Page,
) -> Result<Option<String>, StoreError> {
    let (page, goal) = (Page::Results(draft.basho(), day), session.source.goal);
    // Such a day is never asked for again, so nothing else would clear its faults.
    if let Some(record) = session.source.log.pages.get_mut(&page) {
        (record.failure, record.warnings, record.stands) = (None, Vec::new(), false);
    }
    let (was_read, stored) = (draft.pages.remove(&page).is_some(), draft.expectation(page));
    let listed_at = draft.copies().map(|copy| copy.fetched_at).max();
    let is_left_alone = !goal.includes(day)
        || draft.copies().all(|copy| copy.origin != Origin::Site) && stored.rows_fetched_at > listed_at;
    if !was_read && (!stored.has_rows || is_left_alone) {
        return Ok(None);
    }
    let is_forced = session.source.planner().is_forced(witness)
        && draft.pages.get(&witness).is_some_and(|witness| !witness.copy.is_thin);
    let has_any_bout = draft.banzuke().is_none_or(|(banzuke, _)| {
        banzuke.days.iter().any(|&listed| draft.data.bouts_on(listed).next().is_some())
    });
    let mode = if is_forced && has_any_bout && !is_left_alone { Mode::Force } else { Mode::Upsert };
    let nothing = PageCopy::new(page, Content::Empty, session.context.clock.now(), Origin::Site);
    let parts =
        PageRows::of(&nothing, &session.backlog).beside_stored(&mut session.store.transaction, &nothing)?;
    let merged = merge(parts, mode);
    draft.show(page, &merged);
    session.swap_in(merged)?;
    if draft.data.bouts_on(day).next().is_some() {
        return Ok(Some(format!("the site no longer lists day {day}. Its stored bouts are kept")));
    }
    session.source.log.page_mut(page).supersede();
    Ok(None)
}

fn land_day_table(session: &mut Session, draft: &BashoDraft, day_table: &DayTable) -> Result<(), StoreError> {
    let (basho, tables) = (draft.basho(), &mut session.store.transaction);
    // A basho that has no day yet still gets the files, with only their headers.
    [&BOUTS, &SCHEDULED].into_iter().try_for_each(|table| tables.ensure(table))?;
    let days =
        Part::new(tables.slice(&BASHO_DAYS, Page::days_of(basho).collect())?, day_table.rows(&draft.data));
    session.swap_in(merge(vec![days], Mode::Force))?;

    let log = &mut session.source.log;
    if log.page(Page::Banzuke(basho)).playoff_unlisted_at != day_table.playoff_unlisted_at {
        log.page_mut(Page::Banzuke(basho)).playoff_unlisted_at = day_table.playoff_unlisted_at;
    }
    Ok(())
}
