//! What is known apart from the basho themselves.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Basho, Rid, Rikishi, Text};

#[derive(Clone, Copy)]
pub struct Background<'a> {
    pub wrestlers: &'a BTreeMap<Rid, Rikishi>,
    /// The site's basho menu, or nothing.
    pub menu: &'a BTreeSet<Basho>,
    /// The Japanese name of a man for whom the banzuke has none, as when only the spec's tables exist.
    pub spare_name: &'a dyn Fn(Basho, Rid) -> Text,
}
