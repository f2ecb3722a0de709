//! Takes one copy of a page to the merge, and decides whether the tables and the cache are to have it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use chrono::NaiveDate;

use crate::fetch::Download;
use crate::merge::{Behind, Merged, Mode, Verdict, merge, merge_thin};
use crate::model::{Day, ErrorKind, Page, Refusal, Timestamp};
use crate::store::StoreError;
use crate::store::fetch_log::{CachedCopy, Known, PageRecord};
use crate::sync::SyncError;
use crate::sync::page::content::{CachedFile, Content, Origin, PageCopy, hash};
use crate::sync::page::rows::PageRows;
use crate::sync::run::session::Session;
use crate::sync::run::source::RawCache;

/// The end of a sentence on a page that was not taken whole.
pub const WAY_OUT: &str = "; if the site is right, run `sumodata update --force`";

/// A copy of a page, and what the merge made of it. Nothing is swapped into the tables yet.
pub struct MergedPage {
    pub copy: PageCopy,
    pub merged: Merged,
    /// When the log or the file says that it was fetched, which a wrong clock can put in the future.
    pub dated: Timestamp,
}

/// What the tables lead one to expect of a page.
#[derive(Default)]
pub struct Expectation {
    pub has_rows: bool,
    /// The latest time of those rows.
    pub rows_fetched_at: Option<Timestamp>,
    /// Why the site's empty frame cannot be right for it, if it cannot.
    pub exists_since: Option<String>,
    /// Whether the empty frame is its final form, and worth caching.
    pub may_stay_empty: bool,
    /// For a day: the dates of its basho.
    pub dates: Option<RangeInclusive<NaiveDate>>,
    /// For a banzuke: the days 1 to 15 that have stored bouts.
    pub fought_days: BTreeSet<Day>,
}

impl Expectation {
    fn check(&self, content: &Content) -> Result<(), Refusal> {
        if let Some(why) = self.exists_since.as_ref().filter(|_| content.is_empty()) {
            return Err(Refusal::new(
                ErrorKind::SiteUnavailable,
                format!("the page is empty, although {why}"),
            ));
        }
        match content.results().and_then(|results| results.date).zip(self.dates.as_ref()) {
            Some((date, dates)) if !dates.contains(&date) => {
                let cause =
                    format!("the day is dated {date}, but its basho {} to {}", dates.start(), dates.end());
                Err(Refusal::new(ErrorKind::SiteChanged, cause))
            }
            _ => Ok(()),
        }
    }
}

/// Why a cached file is not used.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("cannot be used: {0}")]
    Damaged(String),
    #[error("is older than a copy that was fetched since")]
    Superseded,
    #[error("is behind the stored rows: {0}")]
    Behind(Behind),
    #[error("differs from the stored rows, and the fetch log does not know it")]
    Unknown,
}

/// Merges a cached file, as far as older never beats newer.
pub fn merge_cached(
    session: &mut Session,
    page: Page,
    file: CachedFile,
    expected: &Expectation,
) -> Result<Result<MergedPage, Unusable>, StoreError> {
    if let Err(refusal) = expected.check(&file.content) {
        return Ok(Err(Unusable::Damaged(refusal.cause)));
    } else if expected.has_rows && file.content.is_empty() {
        return Ok(Err(Unusable::Damaged("the page is empty, although it has stored rows".into())));
    }
    let (planner, record) = (session.source.planner(), session.source.log.page(page));
    let known_at = [expected.rows_fetched_at, record.checked_at].into_iter().flatten();
    let rows_known_at = known_at.filter(|&at| expected.has_rows && !planner.is_future(at)).max();
    let (origin, dated) = match record.knows(&file.hash) {
        Known::Superseded => {
            let fuller = file.fuller.map(|fuller| merge_cached(session, page, *fuller, expected));
            return fuller.unwrap_or(Ok(Err(Unusable::Superseded)));
        }
        // Its thin copy is lost, and with it what that had corrected.
        Known::Latest(at) if Some(at) < record.cached_at() => return Ok(Err(Unusable::Superseded)),
        Known::Latest(at) if Some(at) < rows_known_at => (Origin::OlderCache, at),
        Known::Latest(at) => (Origin::Cache, at),
        Known::No => (Origin::UnknownFile, file.modified),
    };
    let believes_unknown_file = planner.is_offline && planner.goal.is_forced();
    // Rows are given no time in the future.
    let fetched_at = if planner.is_future(dated) { planner.now } else { dated };
    let mut copy =
        PageCopy { is_thin: file.is_thin, ..PageCopy::new(page, file.content, fetched_at, origin) };
    file.fuller.into_iter().for_each(|fuller| put_under(&mut copy, *fuller, record));
    Ok(match merge_copy(session, &copy)? {
        Err(behind) => Err(Unusable::Behind(behind)),
        Ok(merged) if origin == Origin::UnknownFile && merged.contradicts && !believes_unknown_file => {
            Err(Unusable::Unknown)
        }
        Ok(merged) => Ok(MergedPage { copy, merged, dated }),
    })
}

/// Gives a thin copy the fuller file that it lies over, unless that is never to be used.
fn put_under(thin: &mut PageCopy, fuller: CachedFile, record: &PageRecord) {
    let fetched_at = match record.knows(&fuller.hash) {
        Known::Latest(at) => at,
        Known::No => fuller.modified,
        Known::Superseded => return,
    };
    if let (Content::Banzuke(thin), Some(fuller)) = (&mut thin.content, fuller.content.banzuke()) {
        thin.days.extend(fuller.days.range(..Day::PLAYOFF));
    }
    if !fuller.content.is_empty() {
        thin.fuller = Some(
            PageCopy::new(thin.page, fuller.content, fetched_at.min(thin.fetched_at), thin.origin).into(),
        );
    }
}

/// Asks the site for a page, and merges it. `None` if the run asks the site for nothing.
pub fn fetch(
    session: &mut Session,
    page: Page,
    reason: &str,
    expected: &Expectation,
) -> Result<Option<MergedPage>, SyncError> {
    let download = session.source.fetch(page, reason, |content| expected.check(content))?;
    download.map(|download| merge_download(session, page, download, expected)).transpose()
}

/// Merges a page that the site has just served, and caches it unless it is behind.
pub fn merge_download(
    session: &mut Session,
    page: Page,
    Download { content, body, fetched_at }: Download<Content>,
    expected: &Expectation,
) -> Result<MergedPage, SyncError> {
    let mut copy = PageCopy::new(page, content, fetched_at, Origin::Site);
    let merged = merge_copy(session, &copy)?.map_err(|behind| {
        let message =
            format!("{} is behind the stored rows: {behind}. Nothing was taken from it", page.url());
        session.source.note_behind(page, message + WAY_OUT)
    })?;
    let source = &mut session.source;
    source.note_success(&copy);

    let lacks_days =
        copy.content.banzuke().is_some_and(|banzuke| !banzuke.days.is_superset(&expected.fought_days));
    copy.is_thin = merged.verdict == Verdict::Thin || lacks_days && !source.planner().is_forced(page);
    let is_worth_caching = !copy.content.is_empty() || expected.may_stay_empty && !copy.is_thin;
    if is_worth_caching && source.cache_mode != RawCache::Off {
        let written = source.cache.write(page, &body, fetched_at, copy.is_thin);
        written.map_err(StoreError::io("write", &source.cache.path(page)))?;
        source.log.page_mut(page).note_cached(
            CachedCopy { hash: hash(&body), fetched_at, kept_strays: merged.keeps_strays },
            copy.is_thin,
        );
        if merged.contradicts {
            // If the run is killed now, the next one knows that this correction has yet to land.
            session.commit()?;
        }
    }
    Ok(MergedPage { copy, merged, dated: fetched_at })
}

fn merge_copy(session: &mut Session, copy: &PageCopy) -> Result<Result<Merged, Behind>, StoreError> {
    let planner = session.source.planner();
    let mode = match copy.origin {
        Origin::OlderCache => Mode::AddOnly,
        // The empty frame is what a busy site serves too, so it never removes a bout.
        _ if copy.content.is_empty() || copy.is_thin || !planner.goal.removes_rows() => Mode::Upsert,
        Origin::Site if planner.is_forced(copy.page) => Mode::Force,
        // A file whose rows never landed may have been kept from the tables for a reason.
        Origin::Cache if planner.goal.is_forced() && !planner.log.page(copy.page).awaits_merge() => {
            Mode::Force
        }
        Origin::Site | Origin::Cache | Origin::UnknownFile => Mode::Replace,
    };
    let mut rows = PageRows::of(copy, &session.backlog);
    if let Some(fuller) = &copy.fuller {
        let fetch = planner.log.page(copy.page).thin.as_ref().filter(|_| copy.origin != Origin::UnknownFile);
        match rows.over(&PageRows::of(fuller, &session.backlog), fetch.map(|fetch| fetch.kept_strays)) {
            Ok(filled) => rows = filled,
            Err(behind) => return Ok(Err(behind)),
        }
    }
    let parts = rows.beside_stored(&mut session.store.transaction, copy)?;
    Ok(if copy.is_thin { merge_thin(parts, mode) } else { merge(parts, mode) }.unless_behind())
}
