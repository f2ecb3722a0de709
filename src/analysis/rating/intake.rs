//! The recruits who are ranked for the first time in a basho.

use std::collections::BTreeMap;

use super::entrant::Entrant;
use crate::model::{Division, Rid};

/// Each recruit's lead over the others, from nearly 0.5 for the first to nearly -0.5 for the last.
/// The banzuke lists them in the order in which they came through Mae-zumo. Without it, the lead is 0.
pub fn leads(entrants: &[Entrant], is_new: impl Fn(Rid) -> bool) -> BTreeMap<Rid, f64> {
    let (mut leads, mut listed) = (BTreeMap::new(), Vec::new());
    for entrant in entrants {
        if entrant.rung.is_some_and(|rung| rung.division == Division::Jonokuchi) && is_new(entrant.rid) {
            leads.insert(entrant.rid, 0.0);
            listed.extend(entrant.listed_rung().map(|rung| (rung, entrant.rid)));
        }
    }
    listed.sort_unstable();
    for (ahead, &(_, rid)) in listed.iter().enumerate() {
        leads.insert(rid, 0.5 - (ahead as f64 + 0.5) / listed.len() as f64);
    }
    leads
}
