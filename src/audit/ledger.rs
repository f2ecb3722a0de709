//! What the bouts say about each wrestler, day by day.

use std::collections::HashMap;

use crate::model::{BashoData, Day, Entry, Mark, Rid};

pub struct Ledger<'a>(HashMap<Rid, Line<'a>>);

struct Line<'a> {
    entry: &'a Entry,
    /// For each regular day: the mark of his first bout, and how many bouts he has.
    days: [(Mark, u32); 15],
}

impl<'a> Ledger<'a> {
    pub fn of(data: &'a BashoData) -> Self {
        let blank = |entry: &'a Entry| (entry.rid, Line { entry, days: [(Mark::NoBout, 0); 15] });
        let mut lines: HashMap<_, _> = data.entries.iter().map(blank).collect();
        for bout in data.bouts.iter().filter(|bout| bout.pairing.counts()) {
            for (side, rid) in bout.pairing.wrestlers() {
                let slot =
                    lines.get_mut(&rid).and_then(|line| line.days.get_mut(bout.pairing.day.number() - 1));
                if let Some((mark, count)) = slot {
                    if *count == 0 {
                        *mark = bout.mark(side);
                    }
                    *count += 1;
                }
            }
        }
        Self(lines)
    }

    pub fn entry(&self, rid: Rid) -> Option<&'a Entry> {
        self.0.get(&rid).map(|line| line.entry)
    }

    /// Each regular day, with the wrestler's mark and his number of bouts.
    pub fn days(&self, rid: Rid) -> impl Iterator<Item = (Day, Mark, u32)> {
        let days = self.0.get(&rid).into_iter().flat_map(|line| line.days);
        Day::regular().zip(days).map(|(day, (mark, count))| (day, mark, count))
    }
}
