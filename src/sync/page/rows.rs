//! Puts what a page says beside the stored rows that it speaks for, ready for the merge.

use std::collections::BTreeSet;

use super::backlog::Backlog;
use super::content::{Content, Origin, PageCopy};
use crate::merge::{Behind, Freshness, Mode, Part, merge_thin};
use crate::model::{Banzuke, Listing, Page, Rid, Timestamp};
use crate::store::tables::{BANZUKE, BASHO, BOUTS, CURRENT_NAMES, PROFILES, RIKISHI, SCHEDULED, SHIKONA};
use crate::store::{Col, Row, Slice, StoreError, Table, Transaction, encode};

/// A page's rows, for each table that it fills. The day table is left to `day_table`.
pub struct PageRows(Vec<(&'static Table, Vec<Row>)>);

impl PageRows {
    pub fn of(copy: &PageCopy, backlog: &Backlog) -> Self {
        let at = copy.fetched_at;
        Self(match &copy.content {
            Content::Banzuke(banzuke) => vec![
                (&BANZUKE, encode::entries(banzuke, at)),
                (&SHIKONA, encode::names(banzuke)),
                (&BASHO, vec![encode::basho(&banzuke.info)]),
                (&CURRENT_NAMES, current_names(banzuke, at, backlog)),
                (
                    &RIKISHI,
                    banzuke.listings.iter().map(|one| encode::wrestler(one, banzuke.info.basho)).collect(),
                ),
            ],
            Content::Results(results) => {
                vec![(&BOUTS, encode::bouts(results, at)), (&SCHEDULED, encode::scheduled(results, at))]
            }
            Content::Profile(profile) => vec![(&PROFILES, vec![encode::profile(profile, at)])],
            Content::Empty if copy.page.day().is_some() => {
                vec![(&BOUTS, Vec::new()), (&SCHEDULED, Vec::new())]
            }
            Content::Empty => Vec::new(),
        })
    }

    /// A thin copy's rows with what its fetch kept of the `fuller` one's. The fetch log says whether that
    /// `kept_strays`, unless it is lost.
    pub fn over(self, fuller: &Self, kept_strays: Option<bool>) -> Result<Self, Behind> {
        let merged_as = |mode| {
            let part = |((table, thin), (_, fuller)): (&(&'static Table, Vec<Row>), &(_, Vec<Row>))| {
                Part::new(Slice::of(table, fuller.clone()), thin.clone())
            };
            merge_thin(self.0.iter().zip(&fuller.0).map(part).collect(), mode).unless_behind()
        };
        let merged = match kept_strays {
            Some(true) => merged_as(Mode::Upsert),
            Some(false) => merged_as(Mode::Force),
            // More rows than a correction removes were most likely kept.
            None => merged_as(Mode::Replace).or_else(|_| merged_as(Mode::Upsert)),
        }?;
        let mut rows =
            Self(merged.swaps.into_iter().map(|swap| (swap.slice.table, swap.slice.rows)).collect());
        rows.drop_facts_of_unlisted_men();
        Ok(rows)
    }

    fn drop_facts_of_unlisted_men(&mut self) {
        let Some((_, entries)) = self.0.iter().find(|(table, _)| **table == BANZUKE) else { return };
        let listed: BTreeSet<Option<Rid>> = entries.iter().map(|row| BANZUKE.value(row, Col::rid)).collect();
        for (table, rows) in self.0.iter_mut().filter(|(table, _)| !table.is_by_basho()) {
            rows.retain(|row| listed.contains(&table.value(row, Col::rid)));
        }
    }

    /// `copy` is the one that the rows come from.
    pub fn beside_stored(self, tables: &mut Transaction, copy: &PageCopy) -> Result<Vec<Part>, StoreError> {
        let freshness = match copy.origin {
            Origin::Site => Freshness::JustFetched,
            Origin::Cache | Origin::OlderCache => Freshness::FetchedAt(copy.fetched_at),
            Origin::UnknownFile => Freshness::Unknown,
        };
        let mut parts = Vec::new();
        for (table, rows) in self.0 {
            let owners = if table.is_by_basho() {
                vec![copy.page]
            } else {
                rows.iter().filter_map(|row| table.owner_of(row)).collect::<Vec<Page>>()
            };
            parts.push(Part::new(tables.slice(table, owners)?, rows).dated(freshness));
        }
        Ok(parts)
    }
}

fn current_names(banzuke: &Banzuke, fetched_at: Timestamp, backlog: &Backlog) -> Vec<Row> {
    let basho = banzuke.info.basho;
    let name = |Listing { entry, .. }: &Listing| match backlog.name_after(basho, entry.rid) {
        Some((later, name)) => encode::current_name(entry.rid, name, *later, None),
        None => encode::current_name(entry.rid, &entry.shikona.ja, basho, Some(fetched_at)),
    };
    banzuke.listings.iter().map(name).collect()
}
