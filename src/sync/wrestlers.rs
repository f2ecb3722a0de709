//! Keeps each wrestler's latest facts at those of the newest stored banzuke that lists him.

use std::collections::{BTreeMap, BTreeSet};

use super::revision::Revision;
use crate::model::{Basho, BashoData, Entry, Page, Rid, Rikishi, Timestamp};
use crate::store::{Changeset, DataDir, Mode, StoreError};

/// Patches for the tables that are keyed by rid.
pub fn changes(dir: &DataDir, revisions: &[Revision]) -> Result<Changeset, StoreError> {
    let banzuke = || {
        revisions
            .iter()
            .filter_map(|one| one.banzuke().map(|(banzuke, page)| (banzuke, one.how_to_write(page))))
    };
    let mut changes = Changeset::default();
    changes.add_wrestlers(banzuke());

    // The Python program may have stored a later basho, whose names are the current ones.
    if let Some(oldest) = banzuke().map(|(banzuke, _)| banzuke.info.basho).min() {
        let stored = dir.basho_infos()?.into_iter().map(|info| info.basho);
        let known: BTreeSet<Basho> = stored.chain(revisions.iter().map(Revision::basho)).collect();
        let mut later_names = dir.newest_names(|basho| basho > oldest && !known.contains(&basho))?;
        for entry in banzuke().flat_map(|(banzuke, _)| banzuke.entries()) {
            if let Some((basho, name)) = later_names.remove(&entry.rid) {
                changes.add_name(entry.rid, &name, basho, None, Mode::Upsert);
            }
        }
    }
    fall_back(dir, revisions, &mut changes)?;
    Ok(changes)
}

/// When the site withdraws a banzuke, or takes a man off it, his facts go back to an earlier one's.
fn fall_back(dir: &DataDir, revisions: &[Revision], changes: &mut Changeset) -> Result<(), StoreError> {
    let is_replaced = |one: &&Revision| {
        one.is_withdrawn() || one.banzuke().is_some_and(|(_, page)| one.how_to_write(page).mode.removes())
    };
    let remaining = |one: &Revision| {
        one.data.entries.iter().filter(|_| !one.is_withdrawn()).map(|entry| entry.rid).collect()
    };
    let replaced: BTreeMap<Basho, BTreeSet<Rid>> =
        revisions.iter().filter(is_replaced).map(|one| (one.basho(), remaining(one))).collect();
    if replaced.is_empty() {
        return Ok(());
    }
    let dropped =
        dir.wrestlers_as_of(|basho, rid| replaced.get(&basho).is_some_and(|rids| !rids.contains(&rid)))?;
    if dropped.is_empty() {
        return Ok(());
    }

    let entries_of = |data: &BashoData| -> Vec<(Basho, Option<Timestamp>, Entry)> {
        let fetched_at = data.fetched.get(&Page::Banzuke(data.basho)).map(|times| times.last);
        let entries = data.entries.iter().filter(|entry| dropped.contains(&entry.rid));
        entries.map(|entry| (data.basho, fetched_at, entry.clone())).collect()
    };
    let mut entries =
        dir.by_basho(|basho| !replaced.contains_key(&basho), |data| entries_of(&data))?.concat();
    entries.extend(revisions.iter().filter(|one| !one.is_withdrawn()).flat_map(|one| entries_of(&one.data)));
    entries.sort_by_key(|&(basho, ..)| basho);
    let newest: BTreeMap<Rid, _> = entries.into_iter().map(|found| (found.2.rid, found)).collect();

    let mut stored = dir.rikishi()?;
    for &rid in &dropped {
        let Some((basho, fetched_at, entry)) = newest.get(&rid) else {
            changes.remove_wrestler(rid);
            continue;
        };
        // Birth, debut and retirement are the same on every banzuke that is fetched today.
        let old = stored.remove(&rid).unwrap_or_default();
        let shusshin = if entry.shusshin.is_empty() { old.shusshin.clone() } else { entry.shusshin.clone() };
        let facts = Rikishi { shikona: entry.shikona.clone(), heya: entry.heya.clone(), shusshin, ..old };
        changes.add_name(rid, &entry.shikona.ja, *basho, *fetched_at, Mode::Replace);
        changes.add_facts(rid, &facts, *basho, Mode::Replace);
    }
    Ok(())
}
