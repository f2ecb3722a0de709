//! Which banzuke each wrestler's latest facts come from.

use std::collections::{BTreeMap, BTreeSet};

use super::tables::{CURRENT_NAMES, RIKISHI, SHIKONA, cells};
use super::{DataDir, StoreError};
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
        let mut newest = BTreeMap::new();
        self.each_row(&SHIKONA, |row| {
            cells!(SHIKONA, row => basho, rid, shikona_at_basho);
            if let Some(basho) = basho.parse().ok().filter(|&basho| wanted(basho))
                && let Ok(rid) = rid.parse()
                && newest.get(&rid).is_none_or(|&(seen, _)| seen < basho)
            {
                newest.insert(rid, (basho, Text::new(shikona_at_basho)));
            }
            Ok::<_, StoreError>(())
        })?;
        Ok(newest)
    }
}
