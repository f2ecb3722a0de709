//! Which banzuke each wrestler's latest facts come from.

use std::collections::{BTreeMap, BTreeSet};

use super::cursor::in_key_order;
use super::groups::Groups;
use super::tables::{BANZUKE, CURRENT_NAMES, RIKISHI, SHIKONA};
use super::{DataDir, Row, StoreError, Table, decode};
use crate::model::{Basho, Division, Rid, Text};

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

    /// Each wrestler's division on one banzuke.
    pub fn divisions_in(&self, wanted: Basho) -> Result<BTreeMap<Rid, Division>, StoreError> {
        let division = |row: &Row| decode::entry(row).map(|entry| (entry.rid, entry.division));
        let newest = self.newest(&BANZUKE, |basho| basho == wanted, division)?;
        Ok(newest.into_iter().map(|(rid, (_, division))| (rid, division)).collect())
    }

    /// Each wrestler's newest name in `dim_shikona_by_basho`, among the basho that are `wanted`.
    pub fn newest_names(
        &self,
        wanted: impl Fn(Basho) -> bool,
    ) -> Result<BTreeMap<Rid, (Basho, Text)>, StoreError> {
        self.newest(&SHIKONA, wanted, decode::name)
    }

    /// What `pick` makes of each wrestler's newest row in a table that is keyed by basho.
    fn newest<T>(
        &self,
        table: &'static Table,
        wanted: impl Fn(Basho) -> bool,
        pick: impl Fn(&Row) -> Option<(Rid, T)>,
    ) -> Result<BTreeMap<Rid, (Basho, T)>, StoreError> {
        in_key_order(|unsorted| {
            let (mut groups, mut newest) = (Groups::open(self, table, unsorted)?, BTreeMap::new());
            while let Some(basho) = groups.basho() {
                if wanted(basho) {
                    let picked = groups.take(basho, &pick)?.values;
                    newest.extend(picked.into_iter().map(|(rid, value)| (rid, (basho, value))));
                } else {
                    groups.skip(basho)?;
                }
            }
            Ok(newest)
        })
    }
}
