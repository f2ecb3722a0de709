//! Lands several basho in one rewrite of the tables.

use std::collections::BTreeSet;

use rayon::prelude::*;
use tracing::{debug, info, warn};

use super::{Harvest, Session};
use crate::audit::Audit;
use crate::commands::{Error, counted};
use crate::model::{Basho, Page};
use crate::store::{Changeset, DataDir, StoreError};

const ERRORS_SHOWN: usize = 10;

/// Writes the batch and returns nothing, or writes nothing and returns the cached pages that are stale.
pub fn land(session: &mut Session, batch: &[Harvest]) -> Result<BTreeSet<Page>, Error> {
    let dir = &session.context.dir;
    let (parts, wrestlers) = rayon::join(
        || batch.par_iter().map(|harvest| (harvest.changes(), harvest.audit())).unzip(),
        || wrestler_changes(dir, batch),
    );
    let (parts, audits): (Vec<_>, Vec<_>) = parts;
    let mut changes = wrestlers?;
    parts.into_iter().for_each(|part| changes.absorb(part));

    let plan = dir.plan(&changes)?;
    let (mut stale, changed) = (plan.stale_pages(), plan.changed_pages());
    for harvest in batch {
        // The rows' times cannot show that a cached page would bring back a row, but the history can.
        // A banzuke answers for its days too, since its day table chose them.
        let any_change = harvest.origins().any(|origin| changed.contains(&origin.page));
        let has_effect = |page| changed.contains(&page) || any_change && page == harvest.banzuke.origin.page;
        let outdated = harvest.origins().filter(|&origin| session.history.outdates(origin));
        stale.extend(outdated.map(|origin| origin.page).filter(|&page| plan.knows(page) && has_effect(page)));
    }
    if stale.is_empty() {
        session.commit(&plan)?;
        for (harvest, audit) in batch.iter().zip(audits) {
            remember(session, harvest, &audit, &changed);
            report(harvest, &audit);
            session.summary.written(&audit, harvest.origins().filter(|origin| origin.cached).count());
        }
        session.save_history()?;
    }
    Ok(stale)
}

/// Patches for the tables that are keyed by rid.
fn wrestler_changes(dir: &DataDir, batch: &[Harvest]) -> Result<Changeset, StoreError> {
    let mut changes = Changeset::default();
    changes.add_wrestlers(batch.iter().map(|harvest| &harvest.banzuke));

    // The Python program may have stored a later basho, whose names are the current ones.
    let in_batch = || batch.iter().map(Harvest::basho);
    let known: BTreeSet<Basho> = dir.basho_infos()?.iter().map(|info| info.basho).chain(in_batch()).collect();
    let oldest = in_batch().min();
    let mut later_names = dir.newest_names(|basho| Some(basho) > oldest && !known.contains(&basho))?;
    for entry in batch.iter().flat_map(|harvest| harvest.banzuke.content.entries()) {
        if let Some((basho, name)) = later_names.remove(&entry.rid) {
            changes.add_undated_name(entry.rid, &name, basho);
        }
    }
    Ok(changes)
}

fn remember(session: &mut Session, harvest: &Harvest, audit: &Audit, changed: &BTreeSet<Page>) {
    let (history, banzuke) = (&mut session.history, harvest.banzuke.origin);
    history.note_menu(&harvest.banzuke.content.menu);
    for origin in harvest.origins() {
        // A dispute has survived a fetch only if the day was fetched after the banzuke.
        let is_later = !origin.cached || banzuke.cached && origin.fetched_at >= banzuke.fetched_at;
        let evidence = match origin.page {
            Page::Results(_, day) if is_later => audit.disputes.get(&day).cloned(),
            _ => None,
        };
        let has_changed = changed.contains(&origin.page);
        let was_ahead = history.pages.get(&origin.page).is_some_and(|check| check.ahead_of_cache);
        let check = history.note_check(origin, has_changed, evidence);
        check.ahead_of_cache |= !session.source.writes_cache() && (has_changed || was_ahead);
    }
}

fn report(harvest: &Harvest, audit: &Audit) {
    let Audit { basho, bouts, wrestlers, agreeing, .. } = audit;
    let (info, bouts) = (&harvest.banzuke.content.info, counted(bouts, "bout", "bouts"));
    info!(
        "{basho} {}, {}: {bouts}; {agreeing} of {wrestlers} wrestlers agree with the banzuke",
        info.name, info.status
    );
    harvest.warn_of_oddities();
    for finding in audit.errors().take(ERRORS_SHOWN) {
        warn!("{basho}: {}", finding.message);
    }
    if let errors @ 1.. = audit.errors().count() {
        let (errors, repair) = (counted(errors, "error", "errors"), Audit::repair_command(*basho));
        warn!(
            "{basho}: {errors}. The rows are stored as the pages give them; `{repair}` fetches them afresh"
        );
    }
    for finding in audit.findings.iter().filter(|finding| !finding.is_error()) {
        debug!("{basho}: {}", finding.message);
    }
}
