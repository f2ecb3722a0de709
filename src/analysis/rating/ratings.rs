//! Everyone's rating, carried through the basho and their days in order.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::belief::Rating;
use super::constants::Constants;
use super::entrant::{Entrant, entrants, recruits_leads};
use super::ladder::Ladder;
use super::watch::Watch;
use super::wrestler::{Eve, RatedWrestler};
use crate::model::{Basho, BashoData, Bout, Outcome, Rid, Rikishi, Side};

/// Everyone's rating, as of the last day that was learnt.
#[derive(Debug, Clone, Default)]
pub struct Ratings {
    constants: Constants,
    men: FxHashMap<Rid, RatedWrestler>,
    /// The basho that was begun last.
    basho: Option<Basho>,
    watch: Watch,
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
        let eve = Eve {
            basho: data.basho,
            ladder: Ladder::new(entrants.iter().filter_map(Entrant::listed_rung)),
            leads: recruits_leads(&entrants, |rid| self.is_first_rank(rid, data.basho, wrestlers)),
            wrestlers,
            constants: &self.constants,
            watch: &self.watch,
        };
        for entrant in &entrants {
            match self.men.get_mut(&entrant.rid).and_then(|man| Some((man.latest?, man))) {
                Some((last, man)) => eve.resume(man, last, entrant),
                // A recruit starts afresh after Mae-zumo, because his lead already holds those bouts.
                None => {
                    self.men.insert(entrant.rid, eve.start(entrant));
                }
            }
        }
        self.basho = Some(data.basho);
        self.watch.begin_basho();
    }

    /// A copy that is enough to begin this basho with, since it has the men who take part.
    pub fn of_entrants(&self, data: &BashoData) -> Self {
        let known = |entrant: Entrant| Some((entrant.rid, self.men.get(&entrant.rid)?.clone()));
        Self {
            constants: self.constants.clone(),
            men: entrants(data).into_iter().filter_map(known).collect(),
            basho: self.basho,
            watch: self.watch.clone(),
        }
    }

    /// Whether this is the first basho in which a man is ranked, and not just the first that is stored.
    fn is_first_rank(&self, rid: Rid, basho: Basho, wrestlers: &BTreeMap<Rid, Rikishi>) -> bool {
        if self.men.get(&rid).is_some_and(|man| man.latest.is_some()) {
            return false;
        }
        // Four months allow for a cancelled basho.
        let last_is_stored = self.basho.is_some_and(|last| basho.months_since(last) <= 4);
        match wrestlers.get(&rid).and_then(|man| man.debut).map(|debut| basho.months_since(debut)) {
            // An injury can put off his first rank, but a veteran who comes back is no recruit.
            Some(months) if last_is_stored => months <= 12,
            Some(months) => months <= 2,
            None => last_is_stored,
        }
    }

    /// Learns from all the bouts of one day. Days come in order.
    pub fn learn_day<'a>(&mut self, bouts: impl IntoIterator<Item = &'a Bout>) {
        for bout in bouts {
            let Some((winner, loser)) = winner_and_loser(bout) else { continue };
            let [Some(winner), Some(loser)] = self.men.get_disjoint_mut([&winner, &loser]) else { continue };
            winner.belief.beat(&mut loser.belief, self.constants.weight_of(&bout.kimarite));
            if let (Some(one), Some(other)) = (&mut winner.latest, &mut loser.latest) {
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

    /// The points that the bouts of his latest basho have added.
    pub fn change(&self, rid: Rid) -> Option<f64> {
        self.men.get(&rid).map(|man| man.belief.value() - man.earlier_value)
    }

    /// The chance, from 0 to 1, that `one` beats `other` in the ring.
    pub fn win_chance(&self, one: Rid, other: Rid) -> Option<f64> {
        Some(self.men.get(&one)?.belief.chance_against(&self.men.get(&other)?.belief))
    }
}
