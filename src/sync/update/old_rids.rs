//! Notices that the site has given a man another rid: two rids have one name and birth date.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{BashoData, Page, Rid};
use crate::store::tables::CURRENT_NAMES;
use crate::store::{DataDir, FetchLog, StoreError};

/// Has each page that still names a man by his old rid checked, once.
pub fn mark_their_pages(dir: &DataDir, log: &mut FetchLog) -> Result<(), StoreError> {
    let unmarked = &old_rids(dir)? - &log.old_rids;
    if !unmarked.is_empty() {
        for page in dir.by_basho(|_| true, |data| pages_naming(&unmarked, &data))?.into_iter().flatten() {
            log.page_mut(page).has_old_rid = true;
        }
        log.old_rids.extend(unmarked);
    }
    Ok(())
}

/// Of a man's rids, all but the one that the site served last.
fn old_rids(dir: &DataDir) -> Result<BTreeSet<Rid>, StoreError> {
    let mut by_man: BTreeMap<_, Vec<Rid>> = BTreeMap::new();
    for (rid, facts) in dir.rikishi()? {
        if let Some(born) = facts.born.filter(|_| !facts.shikona.en.is_empty()) {
            by_man.entry((born, facts.shikona.en)).or_default().push(rid);
        }
    }
    by_man.retain(|_, rids| rids.len() > 1);
    if by_man.is_empty() {
        return Ok(BTreeSet::new());
    }
    let mut served = BTreeMap::new();
    dir.each_row_of(&CURRENT_NAMES, None, |row| {
        served.insert(CURRENT_NAMES.owner_of(row), (CURRENT_NAMES.time_of(row), CURRENT_NAMES.as_of(row)));
    })?;
    let served_at = |rid: Rid| served.get(&Some(Page::Rikishi(rid)));
    let all_but_the_last = |rids: Vec<Rid>| {
        let last = rids.iter().map(|&rid| served_at(rid)).max().flatten();
        rids.into_iter().filter(move |&rid| served_at(rid) < last)
    };
    Ok(by_man.into_values().flat_map(all_but_the_last).collect())
}

fn pages_naming(rids: &BTreeSet<Rid>, data: &BashoData) -> BTreeSet<Page> {
    let his = data.pairings().filter(|pairing| pairing.wrestlers().any(|(_, rid)| rids.contains(&rid)));
    let mut pages: BTreeSet<Page> = his.map(|pairing| Page::Results(data.basho, pairing.day)).collect();
    if rids.iter().any(|&rid| data.entry(rid).is_some()) {
        pages.insert(Page::Banzuke(data.basho));
    }
    pages
}
