//! The banzuke as it is printed: a row for each rank, with East and West facing.

use super::roster::Wrestler;
use crate::model::{Division, Side};

pub struct DivisionRows<'a> {
    pub division: Division,
    pub size: usize,
    pub rows: Vec<RankRow<'a>>,
}

pub struct RankRow<'a> {
    /// `M3`.
    pub rank: String,
    /// East and West, or one wrestler alone.
    pub wrestlers: Vec<(&'static str, &'a Wrestler)>,
}

/// The wrestlers must be in banzuke order.
pub fn sections(wrestlers: &[Wrestler]) -> Vec<DivisionRows<'_>> {
    let divisions = wrestlers.chunk_by(|one, next| one.entry.division == next.entry.division);
    let section = |members| {
        let rows = <[Wrestler]>::chunk_by(members, face_each_other).filter_map(RankRow::of).collect();
        Some(DivisionRows { division: members.first()?.entry.division, size: members.len(), rows })
    };
    divisions.filter_map(section).collect()
}

fn face_each_other(east: &Wrestler, west: &Wrestler) -> bool {
    east.entry.rank.parts().zip(west.entry.rank.parts()).is_some_and(|(east, west)| {
        (east.name, east.number) == (west.name, west.number)
            && (east.side, west.side) == (Some(Side::East), Some(Side::West))
    })
}

impl<'a> RankRow<'a> {
    fn of(members: &'a [Wrestler]) -> Option<Self> {
        let rank = members.first()?.entry.rank.parts().map(|rank| rank.without_side());
        let wrestlers = members.iter().map(|wrestler| (column(wrestler), wrestler)).collect();
        Some(Self { rank: rank.unwrap_or_default(), wrestlers })
    }
}

/// The CSS class that places him. A tsukedashi (`Ms60TD`) has no side.
fn column(wrestler: &Wrestler) -> &'static str {
    match wrestler.entry.rank.parts().and_then(|rank| rank.side) {
        Some(Side::East) => "east",
        Some(Side::West) => "west",
        None => "sideless",
    }
}
