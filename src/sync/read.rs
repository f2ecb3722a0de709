//! Reads one basho: its banzuke, then each day that the plan wants.

use tracing::{debug, warn};

use super::compare;
use super::content::{CachedFiles, Content};
use super::guard;
use super::log::Failure;
use super::plan::{
    Cached, CachedFacts, FirstLook, Goal, PageFacts, Rows, Step, may_be_unpublished, rows_of, settles_on,
};
use super::revision::Revision;
use super::source::{Connection, Source};
use crate::fetch::FetchError;
use crate::model::{BashoData, Day, Page};
use crate::sync::Error;

/// The basho with its pages, and the error of the last page that had to be left out, if any.
pub fn read_basho(
    source: &mut Source,
    stored: BashoData,
    files: CachedFiles,
) -> Result<(Revision, Option<Error>), Error> {
    let was_stored = !stored.entries.is_empty();
    let is_stored_finished = was_stored && stored.is_finished();
    let revision = Revision::new(stored, source.goal);
    let mut reader =
        Reader { source, revision, files, errors: Vec::new(), is_stored_finished, is_followed: false };
    reader.read_banzuke()?;
    if !reader.revision.is_absent() {
        reader.is_followed = reader.source.goal == Goal::Update && (was_stored || reader.is_latest());
        reader.read_days()?;
    }
    reader.revision.finish();
    Ok((reader.revision, reader.errors.pop()))
}

/// Fetches a page into the revision, whatever the cache holds.
pub fn fetch_page(
    source: &mut Source,
    revision: &mut Revision,
    page: Page,
    reason: &str,
) -> Result<(), Error> {
    let (goal, known) = (source.goal, &revision.data);
    // A listed day that stays empty is cached as such, or a rebuild would miss its file.
    let caches_empty =
        matches!(page, Page::Results(_, day) if known.is_finished() && known.bouts_on(day).next().is_none());
    let check = |content: &Content| guard::check(page, content, known, goal);
    if let Some(read) = source.fetch(page, reason, &check, caches_empty)? {
        revision.add(read);
    }
    Ok(())
}

struct Reader<'s, 'a> {
    source: &'s mut Source<'a>,
    revision: Revision,
    files: CachedFiles,
    errors: Vec<Error>,
    /// Whether the tables had the basho as finished before this run.
    is_stored_finished: bool,
    /// Whether an update is reading a basho that is stored, or is the latest.
    is_followed: bool,
}

impl Reader<'_, '_> {
    fn read_banzuke(&mut self) -> Result<(), Error> {
        let (basho, goal) = (self.revision.basho(), self.source.goal);
        let page = Page::Banzuke(basho);
        let check = |content: &Content| guard::check(page, content, &self.revision.data, goal);
        if let Some(latest) = self.source.take_latest(basho, &check)? {
            self.revision.add(latest);
        } else {
            let step = self.plan(page);
            self.take(page, step)?;
        }
        if matches!(self.source.connection, Connection::DryRun(_)) && self.source.asked.contains(&page) {
            self.revision.listed.extend(self.source.planner().expected_days(&self.revision.data));
        }
        Ok(())
    }

    fn read_days(&mut self) -> Result<(), Error> {
        let basho = self.revision.basho();
        let mut to_confirm = Vec::new();
        for day in Day::all() {
            self.source.progress.inc(1);
            if self.is_wanted(day) {
                match self.plan(Page::Results(basho, day)) {
                    Step::Confirm => to_confirm.push(day),
                    step => self.take(Page::Results(basho, day), step)?,
                }
            }
        }
        let lacked_playoff = !self.revision.listed.contains(&Day::PLAYOFF);
        let days = Day::all().filter(|&day| self.is_wanted(day)).collect();
        let (data, asked) = (&self.revision.data, &self.source.asked);
        let look = FirstLook { data, is_latest: self.is_latest(), days, to_confirm, asked };
        for (day, reason) in self.source.planner().second_looks(look) {
            self.take(Page::Results(basho, day), Step::Fetch(reason))?;
        }
        if lacked_playoff && self.is_wanted(Day::PLAYOFF) {
            let playoff = Page::Results(basho, Day::PLAYOFF);
            let step = self.plan(playoff);
            self.take(playoff, step)?;
        }
        Ok(())
    }

    /// A basho is written whole or not at all, but a day that keeps failing holds back no later day.
    fn can_go_on_without(&self, page: Page) -> bool {
        let keeps_failing =
            self.source.log.page(page).failure.as_ref().is_some_and(|failure| failure.count > 1);
        self.is_followed && keeps_failing
    }

    fn is_wanted(&self, day: Day) -> bool {
        self.revision.listed.contains(&day) && (!day.is_playoff() || self.source.goal.includes_playoff())
    }

    fn is_latest(&self) -> bool {
        self.source.latest == Some(self.revision.basho())
    }

    fn plan(&mut self, page: Page) -> Step {
        let (data, goal, ended_on) = (&self.revision.data, self.source.goal, self.revision.ended_on());
        if let Some(Ok(file)) = self.files.get(&page)
            && let Err(refusal) = guard::check(page, &file.content, data, goal)
        {
            self.files.insert(page, Err(refusal.cause));
        }
        let cached = match self.files.get(&page) {
            None => Cached::No,
            Some(Err(_)) => Cached::Damaged,
            Some(Ok(file)) => {
                let (fetched_at, is_logged) = self.source.date_file(page, file);
                let effect = compare::effect(page, &file.content, data, goal.removes_rows());
                Cached::File(CachedFacts {
                    fetched_at,
                    is_logged,
                    settles_on: settles_on(&file.content, ended_on),
                    effect,
                    links_unlisted_playoff: self.revision.links_unlisted_playoff(&file.content),
                })
            }
        };
        let (rows, may_be_unpublished) = match page {
            Page::Results(_, day) => (rows_of(data, day), may_be_unpublished(data, day)),
            _ => (if data.entries.is_empty() { Rows::None } else { Rows::Complete }, false),
        };
        let (row_times, is_current) =
            (data.fetched.get(&page).copied(), self.is_latest() && !data.is_finished());
        self.source.planner().step(&PageFacts {
            page,
            rows,
            row_times,
            ended_on,
            is_stored_finished: self.is_stored_finished,
            is_current,
            may_be_unpublished,
            cached,
        })
    }

    fn take(&mut self, page: Page, step: Step) -> Result<(), Error> {
        debug!("{page}: {step:?}");
        let (file, path) = (self.files.remove(&page), self.source.cache.path(page));
        match (step, file) {
            (Step::UseCache | Step::FillFromCache, Some(Ok(file))) => {
                self.revision.add(self.source.use_file(page, file, step == Step::UseCache));
            }
            (Step::Fetch(reason), file) => {
                if let Some(Err(cause)) = file {
                    warn!("{} cannot be used, and is fetched again: {cause}", path.display());
                }
                let fetched = fetch_page(self.source, &mut self.revision, page, reason);
                // A page that robots.txt forbids costs no request, but it holds back its basho like any failure.
                if let (Goal::Update, Err(error @ Error::Fetch(FetchError::Forbidden { .. }))) =
                    (self.source.goal, &fetched)
                {
                    Failure::add(
                        &mut self.source.log.page_mut(page).failure,
                        error.to_string(),
                        self.source.clock.now(),
                    );
                }
                match fetched {
                    Err(error) if error.concerns_one_page() && self.can_go_on_without(page) => {
                        self.errors.push(error)
                    }
                    fetched => fetched?,
                }
            }
            (Step::AssumeUnpublished, _) => {
                let warning =
                    format!("{} is not cached, so the day is taken as not published yet", path.display());
                self.revision.warnings.push((page, warning));
            }
            (Step::Fail, file) => {
                let problem = match file {
                    None => "is not cached".into(),
                    Some(Err(cause)) => format!("cannot be used: {cause}"),
                    Some(Ok(_)) => "may be older than stored rows that it would change".into(),
                };
                let has_flag =
                    self.source.goal != Goal::Update && matches!(page, Page::Results(_, Day::PLAYOFF));
                let (path, url, or) =
                    (path.display(), page.url(), if has_flag { ", or use --playoff off" } else { "" });
                return Err(Error::Offline(format!(
                    "{path} ({url}) {problem}; run without --offline to fetch it{or}"
                )));
            }
            _ => {}
        }
        Ok(())
    }
}
