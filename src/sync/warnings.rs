//! Logs a warning when it is new. What still stands is in the fetch log, for `status`.

use std::collections::BTreeMap;

use tracing::{debug, info, warn};

use super::content::Origin;
use super::log::FetchLog;
use super::revision::Revision;
use crate::audit::Audit;
use crate::import::Overruled;
use crate::model::{Page, counted};

/// For one page or subject.
const MOST_SHOWN: usize = 10;
const MOST_REMEMBERED: usize = 100;

/// Logs those of `current` that are not among those `told`, which it then replaces. Returns whether any was new.
fn tell(told: &mut Vec<String>, prefix: &str, mut current: Vec<String>) -> bool {
    current.truncate(MOST_REMEMBERED);
    let new: Vec<&String> = current.iter().filter(|warning| !told.contains(warning)).collect();
    new.iter().take(MOST_SHOWN).for_each(|warning| warn!("{prefix}{warning}"));
    if new.len() > MOST_SHOWN {
        warn!("{prefix}and {} more like these", new.len() - MOST_SHOWN);
    }
    if new.len() < current.len() {
        info!(
            "{prefix}{} from an earlier run; see `sumodata status`",
            counted(current.len() - new.len(), "warning stands", "warnings stand")
        );
    }
    let is_any_new = !new.is_empty();
    *told = current;
    is_any_new
}

impl FetchLog {
    pub fn warn_of_page(&mut self, page: Page, current: Vec<String>) {
        if !current.is_empty() || self.pages.contains_key(&page) {
            tell(&mut self.page_mut(page).warnings, &format!("{}: ", page.url()), current);
        }
    }

    /// `current` is all that there is to say about the subject now. Returns whether any of it was new.
    pub fn warn_of(&mut self, subject: &str, prefix: &str, current: Vec<String>) -> bool {
        let mut told = self.told.remove(subject).unwrap_or_default();
        let is_any_new = tell(&mut told, prefix, current);
        self.told.extend((!told.is_empty()).then(|| (subject.into(), told)));
        is_any_new
    }

    /// The warnings about pages that held when each was last read, the newest basho first.
    pub fn standing_warnings(&self) -> Vec<String> {
        let mut pages: Vec<_> = self.pages.iter().filter(|(_, record)| !record.warnings.is_empty()).collect();
        pages.sort_by_key(|(page, _)| std::cmp::Reverse(page.basho()));
        let of_pages = pages.into_iter().flat_map(|(page, record)| {
            record.warnings.iter().map(move |warning| format!("{}: {warning}", page.url()))
        });
        let of_site =
            [ROBOTS, MENU].into_iter().filter_map(|subject| self.told.get(subject)).flatten().cloned();
        of_site.chain(of_pages).collect()
    }
}

/// Subjects that `status` has no other way to know of.
pub const ROBOTS: &str = "robots.txt";
pub const MENU: &str = "menu";

/// Tells what a basho that has been written came to.
pub fn report(log: &mut FetchLog, revision: &Revision, audit: &Audit) {
    let basho = revision.basho();
    if let Some((banzuke, _)) = revision.banzuke() {
        let (info, bouts) = (&banzuke.info, counted(audit.bouts, "bout", "bouts"));
        info!("{basho} {}, {}: {bouts}; {}", info.name, info.status, audit.describe_agreement());
    }
    let mut by_page = BTreeMap::new();
    for read in &revision.pages {
        let mut warnings = read.content.oddities().to_vec();
        if read.content.is_empty() && revision.data.is_finished() {
            warnings.push("the page is listed, but empty".into());
        } else if read.content.is_empty() && read.origin == Origin::Site {
            info!("{} is not published yet", read.page);
        }
        by_page.insert(read.page, warnings);
    }
    for (page, warning) in &revision.warnings {
        by_page.entry(*page).or_insert_with(Vec::new).push(warning.clone());
    }
    by_page.into_iter().for_each(|(page, warnings)| log.warn_of_page(page, warnings));

    let (mendable, others): (Vec<_>, Vec<_>) = audit.findings.iter().partition(|one| one.can_be_mended());
    others.iter().for_each(|finding| debug!("{basho}: {}", finding.message));
    let mut messages: Vec<String> = mendable.iter().map(|finding| finding.message.clone()).collect();
    // The site contradicts itself over a few men now and then, but not over most.
    if !audit.partial && audit.agreeing * 2 < audit.wrestlers {
        messages
            .insert(0, "most wrestlers' bouts, strips and records disagree; see `sumodata verify`".into());
    }
    let errors = audit.errors().count();
    if log.warn_of(&basho.to_string(), &format!("{basho}: "), messages) && errors > 0 {
        let (errors, repair) = (counted(errors, "error", "errors"), Audit::repair_command(basho));
        warn!(
            "{basho}: {errors}. The rows are stored as the pages give them; `{repair}` fetches them afresh"
        );
    }
}

pub fn report_overruled(Overruled { file, table, keys }: &Overruled) {
    let (rows, first) =
        (counted(keys.len(), "imported row", "imported rows"), keys.first().map_or("", |key| key));
    warn!(
        "{table}: the site's values replaced {rows}, such as {first}. If the site is wrong, run `sumodata import {}`",
        file.display()
    );
}
