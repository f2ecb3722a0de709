//! One wrestler's stored career, and what it adds up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeBounds;

use crate::analysis::account::{is_maegashira, is_yokozuna, kinboshi_winner};
use crate::analysis::cells::decimal::Decimal;
use crate::analysis::rows::{Career, Matchup};
use crate::analysis::walk::{Analysed, Span, are_neighbours, has_bouts_to_fetch};
use crate::model::{Award, Basho, Bout, Division, Outcome, Record, Rid};

pub struct Biography {
    pub rid: Rid,
    /// Oldest first.
    pub career: Vec<Career>,
    /// The matchups that the walk was asked for. No total needs them.
    pub bouts: Vec<Matchup>,
    /// His stored bouts that count towards records.
    fought: Vec<(Basho, Bout)>,
    /// That of his rating after his last stored basho.
    pub deviation: Option<Decimal>,
    /// His basho whose bouts a download would bring.
    to_fetch: Vec<Basho>,
    /// Whether the basho before his first is stored, and the one after his last.
    has_both_ends: [bool; 2],
    has_gap: bool,
}

impl Biography {
    pub fn new(rid: Rid) -> Self {
        Self {
            rid,
            career: Vec::new(),
            bouts: Vec::new(),
            fought: Vec::new(),
            deviation: None,
            to_fetch: Vec::new(),
            has_both_ends: [false; 2],
            has_gap: false,
        }
    }

    /// Takes each basho, oldest first, with any matchups of this wrestler.
    pub fn add(&mut self, analysed: &mut Analysed) {
        self.bouts.append(&mut analysed.matchups);
        let Some(row) = analysed.career_of(self.rid) else { return };
        let [has_start, has_end] = &mut self.has_both_ends;
        if self.career.is_empty() {
            *has_start = analysed.previous.is_some();
        } else {
            self.has_gap |= !*has_end;
        }
        *has_end = analysed.next.is_some();
        self.deviation = analysed.ratings.of(self.rid).map(|rating| Decimal::rounded(rating.deviation, 1));
        let is_his =
            |bout: &&Bout| bout.pairing.wrestlers().any(|(_, rid)| rid == self.rid) && bout.pairing.counts();
        self.fought.extend(analysed.data.bouts.iter().filter(is_his).map(|bout| (row.basho, bout.clone())));
        if has_bouts_to_fetch(analysed.data) {
            self.to_fetch.push(row.basho);
        }
        self.career.push(row);
    }

    /// Whether the tables have all his basho from `debut` to `retired`, or to the `newest` that they have.
    pub fn is_whole(&self, debut: Option<Basho>, retired: Option<Basho>, newest: Basho) -> bool {
        let (Some(first), Some(last)) = (self.career.first(), self.career.last()) else { return false };
        let [has_start, has_end] = self.has_both_ends;
        // He has no rank in the basho of his debut, and often none in the one in which he retires.
        let meet = |one, other| one >= other || are_neighbours(one, other, &Default::default());
        let starts = debut.map_or(has_start, |debut| meet(debut, first.basho));
        let ends = has_end || retired.map_or(last.basho >= newest, |retired| meet(last.basho, retired));
        starts && ends && !self.has_gap
    }

    /// Whether a basho between two of his is not stored.
    pub fn has_gap(&self) -> bool {
        self.has_gap
    }

    /// How many of his bouts from a basho on are stored, and how many his records count.
    pub fn stored_bouts(&self, from: Basho) -> (usize, usize) {
        let stored = self.fought.iter().filter(|&&(basho, _)| basho >= from);
        let ranked = self.career.iter().filter(|row| row.basho >= from && row.entry.division.is_ranked());
        let in_records = ranked.filter_map(|row| row.entry.record).map(|record| record.bouts() as usize);
        (stored.count(), in_records.sum())
    }

    /// Whether his bouts of any basho are stored.
    pub fn has_bouts(&self) -> bool {
        self.career.iter().any(|row| row.has_bouts)
    }

    /// His basho within `period` whose bouts a download would bring.
    pub fn to_fetch(&self, period: impl RangeBounds<Basho>) -> Option<Span> {
        let within = self.to_fetch.iter().filter(|basho| period.contains(basho));
        within.fold(None, |span, &basho| Some(Span::extended(span, basho)))
    }

    /// His titles in each division.
    pub fn titles(&self) -> BTreeMap<Division, usize> {
        tally(self.career.iter().filter(|row| row.has_title()).map(|row| row.entry.division))
    }

    /// The basho whose champion is unknown, and may be he.
    pub fn open_titles(&self) -> impl Iterator<Item = &Career> {
        self.career.iter().filter(|row| row.is_champion.is_none())
    }

    /// The sum of his records in the `wanted` divisions, and how many basho gave one.
    pub fn record(&self, wanted: impl Fn(Division) -> bool) -> (Record, usize) {
        let entries = self.career.iter().map(|row| &row.entry).filter(|entry| wanted(entry.division));
        // An announced basho gives everyone 0-0.
        let records = entries.filter_map(|entry| entry.record).filter(|&record| record != Record::default());
        records.fold((Record::default(), 0), |(sum, count), record| {
            let sum = Record {
                wins: sum.wins.saturating_add(record.wins),
                losses: sum.losses.saturating_add(record.losses),
                absences: sum.absences.saturating_add(record.absences),
                draws: sum.draws.saturating_add(record.draws),
            };
            (sum, count + 1)
        })
    }

    /// How often he had an award, in each division.
    pub fn awarded(&self, award: Award) -> BTreeMap<Division, usize> {
        let entries = self.career.iter().map(|row| &row.entry);
        tally(entries.filter(|entry| entry.awards.contains(&award)).map(|entry| entry.division))
    }

    /// Those that he won as a maegashira, and those that he gave up as a yokozuna.
    pub fn kinboshi(&self) -> (usize, usize) {
        let winners = self.fought.iter().filter_map(|(_, bout)| kinboshi_winner(bout));
        let (won, lost): (Vec<_>, Vec<_>) = winners.partition(|&winner| winner == self.rid);
        (won.len(), lost.len())
    }

    /// The basho in which he may have won a kinboshi whose bout is not stored.
    pub fn open_kinboshi(&self) -> impl Iterator<Item = &Career> {
        self.career.iter().filter(|row| row.kinboshi.is_none() && is_maegashira(&row.entry.rank))
    }

    /// Those in which he may have given one up.
    pub fn open_kinboshi_given(&self) -> impl Iterator<Item = &Career> {
        self.career.iter().filter(|row| !row.has_bouts && is_yokozuna(&row.entry.rank))
    }

    /// The basho after which his rating was highest.
    pub fn peak(&self) -> Option<&Career> {
        self.career.iter().rev().filter(|row| row.rating_after.is_some()).max_by_key(|row| row.rating_after)
    }

    /// The kimarite of his wins in the ring, or of his losses, the commonest first.
    pub fn techniques(&self, of_wins: bool) -> Vec<(&str, usize)> {
        let is_wanted = |bout: &&Bout| match bout.outcome() {
            Outcome::Win(side) => (bout.pairing.corner(side).rid == Some(self.rid)) == of_wins,
            _ => false,
        };
        let names = self.fought.iter().map(|(_, bout)| bout).filter(is_wanted).map(|bout| &*bout.kimarite);
        let mut counts: Vec<_> = tally(names.filter(|name| !name.is_empty())).into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    }
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}
