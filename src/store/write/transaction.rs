//! The tables as a run is changing them, in memory until a commit.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::counts::Counter;
use crate::model::{Basho, Page, Rid};
use crate::store::convert::decode;
use crate::store::file::section::{self, Section, section_names};
use crate::store::state::changes::{self, ChangeLog};
use crate::store::tables;
use crate::store::tables::{BASHO, FIXES};
use crate::store::{Col, Counts, DataDir, Fixes, Row, Slice, StoreError, Swap, Table};

pub struct Transaction {
    pub(in crate::store) dir: DataDir,
    open: FxHashMap<&'static Table, OpenRows>,
    fixes: Fixes,
    has_new_fixes: bool,
    pub(in crate::store) change_log: ChangeLog,
    counter: Counter,
}

/// The rows of one basho, or of a whole table of wrestlers, while they are being worked on.
struct OpenRows {
    basho: Option<Basho>,
    by_owner: BTreeMap<Option<Page>, Vec<Row>>,
    is_swapped: bool,
}

impl Transaction {
    pub(in crate::store) fn begin(root: &Path) -> Result<Self, StoreError> {
        let dir = DataDir::new(root.into());
        let (fixes, (open, change_log, counter)) = (dir.fixes()?, Default::default());
        Ok(Self { dir, open, fixes, has_new_fixes: false, change_log, counter })
    }

    /// The tables with every swap so far.
    pub fn tables(&mut self) -> Result<&DataDir, StoreError> {
        self.close_rows()?;
        Ok(&self.dir)
    }

    pub fn slice(&mut self, table: &'static Table, owners: Vec<Page>) -> Result<Slice, StoreError> {
        let fixes = self.fixes.of(table, &owners);
        let mut rows = Vec::new();
        if let Some(first) = owners.first() {
            let open = self.open_rows(table, first.basho())?;
            rows.extend(
                owners.iter().filter_map(|&owner| open.by_owner.get(&Some(owner))).flatten().cloned(),
            );
        }
        table.sort(&mut rows);
        Ok(Slice { table, owners, rows, fixes })
    }

    pub fn swap(&mut self, swap: Swap) -> Result<(), StoreError> {
        self.counter.add(&swap);
        let Swap { slice: Slice { table, owners, rows, fixes }, mut corrections, .. } = swap;
        self.ensure(table)?;
        let Some(first) = owners.first() else { return Ok(()) };

        if !corrections.is_empty() {
            let is_finished = self.is_finished(first.basho())?;
            corrections.retain(|correction| changes::is_logged(table, correction, is_finished));
            self.counter.counts.corrections += corrections.len();
            self.change_log.add(&corrections);
        }
        self.has_new_fixes |= self.fixes.replace(table, &owners, fixes);
        let open = self.open_rows(table, first.basho())?;
        open.is_swapped = true;
        owners.into_iter().for_each(|owner| _ = open.by_owner.remove(&Some(owner)));
        open.add(table, rows);
        Ok(())
    }

    /// The wrestlers whose row in a table of latest facts comes from this basho's banzuke.
    pub fn wrestlers_as_of(&mut self, table: &'static Table, basho: Basho) -> Result<Vec<Rid>, StoreError> {
        let rows = self.open_rows(table, None)?.by_owner.values().flatten();
        Ok(rows
            .filter(|row| table.as_of(row) == Some(basho))
            .filter_map(|row| row.cell(0).parse().ok())
            .collect())
    }

    /// Has the table written in the standard form, with only its header if it does not exist.
    pub fn ensure(&mut self, table: &'static Table) -> Result<(), StoreError> {
        self.counter.counts.by_table.entry(table.name.into()).or_default();
        self.dir.file_mut(table)?.is_merged_into = true;
        Ok(())
    }

    pub fn fixes(&self) -> &Fixes {
        &self.fixes
    }

    /// Takes the slice's fixes alone, for when its rows have their values already.
    pub fn swap_fixes(&mut self, Slice { table, owners, fixes, .. }: Slice) {
        self.has_new_fixes |= self.fixes.replace(table, &owners, fixes);
    }

    /// Sets the one cell of `dim_basho` that no page gives.
    pub fn mark_ranks_only(&mut self, basho: Basho, is_ranks_only: bool) -> Result<(), StoreError> {
        let (at, mark) = (const { BASHO.at(Col::ranks_only) }, if is_ranks_only { "1" } else { "0" });
        let open = self.open_rows(&BASHO, Some(basho))?;
        if open.by_owner.values().flatten().all(|row| row.cell(at) == mark) {
            return Ok(());
        }
        open.by_owner.values_mut().flatten().for_each(|row| *row = row.with_cell(at, mark));
        open.is_swapped = true;
        self.ensure(&BASHO)
    }

    /// What the swaps so far come to.
    pub(in crate::store) fn counts(&mut self) -> Result<Counts, StoreError> {
        let mut counts = self.counter.counts.clone();
        let dir = self.tables()?;
        for table in tables::ALL {
            if let Some(rows) = counts.by_table.get_mut(table.name) {
                rows.total = dir.file(table)?.sections()?.values().map(|section| section.rows).sum();
            }
        }
        Ok(counts)
    }

    /// How many bytes of changed tables are waiting for a commit.
    pub fn bytes_held(&self) -> usize {
        let files = self.dir.files.get().into_iter().flatten();
        files.filter(|file| file.is_merged_into).map(|file| file.bytes_held()).sum()
    }

    fn is_finished(&mut self, basho: Option<Basho>) -> Result<bool, StoreError> {
        let stored = self.slice(&BASHO, basho.map(Page::Banzuke).into_iter().collect())?;
        Ok(stored.rows.iter().filter_map(decode::basho_info).any(|info| info.is_finished()))
    }

    fn open_rows(
        &mut self,
        table: &'static Table,
        basho: Option<Basho>,
    ) -> Result<&mut OpenRows, StoreError> {
        let open = match self.open.remove(table) {
            Some(open) if open.basho == basho => open,
            other => {
                other.map_or(Ok(()), |mut other| other.close(table, &mut self.dir))?;
                OpenRows::read(table, basho, &self.dir)?
            }
        };
        Ok(self.open.entry(table).or_insert(open))
    }

    /// Hands the swapped rows and fixes to their tables.
    fn close_rows(&mut self) -> Result<(), StoreError> {
        self.open.iter_mut().try_for_each(|(table, open)| open.close(table, &mut self.dir))?;
        if std::mem::take(&mut self.has_new_fixes) {
            let file = self.dir.file_mut(&FIXES)?;
            file.is_merged_into = true;
            file.swap("", Section::of(self.fixes.rows()))?;
        }
        Ok(())
    }
}

impl OpenRows {
    fn read(table: &'static Table, basho: Option<Basho>, dir: &DataDir) -> Result<Self, StoreError> {
        let (file, mut open) =
            (dir.file(table)?, Self { basho, by_owner: BTreeMap::new(), is_swapped: false });
        for name in section_names(table, basho) {
            if let Some(section) = file.sections()?.get(&name) {
                open.add(table, file.rows(section)?);
            }
        }
        Ok(open)
    }

    fn add(&mut self, table: &Table, rows: Vec<Row>) {
        rows.into_iter().for_each(|row| self.by_owner.entry(table.owner_of(&row)).or_default().push(row));
    }

    fn close(&mut self, table: &'static Table, dir: &mut DataDir) -> Result<(), StoreError> {
        if std::mem::take(&mut self.is_swapped) {
            for name in section_names(table, self.basho) {
                let rows = self.by_owner.values().flatten();
                let in_section = rows.filter(|row| section::name_of(table, row.cell(0)) == name);
                dir.file_mut(table)?.swap(&name, Section::of(in_section))?;
            }
        }
        Ok(())
    }
}
