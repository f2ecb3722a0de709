//! Goes through the basho from the oldest, a day at a time. A day's rows are made before its results are
//! learned, which is why no row can know its own future.

mod analysed;
mod calendar;
mod field;
mod form;
mod history;
mod read;

use chrono::NaiveDate;

pub use self::analysed::Analysed;
use self::analysed::shown_rating;
pub use self::calendar::are_neighbours;
use self::field::Field;
use self::form::Forms;
pub use self::history::{BoutHistory, Span, has_bouts_to_fetch};
pub use self::read::{analyse, analyse_one, newest, newest_basho};
use super::account::{Account, Background, Recency, Track};
use super::cells::decimal::Decimal;
use super::rating::{self, Ratings};
use super::rows::{Contender, Matchup};
use crate::model::{Basho, BashoData, Bout, Day, Pairing, Rid, Side, Which};

/// Which rows to make. Every earlier bout counts towards them all the same.
#[derive(Debug, Clone, Copy)]
pub struct Focus {
    /// `None` for all of them.
    pub basho: Option<Which>,
    pub matchups: Matchups,
}

impl Focus {
    fn includes(self, basho: Basho, newest: Recency) -> bool {
        match self.basho {
            Some(Which::Latest) => basho == newest.basho,
            which => which.is_none_or(|which| which.may_include(basho)),
        }
    }
}

/// Whose bouts become rows of `matchups`.
#[derive(Debug, Clone, Copy)]
pub enum Matchups {
    All,
    Of(Rid),
    None,
}

impl Matchups {
    fn include(self, pairing: &Pairing) -> bool {
        match self {
            Self::All => true,
            Self::Of(rid) => pairing.wrestlers().any(|(_, wrestler)| wrestler == rid),
            Self::None => false,
        }
    }
}

/// Stays one basho behind its input, since a row of `careers` names the next rank.
pub struct Walk<'a> {
    background: Background<'a>,
    focus: Focus,
    newest: Recency,
    learned: Learned,
    history: Option<Span>,
    bout_history: BoutHistory,
    before_previous: Option<BashoData>,
    previous: Option<BashoData>,
    current: Option<BashoData>,
    next: Option<BashoData>,
}

/// What the days so far have taught.
#[derive(Default)]
struct Learned {
    ratings: Ratings,
    forms: Forms,
}

impl<'a> Walk<'a> {
    pub fn new(background: Background<'a>, focus: Focus, newest: Recency) -> Self {
        Self {
            background,
            focus,
            learned: Learned::default(),
            history: None,
            bout_history: BoutHistory::default(),
            newest,
            before_previous: None,
            previous: None,
            current: None,
            next: None,
        }
    }

    /// Takes the next basho, with its rows in key order, or `None` after the last. Returns the one before it,
    /// if that is in focus.
    pub fn advance(&mut self, next: Option<BashoData>) -> Option<Analysed<'_>> {
        self.before_previous = std::mem::replace(&mut self.previous, self.current.take());
        let data = &*self.current.insert(std::mem::replace(&mut self.next, next)?);
        let history = *self.history.insert(Span::extended(self.history, data.basho));
        let (is_newest, is_superseded) =
            (self.newest.basho == data.basho, self.newest.supersedes(data.basho));
        let in_focus = self.focus.includes(data.basho, self.newest);
        let menu = self.background.menu;
        let previous = self.previous.as_ref().filter(|other| are_neighbours(other.basho, data.basho, menu));
        let leads_to_previous = |other: &&BashoData| {
            previous.is_some_and(|previous| are_neighbours(other.basho, previous.basho, menu))
        };
        self.bout_history.add(data, previous);
        let ratings_before = in_focus.then(|| self.learned.ratings.of_entrants(data));

        let (learned, wanted) = (&mut self.learned, self.focus.matchups);
        let account = || Account::new(data, is_superseded);
        learned.ratings.begin_basho(data, self.background.wrestlers);
        let (account, matchups) = if matches!(wanted, Matchups::None) {
            for bouts in rating::days(data) {
                learned.ratings.learn_day(bouts);
            }
            (in_focus.then(account)?, Vec::new())
        } else {
            let account = account();
            if previous.is_none() {
                learned.forms.skip_basho();
            }
            let field = Field::new(data, self.background, &account);
            let matchups = learned.go_through(field, wanted, in_focus);
            learned.forms.end_basho(&account);
            (account, matchups)
        };
        ratings_before.map(|ratings_before| Analysed {
            data,
            account,
            is_newest,
            is_superseded,
            matchups,
            ratings_before,
            ratings: &learned.ratings,
            history,
            bout_history: self.bout_history,
            background: self.background,
            before_previous: self.before_previous.as_ref().filter(leads_to_previous),
            previous,
            next: self.next.as_ref().filter(|other| are_neighbours(data.basho, other.basho, menu)),
        })
    }
}

impl Learned {
    /// Learns the basho's days in turn, and returns the rows that are wanted.
    fn go_through(&mut self, mut field: Field, followed: Matchups, in_focus: bool) -> Vec<Matchup> {
        // A basho out of focus still counts towards the rows of a later one.
        let wanted = if in_focus { followed } else { Matchups::None };
        let data = field.data;
        let expected =
            if matches!(wanted, Matchups::All) { data.bouts.len() + data.scheduled.len() } else { 0 };
        let mut matchups = Vec::with_capacity(expected);
        let mut days = rating::days(data).peekable();
        for day in Day::all() {
            let is_today = |bouts: &&[Bout]| bouts.first().is_some_and(|bout| bout.pairing.day == day);
            let bouts = days.next_if(is_today).unwrap_or_default();
            for (pairing, bout) in card(data, day, bouts, wanted) {
                matchups.push(self.matchup(&mut field, pairing, bout));
            }
            self.ratings.learn_day(bouts);
            for bout in bouts.iter().filter(|bout| followed.include(&bout.pairing)) {
                self.forms.learn_bout(bout);
            }
        }
        matchups
    }

    fn matchup(&self, field: &mut Field, pairing: &Pairing, bout: Option<&Bout>) -> Matchup {
        let data = field.data;
        let date = data.days.get(&pairing.day).copied().flatten();
        let [east, west] = Side::BOTH.map(|side| self.contender(field, pairing, side, date));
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
    ) -> Contender {
        let corner = pairing.corner(side);
        let Some(rid) = corner.rid else { return Contender::default() };
        let track = field.track_before(rid, pairing.day);
        Contender {
            record: track.and_then(Track::record),
            streak: track.and_then(|track| self.forms.streak(rid, track)),
            h2h_wins: pairing.corner(side.other()).rid.map(|opponent| self.forms.wins_over(rid, opponent)),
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
    // A result that was imported, or whose run was killed, may still stand among the scheduled bouts.
    let is_fought = |pairing: &Pairing| {
        let mut fought = bouts.iter().map(|bout| &bout.pairing);
        fought.any(|other| other.number == pairing.number && other.card == pairing.card)
    };
    let unfought = data.scheduled.iter().filter(|pairing| pairing.day == day && !is_fought(pairing));
    let fought = bouts.iter().map(|bout| (&bout.pairing, Some(bout)));
    let mut card: Vec<_> = fought
        .chain(unfought.map(|pairing| (pairing, None)))
        .filter(|(pairing, _)| wanted.include(pairing))
        .collect();
    card.sort_by_cached_key(|&(pairing, _)| {
        let division = pairing.division();
        (division.is_none(), division, &pairing.card, pairing.number)
    });
    card
}
