//! The committee's tastes change, so the weights of a claim are learned from its latest banzuke.

use rayon::prelude::*;

use super::claimant::{Claimant, count_maegashira, place};
use crate::analysis::{Account, AsOf, are_neighbours};
use crate::forecast::constants::{ClaimTerms, TERMS};
use crate::forecast::logit::{self, Choice};
use crate::forecast::slot::{Slot, Tier};
use crate::model::{Basho, BashoData, Division};
use crate::store::tables::BANZUKE;
use crate::store::{BashoRows, DataDir, FetchLog, StoreError};

/// A banzuke counts half as much as one this many months later.
const HALF_LIFE: f64 = 18.0;
/// No older banzuke is read, in months.
const MEMORY: u32 = 72;
/// The weights that learning starts from count as much as so many of the newest banzuke.
const WORTH_OF_START: f64 = 2.0;
/// If more men than this leave Makuuchi for good, as in a scandal, the next banzuke teaches nothing.
const MOST_RETIREMENTS: usize = 4;

/// To whom the committee gave each slot that the customs left open, and whom it passed over.
#[derive(Default)]
pub struct Precedents {
    /// How many banzuke they come from.
    pub banzuke: usize,
    /// The same, with each counted by its age.
    worth: f64,
    choices: Vec<Choice<TERMS>>,
}

impl Precedents {
    /// Those that were known before `basho` began. Its own ranks are the last, and its results are not used.
    pub fn read(dir: &DataDir, basho: Basho) -> Result<Self, StoreError> {
        let mut stored = Vec::from_iter(dir.basho_in(&BANZUKE)?);
        stored.retain(|&earlier| earlier <= basho && basho.months_since(earlier) <= MEMORY);
        let read: Vec<_> = stored.into_par_iter().map(|earlier| sekitori(dir, earlier)).collect();
        let banzuke = read.into_iter().collect::<Result<Vec<_>, _>>()?;

        let (menu, mut precedents) = (FetchLog::read(dir)?.menu, Self::default());
        for [before, after] in banzuke.array_windows() {
            if are_neighbours(before.basho, after.basho, &menu) {
                let importance = 0.5_f64.powf(f64::from(basho.months_since(after.basho)) / HALF_LIFE);
                precedents.add(&placed(before, after).unwrap_or_default(), importance);
            }
        }
        Ok(precedents)
    }

    /// What they make of the shipped weights.
    pub fn weights(&self) -> ClaimTerms {
        self.teach(ClaimTerms::FITTED)
    }

    pub(in crate::forecast) fn teach(&self, start: ClaimTerms) -> ClaimTerms {
        if self.choices.is_empty() {
            return start;
        }
        logit::fit(&self.choices, start.into(), WORTH_OF_START / self.worth).into()
    }

    fn add(&mut self, placed: &[(Slot, Claimant)], importance: f64) {
        let choices_before = self.choices.len();
        for (at, &(slot, chosen)) in placed.iter().enumerate() {
            let is_open = (Tier::Sekiwake..=Tier::Maegashira).contains(&slot.tier);
            if is_open && chosen.secured_tier() != Some(slot.tier) && chosen.may_take(slot) {
                let eligible = placed[at..].iter().filter(|(_, man)| man.may_take(slot));
                let options = eligible.map(|(_, man)| man.terms(place(slot, 0)).into()).collect();
                self.choices.push(Choice { importance, options });
            }
        }
        if self.choices.len() > choices_before {
            self.banzuke += 1;
            self.worth += importance;
        }
    }
}

/// A basho's banzuke of Makuuchi and Juryo. It has every record, so the bouts need not be stored.
fn sekitori(dir: &DataDir, basho: Basho) -> Result<BashoData, StoreError> {
    let mut rows = BashoRows::new(basho);
    dir.each_row_of(&BANZUKE, Some(basho), |row| rows.add(&BANZUKE, row))?;
    let mut entries = rows.finish().entries;
    entries.retain(|entry| entry.division.is_sekitori());
    entries.shrink_to_fit();
    Ok(BashoData { entries, ..BashoData::empty(basho) })
}

/// The men below ozeki, each with the slot that he got next, from the top down. `None` if there is nothing to
/// learn: a rank or a final record is missing, or the basho was not fought, or too many retired.
fn placed(before: &BashoData, after: &BashoData) -> Option<Vec<(Slot, Claimant)>> {
    let gone = before
        .entries
        .iter()
        .filter(|man| man.division == Division::Makuuchi && after.entry(man.rid).is_none());
    if gone.count() > MOST_RETIREMENTS || before.is_unfought() || before.basho < Basho::FIRST_OF_FIFTEEN_DAYS
    {
        return None;
    }
    let maegashira = count_maegashira(before.entries.iter().filter_map(|entry| Slot::of(&entry.rank)));
    let account = Account::new(before, true);
    let standings = account.divisions().flat_map(|division| account.division(division, AsOf::Now).standings);
    let mut placed = Vec::new();
    for (number, man) in standings.enumerate() {
        let slot = Slot::of(&before.entry(man.rid)?.rank)?;
        let wins = man.final_wins()?;
        if let Some(next) = after.entry(man.rid).filter(|_| slot.tier > Tier::Ozeki) {
            placed.push((Slot::of(&next.rank)?, Claimant::new(number, slot, maegashira, wins)));
        }
    }
    placed.sort_by_key(|&(next, _)| next);
    Some(placed)
}
