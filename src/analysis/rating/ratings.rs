//! Everyone's rating, carried through the basho and their days in order.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::belief::{Belief, Rating};
use super::constants::Constants;
use super::entrant::{Entrant, Life, entrants, time_of};
use super::outlook::{Interval, Outlook};
use super::watch::Watch;
use crate::model::{Basho, BashoData, Bout, Division, Outcome, Rid, Rikishi, Side};

/// Ten years. Nothing of the old rating is left after a longer interval anyway.
const LONGEST_INTERVAL: u32 = 60;

/// Everyone's rating, as of the last day that was learnt.
#[derive(Debug, Clone, Default)]
pub struct Ratings {
    constants: Constants,
    men: FxHashMap<Rid, Man>,
    /// The basho that was begun last.
    basho: Option<Basho>,
    watch: Watch,
}

#[derive(Debug, Clone)]
struct Man {
    belief: Belief,
    life: Life,
    /// `None` until he is first ranked.
    last: Option<Outing>,
}

/// A basho in which a man was ranked.
#[derive(Debug, Clone, Copy)]
struct Outing {
    basho: Basho,
    division: Division,
    /// How many basho of that division had been watched before it.
    watched_before: u32,
    bouts: u32,
}

impl Outing {
    fn interval_until(self, basho: Basho, watch: &Watch) -> Interval {
        let length = (months_between(self.basho, basho) / 2).clamp(1, LONGEST_INTERVAL);
        let watched = watch.count(self.division) - self.watched_before;
        let full_card = if self.division.is_sekitori() { 15.0 } else { 7.0 };
        let missed = (f64::from(watched) - f64::from(self.bouts) / full_card).clamp(0.0, 1.0);
        Interval { length, unseen: length.saturating_sub(watched), missed }
    }
}

fn months_between(earlier: Basho, later: Basho) -> u32 {
    let months = |basho: Basho| basho.year() * 12 + basho.month();
    months(later).saturating_sub(months(earlier))
}

/// The winner and the loser of a bout that was won in the ring. No other bout teaches or is scored.
pub fn winner_and_loser(bout: &Bout) -> Option<(Rid, Rid)> {
    let (east, west) =
        bout.pairing.east.rid.zip(bout.pairing.west.rid).filter(|(east, west)| east != west)?;
    match bout.outcome() {
        Outcome::Win(Side::East) => Some((east, west)),
        Outcome::Win(Side::West) => Some((west, east)),
        _ => None,
    }
}

/// A basho's bouts, day by day.
pub fn days(data: &BashoData) -> impl Iterator<Item = &[Bout]> {
    data.bouts.chunk_by(|one, next| one.pairing.day == next.pairing.day)
}

impl Ratings {
    pub fn with(constants: Constants) -> Self {
        Self { constants, ..Self::default() }
    }

    /// Seats everyone on the basho's banzuke or cards, using none of its results. Basho come oldest first.
    pub fn begin_basho(&mut self, data: &BashoData, wrestlers: &BTreeMap<Rid, Rikishi>) {
        let entrants = entrants(data);
        let leads = self.recruits(&entrants, data.basho, wrestlers);
        for entrant in &entrants {
            self.seat(entrant, data.basho, leads.get(&entrant.rid).copied(), wrestlers);
        }
        self.basho = Some(data.basho);
        self.watch.begin_basho();
    }

    /// The men who are ranked for the first time, each with his lead over the others. The banzuke lists
    /// them in the order in which they came through Mae-zumo.
    fn recruits(
        &self,
        entrants: &[Entrant],
        basho: Basho,
        wrestlers: &BTreeMap<Rid, Rikishi>,
    ) -> BTreeMap<Rid, f64> {
        // Four months allow for a cancelled basho.
        let follows_on = self.basho.is_some_and(|last| months_between(last, basho) <= 4);
        let is_recruit = |rid| {
            let was_ranked = self.men.get(&rid).is_some_and(|man| man.last.is_some());
            let months =
                wrestlers.get(&rid).and_then(|man| man.debut).map(|debut| months_between(debut, basho));
            !was_ranked && months.map_or(follows_on, |months| months <= if follows_on { 12 } else { 2 })
        };
        let mut leads = BTreeMap::new();
        let mut intake = Vec::new();
        for entrant in entrants {
            match entrant.standing.filter(|it| it.division == Division::Jonokuchi && is_recruit(entrant.rid))
            {
                Some(standing) if entrant.is_listed => intake.push((standing.place.number, entrant.rid)),
                Some(_) => drop(leads.insert(entrant.rid, 0.0)),
                None => {}
            }
        }
        intake.sort_by(|one, other| one.0.total_cmp(&other.0));
        let size = intake.len() as f64;
        leads.extend(
            intake.iter().enumerate().map(|(ahead, &(_, rid))| (rid, 0.5 - (ahead as f64 + 0.5) / size)),
        );
        leads
    }

    fn seat(
        &mut self,
        entrant: &Entrant,
        basho: Basho,
        lead: Option<f64>,
        wrestlers: &BTreeMap<Rid, Rikishi>,
    ) {
        let Entrant { rid, standing, build, .. } = *entrant;
        let now = time_of(basho);
        let outing = standing.map(|standing| Outing {
            basho,
            division: standing.division,
            watched_before: self.watch.count(standing.division),
            bouts: 0,
        });
        match (self.men.get_mut(&rid), standing) {
            // While he is off the banzuke his rating waits, as it would if the page did not list him.
            (Some(_), None) => {}
            (Some(Man { belief, life, last: last @ Some(_) }), Some(standing)) => {
                let Some(before) = std::mem::replace(last, outing) else { return };
                let outlook = Outlook::new(&self.constants, *life, build, now);
                let interval = before.interval_until(basho, &self.watch);
                outlook.carry(belief, standing, &interval);
                belief.start_form(outlook.form(interval.missed));
            }
            // A recruit starts afresh after Mae-zumo, because his lead already holds those bouts.
            _ => {
                let is_newcomer = lead.is_some() || standing.is_none_or(|standing| standing.is_tsukedashi);
                let life = Life::new(wrestlers.get(&rid), now, is_newcomer);
                let outlook = Outlook::new(&self.constants, life, build, now);
                let mut belief = match standing {
                    Some(standing) if standing.is_tsukedashi => outlook.tsukedashi(),
                    Some(standing) if lead.is_none() => outlook.stranger(standing),
                    _ => outlook.recruit(lead.unwrap_or(0.0)),
                };
                belief.start_form(outlook.form(0.0));
                self.men.insert(rid, Man { belief, life, last: outing });
            }
        }
    }

    /// Learns from all the bouts of one day. Days come in order.
    pub fn learn_day<'a>(&mut self, bouts: impl IntoIterator<Item = &'a Bout>) {
        for bout in bouts {
            let Some((winner, loser)) = winner_and_loser(bout) else { continue };
            let [Some(winner), Some(loser)] = self.men.get_disjoint_mut([&winner, &loser]) else { continue };
            winner.belief.beat(&mut loser.belief, self.constants.weight_of(&bout.kimarite));
            if let (Some(one), Some(other)) = (&mut winner.last, &mut loser.last) {
                one.bouts += 1;
                other.bouts += 1;
                // A Makushita man's visit to Juryo does not show that Makushita's bouts are stored.
                self.watch.saw(one.division.min(other.division), bout.pairing.day);
            }
        }
    }

    /// `None` for a man who was never seated.
    pub fn of(&self, rid: Rid) -> Option<Rating> {
        self.men.get(&rid).map(|man| man.belief.rating())
    }

    /// The chance, from 0 to 1, that `one` beats `other` in the ring.
    pub fn win_chance(&self, one: Rid, other: Rid) -> Option<f64> {
        Some(self.men.get(&one)?.belief.chance_against(&self.men.get(&other)?.belief))
    }
}
