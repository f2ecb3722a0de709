//! A basho as a follower sees it on any day: who leads, who won today, and who meets tomorrow.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;

use super::analysed::{Analysed, Span};
use super::career::Career;
use super::matchup::Matchup;
use super::standing::Standing;
use crate::model::{Award, Basho, BashoInfo, Day, Division, Mark, Record, Rid, Side};

pub struct Tournament {
    pub basho: Basho,
    pub info: Option<BashoInfo>,
    /// The stored basho up to this one, on which head-to-heads and chances rest.
    pub history: Span,
    /// Whether the basho before is stored, so that a man without a previous rank is new.
    pub knows_previous_ranks: bool,
    is_over: bool,
    dates: BTreeMap<Day, Option<NaiveDate>>,
    /// The six divisions, from the top down.
    roster: Vec<Career>,
    matchups: Vec<Matchup>,
    /// From the stored bouts, and from the strips where those are missing.
    marks: BTreeMap<(Rid, Day), Mark>,
    /// The days that have any mark.
    known_days: BTreeSet<Day>,
}

/// One division on the evening of one day.
pub struct DivisionDay {
    /// `MaeZumo` stands for every card outside the six divisions.
    pub division: Division,
    /// Whether the standings are the final ones.
    pub is_final: bool,
    /// Everyone: the champion, then by wins, losses and rank.
    pub standings: Vec<Standing>,
    pub results: Vec<Matchup>,
    /// The playoff that followed, if the day is the last.
    pub playoff: Vec<Matchup>,
    /// The day's bouts that are still to come, then the next day's card.
    pub next: Vec<Matchup>,
}

impl Tournament {
    /// `analysed` must have all the basho's matchups.
    pub fn new(analysed: Analysed) -> Self {
        let (data, roster) = (analysed.data, analysed.roster());
        let mut marks = BTreeMap::new();
        for entry in &data.entries {
            marks.extend(entry.strip.marks().map(|(day, mark)| ((entry.rid, day), mark)));
        }
        for bout in data.bouts.iter().filter(|bout| bout.pairing.counts()) {
            marks.extend(
                bout.pairing.wrestlers().map(|(side, rid)| ((rid, bout.pairing.day), bout.mark(side))),
            );
        }
        marks.retain(|_, mark| *mark != Mark::NoBout);
        let is_known = |mark: &Mark| *mark != Mark::Unknown;
        // Without `dim_basho`, it is over once the top division has fought day 15.
        let is_last_card = |row: &Matchup| row.day == Day::LAST && row.division() == Division::Makuuchi;
        let has_fought_all = || data.scheduled.is_empty() && analysed.matchups.iter().any(is_last_card);
        Self {
            basho: data.basho,
            is_over: data.info.as_ref().map_or_else(has_fought_all, BashoInfo::is_finished),
            info: data.info.clone(),
            history: analysed.history,
            knows_previous_ranks: analysed.previous.is_some_and(|previous| !previous.entries.is_empty()),
            dates: data.days.clone(),
            roster,
            known_days: marks.iter().filter(|(_, mark)| is_known(mark)).map(|(&(_, day), _)| day).collect(),
            marks,
            matchups: analysed.matchups,
        }
    }

    pub fn date_of(&self, day: Day) -> Option<NaiveDate> {
        self.dates.get(&day).copied().flatten().or_else(|| self.info.as_ref()?.date_of(day))
    }

    /// The divisions that have wrestlers or bouts, from the top down.
    pub fn divisions(&self) -> BTreeSet<Division> {
        let ranked = self.roster.iter().map(|career| career.entry.division);
        ranked.chain(self.matchups.iter().map(Matchup::division)).collect()
    }

    /// The last regular day on which the division has a result.
    pub fn last_day(&self, division: Division) -> Option<Day> {
        let marked = self.men_of(division).filter_map(|career| {
            Day::regular().rev().find(|&day| self.marks.contains_key(&(career.entry.rid, day)))
        });
        let fought = self.card(division).filter(|row| row.bout.is_some()).map(|row| row.day);
        marked.chain(fought).filter(|day| !day.is_playoff()).max()
    }

    /// The last day, the playoffs included, that has a result or a pairing in any division.
    pub fn last_stored_day(&self) -> Option<Day> {
        self.matchups.last().map(|row| row.day).max(self.known_days.last().copied())
    }

    /// The division after `day`, or before day 1 if that is `None`.
    pub fn on(&self, division: Division, day: Option<Day>) -> DivisionDay {
        let last_day = self.last_day(division);
        let is_final = self.is_over && day >= last_day;
        let is_last_day = is_final || day >= Some(Day::LAST);
        let (mut results, mut playoff, mut next) = (Vec::new(), Vec::new(), Vec::new());
        let next_day = self.card(division).map(|row| row.day).find(|&other| Some(other) > day);
        for row in self.card(division).cloned() {
            match (Some(row.day) == day, row.bout.is_some()) {
                (true, true) => results.push(row),
                (true, false) => next.push(row),
                (false, true) if row.day.is_playoff() => playoff.extend(is_last_day.then_some(row)),
                (false, _) => next.extend((Some(row.day) == next_day).then_some(row)),
            }
        }
        let mut standings: Vec<_> =
            self.men_of(division).map(|career| self.standing(career, day.min(last_day), is_final)).collect();
        standings.sort_by_key(|man| Reverse(man.record.map(|record| (record.wins, Reverse(record.losses)))));
        if is_final && let Some(champion) = self.unmarked_champion(division, &standings) {
            let champion = standings.iter_mut().find(|man| man.career.entry.rid == champion);
            champion.into_iter().for_each(|man| man.awards.push(Award::Yusho));
        }
        standings.sort_by_key(|man| !man.is_champion());
        DivisionDay { division, is_final, standings, results, playoff, next }
    }

    fn men_of(&self, division: Division) -> impl Iterator<Item = &Career> {
        self.roster.iter().filter(move |career| career.entry.division == division)
    }

    fn card(&self, division: Division) -> impl Iterator<Item = &Matchup> {
        self.matchups.iter().filter(move |row| row.division() == division)
    }

    fn standing(&self, career: &Career, through: Option<Day>, is_final: bool) -> Standing {
        let entry = &career.entry;
        let is_pending = |day| {
            let mut unfought = self.matchups.iter().filter(|row| row.bout.is_none());
            Some(day) == through && unfought.any(|row| row.day == day && row.side_of(entry.rid).is_some())
        };
        let mark = |day| match self.marks.get(&(entry.rid, day)) {
            Some(&mark) => Some(mark),
            None if is_pending(day) => None,
            None if self.known_days.contains(&day) => Some(Mark::NoBout),
            None => Some(Mark::Unknown),
        };
        // For the lower divisions of old basho, the site has a man's record but none of his days.
        let is_untold = self.is_over
            && entry.record.is_none_or(|record| record.wins > 0 || record.losses > 0)
            && Day::regular().all(|day| !self.marks.contains_key(&(entry.rid, day)));
        let mut days = Day::regular().filter(|&day| Some(day) <= through && !is_untold);
        let marks: Vec<Mark> = days.clone().map_while(mark).collect();
        let mut counted = Record::default();
        marks.iter().for_each(|&mark| counted.count(mark));
        let is_countable = !is_untold && days.all(|day| self.known_days.contains(&day));
        Standing {
            career: career.clone(),
            marks,
            record: entry.record.filter(|_| is_final).or(is_countable.then_some(counted)),
            awards: if is_final { entry.awards.clone() } else { Vec::new() },
        }
    }

    /// Who won, going by the bouts, where the tables mark no champions at all.
    fn unmarked_champion(&self, division: Division, standings: &[Standing]) -> Option<Rid> {
        if self.roster.iter().any(Career::is_yusho) || self.last_day(division).is_none() {
            return None;
        }
        let most_wins = standings.first()?.record?.wins;
        let leaders =
            standings.iter().filter(|man| man.record.is_some_and(|record| record.wins == most_wins));
        // In a playoff of three the others may win bouts too, but never more than they lose.
        let playoff_lead = |rid: Rid| -> i32 {
            let bouts = self.card(division).filter(|row| row.day.is_playoff());
            let sides = bouts.filter_map(|row| row.side_of(rid).zip(row.winner()));
            sides.map(|(side, winner): (Side, Side)| if side == winner { 1 } else { -1 }).sum()
        };
        let mut leaders: Vec<_> =
            leaders.map(|man| man.career.entry.rid).map(|rid| (Reverse(playoff_lead(rid)), rid)).collect();
        leaders.sort_unstable();
        match leaders.as_slice() {
            [(first, _), (second, _), ..] if first == second => None,
            leaders => leaders.first().map(|&(_, rid)| rid),
        }
    }
}
