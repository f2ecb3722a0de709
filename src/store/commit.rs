//! Plans a changeset against the tables, and lands it.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::disk::Disk;
use super::lock::Lock;
use super::merge::TablePlan;
use super::patch::Patch;
use super::schema::Corrections;
use super::{Changeset, DataDir, StoreError, Table, Tally, corrections, history, tables};
use crate::model::{Basho, Page, Timestamp};

/// What a changeset would do to the tables as they are now.
pub struct Plan(Vec<TablePlan>);

impl Plan {
    pub fn tallies(&self) -> impl Iterator<Item = (&'static Table, Tally)> {
        self.0.iter().map(|plan| (plan.table, plan.effects.tally))
    }

    /// Cached pages that would change or remove a row fetched after them. Such a plan must not land.
    pub fn stale_pages(&self) -> BTreeSet<Page> {
        self.0.iter().flat_map(|plan| &plan.effects.stale).copied().collect()
    }

    pub fn changed_pages(&self) -> BTreeSet<Page> {
        self.0.iter().flat_map(|plan| &plan.effects.changed).copied().collect()
    }

    /// Whether the page had rows stored already.
    pub fn knows(&self, page: Page) -> bool {
        self.0.iter().any(|plan| plan.effects.known.contains(&page))
    }

    pub fn corrections(&self) -> usize {
        self.0.iter().map(|plan| plan.effects.corrections.len()).sum()
    }

    /// What the user should know that the counts do not tell.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for TablePlan { table: Table { name, .. }, effects, duplicates, .. } in &self.0 {
            for (keys, fate) in [
                (
                    &effects.strays,
                    "no longer on their page are kept (--force removes them, unless it reads no bout at all)",
                ),
                (&effects.dropped, "no longer on their page were removed"),
                (&effects.outranked, "from a later basho than the imported ones are kept"),
            ] {
                if let Some(first) = keys.first() {
                    warnings.push(format!("{name}: stored rows {fate}: {}, such as {first}", keys.len()));
                }
            }
            if *duplicates > 0 {
                warnings.push(format!("{name}: rows that repeat a key: {duplicates}. They are kept; `sumodata verify` lists them"));
            }
        }
        warnings
    }
}

impl DataDir {
    /// Reads and checks every table that the changeset touches, and changes nothing.
    pub fn plan(&self, changes: &Changeset) -> Result<Plan, StoreError> {
        let finished: BTreeSet<Basho> =
            self.basho_infos()?.iter().filter(|info| info.is_finished()).map(|info| info.basho).collect();
        let plans: Vec<_> = tables::ALL
            .par_iter()
            .with_max_len(1)
            .filter_map(|&table| {
                let logs_corrections = |patch: &Patch| match table.corrections {
                    Corrections::Never => false,
                    Corrections::Always => true,
                    Corrections::OnceFinished => {
                        let basho = patch.rows.first().and_then(|row| row.cell(0).parse().ok());
                        basho.is_some_and(|basho| finished.contains(&basho))
                    }
                };
                Some(TablePlan::new(self, table, changes.patches(table)?, logs_corrections))
            })
            .collect();
        plans.into_iter().collect::<Result<_, _>>().map(Plan)
    }
}

/// A data directory with its lock held: the only way to write.
pub struct Store {
    pub(super) dir: DataDir,
    pub(super) disk: Disk,
    _lock: Lock,
}

impl Store {
    pub fn open(dir: &DataDir) -> Result<Self, StoreError> {
        let lock = Lock::take(dir)?;
        let state = [corrections::FILE, history::FILE].map(|file| dir.state(file));
        for path in tables::ALL.iter().map(|table| dir.table_path(table)).chain(state) {
            Disk::sweep(&path);
        }
        Ok(Self { dir: dir.clone(), disk: Disk::default(), _lock: lock })
    }

    /// Stages and syncs every changed file, and only then renames them, in the tables' order.
    pub fn commit(&self, plan: &Plan, now: Timestamp) -> Result<(), StoreError> {
        let staged: Vec<_> = (plan.0.par_iter().with_max_len(1).filter(|plan| plan.changes_file()))
            .map(|plan| {
                let mut staged = self.disk.stage(&self.dir.table_path(plan.table))?;
                plan.write(&self.dir, &mut staged)?;
                staged.sync().map(|()| staged)
            })
            .collect();
        let tables = staged.into_iter().collect::<Result<Vec<_>, _>>()?;
        // The log goes first: once a table has landed, its old values are nowhere else.
        let log = self.stage_corrections(plan.0.iter().flat_map(|plan| &plan.effects.corrections), now)?;
        log.into_iter().chain(tables).try_for_each(|staged| staged.publish())
    }
}
