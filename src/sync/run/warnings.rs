//! Logs a warning when it is new. What still stands is in the fetch log, for `status`.

use tracing::{debug, info, warn};

use crate::audit::{Audit, is_the_sites};
use crate::model::{Page, counted};
use crate::store::FetchLog;

/// Subjects that `status` has no other way to know of.
pub const ROBOTS: &str = "robots.txt";
pub const MENU: &str = "menu";

/// For one page or subject.
const MOST_SHOWN: usize = 10;
const MOST_REMEMBERED: usize = 100;

/// Logs those of `current` that are not among those `told`, which it then replaces. Returns whether any was new.
fn tell_new(told: &mut Vec<String>, prefix: &str, mut current: Vec<String>) -> bool {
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

pub fn tell_of_page(log: &mut FetchLog, page: Page, current: Vec<String>) {
    if !current.is_empty() || log.pages.contains_key(&page) {
        tell_new(&mut log.page_mut(page).warnings, &format!("{}: ", page.url()), current);
    }
}

/// `current` is all that there is to say about the subject now. Returns whether any of it was new.
pub fn tell(log: &mut FetchLog, subject: &str, prefix: &str, current: Vec<String>) -> bool {
    let mut told = log.told.remove(subject).unwrap_or_default();
    let is_any_new = tell_new(&mut told, prefix, current);
    if !told.is_empty() {
        log.told.insert(subject.into(), told);
    }
    is_any_new
}

/// Tells of what a later fetch should mend in a basho.
pub fn tell_findings(log: &mut FetchLog, audit: &Audit) {
    let basho = audit.basho;
    let (mendable, others): (Vec<_>, Vec<_>) = audit.findings.iter().partition(|one| one.can_be_mended());
    others.iter().for_each(|finding| debug!("{basho}: {}", finding.message));
    let mut messages: Vec<String> = mendable.iter().map(|finding| finding.message.clone()).collect();
    // The site contradicts itself over a few men now and then, but not over most.
    if !audit.partial && audit.agreeing * 2 < audit.wrestlers {
        messages
            .insert(0, "most wrestlers' bouts, strips and records disagree; see `sumodata verify`".into());
    }
    let errors = audit.errors().filter(|error| !is_the_sites(error, log)).count();
    if tell(log, &basho.to_string(), &format!("{basho}: "), messages) && errors > 0 {
        let (errors, repair) = (counted(errors, "error", "errors"), Audit::repair_command(basho));
        warn!(
            "{basho}: {errors}. The rows are stored as the pages give them; `{repair}` fetches them afresh"
        );
    }
}

/// The warnings that held when each page was last read, the newest basho first.
pub fn standing_warnings(log: &FetchLog) -> Vec<String> {
    let mut pages: Vec<_> = log.pages.iter().filter(|(_, record)| !record.warnings.is_empty()).collect();
    pages.sort_by_key(|(page, _)| std::cmp::Reverse(page.basho()));
    let of_pages = pages.into_iter().flat_map(|(page, record)| {
        record.warnings.iter().map(move |warning| format!("{}: {warning}", page.url()))
    });
    let of_site = [ROBOTS, MENU].into_iter().filter_map(|subject| log.told.get(subject)).flatten().cloned();
    of_site.chain(of_pages).collect()
}
