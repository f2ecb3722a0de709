//! What earns a kinboshi.

use crate::model::{Bout, Outcome, Rank, Rid};

/// The maegashira who beat a yokozuna in this bout, if that is what it was. As in the official count,
/// a forfeit, a playoff and a win by the yokozuna's foul earn nothing.
pub fn kinboshi_winner(bout: &Bout) -> Option<Rid> {
    let Outcome::Win(side) = bout.outcome() else { return None };
    let pairing = &bout.pairing;
    let earns = is_yokozuna(&pairing.corner(side.other()).rank)
        && is_maegashira(&pairing.corner(side).rank)
        && pairing.counts()
        && &*bout.kimarite != "hansoku";
    pairing.corner(side).rid.filter(|_| earns)
}

pub fn is_yokozuna(rank: &Rank) -> bool {
    rank.parts().is_some_and(|rank| rank.name == "Y")
}

pub fn is_maegashira(rank: &Rank) -> bool {
    rank.parts().is_some_and(|rank| rank.name == "M")
}
