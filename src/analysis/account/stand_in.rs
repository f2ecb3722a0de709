//! Stand-ins for the rows of `fact_banzuke` that are missing, as when only the spec's three tables exist.

use std::collections::{BTreeMap, BTreeSet};

use super::standing::Standing;
use crate::model::{Basho, Division, Entry, Rank, Rid, Rikishi, Shikona, Strip, Text};

/// What is known apart from the basho themselves.
#[derive(Clone, Copy)]
pub struct Background<'a> {
    pub wrestlers: &'a BTreeMap<Rid, Rikishi>,
    /// The site's basho menu, or nothing.
    pub menu: &'a BTreeSet<Basho>,
    /// The Japanese name of a man for whom the banzuke has none, as when only the spec's tables exist.
    pub spare_name: &'a dyn Fn(Basho, Rid) -> Text,
}

pub(super) fn stand_in(standing: &Standing, division: Division, rank: &Rank, japanese_name: Text) -> Entry {
    Entry {
        rid: standing.rid,
        division,
        rank: rank.clone(),
        order: None,
        highest_so_far: Text::default(),
        shikona: Shikona { ja: japanese_name, en: Text::default() },
        heya: Text::default(),
        shusshin: Text::default(),
        height_cm: None,
        weight_kg: None,
        record: standing.record,
        awards: Vec::new(),
        strip: Strip::new(&standing.strip()),
    }
}
