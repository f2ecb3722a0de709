//! Ranks as numbers.

use crate::model::{Division, Entry, Rank, Side};

/// The names of the ranks in the six divisions, from the top.
const TIERS: [&str; 10] = ["Y", "O", "S", "K", "M", "J", "Ms", "Sd", "Jd", "Jk"];
const MAEGASHIRA: u32 = 5;

/// A rank as a number that compares across basho, lower being better: `Y1e` is 1001 and `M1w` is 5002.
pub fn rank_value(rank: &Rank) -> Option<u32> {
    let parts = rank.parts()?;
    let place = parts.number?.checked_mul(2)?;
    (1000 * tier(parts.name)? - u32::from(parts.side == Some(Side::East))).checked_add(place)
}

/// For sorting from the top down. A man without a `rank_order` follows those of his division who have one.
pub fn place_on_banzuke(entry: &Entry) -> (Division, u32, u32) {
    (entry.division, entry.order.unwrap_or(u32::MAX), rank_value(&entry.rank).unwrap_or(u32::MAX))
}

/// Whether this is komusubi or above, where a rank's number says nothing of a man's standing.
pub fn is_titled(rank: &Rank) -> bool {
    height(rank).0 < MAEGASHIRA
}

/// For comparing how high men rose, lower being better: every yokozuna is equal, and `M1` beats `M2`.
pub fn height(rank: &Rank) -> (u32, u32) {
    match rank.parts().and_then(|parts| Some((tier(parts.name)?, parts.number))) {
        Some((tier, _)) if tier < MAEGASHIRA => (tier, 0),
        Some((tier, number)) => (tier, number.unwrap_or(u32::MAX)),
        None => (u32::MAX, u32::MAX),
    }
}

/// 1 for a yokozuna, down to 10 for Jonokuchi.
fn tier(rank_name: &str) -> Option<u32> {
    (1..).zip(TIERS).find_map(|(tier, name)| (name == rank_name).then_some(tier))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rank_has_a_value_if_it_has_a_tier_and_a_number() {
        for (rank, value) in [
            ("Y1e", Some(1001)),
            ("Y2wYO", Some(1004)),
            ("M1e", Some(5001)),
            ("M1w", Some(5002)),
            ("Ms60TD", Some(7120)),
            ("Jk30e", Some(10_059)),
            ("Y", None),
            ("Mz", None),
            ("M4294967295e", None),
            ("", None),
        ] {
            assert_eq!(rank_value(&Rank::new(rank)), value, "{rank}");
        }
    }
}
