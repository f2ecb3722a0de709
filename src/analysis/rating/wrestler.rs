//! What is kept about one wrestler from basho to basho.

use std::collections::BTreeMap;

use super::belief::Belief;
use super::constants::Constants;
use super::entrant::Entrant;
use super::ladder::{Ladder, Rung};
use super::life::{Life, guess_years, time_of};
use super::outlook::{Interval, Outlook, Positions};
use super::watch::Watch;
use crate::model::{Basho, Division, Rid, Rikishi};

/// In basho. Nothing of the old rating is left after ten years anyway.
const LONGEST_INTERVAL: u32 = 60;

#[derive(Debug, Clone)]
pub struct RatedWrestler {
    pub belief: Belief,
    /// His rating on the eve of his latest basho.
    pub earlier_value: f64,
    /// `None` until he is first ranked.
    pub latest: Option<Outing>,
    life: Life,
}

/// A basho in which a man was ranked.
#[derive(Debug, Clone, Copy)]
pub struct Outing {
    pub division: Division,
    /// Those fought in the ring.
    pub bouts: u32,
    basho: Basho,
    /// His highest rank until then.
    best: Rung,
    /// How many basho of that division had been watched before it.
    watched_before: u32,
}

/// The eve of a basho, when its wrestlers are seated.
pub struct Eve<'a> {
    pub basho: Basho,
    pub ladder: Ladder,
    /// Those of the recruits.
    pub leads: BTreeMap<Rid, f64>,
    pub wrestlers: &'a BTreeMap<Rid, Rikishi>,
    pub constants: &'a Constants,
    pub watch: &'a Watch,
}

impl Eve<'_> {
    /// A man who has not been ranked in any stored basho.
    pub fn start(&self, entrant: &Entrant) -> RatedWrestler {
        let (now, lead) = (time_of(self.basho), self.leads.get(&entrant.rid).copied());
        let ranks = entrant.rung.map(|rung| (rung, entrant.best_rung(rung)));
        let is_newcomer = lead.is_some() || ranks.is_none() || entrant.is_tsukedashi();
        let years = entrant.rung.filter(|_| !is_newcomer).map_or(0.0, |rung| guess_years(rung.division));
        let life = Life::new(self.wrestlers.get(&entrant.rid), now - years);
        let outlook = Outlook::new(self.constants, life, entrant, now);
        let mut belief = match ranks {
            _ if entrant.is_tsukedashi() => outlook.tsukedashi(),
            Some((rung, best)) if !is_newcomer => outlook.stranger(self.positions(rung, best)),
            _ => outlook.recruit(lead.unwrap_or(0.0)),
        };
        belief.start_form(outlook.form(0.0));
        let latest = ranks.map(|(rung, best)| self.outing(rung, best));
        RatedWrestler { belief, earlier_value: belief.value(), latest, life }
    }

    /// Brings a man up to this basho from the last in which he was ranked.
    pub fn resume(&self, man: &mut RatedWrestler, last: Outing, entrant: &Entrant) {
        // While he is off the banzuke his rating waits, as it would if the page did not list him.
        let Some(rung) = entrant.rung else { return };
        let interval = self.interval_since(last);
        let best_seen = last.best.min(rung);
        let best = if interval.length > 1 { entrant.best_rung(best_seen) } else { best_seen };
        let outlook = Outlook::new(self.constants, man.life, entrant, time_of(self.basho));
        outlook.carry(&mut man.belief, self.positions(rung, best), &interval);
        man.belief.start_form(outlook.form(interval.missed));
        man.earlier_value = man.belief.value();
        man.latest = Some(self.outing(rung, best));
    }

    fn interval_since(&self, last: Outing) -> Interval {
        let length = (self.basho.months_since(last.basho) / 2).clamp(1, LONGEST_INTERVAL);
        let watched = self.watch.count(last.division) - last.watched_before;
        let full_card = if last.division.is_sekitori() { 15.0 } else { 7.0 };
        let missed = (f64::from(watched) - f64::from(last.bouts) / full_card).clamp(0.0, 1.0);
        Interval { length, unseen: length.saturating_sub(watched), missed }
    }

    fn positions(&self, rung: Rung, best: Rung) -> Positions {
        Positions { now: self.ladder.position(rung), best: self.ladder.position(best) }
    }

    fn outing(&self, Rung { division, .. }: Rung, best: Rung) -> Outing {
        Outing { division, bouts: 0, basho: self.basho, best, watched_before: self.watch.count(division) }
    }
}
