//! The one path from pages to rows: patches, the merge, the tables, then the fetch log and the warnings.

use std::collections::BTreeSet;

use rayon::prelude::*;
use tracing::warn;

use super::content::{Content, Origin, ReadPage, pages_of};
use super::log::FetchLog;
use super::plan::Goal;
use super::revision::Revision;
use super::session::Session;
use super::source::RawCache;
use super::survey::{Doubt, Outline};
use super::{warnings, wrestlers};
use crate::error::Error;
use crate::import::overruled;
use crate::model::{Basho, Day, Page};
use crate::store::{Changeset, Mode, PageWrite, StoreError};

/// What is written in one rewrite of the tables.
#[derive(Default)]
pub struct Batch {
    pub revisions: Vec<Revision>,
    pub profiles: Vec<ReadPage>,
}

impl Session<'_> {
    pub(super) fn commit(&mut self, Batch { revisions, profiles }: Batch) -> Result<(), Error> {
        if revisions.is_empty() && profiles.is_empty() {
            return Ok(());
        }
        let dir = &self.context.dir;
        let (parts, of_wrestlers) = rayon::join(
            || revisions.par_iter().map(|one| (one.changes(), Outline::of(&one.data))).unzip(),
            || wrestlers::changes(dir, &revisions),
        );
        let (parts, outlines): (Vec<Changeset>, Vec<Outline>) = parts;
        let mut changes = of_wrestlers?;
        parts.into_iter().for_each(|part| changes.absorb(part));
        for read in &profiles {
            if let Content::Profile(profile) = &read.content {
                changes.add_profile(profile, PageWrite { fetched_at: read.fetched_at, mode: Mode::Upsert });
            }
        }
        let plan = dir.plan(&changes)?;
        drop(changes);

        // Before the rows go, so that a rebuild after a kill cannot bring the basho back.
        for basho in revisions.iter().filter(|one| one.is_withdrawn()).map(Revision::basho) {
            self.set_pages_aside(basho)?;
        }
        let overruled = overruled(dir, &plan);
        self.write(&plan, self.source.cache_mode != RawCache::Off)?;
        overruled.iter().for_each(warnings::report_overruled);

        let changed = plan.changed_pages();
        for (revision, outline) in revisions.iter().zip(outlines) {
            self.note_basho(revision, outline, &changed);
        }
        for read in &profiles {
            note_page(&mut self.source.log, read, changed.contains(&read.page));
            self.source.log.warn_of_page(read.page, read.content.oddities().to_vec());
        }
        Ok(self.save_log()?)
    }

    fn set_pages_aside(&self, basho: Basho) -> Result<(), StoreError> {
        let cache = &self.source.cache;
        cache.set_aside(basho).map_err(StoreError::io("move", &cache.path(Page::Banzuke(basho))))
    }

    fn note_basho(&mut self, revision: &Revision, outline: Outline, changed: &BTreeSet<Page>) {
        let (basho, log) = (revision.basho(), &mut self.source.log);
        self.unread.remove(&basho);
        if revision.is_withdrawn() {
            warn!("the site has withdrawn {basho}, so its rows were removed; state/changes.csv has them");
            pages_of(basho).for_each(|page| drop(log.pages.remove(&page)));
            log.told.remove(&basho.to_string());
            self.survey.0.remove(&basho);
            return;
        }
        let banzuke = revision.banzuke();
        if let Some((banzuke, read)) = banzuke
            && banzuke.menu.last() >= log.menu.last()
            && Some(read.fetched_at) >= log.menu_seen_at
        {
            log.note_menu(&banzuke.menu, read.fetched_at);
        }
        let banzuke_is_new = banzuke.is_some_and(|(_, read)| read.origin == Origin::Site);
        for read in &revision.pages {
            let is_news = note_page(log, read, changed.contains(&read.page));
            if read.origin == Origin::Site && banzuke_is_new {
                log.page_mut(read.page).links_playoff_alone = revision.links_unlisted_playoff(&read.content);
            }
            // A doubt has outlasted a fetch of the day only if that was no earlier than the banzuke's.
            if let Page::Results(_, day) = read.page
                && (read.origin == Origin::Site || is_news && !banzuke_is_new)
            {
                log.page_mut(read.page).doubt =
                    Doubt::about(day, &outline.audit).map(|doubt| doubt.fingerprint);
            }
        }
        for day in Day::all().filter(|day| !outline.listed.contains(day)) {
            if let Some(record) = log.pages.get_mut(&Page::Results(basho, day)) {
                (record.failure, record.warnings) = (None, Vec::new());
            }
        }
        warnings::report(log, revision, &outline.audit);
        if banzuke.is_some() {
            let cache_hits = revision.pages.iter().filter(|read| read.origin != Origin::Site).count();
            self.summary.written(&outline.audit, cache_hits);
        }
        if self.source.goal == Goal::Update {
            self.survey.0.insert(basho, outline);
        }
    }
}

/// Notes that the tables hold this copy. Returns false if the log knew that already.
fn note_page(log: &mut FetchLog, read: &ReadPage, changed_rows: bool) -> bool {
    let record = log.page_mut(read.page);
    let is_news = match &read.origin {
        Origin::Site => true,
        Origin::Cache(hash) => {
            record.note_cached(hash.clone(), read.fetched_at);
            changed_rows || record.checked_at < Some(read.fetched_at)
        }
        Origin::PossiblyOlderCache => false,
    };
    if is_news {
        record.note_check(read.fetched_at, changed_rows);
    }
    is_news
}
