//! Plans a changeset against the tables, and writes it.

use std::collections::BTreeSet;

use rayon::prelude::*;
use strum::VariantArray;

use super::disk::Disk;
use super::lock::Lock;
use super::merge::{Reading, TablePlan};
use super::packed::Packed;
use super::patch::Patch;
use super::schema::Corrections;
use super::{Changeset, DataDir, Fate, Mode, Replaced, StateFile, StoreError, Table, Tally, tables};
use crate::model::{Basho, Page, Timestamp};

/// Up to about three basho, finding that a changeset changes nothing is much quicker than checking the tables.
const FEW_ROWS: usize = 15_000;

/// What a changeset would do to the tables as they are now.
pub struct Plan(Vec<TablePlan>);

impl Plan {
    pub fn tallies(&self) -> impl Iterator<Item = (&'static Table, Tally)> {
        self.0.iter().map(|plan| (plan.table, plan.effects.tally))
    }

    /// For the tables of latest facts: each wrestler's key, with what became of his row.
    pub fn fates(&self) -> impl Iterator<Item = (&'static Table, &[(String, Fate)])> {
        self.0.iter().map(|plan| (plan.table, &plan.effects.fates[..]))
    }

    pub fn replaced(&self) -> impl Iterator<Item = (&'static Table, &[Replaced])> {
        self.0.iter().map(|plan| (plan.table, &plan.effects.replaced[..]))
    }

    /// The pages whose rows are added to, changed or removed.
    pub fn changed_pages(&self) -> BTreeSet<Page> {
        self.0.iter().flat_map(|plan| &plan.effects.changed).copied().collect()
    }

    pub fn corrections(&self) -> usize {
        self.0.iter().flat_map(|plan| &plan.effects.corrections).map(Packed::count).sum()
    }

    /// For each table, what the user should know that the counts do not tell.
    pub fn warnings(&self) -> impl Iterator<Item = (&'static Table, Vec<String>)> {
        self.0.iter().map(|plan| (plan.table, warnings(plan)))
    }
}

fn warnings(TablePlan { table: Table { name, .. }, effects, duplicates, .. }: &TablePlan) -> Vec<String> {
    let mut warnings = Vec::new();
    for (keys, fate) in [
        (
            &effects.strays,
            "no longer on their page are kept (--force removes them, unless it reads no bout at all)",
        ),
        (&effects.dropped, "no longer on their page were removed"),
        (&effects.overwritten, "were removed, since another row has taken their key"),
        (&effects.outranked, "from a later basho than the imported ones are kept"),
    ] {
        if let Some(first) = keys.first() {
            warnings.push(format!("{name}: stored rows {fate}: {}, such as {first}", keys.len()));
        }
    }
    if *duplicates > 0 {
        warnings.push(format!(
            "{name}: rows that repeat a key: {duplicates}. They are kept; `sumodata verify` lists them"
        ));
    }
    warnings
}

impl DataDir {
    /// Changes nothing. If the plan has anything to write, every row of every table that the changeset
    /// touches has been checked.
    pub fn plan(&self, changes: &Changeset) -> Result<Plan, StoreError> {
        let finished: BTreeSet<Basho> =
            self.basho_infos()?.iter().filter(|info| info.is_finished()).map(|info| info.basho).collect();
        let plans = |reading| {
            let finished = &finished;
            tables::ALL.par_iter().with_max_len(1).filter_map(move |&table| {
                let logs = |patch: &Patch| logs_corrections(table, patch, finished);
                Some(TablePlan::new(self, table, changes.patches(table)?, reading, logs))
            })
        };
        // Most updates change nothing, and a look at the patched rows is enough to tell.
        let if_unchanged = |plan: Result<TablePlan, _>| {
            plan.ok().filter(|plan| !plan.changes_file() && plan.duplicates == 0)
        };
        if changes.rows() <= FEW_ROWS
            && let Some(plans) = plans(Reading::PatchedGroups).map(if_unchanged).collect()
        {
            return Ok(Plan(plans));
        }
        // The first table's error is the one to report, whichever thread finds one first.
        let plans: Vec<_> = plans(Reading::EveryRow).collect();
        plans.into_iter().collect::<Result<_, _>>().map(Plan)
    }
}

fn logs_corrections(table: &Table, patch: &Patch, finished: &BTreeSet<Basho>) -> bool {
    match table.corrections {
        _ if patch.mode == Mode::Withdraw => true,
        Corrections::Never => false,
        Corrections::Always => true,
        Corrections::OnceFinished => {
            let basho = patch.rows.last().and_then(|row| table.page_of(row)?.basho());
            basho.is_some_and(|basho| finished.contains(&basho))
        }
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
        let state = StateFile::VARIANTS.iter().map(|&file| dir.state_path(file));
        for path in tables::ALL.iter().map(|table| dir.table_path(table)).chain(state) {
            Disk::sweep(&path);
        }
        Ok(Self { dir: dir.clone(), disk: Disk::default(), _lock: lock })
    }

    /// Stages and syncs every changed file, and only then renames them, in the tables' order.
    pub fn commit(&self, plan: &Plan, now: Timestamp) -> Result<(), StoreError> {
        let stage = |plan: &TablePlan| {
            let mut staged = self.disk.stage(&self.dir.table_path(plan.table))?;
            plan.write(&self.dir, &mut staged)?;
            staged.sync().map(|()| staged)
        };
        let (tables, log): (Vec<_>, _) = rayon::join(
            || plan.0.par_iter().with_max_len(1).filter(|plan| plan.changes_file()).map(stage).collect(),
            || self.stage_corrections(plan.0.iter().flat_map(|plan| &plan.effects.corrections), now),
        );
        let tables = tables.into_iter().collect::<Result<Vec<_>, _>>()?;
        if !tables.is_empty() {
            self.dir.bookmarks.forget();
        }
        // The log goes first: once a table is in place, its old values are nowhere else.
        log?.into_iter().chain(tables).try_for_each(|staged| staged.publish())
    }
}
