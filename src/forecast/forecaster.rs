//! Keeps what is needed to forecast one basho, and goes back to any of its evenings.

use std::collections::BTreeMap;

use super::evening::{Competitor, Evening};
use super::slot::Slot;
use super::stake::{Conditions, Past};
use crate::analysis::rating::{Ratings, days};
use crate::analysis::{
    Account, Analysed, AsOf, Attendance, Background, Matchups, Standing, Tournament, analyse_one,
};
use crate::model::{
    Basho, BashoData, BashoInfo, Bout, Day, Division, Entry, Error, Mark, Pairing, Rid, Rikishi, Status,
    Strip, Which,
};
use crate::store::DataDir;

pub struct Forecaster {
    data: BashoData,
    is_superseded: bool,
    /// In the order of the banzuke.
    roster: Vec<Entry>,
    wrestlers: BTreeMap<Rid, Rikishi>,
    /// As the basho before left them.
    ratings: Ratings,
    /// Makuuchi in the basho before, and in the one before that. Each is empty if it is not stored.
    past: [BTreeMap<Rid, Past>; 2],
}

impl Forecaster {
    pub fn new(analysed: &Analysed) -> Self {
        let without_results =
            |entry| Entry { record: None, awards: Vec::new(), strip: Strip::default(), ..entry };
        let past = |data: Option<_>| data.map(|data| past(data, analysed.background)).unwrap_or_default();
        Self {
            data: analysed.data.clone(),
            is_superseded: analysed.is_superseded,
            roster: analysed.roster().into_iter().map(|career| without_results(career.entry)).collect(),
            wrestlers: analysed.background.wrestlers.clone(),
            ratings: analysed.ratings_before.clone(),
            past: [analysed.previous, analysed.before_previous].map(past),
        }
    }

    /// One stored basho, by default the newest.
    pub fn read(dir: &DataDir, which: Option<Which>) -> Result<(Self, Tournament), Error> {
        analyse_one(dir, which, Matchups::All, |analysed| (Self::new(&analysed), Tournament::new(analysed)))
    }

    /// The first basho in which a division had the number of bouts that it has today.
    pub fn first_basho(division: Division) -> Basho {
        if division.is_sekitori() { Basho::FIRST_OF_FIFTEEN_DAYS } else { Basho::FIRST_OF_SEVEN_BOUTS }
    }

    pub fn covers(&self, division: Division) -> bool {
        division.is_ranked() && self.data.basho >= Self::first_basho(division)
    }

    /// Whether the two basho before are stored, as the stakes need.
    pub fn knows_past(&self) -> bool {
        self.past.iter().all(|men| !men.is_empty() && men.values().all(|man| man.wins.is_some()))
    }

    /// The evening that `show` gives for these divisions. By default, those that are over are seen with their
    /// playoffs and all, though their last regular bout may have been before day 15.
    pub fn evening_of(
        &self,
        tournament: &Tournament,
        as_of: AsOf,
        divisions: &[Division],
    ) -> Result<Evening, Error> {
        let (day, account) = (tournament.day(as_of, divisions)?, tournament.account());
        let is_over = |&division: &Division| account.division(division, as_of).is_over();
        Ok(self.evening(if divisions.iter().all(is_over) { Some(Day::LAST) } else { day }))
    }

    /// After `day`, or before the first if that is `None`.
    pub fn evening(&self, day: Option<Day>) -> Evening {
        let data = cut(&self.data, day);
        let mut ratings = self.ratings.clone();
        ratings.begin_basho(&data, &self.wrestlers);
        days(&data).for_each(|bouts| ratings.learn_day(bouts));

        let account = Account::new(&data, self.is_superseded && day >= Some(Day::LAST));
        let (mut standings, is_over) = (standings(&account, day), account.is_over());
        let man = |entry: &Entry| self.man(entry, standings.remove(&entry.rid)?, &ratings, is_over);
        let mut evening = Evening { men: self.roster.iter().filter_map(man).collect(), card: Vec::new() };
        evening.read_cards(&data);
        // Injury leave is for a man who is absent, which on the eve only the card shows.
        for man in &mut evening.men {
            man.conditions = self.conditions(man).unwrap_or_default();
        }
        evening
    }

    fn conditions(&self, man: &Competitor) -> Option<Conditions> {
        let past = self.past.each_ref().map(|men| men.get(&man.entry.rid).copied());
        Conditions::of(self.data.basho, man.tier()?, past, man.is_absent())
    }

    fn man(&self, entry: &Entry, standing: Standing, ratings: &Ratings, is_over: bool) -> Option<Competitor> {
        let (rid, basho) = (entry.rid, self.data.basho);
        let retired = self.wrestlers.get(&rid).and_then(|man| man.retired).filter(|_| is_over);
        Some(Competitor {
            entry: entry.clone(),
            record: standing.record,
            can_win_yusho: standing.can_win,
            is_champion: standing.has_title(),
            is_out: matches!(standing.attendance, Some(Attendance::OutSince(_))),
            has_retired: retired.is_some_and(|retired| retired <= basho),
            conditions: Conditions::default(),
            is_listed: self.data.entry(rid).is_some(),
            wins: standing.fewest_wins,
            losses: standing.marks.iter().filter(|mark| mark.plain() == Mark::Loss).count() as u32,
            marks: standing.marks,
            most_wins: standing.most_wins,
            opponents: Vec::new(),
            rating: ratings.of(rid)?,
        })
    }
}

/// The basho as the tables would have held it after `day`, with who meets whom on the next. `None` is the eve.
/// All that the forecast knows of the basho comes through here, which is why it cannot see anything later.
///
/// The playoffs and the prizes follow the bouts of day 15, so that evening has everything.
fn cut(data: &BashoData, day: Option<Day>) -> BashoData {
    if day >= Some(Day::LAST) {
        return data.clone();
    }
    let days = day.map_or(0, Day::number);
    let (fought, later): (Vec<&Bout>, _) =
        data.bouts.iter().partition(|bout| bout.pairing.day.number() <= days);
    let unfought = later.into_iter().map(|bout| &bout.pairing).chain(&data.scheduled);
    // A row with one man only notes his absence, which is a result.
    let is_published =
        |pairing: &&Pairing| pairing.day.number() <= days + 1 && pairing.wrestlers().count() == 2;
    let entry = |entry: &Entry| Entry {
        record: None,
        awards: Vec::new(),
        strip: Strip::new(&entry.strip.as_str().chars().take(days).collect::<String>()),
        ..entry.clone()
    };
    BashoData {
        info: data.info.clone().map(|info| BashoInfo { status: Status::Running, ..info }),
        entries: data.entries.iter().map(entry).collect(),
        bouts: fought.into_iter().cloned().collect(),
        scheduled: unfought.filter(is_published).cloned().collect(),
        ..BashoData::empty(data.basho)
    }
}

fn past(data: &BashoData, background: Background) -> BTreeMap<Rid, Past> {
    let account = Account::new(data, true);
    let stand_ins = account.stand_ins(background);
    let standings = account.division(Division::Makuuchi, AsOf::Now).standings;
    let past = |man: &Standing| {
        let entry = data.entry(man.rid).or_else(|| stand_ins.iter().find(|entry| entry.rid == man.rid))?;
        let men_above = standings.iter().filter(|other| other.most_wins > man.most_wins).count();
        Some((man.rid, Past { slot: Slot::of(&entry.rank)?, wins: man.final_wins(), men_above }))
    };
    standings.iter().filter_map(past).collect()
}

fn standings(account: &Account, day: Option<Day>) -> BTreeMap<Rid, Standing> {
    let mut standings = BTreeMap::new();
    for division in account.divisions().map(|division| account.division(division, AsOf::Now)) {
        // Every division has begun by day 2. If one seems not to have, its days are not stored.
        let is_untold = division.status == Status::Announced && day >= Day::new(2);
        for man in division.standings {
            standings.insert(man.rid, Standing { record: man.record.filter(|_| !is_untold), ..man });
        }
    }
    standings
}
