//! Which banzuke each wrestler's latest facts come from.

use std::collections::{BTreeMap, BTreeSet};

use super::cursor::in_key_order;
use super::groups::Groups;
use super::tables::{CURRENT_NAMES, RIKISHI, SHIKONA};
use super::{DataDir, StoreError, decode};
use crate::model::{Basho, Rid, Text};

impl DataDir {
    /// The wrestlers whose row in `dim_rikishi` or `dim_rikishi_current` is `chosen`, given its basho.
    pub fn wrestlers_as_of(&self, chosen: impl Fn(Basho, Rid) -> bool) -> Result<BTreeSet<Rid>, StoreError> {
        let mut found = BTreeSet::new();
        for table in [&RIKISHI, &CURRENT_NAMES] {
            found.extend(self.collect(table, |row| {
                let rid = table.cell(row, "rid")?.parse().ok()?;
                chosen(table.page_of(row)?.basho()?, rid).then_some(rid)
            })?);
        }
        Ok(found)
    }

    /// Each wrestler's newest name in `dim_shikona_by_basho`, among the basho that are `wanted`.
    pub fn newest_names(
        &self,
        wanted: impl Fn(Basho) -> bool,
    ) -> Result<BTreeMap<Rid, (Basho, Text)>, StoreError> {
        in_key_order(|unsorted| {
            let (mut groups, mut newest) = (Groups::open(self, &SHIKONA, unsorted)?, BTreeMap::new());
            while let Some(basho) = groups.basho() {
                if wanted(basho) {
                    let names = groups.take(basho, decode::name)?.values;
                    newest.extend(names.into_iter().map(|(rid, name)| (rid, (basho, name))));
                } else {
                    groups.skip(basho)?;
                }
            }
            Ok(newest)
        })
    }
}
