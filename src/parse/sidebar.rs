//! The standings in a banzuke's sidebar, which hold everyone's full rank and strip.

use std::collections::BTreeMap;

use scraper::ElementRef;

use super::dom::Walk;
use crate::model::{Rank, Rid, Strip, Text};

pub struct Standing {
    pub rank: Rank,
    pub strip: Strip,
}

/// Each line is a strip and then a link labelled `M1e Name`. The prize lists' links have no rank.
pub fn standings(sidebar: ElementRef) -> BTreeMap<Rid, Standing> {
    let mut standings = BTreeMap::new();
    for (rid, link) in sidebar.wrestlers() {
        let label = link.clean_text();
        let Some((rank, _name)) = label.split_once(' ') else { continue };
        let rank = Rank::new(rank);
        if rank.parts().is_some() || rank.as_str().contains(|c: char| c.is_ascii_digit()) {
            let marks = link.prev_sibling().and_then(|node| node.value().as_text());
            let strip = marks.map(|marks| Strip::new(marks)).unwrap_or_default();
            standings.entry(rid).or_insert(Standing { rank, strip });
        }
    }
    standings
}

pub fn lists_yusho(sidebar: ElementRef) -> bool {
    sidebar.text().any(|text| text.contains("Yusho") && Text::new(text).contains("List of Yusho"))
}
