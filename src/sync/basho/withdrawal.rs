//! What follows when the site takes back a whole basho, or takes a man off a banzuke.

use std::collections::{BTreeMap, BTreeSet};

use tracing::warn;

use crate::merge::{Mode, Part, merge, site_rows};
use crate::model::{Basho, BashoData, Page, Rid};
use crate::store::tables::{self, BANZUKE, CURRENT_NAMES, RIKISHI, cells};
use crate::store::{Col, Row, StoreError, encode};
use crate::sync::run::session::Session;

/// Removes every row that is keyed by the basho.
pub fn withdraw(session: &mut Session, basho: Basho) -> Result<(), StoreError> {
    // Before the rows go, so that a rebuild after a kill cannot bring the basho back.
    let cache = &session.source.cache;
    cache.set_aside(basho).map_err(StoreError::io("move", &cache.path(Page::Banzuke(basho))))?;

    for table in tables::ALL.into_iter().filter(|table| table.is_by_basho()) {
        let stored = session.store.transaction.slice(table, Page::all_of(basho).collect())?;
        session.swap_in(merge(vec![Part::new(stored, Vec::new())], Mode::Withdraw))?;
    }
    fall_back(session, &BashoData::empty(basho))?;

    warn!("the site has withdrawn {basho}, so its rows were removed; state/changes.csv has them");
    let log = &mut session.source.log;
    Page::all_of(basho).for_each(|page| _ = log.pages.remove(&page));
    log.told.remove(&basho.to_string());
    session.backlog.chosen.remove(&basho);
    Ok(())
}

/// Gives the men who have left this banzuke the facts of the newest one that still lists them, if any does.
pub fn fall_back(session: &mut Session, banzuke: &BashoData) -> Result<(), StoreError> {
    let (basho, mut wrestlers) = (banzuke.basho, BTreeSet::new());
    for table in [&CURRENT_NAMES, &RIKISHI] {
        wrestlers.extend(session.store.transaction.wrestlers_as_of(table, basho)?);
    }
    wrestlers.retain(|&rid| banzuke.entry(rid).is_none());
    if wrestlers.is_empty() {
        return Ok(());
    }
    let entries = newest_entries(session, &wrestlers)?;
    for table in [&CURRENT_NAMES, &RIKISHI] {
        for &rid in &wrestlers {
            let stored = session.store.transaction.slice(table, vec![Page::Rikishi(rid)])?;
            let site = site_rows(&stored);
            let Some(old) = site.iter().find(|row| table.as_of(row) == Some(basho)) else { continue };
            let earlier = entries.get(&rid).map(|(basho, entry)| {
                cells!(BANZUKE, entry => shikona_ja);
                if *table == RIKISHI {
                    facts_from(entry, old)
                } else {
                    encode::current_name(rid, shikona_ja, *basho, BANZUKE.time_of(entry))
                }
            });
            session.swap_in(merge(vec![Part::new(stored, Vec::from_iter(earlier))], Mode::Withdraw))?;
        }
    }
    Ok(())
}

/// Each man's row on the newest stored banzuke that lists him.
fn newest_entries(
    session: &mut Session,
    wrestlers: &BTreeSet<Rid>,
) -> Result<BTreeMap<Rid, (Basho, Row)>, StoreError> {
    let (tables, mut newest) = (&mut session.store.transaction, BTreeMap::new());
    let mut stored = tables.tables()?.basho_in(&BANZUKE)?;
    while newest.len() < wrestlers.len()
        && let Some(basho) = stored.pop_last()
    {
        let slice = tables.slice(&BANZUKE, vec![Page::Banzuke(basho)])?;
        for row in site_rows(&slice).iter() {
            if let Some(rid) = BANZUKE.value(row, Col::rid).filter(|rid| wrestlers.contains(rid)) {
                newest.entry(rid).or_insert_with(|| (basho, row.clone()));
            }
        }
    }
    Ok(newest)
}

/// Birth, debut, retirement and career high are the same on every banzuke that is fetched today, so they stay.
fn facts_from(entry: &Row, old: &Row) -> Row {
    cells!(BANZUKE, entry => basho, shikona_ja, shikona_en, heya, shusshin);
    let cells = RIKISHI.cols.iter().zip(old.cells()).map(|(col, old)| match col {
        Col::as_of_basho => basho,
        Col::shikona_ja => shikona_ja,
        Col::shikona_en => shikona_en,
        Col::heya => heya,
        Col::shusshin if !shusshin.is_empty() => shusshin,
        _ => old,
    });
    cells.collect()
}
