//! What each wrestler brings to a bout from earlier ones: his streak, and whom he has beaten.

use rustc_hash::FxHashMap;

use crate::analysis::account::{Account, Track};
use crate::model::{Bout, Day, Mark, Rid};

#[derive(Default)]
pub struct Forms {
    /// As each man's last basho left it.
    streaks: FxHashMap<Rid, Streak>,
    /// The loser of each of his wins. Counting in this is as quick as a map of pairs, at a fifth of the size.
    beaten: FxHashMap<Rid, Vec<Rid>>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Streak {
    /// Wins in a row, or losses as a negative number.
    run: i32,
    /// Whether the run reaches back to a day that is not stored, and so may be longer.
    is_open: bool,
}

impl Forms {
    /// His streak once these days of the present basho are added. `None` if a missing result bears on it.
    pub fn streak(&self, rid: Rid, track: Track) -> Option<i32> {
        let streak = self.streaks.get(&rid).copied().unwrap_or_default().after(track);
        (!streak.is_open).then_some(streak.run)
    }

    pub fn wins_over(&self, rid: Rid, opponent: Rid) -> u32 {
        self.beaten.get(&rid).into_iter().flatten().map(|&beaten| u32::from(beaten == opponent)).sum()
    }

    /// Adds a bout to the head-to-heads, if it counts towards records.
    pub fn learn_bout(&mut self, bout: &Bout) {
        let pairing = &bout.pairing;
        if let Some(side) = bout.outcome().winner()
            && let Some((winner, loser)) = pairing.corner(side).rid.zip(pairing.corner(side.other()).rid)
            && pairing.counts()
        {
            self.beaten.entry(winner).or_default().push(loser);
        }
    }

    /// Carries the streaks through a whole basho.
    pub fn end_basho(&mut self, account: &Account) {
        for (rid, track) in account.tracks() {
            let streak = self.streaks.entry(rid).or_default();
            *streak =
                if track.marks.len() == Day::LAST.number() { streak.after(track) } else { Streak::UNKNOWN };
        }
    }

    /// Carries the streaks past a basho that is not stored.
    pub fn skip_basho(&mut self) {
        for streak in self.streaks.values_mut() {
            *streak = Streak::UNKNOWN;
        }
    }
}

impl Streak {
    const UNKNOWN: Self = Self { run: 0, is_open: true };

    fn after(self, track: Track) -> Self {
        track.results().fold(self, |streak, mark| match mark {
            Mark::Win | Mark::ForfeitWin => streak.step(1),
            Mark::Loss | Mark::ForfeitLoss => streak.step(-1),
            Mark::Draw => Self::default(),
            Mark::Unknown => Self::UNKNOWN,
            Mark::NoBout => streak,
        })
    }

    /// `result` is 1 for a win, and -1 for a loss.
    fn step(self, result: i32) -> Self {
        if self.run.signum() == -result {
            Self { run: result, is_open: false }
        } else {
            Self { run: self.run.saturating_add(result), ..self }
        }
    }
}
