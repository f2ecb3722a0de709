//! Reads one basho into a draft: its cached files first, and then each page that the plan still wants.

use std::collections::{BTreeMap, BTreeSet};

use tracing::{debug, warn};

use super::day_table::DayTable;
use super::draft::BashoDraft;
use super::intake::{self, Unusable};
use crate::fetch::Download;
use crate::model::{Basho, Day, Page};
use crate::store::fetch_log::Known;
use crate::sync::SyncError;
use crate::sync::page::content::{CachedFiles, Content, Origin};
use crate::sync::plan::{BashoFacts, Cached, PageFacts, Step};
use crate::sync::run::session::Session;

/// The draft, and the error of a page that had to be left out of it, if any.
pub fn read_basho(
    session: &mut Session,
    basho: Basho,
    files: CachedFiles,
) -> Result<(BashoDraft, Option<SyncError>), SyncError> {
    let draft = BashoDraft::read(&mut session.store.transaction, basho)?;
    let (unusable, handled, new_days) = Default::default();
    let mut reader = BashoReader { session, draft, files, unusable, handled, new_days, left_out: None };
    let banzuke = Page::Banzuke(basho);
    let mut behind = None;
    if let Some(download) = reader.session.source.take_latest(basho) {
        behind = reader.take_latest_banzuke(download)?;
    } else {
        reader.offer_file(banzuke)?;
        reader.take(banzuke, reader.session.source.planner().step(&reader.facts(banzuke)))?;
    }
    if reader.draft.absent_by().is_none() && reader.decide_on_days() {
        reader.read_days().inspect_err(|_| behind.iter().for_each(|error| warn!("{error}")))?;
        reader.warn_of_unlisted_files();
    }
    Ok((reader.draft, behind.or(reader.left_out)))
}

struct BashoReader<'s, 'a> {
    session: &'s mut Session<'a>,
    draft: BashoDraft,
    /// Those that have not been offered to the merge yet.
    files: CachedFiles,
    unusable: BTreeMap<Page, Unusable>,
    /// The pages that have had a step other than `Keep`.
    handled: BTreeSet<Page>,
    /// The days without a stored bout that a banzuke lists, if that banzuke had to be left out.
    new_days: BTreeSet<Day>,
    left_out: Option<SyncError>,
}

impl BashoReader<'_, '_> {
    /// In an update, a banzuke that is behind does not hold back the new days that it lists. Its error is
    /// then returned, to be told afterwards.
    fn take_latest_banzuke(&mut self, download: Download<Content>) -> Result<Option<SyncError>, SyncError> {
        let (page, stored) = (Page::Banzuke(self.draft.basho()), &self.draft.stored);
        let listed = download.content.banzuke().into_iter().flat_map(|banzuke| &banzuke.days);
        let new_days: BTreeSet<Day> =
            listed.copied().filter(|&day| stored.bouts_on(day).next().is_none()).collect();
        let can_go_on = self.session.source.goal.is_update() && !new_days.is_empty();
        match intake::merge_download(self.session, page, download, &self.draft.expectation(page)) {
            Ok(merged) => self.draft.add(merged),
            Err(error) if error.concerns_one_page() && can_go_on => {
                self.new_days = new_days;
                return Ok(Some(error));
            }
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    /// Notes whether the basho is to be ranks only, and returns whether its days are to be read.
    fn decide_on_days(&mut self) -> bool {
        let (source, draft) = (&self.session.source, &self.draft);
        let is_new = draft.stored.info.is_none();
        let was_ranks_only = draft.is_ranks_only || is_new && source.cache.is_ranks_only(draft.basho());
        let (reads_days, is_ranks_only) = if source.goal.is_ranks_only() {
            (false, was_ranks_only || is_new || draft.stored.is_unfought())
        } else if !was_ranks_only || draft.stored.pairings().next().is_some() {
            (true, false)
        } else if source.is_offline() {
            // A rebuild keeps it as it is, unless the cache can complete it.
            let wanted = self.wanted_days(&DayTable::of(draft, &source.log));
            let is_cached = !wanted.is_empty() && wanted.iter().all(|page| self.files.contains_key(page));
            (is_cached, !is_cached)
        } else if source.goal.is_update() {
            (self.is_latest(), true)
        } else {
            (true, false)
        };
        self.draft.is_ranks_only = is_ranks_only;
        reads_days
    }

    fn read_days(&mut self) -> Result<(), SyncError> {
        loop {
            // Any page can bring another day into the day table.
            let day_table = DayTable::of(&self.draft, &self.session.source.log);
            let wanted = self.wanted_days(&day_table);
            if let Some(&page) = wanted.iter().find(|page| self.files.contains_key(page)) {
                self.offer_file(page)?;
                continue;
            }
            let source = &self.session.source;
            let next = source.planner().next_step(&BashoFacts {
                data: &self.draft.data,
                is_latest: self.is_latest(),
                days: wanted
                    .iter()
                    .filter(|page| !self.handled.contains(page))
                    .map(|&page| self.facts(page))
                    .collect(),
                day_to_ask_about_playoff: day_table.day_to_ask_about_playoff(&self.draft, &source.log),
                asked: &source.asked,
            });
            let Some((page, step)) = next else { return Ok(()) };
            self.take(page, step)?;
        }
    }

    fn wanted_days(&self, day_table: &DayTable) -> Vec<Page> {
        let (basho, source) = (self.draft.basho(), &self.session.source);
        let mut days = &day_table.listed | &self.new_days;
        if source.is_dry_run() && source.asked.contains(&Page::Banzuke(basho)) {
            days.extend(source.planner().expected_days(&self.draft.stored));
        }
        days.retain(|&day| source.goal.includes(day));
        days.into_iter().map(|day| Page::Results(basho, day)).collect()
    }

    /// A cached banzuke that is earlier than the cached days would leave their bouts out in silence.
    fn warn_of_unlisted_files(&self) {
        let (basho, log) = (self.draft.basho(), &self.session.source.log);
        let is_left_out = |&day: &Day| {
            let page = Page::Results(basho, day);
            let Some(Ok(file)) = self.files.get(&page) else { return false };
            file.content.results().is_some_and(|results| !results.bouts.is_empty())
                && log.page(page).knows(&file.hash) != Known::Superseded
                && self.draft.data.bouts_on(day).next().is_none()
        };
        if let Some(day) = Day::regular().find(is_left_out)
            && self.draft.banzuke().is_some_and(|(_, copy)| copy.origin != Origin::Site)
        {
            warn!(
                "{basho} lacks the cached bouts of day {day} on, since its cached banzuke is earlier and does not \
                 list them; fetch that again with `sumodata --basho {basho}`"
            );
        }
    }

    fn offer_file(&mut self, page: Page) -> Result<(), SyncError> {
        let merged = match self.files.remove(&page) {
            None => return Ok(()),
            Some(Err(cause)) => Err(Unusable::Damaged(cause)),
            Some(Ok(file)) => intake::merge_cached(self.session, page, file, &self.draft.expectation(page))?,
        };
        match merged {
            Ok(merged) => self.draft.add(merged),
            Err(unusable) => _ = self.unusable.insert(page, unusable),
        }
        Ok(())
    }

    fn is_latest(&self) -> bool {
        self.session.source.latest == Some(self.draft.basho())
    }

    fn facts(&self, page: Page) -> PageFacts {
        let cached = match self.draft.pages.get(&page) {
            Some(merged) => Cached::Merged(merged.dated),
            None if self.unusable.contains_key(&page) => Cached::Unusable,
            None => Cached::No,
        };
        self.draft.facts(page, self.is_latest(), cached)
    }

    fn take(&mut self, page: Page, step: Step) -> Result<(), SyncError> {
        debug!("{page}: {step:?}");
        self.handled.insert(page);
        let path = self.session.source.cache.path(page);
        match step {
            Step::Keep | Step::Confirm => Ok(()),
            Step::Fetch(reason) => {
                if let Some(Unusable::Damaged(cause)) = self.unusable.get(&page) {
                    warn!("{} cannot be used, and is fetched again: {cause}", path.display());
                }
                self.fetch(page, reason)
            }
            Step::AssumeUnpublished => {
                let warning =
                    format!("{} is not cached, so the day is taken as not published yet", path.display());
                self.session.source.warn_of_page(page, vec![warning]);
                Ok(())
            }
            Step::Fail => Err(self.offline_error(page)),
        }
    }

    fn fetch(&mut self, page: Page, reason: &str) -> Result<(), SyncError> {
        match intake::fetch(self.session, page, reason, &self.draft.expectation(page)) {
            Ok(merged) => merged.into_iter().for_each(|merged| self.draft.add(merged)),
            Err(error) if error.concerns_one_page() && self.can_go_on_without(page) => {
                self.left_out = Some(error)
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// A basho is written whole or not at all, but in an update a day that keeps failing holds back no other.
    fn can_go_on_without(&self, page: Page) -> bool {
        let source = &self.session.source;
        let is_followed =
            source.goal.is_update() && (self.is_latest() || !self.draft.stored.entries.is_empty());
        let keeps_failing = source.log.page(page).failure.as_ref().is_some_and(|failure| failure.count > 1);
        is_followed && page.day().is_some() && keeps_failing
    }

    fn offline_error(&self, page: Page) -> SyncError {
        let (source, unusable) = (&self.session.source, self.unusable.get(&page));
        let problem = unusable.map_or("is not cached".into(), ToString::to_string);
        let other_way = match (unusable, page.basho()) {
            (Some(Unusable::Unknown), Some(basho)) => {
                format!(", or take the file with `sumodata --basho {basho} --offline --force`")
            }
            _ if !source.goal.is_update() && page.day() == Some(Day::PLAYOFF) => {
                ", or use --playoff off".into()
            }
            _ => String::new(),
        };
        let (path, url) = (source.cache.path(page), page.url());
        SyncError::PageNotTaken(format!(
            "{} ({url}) {problem}; run without --offline to fetch it{other_way}",
            path.display()
        ))
    }
}
