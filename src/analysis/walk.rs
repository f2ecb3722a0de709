//! Goes through the basho from the oldest, a day at a time. A day's rows are made before its results are
//! learned, which is why no row can know its own future.

use chrono::NaiveDate;

use super::analysed::{Analysed, Span, shown_rating};
use super::background::Background;
use super::calendar::are_neighbours;
use super::decimal::Decimal;
use super::field::Field;
use super::form::Forms;
use super::matchup::{Contender, Matchup};
use super::rating::{self, Ratings};
use crate::model::{BashoData, Bout, Day, Pairing, Rid, Side, Which};

/// Which rows to make. Every earlier bout counts towards them all the same.
#[derive(Debug, Clone, Copy)]
pub struct Focus {
    /// `None` for all of them.
    pub basho: Option<Which>,
    pub matchups: Matchups,
}

/// Whose bouts become rows of `matchups`.
#[derive(Debug, Clone, Copy)]
pub enum Matchups {
    All,
    Of(Rid),
    None,
}

/// Stays one basho behind its input, since a row of `careers` names the next rank.
pub struct Walk<'a> {
    background: Background<'a>,
    focus: Focus,
    ratings: Ratings,
    forms: Forms,
    history: Option<Span>,
    previous: Option<BashoData>,
    current: Option<BashoData>,
    next: Option<BashoData>,
}

impl<'a> Walk<'a> {
    pub fn new(background: Background<'a>, focus: Focus) -> Self {
        let (ratings, forms) = Default::default();
        Self { background, focus, ratings, forms, history: None, previous: None, current: None, next: None }
    }

    /// Takes the next basho, with its rows in key order, or `None` after the last.
    /// Returns the one before it, if that is in focus.
    pub fn advance(&mut self, next: Option<BashoData>) -> Option<Analysed<'_>> {
        self.previous = self.current.take();
        let data = std::mem::replace(&mut self.next, next)?;
        let (first, count) = self.history.map_or((data.basho, 0), |history| (history.first, history.count));
        let history = *self.history.insert(Span { first, last: data.basho, count: count + 1 });
        let in_focus = match self.focus.basho {
            Some(Which::Latest) => self.next.is_none(),
            which => which.is_none_or(|which| which.may_include(data.basho)),
        };
        let matchups = self.go_through(&data, if in_focus { self.focus.matchups } else { Matchups::None });
        let (data, menu) = (&*self.current.insert(data), self.background.menu);
        in_focus.then(|| Analysed {
            data,
            matchups,
            ratings: &self.ratings,
            history,
            background: self.background,
            previous: self.previous.as_ref().filter(|other| are_neighbours(other.basho, data.basho, menu)),
            next: self.next.as_ref().filter(|other| are_neighbours(data.basho, other.basho, menu)),
        })
    }

    /// Learns the basho's days in turn, and returns the rows that are wanted.
    fn go_through(&mut self, data: &BashoData, wanted: Matchups) -> Vec<Matchup> {
        self.ratings.begin_basho(data, self.background.wrestlers);
        let mut field = Field::new(data, self.background);
        let expected =
            if matches!(wanted, Matchups::All) { data.bouts.len() + data.scheduled.len() } else { 0 };
        let (mut matchups, mut has_earlier_days) = (Vec::with_capacity(expected), true);
        let mut days = rating::days(data).peekable();
        for day in Day::all() {
            let is_today = |bouts: &&[Bout]| bouts.first().is_some_and(|bout| bout.pairing.day == day);
            let bouts = days.next_if(is_today).unwrap_or_default();
            for (pairing, bout) in card(data, day, bouts, wanted) {
                matchups.push(self.matchup(&mut field, pairing, bout, has_earlier_days));
            }
            if bouts.is_empty() {
                has_earlier_days = false;
            } else {
                self.ratings.learn_day(bouts);
                // A basho out of focus still counts towards the rows of a later one.
                if !matches!(self.focus.matchups, Matchups::None) {
                    bouts.iter().for_each(|bout| self.forms.learn(data.basho, bout));
                }
            }
        }
        matchups
    }

    fn matchup(
        &self,
        field: &mut Field,
        pairing: &Pairing,
        bout: Option<&Bout>,
        has_records: bool,
    ) -> Matchup {
        let data = field.data;
        let date = data.days.get(&pairing.day).copied().flatten();
        let [east, west] = Side::BOTH.map(|side| self.contender(field, pairing, side, date, has_records));
        let chance = east.rid.zip(west.rid).and_then(|(east, west)| self.ratings.win_chance(east, west));
        Matchup {
            basho: data.basho,
            day: pairing.day,
            date,
            card: pairing.card.clone(),
            number: pairing.number,
            in_record: pairing.counts(),
            east,
            west,
            east_win_chance: chance.map(|chance| Decimal::rounded(chance, 4)),
            bout: bout.cloned(),
        }
    }

    fn contender(
        &self,
        field: &mut Field,
        pairing: &Pairing,
        side: Side,
        date: Option<NaiveDate>,
        has_record: bool,
    ) -> Contender {
        let corner = pairing.corner(side);
        let Some(rid) = corner.rid else { return Contender::default() };
        let form = self.forms.of(rid);
        Contender {
            record: has_record.then(|| form.record_in(field.data.basho)),
            streak: Some(form.streak),
            h2h_wins: pairing.corner(side.other()).rid.map(|opponent| form.wins_over(opponent)),
            rating: shown_rating(&self.ratings, rid),
            ..field.contender(rid, &corner.rank, date)
        }
    }
}

/// The day's wanted bouts, fought or not, by division from the top and then down each card.
fn card<'a>(
    data: &'a BashoData,
    day: Day,
    bouts: &'a [Bout],
    wanted: Matchups,
) -> Vec<(&'a Pairing, Option<&'a Bout>)> {
    let is_wanted = |pairing: &Pairing| match wanted {
        Matchups::All => true,
        Matchups::Of(rid) => pairing.wrestlers().any(|(_, wrestler)| wrestler == rid),
        Matchups::None => false,
    };
    // A result that was imported, or whose run was killed, may still stand among the scheduled bouts.
    let is_fought = |pairing: &Pairing| {
        let mut fought = bouts.iter().map(|bout| &bout.pairing);
        fought.any(|other| other.number == pairing.number && other.card == pairing.card)
    };
    let unfought = data.scheduled.iter().filter(|pairing| pairing.day == day && !is_fought(pairing));
    let fought = bouts.iter().map(|bout| (&bout.pairing, Some(bout)));
    let mut card: Vec<_> = fought
        .chain(unfought.map(|pairing| (pairing, None)))
        .filter(|(pairing, _)| is_wanted(pairing))
        .collect();
    card.sort_by_cached_key(|&(pairing, _)| {
        let division = pairing.division();
        (division.is_none(), division, &pairing.card, pairing.number)
    });
    card
}
