//! A basho as a follower sees it on any day: its account, with the names, the day's results and the next card.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::analysis::account::{Account, AsOf, Attendance, DivisionAccount, Standing, Title};
use crate::analysis::cells::table::Value;
use crate::analysis::rows::{Career, Matchup};
use crate::analysis::terms::ranks::place_on_banzuke;
use crate::analysis::walk::{Analysed, BoutHistory, Span};
use crate::model::{Award, Basho, BashoData, Day, Division, Error, Rid, Status};

pub struct Tournament {
    pub data: BashoData,
    /// The stored basho up to this one.
    pub history: Span,
    /// Which of them have the bouts on which head-to-heads and chances rest.
    pub bout_history: BoutHistory,
    /// Whether the basho before is stored, so that a man without a previous rank is new.
    pub knows_previous_ranks: bool,
    account: Account,
    /// The six divisions.
    roster: BTreeMap<Rid, Career>,
    matchups: Vec<Matchup>,
}

/// One division on the evening of one day.
pub struct DivisionDay {
    /// `MaeZumo` stands for every card outside the six divisions.
    pub division: Division,
    /// `None` before day 1, and for a basho without daily results.
    pub day: Option<Day>,
    pub status: Status,
    pub title: Option<Title>,
    /// Everyone: the champion, then by wins, losses and rank.
    pub standings: Vec<StandingRow>,
    pub results: Vec<Matchup>,
    /// The playoff that followed, if the day is the last.
    pub playoff: Vec<Matchup>,
    /// The day's bouts that are still to come, then the next day's card.
    pub next: Vec<Matchup>,
}

impl DivisionDay {
    pub fn is_over(&self) -> bool {
        self.status == Status::Finished
    }
}

impl Tournament {
    /// Its results and cards are the matchups that `analysed` has.
    pub fn new(analysed: Analysed) -> Self {
        Self {
            data: analysed.data.clone(),
            history: analysed.history,
            bout_history: analysed.bout_history,
            knows_previous_ranks: analysed.previous.is_some_and(|previous| !previous.entries.is_empty()),
            roster: analysed.roster().into_iter().map(|career| (career.entry.rid, career)).collect(),
            account: analysed.account,
            matchups: analysed.matchups,
        }
    }

    pub fn account(&self) -> &Account {
        &self.account
    }

    /// The basho from which head-to-heads count.
    pub fn h2h_since(&self) -> Basho {
        self.bout_history.with_bouts.map_or(self.data.basho, |span| span.first)
    }

    /// East's earlier wins over West, and West's over East. `None` for a 0-0 that may only mean missing bouts.
    pub fn head_to_head(&self, row: &Matchup) -> Option<(u32, u32)> {
        let has_unbroken_past = self.h2h_since() < self.data.basho && !self.bout_history.has_gap;
        row.east.h2h_wins.zip(row.west.h2h_wins).filter(|&wins| wins != (0, 0) || has_unbroken_past)
    }

    pub fn date_of(&self, day: Day) -> Option<NaiveDate> {
        self.data.days.get(&day).copied().flatten().or_else(|| self.data.info.as_ref()?.date_of(day))
    }

    /// The divisions that have wrestlers or bouts, from the top down.
    pub fn divisions(&self) -> BTreeSet<Division> {
        self.account().divisions().chain(self.matchups.iter().map(Matchup::division)).collect()
    }

    /// The day that is meant, which for `Now` is the last on which any of the divisions has a result.
    /// A day later than the last that has a result or a pairing is an error.
    pub fn day(&self, as_of: AsOf, divisions: &[Division]) -> Result<Option<Day>, Error> {
        let (account, basho) = (self.account(), self.data.basho);
        let last_result = |&division: &Division| {
            let fought = self.card(division).filter(|row| row.bout.is_some() && !row.day.is_playoff());
            fought.map(|row| row.day).max().max(account.last_day(division))
        };
        let marked = account.divisions().filter_map(|division| account.last_day(division)).max();
        let last = self.matchups.last().map(|row| row.day).max(marked);
        match as_of {
            AsOf::Eve => Ok(None),
            AsOf::Now => Ok(divisions.iter().filter_map(last_result).max()),
            AsOf::Day(day) if Some(day) <= last => Ok(Some(day)),
            AsOf::Day(day) => {
                let what = if day.is_playoff() { "a playoff".into() } else { format!("day {day}") };
                let extent = last.map_or("no day of it".into(), |last| format!("it up to day {last}"));
                Err(Error::Failed(format!(
                    "{what} of {basho} is not stored: the tables have {extent}; leave out --day, or see what \
                     the site has with `sumodata --basho {basho}`"
                )))
            }
        }
    }

    /// The divisions, all on the [`day`](Self::day) that is meant.
    pub fn on(&self, as_of: AsOf, divisions: &[Division]) -> Result<Vec<DivisionDay>, Error> {
        let (account, day) = (self.account(), self.day(as_of, divisions)?);
        let on_day =
            |&division: &Division| self.division_day(division, day, account.division(division, as_of));
        Ok(divisions.iter().map(on_day).collect())
    }

    /// Everyone in the six divisions as he stands now, in the order of the banzuke.
    pub fn everyone(&self) -> Vec<StandingRow> {
        let (account, mut rows) = (self.account(), Vec::new());
        for division in account.divisions() {
            let division = account.division(division, AsOf::Now);
            let is_over = division.is_over();
            rows.extend(division.standings.into_iter().filter_map(|man| self.standing_row(man, is_over)));
        }
        rows.sort_by_cached_key(|row| (place_on_banzuke(&row.career.entry), row.standing.rid));
        rows
    }

    fn division_day(&self, division: Division, day: Option<Day>, account: DivisionAccount) -> DivisionDay {
        let is_over = account.is_over();
        let has_playoff = is_over || day >= Some(Day::LAST);
        let (mut results, mut playoff, mut next) = (Vec::new(), Vec::new(), Vec::new());
        let next_day = self.card(division).map(|row| row.day).find(|&other| Some(other) > day);
        for row in self.card(division) {
            let (is_today, is_fought) = (Some(row.day) == day, row.bout.is_some());
            if is_today && is_fought {
                results.push(row.clone());
            } else if is_fought && row.day.is_playoff() {
                if has_playoff {
                    playoff.push(row.clone());
                }
            } else if is_today || Some(row.day) == next_day {
                next.push(row.clone());
            }
        }
        let DivisionAccount { status, title, standings } = account;
        let standings = standings.into_iter().filter_map(|man| self.standing_row(man, is_over)).collect();
        DivisionDay { division, day, status, title, standings, results, playoff, next }
    }

    fn card(&self, division: Division) -> impl Iterator<Item = &Matchup> {
        self.matchups.iter().filter(move |row| row.division() == division)
    }

    fn standing_row(&self, standing: Standing, is_over: bool) -> Option<StandingRow> {
        let career = self.roster.get(&standing.rid)?.clone();
        let mut awards = if is_over { career.entry.awards.clone() } else { Vec::new() };
        if standing.has_title() && !awards.contains(&Award::Yusho) {
            awards.insert(0, Award::Yusho);
        }
        Some(StandingRow { career, standing, awards })
    }
}

/// A line of a division's standings: how a man stands, with who he is and what he has won.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StandingRow {
    pub career: Career,
    pub standing: Standing,
    /// The title once it is decided, and the rest once the division is over.
    pub awards: Vec<Award>,
}

impl Serialize for StandingRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Career { entry, previous, .. }, standing) = (&self.career, &self.standing);
        let (out_since, back_on) = match standing.attendance {
            Some(Attendance::OutSince(day)) => (Some(day), None),
            Some(Attendance::BackOn(day)) => (None, Some(day)),
            None => (None, None),
        };
        let mut row = serializer.serialize_struct("StandingRow", 14)?;
        row.serialize_field("rid", &entry.rid)?;
        row.serialize_field("shikona_ja", &Value::from(&entry.shikona.ja))?;
        row.serialize_field("shikona_en", &Value::from(&entry.shikona.en))?;
        row.serialize_field("division", &entry.division)?;
        row.serialize_field("rank", &Value::from(entry.rank.as_str()))?;
        row.serialize_field("prev_rank", &previous.as_ref().map(|place| place.rank.as_str()))?;
        row.serialize_field("wins", &standing.record.map(|record| record.wins))?;
        row.serialize_field("losses", &standing.record.map(|record| record.losses))?;
        row.serialize_field("hoshitori", &Value::from(standing.strip()))?;
        row.serialize_field("yusho", &Value::from(standing.is_champion))?;
        row.serialize_field("out_since", &out_since)?;
        row.serialize_field("back_on", &back_on)?;
        row.serialize_field("kinboshi", &standing.kinboshi)?;
        row.serialize_field("awards", &self.awards)?;
        row.end()
    }
}
