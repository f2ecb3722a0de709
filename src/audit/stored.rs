//! What is wrong with the stored tables: the one list that `verify`, `status` and `report` show.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Audit, Cause, Finding};
use crate::merge::{site_data, site_rows};
use crate::model::{Basho, BashoData, Day, Flaw, Page, Rid, counted, fingerprint};
use crate::store::tables::{BANZUKE, BASHO_DAYS, CURRENT_NAMES, PROFILES, RIKISHI, SHIKONA};
use crate::store::{BashoRows, Col, DataDir, FetchLog, Fix, Fixes, Slice, StoreError, Table};

/// A stored basho without the user's fixes.
pub fn as_the_site_has_it(dir: &DataDir, fixes: &Fixes, basho: Basho) -> Result<BashoData, StoreError> {
    if fixes.of_basho(basho).next().is_none() {
        return dir.basho(basho);
    }
    let slices = BashoRows::TABLES.into_iter().map(|table| dir.slice(table, Some(basho), fixes));
    Ok(site_data(basho, &slices.collect::<Result<Vec<_>, _>>()?))
}

/// Checks basho against the user's fixes, the fetch log and the other tables.
pub struct Inspector<'a> {
    dir: &'a DataDir,
    log: &'a FetchLog,
    fixes: Fixes,
    latest_facts: [(&'static Table, LatestBanzuke); 2],
    /// The repeated keys in the tables of wrestlers.
    of_wrestlers: Vec<Finding>,
}

/// One basho, which has been read once.
pub struct Inspection {
    /// As the site gave it, and the audit of that.
    pub site: BashoData,
    pub site_audit: Audit,
    /// Of the rows as they are stored, with all that is wrong with them.
    pub audit: Audit,
}

impl<'a> Inspector<'a> {
    pub fn new(dir: &'a DataDir, log: &'a FetchLog) -> Result<Self, StoreError> {
        let fixes = dir.fixes()?;
        let read = |table| dir.slice(table, None, &fixes);
        let (names, facts) = rayon::join(|| read(&CURRENT_NAMES), || read(&RIKISHI));
        let (names, facts, profiles) = (names?, facts?, read(&PROFILES)?);
        let of_wrestlers = [&names, &facts, &profiles].into_iter().flat_map(repeated_keys).collect();
        let latest_facts = [&names, &facts].map(|slice| (slice.table, latest_banzuke(slice)));
        Ok(Self { dir, log, fixes, latest_facts, of_wrestlers })
    }

    pub fn inspect(&self, basho: Basho) -> Result<Inspection, StoreError> {
        let site = as_the_site_has_it(self.dir, &self.fixes, basho)?;
        let site_audit = Audit::of(&site);
        let mut audit = match self.fixes.of_basho(basho).next() {
            Some(_) => with_fixes_named(Audit::of(&self.dir.basho(basho)?), &site_audit, &self.fixes),
            None => site_audit.clone(),
        };
        for finding in audit.findings.iter_mut().filter(|finding| is_the_sites(finding, self.log)) {
            let message = format!("{}. The site's pages said the same when fetched again", finding.message);
            *finding = Finding::new(Cause::OutdatedPage, finding.basho, finding.rid, finding.day, message);
        }
        let names = self.dir.slice(&SHIKONA, Some(basho), &self.fixes)?;
        audit.findings.extend(missing_rows(&site, &rids(&names), &self.latest_facts));
        audit.findings.extend(repeated_keys(&names));
        Ok(Inspection { site, site_audit, audit })
    }

    /// The audit of each stored basho that is `wanted`, oldest first.
    pub fn audits(&self, wanted: impl Fn(Basho) -> bool) -> Result<Vec<Audit>, StoreError> {
        self.dir.map_basho(wanted, |basho| Ok(self.inspect(basho)?.audit))
    }

    /// Those of its own `audits`, and then those of the tables of wrestlers.
    pub fn findings(&self, audits: &[Audit]) -> Vec<Finding> {
        audits.iter().flat_map(|audit| &audit.findings).chain(&self.of_wrestlers).cloned().collect()
    }
}

/// Whether this is an error that has outlasted another fetch. No repair mends that, so it is told as a warning.
pub fn is_the_sites(finding: &Finding, log: &FetchLog) -> bool {
    let Some(basho) = finding.basho.filter(|_| finding.is_error()) else { return false };
    let page = finding.day.map_or(Page::Banzuke(basho), |day| Page::Results(basho, day));
    log.page(page).site_errors.contains(&fingerprint(&finding.message))
}

pub fn basho_with_errors(findings: &[Finding]) -> BTreeSet<Basho> {
    findings.iter().filter(|finding| finding.is_error()).filter_map(|finding| finding.basho).collect()
}

/// A finding that the site's own rows do not have comes from a fix. No fetch mends that, so it is a warning.
fn with_fixes_named(fixed: Audit, site: &Audit, fixes: &Fixes) -> Audit {
    let all: Vec<(Page, &Fix)> = fixes.of_basho(fixed.basho).collect();
    let name_fixes = |finding: Finding| {
        if site.findings.contains(&finding) {
            return finding;
        }
        let is_near = |&&(page, fix): &&(Page, &Fix)| match page.day() {
            Some(day) => finding.day == Some(day),
            None => finding.rid.is_some_and(|rid| fix.key.ends_with(&format!("/{rid}"))),
        };
        let near: Vec<_> = all.iter().filter(is_near).collect();
        let suspects = if near.is_empty() { all.iter().collect() } else { near };
        let suspects: Vec<_> = suspects.iter().take(FIXES_NAMED).map(|(_, fix)| fix.to_string()).collect();
        let message = format!("{}, because of your fix: {}", finding.message, suspects.join(" or "));
        Finding::new(Cause::Contradiction, finding.basho, finding.rid, finding.day, message)
    };
    Audit { findings: fixed.findings.into_iter().map(name_fixes).collect(), ..fixed }
}

const FIXES_NAMED: usize = 3;

fn rids(slice: &Slice) -> BTreeSet<Rid> {
    site_rows(slice).iter().filter_map(|row| slice.table.value(row, Col::rid)).collect()
}

/// For each man in a table of latest facts, the banzuke that his row comes from, if it says.
type LatestBanzuke = FxHashMap<Rid, Option<Basho>>;

fn latest_banzuke(slice: &Slice) -> LatestBanzuke {
    let (table, rows) = (slice.table, site_rows(slice));
    rows.iter().filter_map(|row| Some((table.value(row, Col::rid)?, table.as_of(row)))).collect()
}

/// `named` are the men of `dim_shikona_by_basho`. A table of latest facts also lacks a man if it has only his
/// earlier ones.
fn missing_rows(data: &BashoData, named: &BTreeSet<Rid>, listed: &[(&Table, LatestBanzuke)]) -> Vec<Finding> {
    let ranked = data.entries.iter().filter(|entry| entry.division.is_ranked()).map(|entry| entry.rid);
    let mut lacking: Vec<(&Table, Vec<Rid>)> =
        vec![(&SHIKONA, ranked.filter(|rid| !named.contains(rid)).collect())];
    for (table, latest) in listed {
        let is_there = |rid| latest.get(&rid).is_some_and(|as_of| as_of.is_none_or(|at| at >= data.basho));
        let men = data.entries.iter().map(|entry| entry.rid);
        lacking.push((table, men.filter(|&rid| !is_there(rid)).collect()));
    }
    // A basho that has no banzuke or no row in `dim_basho` is one finding already.
    let is_whole = !data.entries.is_empty() && data.info.is_some();
    lacking.push((&BANZUKE, named.iter().copied().filter(|&rid| data.entry(rid).is_none()).collect()));

    let error = |rid, message| Finding::new(Cause::BadRows, Some(data.basho), rid, None, message);
    let mut findings = Vec::new();
    for (table, rids) in lacking.iter().filter(|_| is_whole) {
        if let Some(&first) = rids.first() {
            let men = counted(rids.len(), "wrestler", "wrestlers");
            findings.push(error(
                Some(first),
                format!("{} lacks {men} of this basho, such as rid {first}", table.name),
            ));
        }
    }
    let is_held = |&day: &Day| data.bouts_on(day).next().is_some() || data.has_unfought(day);
    let days: Vec<_> = Day::all().filter(is_held).filter(|day| !data.days.contains_key(day)).collect();
    if let Some(first) = days.first().filter(|_| is_whole) {
        let days = counted(days.len(), "day", "days");
        findings
            .push(error(None, format!("{} lacks {days} with bouts, such as day {first}", BASHO_DAYS.name)));
    }
    findings
}

fn repeated_keys(Slice { table, rows, .. }: &Slice) -> Vec<Finding> {
    let repeats = rows.iter().zip(rows.iter().skip(1)).filter(|(one, next)| table.compare(one, next).is_eq());
    let finding = |Flaw { basho, rid, day, message }| Finding::new(Cause::BadRows, basho, rid, day, message);
    repeats.map(|(_, row)| finding(table.duplicate(row))).collect()
}
