//! Puts what a page says beside the stored rows that it speaks for, ready for the merge.

use super::backlog::Backlog;
use super::content::{Content, PageCopy};
use crate::merge::Part;
use crate::model::{Banzuke, Listing, Page, Timestamp};
use crate::store::tables::{BANZUKE, BASHO, BOUTS, CURRENT_NAMES, PROFILES, RIKISHI, SCHEDULED, SHIKONA};
use crate::store::{StoreError, Transaction, encode};

/// A part for each table that the page fills. The day table is left to `day_table`.
pub fn parts(tables: &mut Transaction, backlog: &Backlog, copy: &PageCopy) -> Result<Vec<Part>, StoreError> {
    let &PageCopy { page, ref content, fetched_at, .. } = copy;
    let rows = match content {
        Content::Banzuke(banzuke) => vec![
            (&BANZUKE, encode::entries(banzuke, fetched_at)),
            (&SHIKONA, encode::names(banzuke)),
            (&BASHO, vec![encode::basho(&banzuke.info)]),
        ],
        Content::Results(results) => {
            vec![
                (&BOUTS, encode::bouts(results, fetched_at)),
                (&SCHEDULED, encode::scheduled(results, fetched_at)),
            ]
        }
        Content::Profile(profile) => vec![(&PROFILES, vec![encode::profile(profile, fetched_at)])],
        Content::Empty if page.day().is_some() => vec![(&BOUTS, Vec::new()), (&SCHEDULED, Vec::new())],
        Content::Empty => Vec::new(),
    };
    let mut parts = Vec::new();
    for (table, rows) in rows {
        parts.push(Part::new(tables.slice(table, vec![page])?, rows));
    }
    if let Content::Banzuke(banzuke) = content {
        parts.extend(latest_facts(tables, backlog, banzuke, fetched_at)?);
    }
    Ok(parts)
}

fn latest_facts(
    tables: &mut Transaction,
    backlog: &Backlog,
    banzuke: &Banzuke,
    fetched_at: Timestamp,
) -> Result<[Part; 2], StoreError> {
    let basho = banzuke.info.basho;
    let name = |Listing { entry, .. }: &Listing| match backlog.name_after(basho, entry.rid) {
        Some((later, name)) => encode::current_name(entry.rid, name, *later, None),
        None => encode::current_name(entry.rid, &entry.shikona.ja, basho, Some(fetched_at)),
    };
    let names = banzuke.listings.iter().map(name).collect();
    let facts = banzuke.listings.iter().map(|listing| encode::wrestler(listing, basho)).collect();

    let mut part = |table, rows| {
        let stored =
            tables.slice(table, banzuke.entries().map(|entry| Page::Rikishi(entry.rid)).collect())?;
        Ok::<_, StoreError>(Part::new(stored, rows).provisional_if(backlog.has_any_after(basho)))
    };
    Ok([part(&CURRENT_NAMES, names)?, part(&RIKISHI, facts)?])
}
