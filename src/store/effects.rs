//! What a merge does to a table.

use std::collections::BTreeSet;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Row;
use super::packed::Packed;
use crate::model::Page;

/// What a run did to a table's rows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub new: u64,
    pub updated: u64,
    pub unchanged: u64,
    pub removed: u64,
    /// The rows in the table afterwards.
    pub total: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, later: Self) {
        self.new += later.new;
        self.updated += later.updated;
        self.unchanged += later.unchanged;
        self.removed += later.removed;
        self.total = later.total;
    }
}

/// What became of one row of a patch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Unchanged,
    Updated,
    New,
}

impl Tally {
    pub fn count_of(&mut self, fate: Fate) -> &mut u64 {
        match fate {
            Fate::Unchanged => &mut self.unchanged,
            Fate::Updated => &mut self.updated,
            Fate::New => &mut self.new,
        }
    }
}

/// A stored row that a page has changed or removed.
#[derive(Debug, Clone)]
pub struct Replaced {
    pub old: Row,
    pub new: Option<Row>,
}

/// What merging a table's patches comes to.
#[derive(Debug, Default)]
pub(super) struct Effects {
    pub tally: Tally,
    /// Lines for the change log, less their time.
    pub corrections: Vec<Packed>,
    /// Keys of stored rows that their page no longer has, and that were kept.
    pub strays: Vec<String>,
    /// Keys of imported rows that lost to a stored row from a later basho.
    pub outranked: Vec<String>,
    /// Keys of bouts and banzuke rows that are gone with no new self.
    pub dropped: Vec<String>,
    /// The same in an import, where another row has taken their key.
    pub overwritten: Vec<String>,
    /// The pages whose rows were added to, changed or removed.
    pub changed: BTreeSet<Page>,
    pub replaced: Vec<Replaced>,
    /// In a table of latest facts: each key of the patches, with its fate.
    pub fates: Vec<(String, Fate)>,
}

impl Effects {
    pub fn add(&mut self, later: Self) {
        let Self { tally, corrections, strays, outranked, dropped, overwritten, changed, replaced, fates } =
            later;
        self.tally += tally;
        self.corrections.extend(corrections);
        self.strays.extend(strays);
        self.outranked.extend(outranked);
        self.dropped.extend(dropped);
        self.overwritten.extend(overwritten);
        self.changed.extend(changed);
        self.replaced.extend(replaced);
        self.fates.extend(fates);
    }
}
