//! A basho's wrestlers, from the highest rating down.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::analysis::account::{AsOf, Attendance};
use crate::analysis::cells::decimal::Decimal;
use crate::analysis::rating::Rating;
use crate::analysis::rows::Career;
use crate::analysis::walk::Analysed;
use crate::model::{Day, Entry};

pub struct Rated {
    pub entry: Entry,
    pub rating: Decimal,
    pub deviation: Decimal,
    /// What this basho's bouts have added. `None` if his are not stored, and the rating is that of its eve.
    pub change: Option<Decimal>,
    /// The day since which he has been out.
    pub out_since: Option<Day>,
}

/// Men with the same rating stay in the order of the banzuke.
pub fn leaderboard(analysed: &Analysed) -> Vec<Rated> {
    let (account, ratings) = (&analysed.account, analysed.ratings);
    let standings = account.divisions().flat_map(|division| account.division(division, AsOf::Now).standings);
    let attendance: FxHashMap<_, _> = standings.map(|man| (man.rid, man.attendance)).collect();
    let rated = |Career { entry, has_bouts, .. }: Career| {
        let Rating { value, deviation } = ratings.of(entry.rid)?;
        Some(Rated {
            rating: Decimal::rounded(value, 1),
            deviation: Decimal::rounded(deviation, 1),
            change: ratings.change(entry.rid).filter(|_| has_bouts).map(|change| Decimal::rounded(change, 1)),
            out_since: attendance.get(&entry.rid).copied().flatten().and_then(Attendance::out_since),
            entry,
        })
    };
    let mut men: Vec<_> = analysed.roster().into_iter().filter_map(rated).collect();
    men.sort_by_key(|man| Reverse(man.rating));
    men
}
