//! The one path from pages to rows: patches, the merge, the tables, then the fetch log and the warnings.

use std::collections::BTreeSet;

use rayon::prelude::*;
use tracing::warn;

use super::content::{Content, Origin, ReadPage};
use super::plan::Goal;
use super::revision::Revision;
use super::session::Session;
use super::source::RawCache;
use super::survey::Outline;
use super::{notes, warnings, wrestlers};
use crate::import::overruled;
use crate::model::{Basho, Page};
use crate::store::{Changeset, Mode, PageWrite, StoreError};
use crate::sync::Error;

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
            self.unread.remove(&revision.basho());
            if revision.is_withdrawn() {
                self.note_withdrawal(revision.basho());
            } else {
                self.note_written(revision, outline, &changed);
            }
        }
        for read in &profiles {
            notes::note_page(&mut self.source.log, read, changed.contains(&read.page));
            self.source.log.warn_of_page(read.page, read.content.oddities().to_vec());
        }
        Ok(self.save_log()?)
    }

    fn set_pages_aside(&self, basho: Basho) -> Result<(), StoreError> {
        let cache = &self.source.cache;
        cache.set_aside(basho).map_err(StoreError::io("move", &cache.path(Page::Banzuke(basho))))
    }

    fn note_withdrawal(&mut self, basho: Basho) {
        warn!("the site has withdrawn {basho}, so its rows were removed; state/changes.csv has them");
        notes::forget_basho(&mut self.source.log, basho);
        self.survey.0.remove(&basho);
    }

    fn note_written(&mut self, revision: &Revision, outline: Outline, changed: &BTreeSet<Page>) {
        notes::note_basho(&mut self.source.log, revision, &outline, changed);
        warnings::report(&mut self.source.log, revision, &outline.audit);
        if revision.banzuke().is_some() {
            let cache_hits = revision.pages.iter().filter(|read| read.origin != Origin::Site).count();
            self.summary.written(&outline.audit, cache_hits);
        }
        if self.source.goal == Goal::Update {
            self.survey.0.insert(revision.basho(), outline);
        }
    }
}
