//! Reads one basho: its banzuke, then each day that the plan wants.

use chrono::Days;
use tracing::{debug, warn};

use super::compare;
use super::content::{CachedFiles, Content};
use super::guard;
use super::plan::{Cached, CachedFacts, FAILURES_IN_A_ROW, Goal, PageFacts, Rows, Step, settles_on};
use super::revision::Revision;
use super::source::{Connection, Source};
use super::survey::Doubt;
use crate::audit::Audit;
use crate::error::Error;
use crate::model::{BashoData, Day, Page};

/// With the banzuke, this makes the four requests that a daily update of the latest basho may cost.
const DAYS_IN_AN_UPDATE: usize = 3;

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
        reader.is_followed = reader.source.goal == Goal::Update && (was_stored || reader.is_current());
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
    /// Whether an update is reading a basho that is stored or running.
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
            self.expect_days();
        }
        Ok(())
    }

    /// A dry run cannot see the day table, so it expects one more day for each that has passed.
    fn expect_days(&mut self) {
        let (data, now) = (&self.revision.data, self.source.clock.now());
        let checked_at = self.source.log.page(Page::Banzuke(data.basho)).checked_at;
        let passed = checked_at.map_or(0, |at| (now.date_in_japan() - at.date_in_japan()).num_days());
        let tomorrow = now.date_in_japan().checked_add_days(Days::new(1));
        let is_expected = |day: &Day| match &data.info {
            Some(info) if info.is_finished() => false,
            Some(info) => {
                let listed = data.days.keys().last().map_or(0, |last| last.number());
                info.date_of(*day) <= tomorrow && day.number() as i64 <= listed as i64 + passed
            }
            None => true,
        };
        let expected: Vec<Day> = Day::all().filter(is_expected).collect();
        self.revision.listed.extend(expected);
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
        for (day, reason) in self.second_looks(&to_confirm) {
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

    fn is_current(&self) -> bool {
        self.source.latest == Some(self.revision.basho()) && !self.revision.data.is_finished()
    }

    /// The complete days that are worth a request all the same, as far as the run can afford them.
    fn second_looks(&self, to_confirm: &[Day]) -> Vec<(Day, &'static str)> {
        let (basho, planner, is_update) =
            (self.revision.basho(), self.source.planner(), self.source.goal == Goal::Update);
        let (asked, unasked): (Vec<Day>, Vec<Day>) = Day::all()
            .filter(|&day| self.is_wanted(day))
            .partition(|&day| self.source.asked.contains(&Page::Results(basho, day)));
        // An update leaves the doubts about a finished basho to its refresh budget.
        let follows_doubts = self.source.asked.contains(&Page::Banzuke(basho))
            && !(is_update && self.revision.data.is_finished());
        let audit = (follows_doubts && !unasked.is_empty()).then(|| Audit::of(&self.revision.data));
        let reason = |day| {
            let doubt = audit.as_ref().and_then(|audit| Doubt::about(day, audit));
            if doubt.is_some_and(|doubt| planner.is_new(&doubt, Page::Results(basho, day), true)) {
                Some((day, "the banzuke disagrees with the stored bouts"))
            } else {
                to_confirm.contains(&day).then_some((day, "it was last fetched before its day had ended"))
            }
        };
        let is_limited = is_update && self.source.latest == Some(basho);
        let spare = if is_limited { DAYS_IN_AN_UPDATE.saturating_sub(asked.len()) } else { usize::MAX };
        unasked.into_iter().filter_map(reason).take(spare).collect()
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
                })
            }
        };
        let (rows, may_be_unpublished) = match page {
            Page::Results(_, day) => (rows_of(data, day), may_be_unpublished(data, day)),
            _ => (if data.entries.is_empty() { Rows::None } else { Rows::Complete }, false),
        };
        let (row_times, is_current) = (data.fetched.get(&page).copied(), self.is_current());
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
            (Step::Fetch(reason), file) if self.errors.len() < FAILURES_IN_A_ROW as usize => {
                if let Some(Err(cause)) = file {
                    warn!("{} cannot be used, and is fetched again: {cause}", path.display());
                }
                match fetch_page(self.source, &mut self.revision, page, reason) {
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

fn rows_of(data: &BashoData, day: Day) -> Rows {
    if data.has_unfought(day) {
        Rows::Open
    } else if data.bouts_on(day).next().is_some() {
        Rows::Complete
    } else {
        Rows::None
    }
}

/// Format version 1 cached no empty frame, so a listed playoff that was empty has only its stored day to show for it.
fn may_be_unpublished(data: &BashoData, day: Day) -> bool {
    let last_fought = data.last_fought_day();
    if day.is_playoff() && data.is_finished() {
        data.days.contains_key(&day) && rows_of(data, day) == Rows::None
    } else {
        Some(day) > last_fought && (!data.is_finished() || last_fought.is_some())
    }
}
