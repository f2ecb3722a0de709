//! Turns what a page says into patches for the tables.

use std::collections::HashSet;
use std::fmt::{self, Display};

use chrono::NaiveDate;

use super::key::Key;
use super::tables::{
    BANZUKE, BASHO, BASHO_DAYS, BOUTS, CURRENT_NAMES, PROFILES, RIKISHI, SCHEDULED, SHIKONA, row,
};
use super::{Changeset, Mode, Row, Table};
use crate::model::{
    Banzuke, Basho, BashoInfo, Bout, Corner, Day, Entry, Event, Listing, Page, Pairing, Profile, Rank,
    Results, Rid, Rikishi, Timestamp,
};

/// When a page was fetched, and what its rows may do to the stored ones.
#[derive(Debug, Clone, Copy)]
pub struct PageWrite {
    pub fetched_at: Timestamp,
    pub mode: Mode,
}

impl PageWrite {
    /// `mode`, unless the page may only fill gaps.
    fn at_most(self, mode: Mode) -> Mode {
        if self.mode == Mode::FillGaps { Mode::FillGaps } else { mode }
    }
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
    pub fn add_banzuke(&mut self, banzuke: &Banzuke, write: PageWrite) {
        let BashoInfo { basho, name, city, venue, start, end, status } = &banzuke.info;
        let (url, at) = (Page::Banzuke(*basho).url(), write.fetched_at.to_string());

        let entries = banzuke.entries().map(|entry| entry_row(*basho, entry, &url, &at));
        self.add_page(&BANZUKE, [basho], entries, write.mode);
        let ranked = banzuke.listings.iter().filter(|listing| listing.entry.division.is_ranked());
        let names = ranked.map(|Listing { entry, short_rank, .. }| {
            row! {
                SHIKONA, basho: basho, rid: entry.rid, shikona_at_basho: entry.shikona.ja, source_url: url,
                division: entry.division, rank: short_rank,
            }
        });
        self.add_page(&SHIKONA, [basho], names, write.mode);
        let facts = row! {
            BASHO, basho: basho, name: name, city: city, venue: venue, start_date: or_empty(*start),
            end_date: or_empty(*end), status: status, source_url: url,
        };
        self.add(&BASHO, [facts], write.mode);
        for table in [&BOUTS, &SCHEDULED, &BASHO_DAYS] {
            self.ensure(table);
        }
    }

    /// Adds each wrestler's latest facts, from the newest of these banzuke that lists him.
    pub fn add_wrestlers<'a>(&mut self, banzuke: impl IntoIterator<Item = (&'a Banzuke, PageWrite)>) {
        let mut newest_first: Vec<_> = banzuke.into_iter().collect();
        newest_first.sort_by_key(|(banzuke, _)| std::cmp::Reverse(banzuke.info.basho));
        let mut seen = HashSet::new();
        for (banzuke, write) in newest_first {
            let (basho, mode) = (banzuke.info.basho, write.at_most(Mode::Upsert));
            for Listing { entry, bio, .. } in banzuke.listings.iter().filter(|one| seen.insert(one.entry.rid))
            {
                let facts = Rikishi {
                    shikona: entry.shikona.clone(),
                    heya: entry.heya.clone(),
                    shusshin: bio.shusshin.clone(),
                    born: bio.born,
                    debut: bio.debut,
                    retired: bio.retired,
                    career_high: Rank::new(&bio.career_high),
                };
                self.add_name(entry.rid, &entry.shikona.ja, basho, Some(write.fetched_at), mode);
                self.add_facts(entry.rid, &facts, basho, mode);
            }
        }
    }

    /// His name on the banzuke of `basho`, which was fetched `at` that time if it is known.
    pub fn add_name(&mut self, rid: Rid, name: &str, basho: Basho, at: Option<Timestamp>, mode: Mode) {
        let url = Page::Banzuke(basho).url();
        let row =
            row!(CURRENT_NAMES, rid: rid, current_shikona: name, updated_at: or_empty(at), source_url: url);
        self.add_page(&CURRENT_NAMES, [&rid], [row], mode);
    }

    pub fn add_facts(&mut self, rid: Rid, facts: &Rikishi, basho: Basho, mode: Mode) {
        let Rikishi { shikona, heya, shusshin, born, debut, retired, career_high } = facts;
        let row = row! {
            RIKISHI, rid: rid, shikona_ja: shikona.ja, shikona_en: shikona.en, heya: heya, shusshin: shusshin,
            birth_date: or_empty(*born), debut_basho: or_empty(*debut), retired_basho: or_empty(*retired),
            career_high_rank: career_high, as_of_basho: basho,
        };
        self.add_page(&RIKISHI, [&rid], [row], mode);
    }

    /// The unfought bouts are replaced, even where the fought ones are merged.
    pub fn add_results(&mut self, results: &Results, write: PageWrite) {
        let (basho, event) = (results.basho, Event::of(results.basho, results.day));
        let (id, at) = (event.to_string(), write.fetched_at.to_string());
        let url = Page::Results(basho, results.day).url();

        let bouts =
            results.bouts.iter().map(|Bout { pairing, row_index, winner, kimarite, result_type, note }| {
                let Pairing { day, card, number, east, west } = pairing;
                row! {
                    BOUTS, event_id: id, event_type: event.event_type(), is_regular: event.regular_flag(),
                    basho: basho, day: day, division: card, bout_no: number, east_rid: rid_of(east),
                    west_rid: rid_of(west), winner_side: or_empty(*winner), kimarite: kimarite,
                    east_rank: east.rank, west_rank: west.rank, result_type: result_type, note: note,
                    source_url: url, source_row_index: row_index, fetched_at: at,
                }
            });
        self.add_page(&BOUTS, [&id, &results.day], bouts, write.mode);
        let unfought = results.unfought.iter().map(|Pairing { day, card, number, east, west }| {
            row! {
                SCHEDULED, event_id: id, basho: basho, day: day, division: card, bout_no: number,
                east_rid: rid_of(east), west_rid: rid_of(west), east_rank: east.rank, west_rank: west.rank,
                source_url: url, fetched_at: at,
            }
        });
        self.add_page(&SCHEDULED, [&id, &results.day], unfought, write.at_most(Mode::Replace));
    }

    pub fn add_listed_day(&mut self, basho: Basho, day: Day, date: Option<NaiveDate>) {
        self.add(&BASHO_DAYS, [row!(BASHO_DAYS, basho: basho, day: day, date: or_empty(date))], Mode::Upsert);
    }

    pub fn add_profile(&mut self, profile: &Profile, write: PageWrite) {
        let Profile { rid, bio, career, .. } = profile;
        let row = row! {
            PROFILES, rid: rid, full_name: profile.full_name, real_name: profile.real_name,
            birth_date: or_empty(bio.born), death_date: or_empty(profile.died), shusshin_detail: bio.shusshin,
            university: profile.university, heya_history: profile.heya_history,
            shikona_history: profile.shikona_history, debut_basho: or_empty(bio.debut),
            retired_basho: or_empty(bio.retired), career_high_rank: bio.career_high,
            career_wins: or_empty(career.map(|record| record.wins)),
            career_losses: or_empty(career.map(|record| record.losses)),
            career_absences: or_empty(career.map(|record| record.absences)),
            source_url: Page::Rikishi(*rid).url(), fetched_at: write.fetched_at,
        };
        self.add(&PROFILES, [row], write.mode);
    }

    /// Removes the day's row and its unfought pairings. Its bouts are left to `remove_bouts`.
    pub fn remove_day(&mut self, basho: Basho, day: Day) {
        self.add_page(&BASHO_DAYS, [&basho, &day], [], Mode::Replace);
        self.remove_pairings(basho, day);
    }

    pub fn remove_pairings(&mut self, basho: Basho, day: Day) {
        self.add_page(&SCHEDULED, [&Event::of(basho, day), &day], [], Mode::Replace);
    }

    pub fn remove_bouts(&mut self, event: Event, day: Day) {
        self.add_page(&BOUTS, [&event, &day], [], Mode::Replace);
    }

    /// Removes every row that is keyed by the basho.
    pub fn remove_basho(&mut self, basho: Basho) {
        for day in Day::all() {
            self.remove_day(basho, day);
            self.add_page(&BOUTS, [&Event::of(basho, day), &day], [], Mode::Withdraw);
        }
        self.add_page(&SHIKONA, [&basho], [], Mode::Replace);
        self.add_page(&BANZUKE, [&basho], [], Mode::Withdraw);
        self.add_page(&BASHO, [&basho], [], Mode::Withdraw);
    }

    /// Removes his latest facts. His profile stays.
    pub fn remove_wrestler(&mut self, rid: Rid) {
        self.add_page(&CURRENT_NAMES, [&rid], [], Mode::Replace);
        self.add_page(&RIKISHI, [&rid], [], Mode::Replace);
    }

    /// `scope` holds the first cells of the key.
    fn add_page<const N: usize>(
        &mut self,
        table: &'static Table,
        scope: [&dyn Display; N],
        rows: impl IntoIterator<Item = Row>,
        mode: Mode,
    ) {
        self.add_scope(
            table,
            Key::from_cells(table, Row::of(scope).cells()),
            rows.into_iter().collect(),
            mode,
        );
    }
}

fn entry_row(basho: Basho, entry: &Entry, url: &str, at: &str) -> Row {
    let (parts, record) = (entry.rank.parts(), entry.record);
    let awards = entry.awards.iter().map(|award| award.into_str()).collect::<Vec<_>>().join(" ");
    row! {
        BANZUKE, basho: basho, rid: entry.rid, division: entry.division, rank: entry.rank,
        rank_name: or_empty(parts.map(|parts| parts.name)),
        rank_no: or_empty(parts.and_then(|parts| parts.number)),
        side: or_empty(parts.and_then(|parts| parts.side)), rank_order: or_empty(entry.order),
        highest_rank_so_far: entry.highest_so_far, shikona_ja: entry.shikona.ja, shikona_en: entry.shikona.en,
        heya: entry.heya, height_cm: or_empty(entry.height_cm.as_ref()),
        weight_kg: or_empty(entry.weight_kg.as_ref()), wins: or_empty(record.map(|record| record.wins)),
        losses: or_empty(record.map(|record| record.losses)),
        absences: or_empty(record.map(|record| record.absences)),
        draws: or_empty(record.map(|record| record.draws)), awards: awards, hoshitori: entry.strip.as_str(),
        source_url: url, fetched_at: at, shusshin: entry.shusshin,
    }
}
