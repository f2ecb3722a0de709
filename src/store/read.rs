//! The ways to read the tables.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc;
use std::thread;

use rayon::prelude::*;

use super::convert::decode;
use super::file::section::section_names;
use super::schema::table::basho_named;
use super::schema::tables::{BANZUKE, BASHO, BOUTS, PROFILES, RIKISHI, SHIKONA};
use super::{BashoRows, DataDir, Fixes, Row, Slice, StoreError, StoredProfile, Table};
use crate::model::{Basho, BashoData, BashoInfo, Page, Rid, Rikishi, Text};

/// How many basho each reading thread may be ahead.
const READ_AHEAD: usize = 2;

impl DataDir {
    /// Every basho that has a row in a table that a `BashoData` is made from.
    pub fn stored_basho(&self) -> Result<BTreeSet<Basho>, StoreError> {
        self.files()?;
        let of_tables: Vec<_> = BashoRows::TABLES.par_iter().map(|table| self.basho_in(table)).collect();
        of_tables.into_iter().try_fold(BTreeSet::new(), |all, more| Ok(&all | &more?))
    }

    pub fn basho_in(&self, table: &Table) -> Result<BTreeSet<Basho>, StoreError> {
        Ok(self.file(table)?.sections()?.keys().filter_map(|name| basho_named(name)).collect())
    }

    pub fn basho(&self, basho: Basho) -> Result<BashoData, StoreError> {
        let mut rows = BashoRows::new(basho);
        rows.reserve(self.count(&BOUTS, basho)?, self.count(&BANZUKE, basho)?);
        for table in BashoRows::TABLES {
            self.each_row_of(table, Some(basho), |row| rows.add(table, row))?;
        }
        Ok(rows.finish())
    }

    /// What `digest` makes of each basho that is `wanted`, oldest first.
    pub fn by_basho<T: Send>(
        &self,
        wanted: impl Fn(Basho) -> bool,
        digest: impl Fn(BashoData) -> T + Sync,
    ) -> Result<Vec<T>, StoreError> {
        self.map_basho(wanted, |basho| self.basho(basho).map(&digest))
    }

    /// Works on each stored basho that is `wanted`, on all cores. The first error is that of the oldest.
    pub fn map_basho<T: Send>(
        &self,
        wanted: impl Fn(Basho) -> bool,
        work: impl Fn(Basho) -> Result<T, StoreError> + Sync,
    ) -> Result<Vec<T>, StoreError> {
        let chosen: Vec<Basho> = self.stored_basho()?.into_iter().filter(|&basho| wanted(basho)).collect();
        let outcomes: Vec<_> = chosen.into_par_iter().map(&work).collect();
        outcomes.into_iter().collect()
    }

    /// Visits the `chosen` basho in turn, while other threads read the next few.
    pub fn each_basho<E: From<StoreError>>(
        &self,
        chosen: &[Basho],
        mut visit: impl FnMut(BashoData) -> Result<(), E>,
    ) -> Result<(), E> {
        let threads = rayon::current_num_threads();
        thread::scope(|scope| {
            let start_reader = |first| {
                let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
                let mut share = chosen.iter().skip(first).step_by(threads);
                // A reader ends early when the visiting does.
                scope.spawn(move || share.try_for_each(|&basho| sender.send(self.basho(basho)).ok()));
                receiver
            };
            let readers: Vec<_> = (0..threads).map(start_reader).collect();
            readers.iter().cycle().map_while(|reader| reader.recv().ok()).try_for_each(|data| visit(data?))
        })
    }

    /// Visits a table's rows in the file's order, a basho at a time. A table that does not exist has none.
    pub fn each_row<E: From<StoreError>>(
        &self,
        table: &'static Table,
        mut visit: impl FnMut(&Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let (file, mut stopped) = (self.file(table)?, None);
        for section in file.sections()?.values() {
            file.read(section, |row| {
                if stopped.is_none() {
                    stopped = visit(row).err();
                }
                Ok(())
            })?;
            if let Some(error) = stopped {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Visits the rows of one basho, or without one, those of a table of wrestlers.
    pub fn each_row_of(
        &self,
        table: &Table,
        basho: Option<Basho>,
        mut visit: impl FnMut(&Row),
    ) -> Result<(), StoreError> {
        let file = self.file(table)?;
        for name in section_names(table, basho) {
            if let Some(section) = file.sections()?.get(&name) {
                file.read(section, |row| {
                    visit(row);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    /// The same rows with their fixes.
    pub fn slice(
        &self,
        table: &'static Table,
        basho: Option<Basho>,
        fixes: &Fixes,
    ) -> Result<Slice, StoreError> {
        let mut rows = Vec::new();
        self.each_row_of(table, basho, |row| rows.push(row.cells().collect()))?;
        table.sort(&mut rows);
        let owners: Vec<Page> = match basho {
            Some(basho) => Page::all_of(basho).collect(),
            None => rows.iter().filter_map(|row| table.owner_of(row)).collect(),
        };
        Ok(Slice { table, fixes: fixes.of(table, &owners), owners, rows })
    }

    /// The rows of `dim_basho`, oldest first.
    pub fn basho_infos(&self) -> Result<Vec<BashoInfo>, StoreError> {
        self.collect(&BASHO, decode::basho_info)
    }

    pub fn rikishi(&self) -> Result<BTreeMap<Rid, Rikishi>, StoreError> {
        self.collect(&RIKISHI, decode::rikishi)
    }

    pub fn profiles(&self) -> Result<BTreeMap<Rid, StoredProfile>, StoreError> {
        self.collect(&PROFILES, decode::profile)
    }

    /// The names that `dim_shikona_by_basho` has for one basho.
    pub fn names_in(&self, basho: Basho) -> Result<Vec<(Rid, Text)>, StoreError> {
        let mut names = Vec::new();
        self.each_row_of(&SHIKONA, Some(basho), |row| names.extend(decode::name(row)))?;
        Ok(names)
    }

    /// How many rows a table has for one basho.
    fn count(&self, table: &Table, basho: Basho) -> Result<usize, StoreError> {
        let (sections, names) = (self.file(table)?.sections()?, section_names(table, Some(basho)));
        Ok(names.iter().filter_map(|name| sections.get(name)).map(|section| section.rows as usize).sum())
    }

    fn collect<T, C: Default + Extend<T>>(
        &self,
        table: &'static Table,
        decode: impl Fn(&Row) -> Option<T>,
    ) -> Result<C, StoreError> {
        let mut values = C::default();
        self.each_row(table, |row| {
            values.extend(decode(row));
            Ok::<_, StoreError>(())
        })?;
        Ok(values)
    }
}
