//! `state/fixes.csv`: the user's values that stand in place of the site's.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::model::{Basho, Page, Text};
use crate::store::convert::encode::or_empty;
use crate::store::tables::{self, FIXES, cells, row};
use crate::store::{Col, DataDir, Row, StoreError, Table, WHOLE_ROW};

/// One cell, or under the column `*` a whole row as a CSV line. A row that is not there is empty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fix {
    pub table: &'static str,
    pub key: String,
    pub column: &'static str,
    pub site_value: String,
    pub value: String,
    pub imported_at: String,
    #[serde(flatten)]
    pub anchor: Anchor,
}

/// What a fix was made on, where its key does not say.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Anchor {
    /// A bout's two men, on the sides where the site has them.
    pub east_rid: Option<u32>,
    pub west_rid: Option<u32>,
    /// For a wrestler's facts: the latest banzuke that is known to have the site's value.
    pub as_of_basho: Option<Basho>,
}

impl Anchor {
    pub fn of(table: &Table, row: &Row) -> Self {
        let [east_rid, west_rid] = [Col::east_rid, Col::west_rid].map(|col| table.value(row, col));
        Self { east_rid, west_rid, as_of_basho: table.as_of(row) }
    }

    /// East, then West.
    pub fn men(self) -> Option<[u32; 2]> {
        Some([self.east_rid?, self.west_rid?])
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { table, key, column, site_value, value, .. } = self;
        match *column {
            WHOLE_ROW if value.is_empty() => write!(f, "{table} {key}: row removed"),
            WHOLE_ROW => write!(f, "{table} {key}: row added"),
            _ => write!(f, "{table} {key}: {column} {site_value:?} → {value:?}"),
        }
    }
}

/// By the name of their table, and the owner of their row.
#[derive(Default)]
pub struct Fixes(BTreeMap<(&'static str, Page), Vec<Fix>>);

impl Fixes {
    pub fn all(&self) -> impl Iterator<Item = &Fix> {
        self.0.values().flatten()
    }

    /// The owners of the table's fixes that are `wanted`.
    pub fn owners(&self, table: &Table, wanted: impl Fn(&Fix) -> bool) -> Vec<Page> {
        let found =
            self.0.iter().filter(|((name, _), fixes)| *name == table.name && fixes.iter().any(&wanted));
        found.map(|(&(_, owner), _)| owner).collect()
    }

    pub fn of(&self, table: &Table, owners: &[Page]) -> Vec<Fix> {
        owners.iter().filter_map(|&owner| self.0.get(&(table.name, owner))).flatten().cloned().collect()
    }

    pub fn of_basho(&self, basho: Basho) -> impl Iterator<Item = (Page, &Fix)> {
        let keys =
            tables::ALL.into_iter().flat_map(move |table| Page::all_of(basho).map(|page| (table.name, page)));
        keys.filter_map(|key| self.0.get_key_value(&key))
            .flat_map(|(&(_, page), fixes)| fixes.iter().map(move |fix| (page, fix)))
    }

    /// Puts `fixes` in place of those that these owners have. Returns whether that changed any.
    pub(in crate::store) fn replace(&mut self, table: &Table, owners: &[Page], fixes: Vec<Fix>) -> bool {
        let old: Vec<Fix> =
            owners.iter().filter_map(|&owner| self.0.remove(&(table.name, owner))).flatten().collect();
        let is_changed = old != fixes;
        fixes.into_iter().for_each(|fix| _ = self.add(table, fix));
        is_changed
    }

    /// `None` if its key names no row that the table could have.
    fn add(&mut self, table: &Table, fix: Fix) -> Option<()> {
        let mut parts = fix.key.split('/');
        let owner = table.owner_of_key(parts.next()?, parts.next().unwrap_or_default())?;
        self.0.entry((fix.table, owner)).or_default().push(fix);
        Some(())
    }

    pub(in crate::store) fn rows(&self) -> impl Iterator<Item = Row> {
        let mut all: Vec<&Fix> = self.all().collect();
        all.sort_by_key(|fix| (fix.table, &fix.key, fix.column));
        all.into_iter().map(|Fix { table, key, column, site_value, value, imported_at, anchor }| {
            row! {
                FIXES, table: table, key: key, column: column, site_value: site_value, value: value,
                imported_at: imported_at, east_rid: or_empty(anchor.east_rid), west_rid: or_empty(anchor.west_rid),
                as_of_basho: or_empty(anchor.as_of_basho),
            }
        })
    }
}

impl DataDir {
    pub fn fixes(&self) -> Result<Fixes, StoreError> {
        let (file, mut fixes) = (self.file(&FIXES)?, Fixes::default());
        for section in file.sections()?.values() {
            file.read(section, |row| {
                let (table, fix) = decode(row)?;
                fixes.add(table, fix).ok_or_else(|| format!("{:?} is no key of {}", row.cell(1), table.name))
            })?;
        }
        Ok(fixes)
    }
}

/// People edit this file, and its values go into the tables, so each must fit its column.
fn decode(row: &Row) -> Result<(&'static Table, Fix), String> {
    cells!(FIXES, row => table, key, column, site_value, value, imported_at);
    let Some(table) = tables::ALL.into_iter().find(|other| other.name == table) else {
        return Err(format!("there is no table {table:?}"));
    };
    let (column, site_value, value) = if column == WHOLE_ROW {
        if site_value.is_empty() && value.is_empty() {
            return Err("a fix of a whole row needs a site_value or a value".into());
        }
        (WHOLE_ROW, tidy_line(table, key, site_value)?, tidy_line(table, key, value)?)
    } else {
        let can_be_fixed = |&at: &usize| table.is_from_the_page(at) && !table.key.contains(&at);
        let Some(at) = table.position(column).filter(can_be_fixed) else {
            return Err(format!("{} has no column {column:?} that can be fixed", table.name));
        };
        (table.columns[at].name, table.tidy_cell(at, &Text::new(site_value))?, table.normalise(at, value)?)
    };
    let (key, imported_at) = (Text::new(key).to_string(), Text::new(imported_at).to_string());
    let anchor = match column {
        WHOLE_ROW => Anchor::of(table, &Row::from_line(if value.is_empty() { &site_value } else { &value })),
        _ => Anchor::of(&FIXES, row),
    };
    Ok((table, Fix { table: table.name, key, column, site_value, value, imported_at, anchor }))
}

/// A line may lack the columns that were appended to its table since.
fn tidy_line(table: &Table, key: &str, line: &str) -> Result<String, String> {
    if line.is_empty() {
        return Ok(String::new());
    }
    let written = Row::from_line(&Text::new(line));
    let left_out = table.columns.get(written.cells().count()..);
    if !left_out.is_some_and(|columns| columns.iter().all(|column| column.is_appended))
        || table.describe_key(&written) != key
    {
        return Err(format!("the value is not the row {key:?} of {}", table.name));
    }
    let mut row = (0..table.columns.len()).map(|at| written.cell(at)).collect();
    table.tidy(&mut row).map(|()| row.to_line())
}
