//! Has the fetch log remember what is still amiss in a basho after a fetch.

use std::collections::BTreeSet;

use super::draft::BashoDraft;
use super::intake::MergedPage;
use crate::audit::Audit;
use crate::model::{Page, fingerprint};
use crate::sync::page::content::Origin;
use crate::sync::plan::survey::DayMismatch;
use crate::sync::run::session::Session;

/// Comes before the pages land, while the log still tells of their last fetch.
pub fn note(session: &mut Session, draft: &BashoDraft, audit: &Audit) {
    note_site_errors(session, draft, audit);
    note_mismatches(session, draft, audit);
}

/// A mismatch has survived a fetch of its day only if that was no earlier than the banzuke's.
fn note_mismatches(session: &mut Session, draft: &BashoDraft, audit: &Audit) {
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

/// An error that the repair leaves, or a second fetch of its day, is in the site's own pages.
fn note_site_errors(session: &mut Session, draft: &BashoDraft, audit: &Audit) {
    let (planner, banzuke) = (session.source.planner(), Page::Banzuke(draft.basho()));
    let is_repair = planner.goal.is_forced()
        && !planner.goal.is_ranks_only()
        && !draft.stored.entries.is_empty()
        && draft.copies().all(|copy| copy.origin == Origin::Site);
    let is_whole = |merged: &MergedPage| !merged.copy.is_thin && merged.merged.kept.is_empty();
    let banzuke_at = match draft.pages.get(&banzuke) {
        Some(merged) => is_whole(merged).then_some(merged.dated),
        None if planner.log.page(banzuke).stands => None,
        None => planner.checked_at(banzuke, draft.stored.fetched.get(&banzuke).copied()),
    };
    let mut noted = Vec::new();
    for (&page, merged) in draft.pages.iter().filter(|(_, merged)| merged.copy.origin == Origin::Site) {
        let errors = audit.errors().filter(|error| error.day == page.day());
        let found: BTreeSet<String> = errors.map(|error| fingerprint(&error.message)).collect();
        let mismatch = page.day().and_then(|day| DayMismatch::on(day, audit));
        let is_found_again =
            mismatch.is_some_and(|mismatch| planner.is_the_sites(&mismatch, page, banzuke_at));
        let are_the_sites = is_whole(merged) && (is_repair || is_found_again);
        noted.push((page, if are_the_sites { found } else { &found & &planner.log.page(page).site_errors }));
    }
    for (page, site_errors) in noted {
        session.source.log.page_mut(page).site_errors = site_errors;
    }
}
