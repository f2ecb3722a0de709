//! Swaps merged pages into the tables, and has the fetch log and the user hear of it. The next commit saves both.

use tracing::{info, warn};

use super::content::{Content, Origin, PageCopy};
use super::day_table::DayTable;
use super::draft::Draft;
use super::intake::{MergedPage, advice};
use super::session::Session;
use super::survey::DayMismatch;
use super::{page_rows, warnings, withdrawal};
use crate::audit::Audit;
use crate::merge::{Merged, Mode, Part, merge};
use crate::model::{Day, Page, counted};
use crate::store::StoreError;
use crate::store::tables::{BASHO_DAYS, BOUTS, SCHEDULED};

pub fn land_basho(session: &mut Session, mut draft: Draft) -> Result<(), StoreError> {
    let basho = draft.basho();
    let day_table = DayTable::of(&draft, &session.source.log);
    let mut day_warnings = Vec::new();
    for &day in &day_table.gone {
        day_warnings.extend(drop_day(session, &mut draft, day)?);
    }
    land_day_table(session, &draft, &day_table)?;

    let audit = Audit::of(&draft.data);
    if let Some((banzuke, copy)) = draft.banzuke() {
        day_warnings.extend(day_table.gaps(&draft.data));
        session.source.note_menu_if_newer(&banzuke.menu, copy.fetched_at);
        let cache_hits = draft.copies().filter(|copy| copy.origin != Origin::Site).count();
        session.summary.written(&audit, cache_hits);
        let (info, bouts) = (&banzuke.info, counted(audit.bouts, "bout", "bouts"));
        info!("{basho} {}, {}: {bouts}; {}", info.name, info.status, audit.describe_agreement());
    }
    note_mismatches(session, &draft, &audit);
    let is_banzuke_fetched = draft.is_banzuke_fetched();

    // The banzuke is last, since the change log asks whether the basho was finished before.
    let (mut pages, is_finished) = (draft.pages, draft.data.is_finished());
    while let Some((page, merged)) = pages.pop_last() {
        let mut warnings = if pages.is_empty() { std::mem::take(&mut day_warnings) } else { Vec::new() };
        if merged.copy.content.is_empty() && is_finished {
            warnings.push("the page is listed, but empty".into());
        } else if merged.copy.content.is_empty() && merged.copy.origin == Origin::Site {
            info!("{page} is not published yet");
        }
        land_page(session, merged, warnings)?;
    }
    let has_lost_men = draft.stored.entries.iter().any(|entry| draft.data.entry(entry.rid).is_none());
    if has_lost_men || is_banzuke_fetched && session.source.goal.removes_rows() {
        withdrawal::fall_back(session, &draft.data)?;
    }

    warnings::tell_findings(&mut session.source.log, &audit);
    session.backlog.remove(basho);
    Ok(())
}

/// `warnings` stand for as long as this copy does, as do those that the page and its merge bring.
pub fn land_page(
    session: &mut Session,
    page: MergedPage,
    mut warnings: Vec<String>,
) -> Result<(), StoreError> {
    let MergedPage { copy, merged, dated, is_thin } = page;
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
        // A thin day's file has the values that the site has lost, so a mere correction leaves it in use.
        let outdates_file = if is_thin && copy.page.day().is_some() {
            merged.swaps.iter().any(|swap| swap.removed > 0)
        } else {
            changes_rows
        };
        if outdates_file && copy.origin == Origin::Site && record.cached_at() != Some(copy.fetched_at) {
            record.supersede();
        }
        record.note_check(dated, changes_rows);
    }
    if copy.origin != Origin::OlderCache {
        warnings.extend(copy.content.oddities().iter().cloned());
        warnings.extend(merged.kept.iter().map(|kept| format!("{kept}{}", advice(copy.page))));
        session.source.warn_of_page(copy.page, warnings);
    }
    swap_in(session, merged)
}

pub fn swap_in(session: &mut Session, merged: Merged) -> Result<(), StoreError> {
    merged.lost.iter().for_each(|warning| warn!("{warning}"));
    merged.swaps.into_iter().try_for_each(|swap| session.store.transaction.swap(swap))
}

/// Removes the pairings of a day that the site no longer lists. Its bouts go only with `--force`, and then only
/// if the site has any bout left. Returns a warning if they stay.
fn drop_day(session: &mut Session, draft: &mut Draft, day: Day) -> Result<Option<String>, StoreError> {
    let (page, goal) = (Page::Results(draft.basho(), day), session.source.goal);
    // Such a day is never asked for again, so nothing else would clear its faults.
    if let Some(record) = session.source.log.pages.get_mut(&page) {
        (record.failure, record.warnings) = (None, Vec::new());
    }
    let (was_read, stored) = (draft.pages.remove(&page).is_some(), draft.expectation(page));
    let listed_at = draft.copies().map(|copy| copy.fetched_at).max();
    let is_left_alone = day.is_playoff() && !goal.includes_playoff()
        || draft.copies().all(|copy| copy.origin != Origin::Site) && stored.rows_fetched_at > listed_at;
    if !was_read && (!stored.has_rows || is_left_alone) {
        return Ok(None);
    }
    let has_any_bout =
        draft.copies().filter_map(|copy| copy.content.results()).any(|page| !page.bouts.is_empty());
    let mode = if goal.is_forced() && has_any_bout && !is_left_alone { Mode::Force } else { Mode::Upsert };
    let nothing = PageCopy {
        page,
        content: Content::Empty,
        fetched_at: session.context.clock.now(),
        origin: Origin::Site,
    };
    let merged = merge(page_rows::parts(&mut session.store.transaction, &session.backlog, &nothing)?, mode);
    draft.show(page, &merged);
    swap_in(session, merged)?;
    if draft.data.bouts_on(day).next().is_some() {
        return Ok(Some(format!(
            "the site no longer lists day {day}. Its stored bouts are kept{}",
            advice(page)
        )));
    }
    session.source.log.page_mut(page).supersede();
    Ok(None)
}

fn land_day_table(session: &mut Session, draft: &Draft, day_table: &DayTable) -> Result<(), StoreError> {
    let (basho, tables) = (draft.basho(), &mut session.store.transaction);
    // A basho that has no day yet still gets the files, with only their headers.
    [&BOUTS, &SCHEDULED].into_iter().try_for_each(|table| tables.ensure(table))?;
    let days =
        Part::new(tables.slice(&BASHO_DAYS, Page::days_of(basho).collect())?, day_table.rows(&draft.data));
    swap_in(session, merge(vec![days], Mode::Force))?;

    let log = &mut session.source.log;
    if log.page(Page::Banzuke(basho)).playoff != day_table.playoff {
        log.page_mut(Page::Banzuke(basho)).playoff = day_table.playoff;
    }
    Ok(())
}

/// A mismatch has survived a fetch of its day only if that was no earlier than the banzuke's.
fn note_mismatches(session: &mut Session, draft: &Draft, audit: &Audit) {
    for copy in draft.copies() {
        let log = &mut session.source.log;
        let is_first_look = copy.origin == Origin::Cache && log.page(copy.page).awaits_merge();
        if let Some(day) = copy.page.day()
            && (copy.origin == Origin::Site || is_first_look && !draft.is_banzuke_fetched())
        {
            log.page_mut(copy.page).mismatch =
                DayMismatch::on(day, audit).map(|mismatch| mismatch.fingerprint);
        }
    }
}
