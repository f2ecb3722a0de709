//! The basho that are still to be read. Until they are, a wrestler's latest facts may not be his last.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Unbounded};

use crate::fetch::PageCache;
use crate::model::{Basho, Rid, Text};
use crate::store::tables::{BASHO, SHIKONA};
use crate::store::{DataDir, StoreError};

#[derive(Default)]
pub struct Backlog {
    /// Those that the run has chosen, and has not written yet.
    pub chosen: BTreeSet<Basho>,
    /// Those that are cached and not stored, as in a rebuild.
    cached: BTreeSet<Basho>,
    /// Each wrestler's newest name in the basho that only the Python program has stored.
    names: BTreeMap<Rid, (Basho, Text)>,
}

impl Backlog {
    pub fn read(dir: &DataDir, cache: &PageCache) -> Result<Self, StoreError> {
        let stored = dir.basho_in(&BASHO)?;
        let mut cached = BTreeSet::from_iter(cache.basho().map_err(StoreError::io("read", cache.root()))?);
        cached.retain(|basho| !stored.contains(basho));
        let mut names = BTreeMap::new();
        for &basho in dir.basho_in(&SHIKONA)?.difference(&stored) {
            names.extend(dir.names_in(basho)?.into_iter().map(|(rid, name)| (rid, (basho, name))));
        }
        Ok(Self { chosen: BTreeSet::new(), cached, names })
    }

    pub fn remove(&mut self, basho: Basho) {
        self.chosen.remove(&basho);
        self.cached.remove(&basho);
    }

    pub fn has_any_after(&self, basho: Basho) -> bool {
        [&self.chosen, &self.cached]
            .iter()
            .any(|all| all.range((Excluded(basho), Unbounded)).next().is_some())
    }

    /// His name in a basho after this one, if the tables have that name and not that banzuke.
    pub fn name_after(&self, basho: Basho, rid: Rid) -> Option<&(Basho, Text)> {
        self.names.get(&rid).filter(|(later, _)| *later > basho)
    }
}
