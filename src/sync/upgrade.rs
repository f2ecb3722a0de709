//! Migration: brings the fixes of earlier releases up to date.
//!
//! Format version 3 did not note what a fix was made on. Versions 1 and 2 had no `state/fixes.csv`: they marked
//! each page whose rows an import had changed, and gave those rows the time of the import. What the site said is
//! in the change log, or else in the page's cached file.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use chrono::Datelike;
use tracing::warn;

use super::page::backlog::Backlog;
use super::page::content::{Origin, PageCopy, read_cache};
use super::page::rows::PageRows;
use crate::fetch::PageCache;
use crate::merge::{Mode, Part, merge, site_rows};
use crate::model::{Basho, Page, Timestamp, counted};
use crate::store::fetch_log::Known;
use crate::store::tables::{self, BANZUKE, BOUTS, CURRENT_NAMES, RIKISHI};
use crate::store::{
    Anchor, Col, Correction, DataDir, FetchLog, Fix, Row, Slice, Store, StoreError, Table, Transaction,
    WHOLE_ROW,
};

/// Returns whether there is anything to commit.
pub fn bring_up_to_date(store: &mut Store, log: &mut FetchLog, now: Timestamp) -> Result<bool, StoreError> {
    let has_old_edits = !log.may_hold_old_fixes.is_empty();
    if has_old_edits {
        recover(store, log)?;
    }
    Ok(anchor_fixes(store, log, now)? || has_old_edits)
}

/// Notes what each fix was made on, from its stored row or else its cached page. Returns whether any gained by it.
fn anchor_fixes(store: &mut Store, log: &FetchLog, now: Timestamp) -> Result<bool, StoreError> {
    let (cache, transaction) = (PageCache::new(store.dir().raw()), &mut store.transaction);
    let mut has_changed = false;
    for table in tables::ALL {
        let is_of_wrestlers = [&RIKISHI, &CURRENT_NAMES].contains(&table);
        let lacks_anchor = |fix: &Fix| {
            is_of_wrestlers && fix.anchor.as_of_basho.is_none()
                || table.find(Col::east_rid).is_some() && fix.anchor.men().is_none()
        };
        for owner in transaction.fixes().owners(table, lacks_anchor) {
            let mut slice = transaction.slice(table, vec![owner])?;
            let mut site = site_rows(&slice).into_owned();
            if slice.rows.is_empty() {
                let cached = cached_rows(transaction, &cache, log, owner)?.into_iter();
                site.extend(cached.filter(|part| part.stored.table == table).flat_map(|part| part.incoming));
            }
            for fix in slice.fixes.iter_mut().filter(|fix| lacks_anchor(fix)) {
                let row = site.iter().find(|row| table.describe_key(row) == fix.key);
                fix.anchor = row.map(|row| Anchor::of(table, row)).unwrap_or_default();
                if is_of_wrestlers {
                    // With the tables put aside, any banzuke up to the time of the fix may be the one.
                    let made_on = fix.imported_at.parse().unwrap_or(now).date_in_japan();
                    let latest = Basho::new(made_on.year().cast_unsigned(), made_on.month());
                    fix.anchor.as_of_basho = fix.anchor.as_of_basho.or(latest);
                }
                has_changed |= !lacks_anchor(fix);
            }
            transaction.swap_fixes(slice);
        }
    }
    Ok(has_changed)
}

fn recover(store: &mut Store, log: &mut FetchLog) -> Result<(), StoreError> {
    let (history, cache) = (ImportHistory::read(store.dir())?, PageCache::new(store.dir().raw()));
    let (tables, mut count) = (&mut store.transaction, 0);
    for page in std::mem::take(&mut log.may_hold_old_fixes) {
        let parts = cached_rows(tables, &cache, log, page)?;
        let (has_file, mut slices) = (!parts.is_empty(), Vec::new());
        for Part { stored, mut incoming, .. } in if has_file { parts } else { logged_tables(tables, page)? } {
            stored.table.sort(&mut incoming);
            let site = has_file.then(|| Slice { rows: incoming, ..stored.clone() });
            slices.push(Slice { fixes: history.fixes(&stored, site.as_ref()), ..stored });
        }
        if !is_old_copy(&slices) {
            for slice in slices {
                count += slice.fixes.len();
                tables.swap_fixes(slice);
            }
        }
    }
    if count > 0 && !store.is_dry_run() {
        let (fixes, path) = (counted(count, "value", "values"), store.dir().fixes_path());
        warn!(
            "{} now lists {fixes} that you imported earlier; they last until the site changes them",
            path.display()
        );
    }
    Ok(())
}

/// Whether these fixes take a page back in time, as only the import of an old copy does.
fn is_old_copy(fixed: &[Slice]) -> bool {
    let onto_site = |slice: &Slice| {
        let site = Slice { rows: site_rows(slice).into_owned(), fixes: Vec::new(), ..slice.clone() };
        Part::new(site, slice.rows.clone())
    };
    merge(fixed.iter().map(onto_site).collect(), Mode::Replace).unless_behind().is_err()
}

/// The page's stored rows beside those of its cached file. None unless that file is the last copy fetched.
fn cached_rows(
    tables: &mut Transaction,
    cache: &PageCache,
    log: &FetchLog,
    page: Page,
) -> Result<Vec<Part>, StoreError> {
    let Some(file) = read_cache(cache, vec![page]).into_values().flatten().next() else {
        return Ok(Vec::new());
    };
    let record = log.page(page);
    let fetched_at = match record.knows(&file.hash) {
        Known::Latest(at) => at,
        // Format version 1 kept no hash.
        Known::No if record.cached.is_none() => file.modified,
        Known::No | Known::Superseded => return Ok(Vec::new()),
    };
    if record.checked_at > Some(fetched_at) || file.content.is_empty() {
        return Ok(Vec::new());
    }
    let copy = PageCopy::new(page, file.content, fetched_at, Origin::Cache);
    PageRows::of(&copy, &Backlog::default()).beside_stored(tables, &copy)
}

/// The page's stored rows in the tables that the change log covers.
fn logged_tables(tables: &mut Transaction, page: Page) -> Result<Vec<Part>, StoreError> {
    let table = match page {
        Page::Banzuke(_) => &BANZUKE,
        Page::Results(..) => &BOUTS,
        Page::Rikishi(_) => return Ok(Vec::new()),
    };
    Ok(vec![Part::new(tables.slice(table, vec![page])?, Vec::new())])
}

/// A table, a key and a column.
type CellId = (String, String, String);

/// What the run log and the change log tell.
struct ImportHistory {
    imports: Vec<RangeInclusive<Timestamp>>,
    /// The cells that an import changed last, each with the site's value before that.
    imported: BTreeMap<CellId, String>,
    /// The values that the site itself has corrected. An import that brought one back was an old copy.
    corrected: BTreeSet<(CellId, String)>,
}

impl ImportHistory {
    fn read(dir: &DataDir) -> Result<Self, StoreError> {
        let mut imports = Vec::new();
        dir.each_run(|run| {
            if let Some(ended_at) = run.ended_at.filter(|_| run.command.starts_with("import ")) {
                imports.push(run.started_at..=ended_at);
            }
        })?;
        let mut history = Self { imports, imported: BTreeMap::new(), corrected: BTreeSet::new() };
        dir.each_correction(|logged| {
            let Correction { table, key, column, old, .. } = logged.correction;
            let cell = (table, key, column);
            if logged.changed_at.parse().is_ok_and(|at| history.is_during_import(at)) {
                history.imported.entry(cell).or_insert(old);
            } else if history.imported.remove(&cell).is_none() {
                history.corrected.insert((cell, old));
            }
        })?;
        Ok(history)
    }

    fn is_during_import(&self, at: Timestamp) -> bool {
        self.imports.iter().any(|import| import.contains(&at))
    }

    /// A row that has a time of its own was a copy of the site's, and no edit.
    fn may_be_edit(&self, table: &Table, row: &Row) -> bool {
        !self.imports.is_empty() && table.time_of(row).is_none_or(|at| self.is_during_import(at))
    }

    /// `site` has the rows of the cached file, if there is one.
    fn fixes(&self, stored: &Slice, site: Option<&Slice>) -> Vec<Fix> {
        let (table, mut fixes) = (stored.table, Vec::new());
        for row in stored.rows.iter().filter(|row| self.may_be_edit(table, row)) {
            let (twin, time) = (site.and_then(|site| site.row_with_key_of(row)), table.time_of(row));
            let edits = match twin {
                Some(twin) if table.as_of(twin) != table.as_of(row) => Vec::new(),
                None if site.is_some() && time.is_some() => vec![(WHOLE_ROW, String::new(), row.to_line())],
                _ => self.edited_cells(table, row, twin),
            };
            let imported_at = time.or(self.imports.last().map(|import| *import.end()));
            fixes.extend(edits.into_iter().map(|(column, site_value, value)| Fix {
                table: table.name,
                key: table.describe_key(row),
                column,
                site_value,
                value,
                anchor: Anchor::default(),
                imported_at: imported_at.map(|at| at.to_string()).unwrap_or_default(),
            }));
        }
        fixes
    }

    /// Each as its column, the site's value and the stored one.
    fn edited_cells(
        &self,
        table: &Table,
        row: &Row,
        twin: Option<&Row>,
    ) -> Vec<(&'static str, String, String)> {
        let mut edits = Vec::new();
        for (at, column) in table.columns.iter().enumerate().filter(|&(at, _)| table.is_from_the_page(at)) {
            let (cell, value) =
                ((table.name.into(), table.describe_key(row), column.name.into()), row.cell(at));
            let logged = self.imported.get(&cell).map(String::as_str);
            let Some(site_value) = twin.map(|twin| twin.cell(at)).or(logged) else { continue };
            let was_never_filled = column.is_appended && value.is_empty();
            if site_value != value && !was_never_filled && !self.corrected.contains(&(cell, value.into())) {
                edits.push((column.name, site_value.into(), value.into()));
            }
        }
        edits
    }
}
