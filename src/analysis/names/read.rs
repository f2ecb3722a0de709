//! Reads everyone's names from the tables. It needs no bouts, so a name is known before any walk through history.

use std::collections::BTreeMap;

use super::{Directory, Sighting};
use crate::analysis::walk::newest_basho;
use crate::model::{Basho, Rank, Shikona, Text};
use crate::store::tables::{BANZUKE, CURRENT_NAMES, PROFILES, cells};
use crate::store::{DataDir, StoreError};

impl Directory {
    pub fn read(dir: &DataDir) -> Result<Self, StoreError> {
        let mut directory = Self::new(dir.rikishi()?);
        dir.each_row_of(&CURRENT_NAMES, None, |row| {
            cells!(CURRENT_NAMES, row => rid, current_shikona);
            directory.add_aliases(rid, current_shikona);
        })?;
        dir.each_row_of(&PROFILES, None, |row| {
            cells!(PROFILES, row => rid, shikona_history);
            directory.add_aliases(rid, shikona_history);
        })?;
        let newest = newest_basho(dir)?;
        for (basho, men) in dir.map_basho(|_| true, |basho| Ok((basho, sightings(dir, basho)?)))? {
            directory.learn(basho, &men, Some(basho) == newest);
        }
        Ok(directory)
    }

    /// Takes two cells: a rid, and names with `;` between them.
    fn add_aliases(&mut self, rid: &str, names: &str) {
        if let Ok(rid) = rid.parse() {
            names.split(';').for_each(|name| self.add_alias(rid, Text::new(name)));
        }
    }
}

fn sightings(dir: &DataDir, basho: Basho) -> Result<Vec<Sighting>, StoreError> {
    let mut men = Vec::new();
    dir.each_row_of(&BANZUKE, Some(basho), |row| {
        cells!(BANZUKE, row => rid, rank, shikona_ja, shikona_en, heya);
        let shikona = Shikona { ja: Text::new(shikona_ja), en: Text::new(shikona_en) };
        men.extend(rid.parse().map(|rid| Sighting {
            rid,
            rank: Rank::new(rank),
            shikona,
            heya: Text::new(heya),
        }));
    })?;
    if men.is_empty() { sightings_in_bouts(dir, basho) } else { Ok(men) }
}

/// For a basho without its banzuke, as when only the spec's three tables exist.
fn sightings_in_bouts(dir: &DataDir, basho: Basho) -> Result<Vec<Sighting>, StoreError> {
    let (data, mut names) = (dir.basho(basho)?, BTreeMap::from_iter(dir.names_in(basho)?));
    let mut men = BTreeMap::new();
    for pairing in data.pairings().filter(|pairing| pairing.counts()) {
        for (side, rid) in pairing.wrestlers() {
            men.entry(rid).or_insert_with(|| {
                let shikona = Shikona { ja: names.remove(&rid).unwrap_or_default(), en: Text::default() };
                Sighting { rid, rank: pairing.corner(side).rank.clone(), shikona, heya: Text::default() }
            });
        }
    }
    Ok(men.into_values().collect())
}
