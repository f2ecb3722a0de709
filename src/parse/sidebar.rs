//! The standings in a banzuke's sidebar, which hold everyone's full rank and strip.

use std::collections::BTreeMap;

use scraper::ElementRef;

use super::dom::Walk;
use crate::model::{Mark, Rank, Rid, Strip, Text};

pub struct Standing {
    pub rank: Rank,
    pub strip: Strip,
}

impl Standing {
    pub fn has_full_rank(&self) -> bool {
        self.rank.parts().is_some() || self.rank.as_str().contains(|c: char| c.is_ascii_digit())
    }
}

/// Each line is a strip and then a link labelled `M1e Name`. The prize lists' links have neither.
pub fn standings(sidebar: ElementRef) -> BTreeMap<Rid, Standing> {
    let mut standings = BTreeMap::new();
    for (rid, link) in sidebar.wrestlers() {
        let label = link.clean_text();
        let marks = link.prev_sibling().and_then(|node| node.value().as_text());
        let standing = Standing {
            rank: Rank::new(label.split_once(' ').map_or("", |(rank, _name)| rank)),
            strip: marks.map(|marks| Strip::new(marks)).unwrap_or_default(),
        };
        if standing.has_full_rank() || standing.strip.marks().any(|(_, mark)| mark != Mark::Unknown) {
            standings.entry(rid).or_insert(standing);
        }
    }
    standings
}

pub fn lists_yusho(sidebar: ElementRef) -> bool {
    sidebar.text().any(|text| text.contains("Yusho") && Text::new(text).contains("List of Yusho"))
}
