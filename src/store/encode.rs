//! Turns what a page says into patches for the tables.

use std::fmt::{self, Display};

use chrono::NaiveDate;

use super::patch::Patch;
use super::row::Key;
use super::tables::{
    BANZUKE, BASHO, BASHO_DAYS, BOUTS, CURRENT_NAMES, PROFILES, RIKISHI, SCHEDULED, SHIKONA,
};
use super::{Changeset, Mode, Row, Table};
use crate::model::{
    Banzuke, Basho, BashoInfo, Bout, Corner, Day, Entry, Event, Fetched, Listing, Origin, Page, Pairing,
    Profile, Results, Rid,
};

macro_rules! row {
    ($($value:expr),+ $(,)?) => { Row::of([$(&$value),+]) };
}

/// Prints an unknown value as nothing.
fn or_empty<T: Display>(value: Option<T>) -> impl Display {
    fmt::from_fn(move |f| value.as_ref().map_or(Ok(()), |value| value.fmt(f)))
}

/// Prints a missing wrestler as rid 0.
fn rid_of(corner: &Corner) -> impl Display {
    fmt::from_fn(|f| match corner.rid {
        Some(rid) => rid.fmt(f),
        None => f.write_str("0"),
    })
}

impl Changeset {
    pub fn add_banzuke(&mut self, Fetched { content: banzuke, origin }: &Fetched<Banzuke>, mode: Mode) {
        let BashoInfo { basho, name, city, venue, start, end, status } = &banzuke.info;
        let (url, at) = (origin.page.url(), origin.fetched_at.to_string());
        let listings = || banzuke.listings.iter();
        let scope = row![basho];

        let entries = banzuke.entries().map(|entry| entry_row(*basho, entry, &url, &at));
        self.add_page(&BANZUKE, &scope, entries, mode, *origin);
        let ranked = listings().filter(|listing| listing.entry.division.is_ranked()).map(
            |Listing { entry, short_rank, .. }| {
                row![basho, entry.rid, entry.shikona.ja, url, entry.division, short_rank]
            },
        );
        self.add_page(&SHIKONA, &scope, ranked, mode, *origin);
        let facts = row![basho, name, city, venue, or_empty(*start), or_empty(*end), status, url];
        self.add(&BASHO, [facts], mode, Some(*origin));
        for table in [&BOUTS, &SCHEDULED, &BASHO_DAYS] {
            self.ensure(table);
        }
    }

    /// Adds each wrestler's latest facts, from the newest of these banzuke that lists him.
    pub fn add_wrestlers<'a>(&mut self, banzuke: impl IntoIterator<Item = &'a Fetched<Banzuke>>) {
        let mut newest_first: Vec<_> = banzuke.into_iter().collect();
        newest_first.sort_by_key(|banzuke| std::cmp::Reverse(banzuke.content.info.basho));
        let mut seen = std::collections::HashSet::new();
        for Fetched { content: banzuke, origin } in newest_first {
            let (url, at) = (origin.page.url(), origin.fetched_at.to_string());
            let listings: Vec<_> =
                banzuke.listings.iter().filter(|listing| seen.insert(listing.entry.rid)).collect();
            let names =
                listings.iter().map(|Listing { entry, .. }| row![entry.rid, entry.shikona.ja, at, url]);
            self.add(&CURRENT_NAMES, names, Mode::Upsert, Some(*origin));
            let facts = listings.iter().map(|Listing { entry, bio, .. }| {
                row! {
                    entry.rid, entry.shikona.ja, entry.shikona.en, entry.heya, bio.shusshin, or_empty(bio.born),
                    or_empty(bio.debut), or_empty(bio.retired), bio.career_high, banzuke.info.basho,
                }
            });
            self.add(&RIKISHI, facts, Mode::Upsert, Some(*origin));
        }
    }

    /// Offers a name from a banzuke that was fetched at an unknown time.
    pub fn add_undated_name(&mut self, rid: Rid, name: &str, basho: Basho) {
        self.add(&CURRENT_NAMES, [row![rid, name, "", Page::Banzuke(basho).url()]], Mode::Upsert, None);
    }

    /// The unfought bouts are always replaced, whatever `mode` does with the fought ones.
    pub fn add_results(&mut self, Fetched { content: results, origin }: &Fetched<Results>, mode: Mode) {
        let event = Event::of(results.basho, results.day);
        let (id, basho) = (event.to_string(), results.basho);
        let (url, at) = (origin.page.url(), origin.fetched_at.to_string());
        let scope = row![id, results.day];

        let bouts = results.bouts.iter().map(|Bout { pairing, row_index, winner, kimarite, result_type, note }| {
            let Pairing { day, card, number, east, west } = pairing;
            row! {
                id, event.event_type(), event.regular_flag(), basho, day, card, number, rid_of(east), rid_of(west),
                or_empty(*winner), kimarite, east.rank, west.rank, result_type, note, url, row_index, at,
            }
        });
        self.add_page(&BOUTS, &scope, bouts, mode, *origin);
        let unfought = results.unfought.iter().map(|Pairing { day, card, number, east, west }| {
            row![id, basho, day, card, number, rid_of(east), rid_of(west), east.rank, west.rank, url, at]
        });
        self.add_page(&SCHEDULED, &scope, unfought, Mode::Replace, *origin);
        if results.date.is_some() {
            self.add_listed_day(basho, results.day, results.date, Mode::Upsert);
        }
    }

    pub fn add_listed_day(&mut self, basho: Basho, day: Day, date: Option<NaiveDate>, mode: Mode) {
        self.add(&BASHO_DAYS, [row![basho, day, or_empty(date)]], mode, None);
    }

    /// Says that the day table in `origin` does not list this day.
    pub fn add_unlisted_day(&mut self, basho: Basho, day: Day, mode: Mode, origin: Origin) {
        self.add_page(&BASHO_DAYS, &row![basho, day], [], mode, origin);
        self.add_page(&SCHEDULED, &row![Event::of(basho, day), day], [], Mode::Replace, origin);
    }

    /// Says that the event has no bouts on this day.
    pub fn add_day_without_bouts(&mut self, event: Event, day: Day, mode: Mode, origin: Origin) {
        self.add_page(&BOUTS, &row![event, day], [], mode, origin);
    }

    pub fn add_profile(&mut self, Fetched { content: profile, origin }: &Fetched<Profile>) {
        let Profile {
            rid,
            full_name,
            real_name,
            bio,
            died,
            university,
            heya_history,
            shikona_history,
            career,
            ..
        } = profile;
        let row = row! {
            rid, full_name, real_name, or_empty(bio.born), or_empty(*died), bio.shusshin, university, heya_history,
            shikona_history, or_empty(bio.debut), or_empty(bio.retired), bio.career_high,
            or_empty(career.map(|record| record.wins)), or_empty(career.map(|record| record.losses)),
            or_empty(career.map(|record| record.absences)), origin.page.url(), origin.fetched_at,
        };
        self.add(&PROFILES, [row], Mode::Upsert, Some(*origin));
    }

    /// `scope` holds the first cells of the key.
    fn add_page(
        &mut self,
        table: &'static Table,
        scope: &Row,
        rows: impl IntoIterator<Item = Row>,
        mode: Mode,
        origin: Origin,
    ) {
        let patch = Patch { rows: rows.into_iter().collect(), mode, origin: Some(origin) };
        self.add_scope(table, Key::from_cells(table, scope.cells()), patch);
    }
}

fn entry_row(basho: Basho, entry: &Entry, url: &str, at: &str) -> Row {
    let Entry {
        rid,
        division,
        rank,
        order,
        highest_so_far,
        shikona,
        heya,
        height_cm,
        weight_kg,
        record,
        awards,
        strip,
        ..
    } = entry;
    let parts = rank.parts();
    let awards = awards.iter().copied().map(|award| award.into_str()).collect::<Vec<_>>().join(" ");
    row! {
        basho, rid, division, rank, or_empty(parts.map(|parts| parts.name)),
        or_empty(parts.and_then(|parts| parts.number)), or_empty(parts.and_then(|parts| parts.side)),
        or_empty(*order), highest_so_far, shikona.ja, shikona.en, heya,
        or_empty(height_cm.as_ref()), or_empty(weight_kg.as_ref()),
        or_empty(record.map(|record| record.wins)), or_empty(record.map(|record| record.losses)),
        or_empty(record.map(|record| record.absences)), or_empty(record.map(|record| record.draws)),
        awards, strip.as_str(), url, at,
    }
}
