//! What each wrestler's bouts so far add up to: his record in this basho, his streak, and whom he has beaten.

use rustc_hash::FxHashMap;

use crate::model::{Basho, Bout, Mark, Record, Rid};

#[derive(Default)]
pub struct Forms(FxHashMap<Rid, Form>);

#[derive(Default)]
pub struct Form {
    /// The basho of his last bout, which `record` is of.
    basho: Option<Basho>,
    record: Record,
    /// Wins in a row, or losses as a negative number.
    pub streak: i32,
    /// The loser of each of his wins. Counting in this is as quick as a map of pairs, at a fifth of the size.
    beaten: Vec<Rid>,
}

static NEWCOMER: Form = Form {
    basho: None,
    record: Record { wins: 0, losses: 0, absences: 0, draws: 0 },
    streak: 0,
    beaten: Vec::new(),
};

impl Forms {
    pub fn of(&self, rid: Rid) -> &Form {
        self.0.get(&rid).unwrap_or(&NEWCOMER)
    }

    /// Adds a bout, if it counts towards records.
    pub fn learn(&mut self, basho: Basho, bout: &Bout) {
        let pairing = &bout.pairing;
        if pairing.counts() {
            for (side, rid) in pairing.wrestlers() {
                let opponent = pairing.corner(side.other()).rid;
                self.0.entry(rid).or_default().add(basho, bout.mark(side), opponent);
            }
        }
    }
}

impl Form {
    pub fn record_in(&self, basho: Basho) -> Record {
        if self.basho == Some(basho) { self.record } else { Record::default() }
    }

    pub fn wins_over(&self, opponent: Rid) -> u32 {
        self.beaten.iter().map(|&beaten| u32::from(beaten == opponent)).sum()
    }

    fn add(&mut self, basho: Basho, mark: Mark, opponent: Option<Rid>) {
        self.record = self.record_in(basho);
        self.record.count(mark);
        self.basho = Some(basho);
        match mark {
            Mark::Win | Mark::ForfeitWin => {
                self.streak = self.streak.max(0).saturating_add(1);
                self.beaten.extend(opponent);
            }
            Mark::Loss | Mark::ForfeitLoss => self.streak = self.streak.min(0).saturating_sub(1),
            Mark::Draw | Mark::Unknown => self.streak = 0,
            Mark::NoBout => {}
        }
    }
}
