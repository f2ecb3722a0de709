//! The basho that are still to be read.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Basho, Rid, Text};
use crate::store::tables::{BASHO, SHIKONA};
use crate::store::{DataDir, StoreError};

#[derive(Default)]
pub struct Backlog {
    /// Those that the run has chosen, and has not written yet.
    pub chosen: BTreeSet<Basho>,
    /// Each wrestler's newest name in the basho that only the Python program has stored.
    names: BTreeMap<Rid, (Basho, Text)>,
}

impl Backlog {
    pub fn read(dir: &DataDir) -> Result<Self, StoreError> {
        let mut names = BTreeMap::new();
        for &basho in dir.basho_in(&SHIKONA)?.difference(&dir.basho_in(&BASHO)?) {
            names.extend(dir.names_in(basho)?.into_iter().map(|(rid, name)| (rid, (basho, name))));
        }
        Ok(Self { chosen: BTreeSet::new(), names })
    }

    /// His name in a basho after this one, if the tables have that name and not that banzuke.
    pub fn name_after(&self, basho: Basho, rid: Rid) -> Option<&(Basho, Text)> {
        self.names.get(&rid).filter(|(later, _)| *later > basho)
    }
}
