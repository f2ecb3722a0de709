//! The copies of a basho's pages that are at hand before any request.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::fetch::PageCache;
use crate::model::{Banzuke, Basho, Day, Fetched, Origin, Page, Results};
use crate::parse::{self, ParseError};

/// A parsed copy (`None` inside for the empty frame), or what is wrong with its file.
pub type Copy<T> = Result<Fetched<Option<T>>, String>;

#[derive(Default)]
pub struct Copies {
    pub banzuke: Option<Copy<Banzuke>>,
    pub days: BTreeMap<Day, Copy<Results>>,
}

impl Copies {
    /// Reads and parses the basho's cached pages, on all cores.
    pub fn load(cache: &PageCache, basho: Basho) -> Self {
        let load_day = |day| {
            Some((day, load(cache, Page::Results(basho, day), |body| parse::results(body, basho, day))?))
        };
        let (banzuke, days) = rayon::join(
            || load(cache, Page::Banzuke(basho), |body| parse::banzuke(body, basho)),
            || Day::all().collect::<Vec<_>>().into_par_iter().with_max_len(1).filter_map(load_day).collect(),
        );
        Self { banzuke, days }
    }
}

/// `None` if the page is not cached.
pub fn load<T>(
    cache: &PageCache,
    page: Page,
    parse: impl Fn(&[u8]) -> Result<Option<T>, ParseError>,
) -> Option<Copy<T>> {
    let file = cache.read(page).map_err(|error| error.to_string()).transpose()?;
    Some(file.and_then(|(body, fetched_at)| {
        let content = parse(&body).map_err(|error| error.to_string())?;
        Ok(Fetched { content, origin: Origin { page, fetched_at, cached: true } })
    }))
}

pub fn copy_of<T>(Fetched { content, origin }: Fetched<T>) -> Copy<T> {
    Ok(Fetched { content: Some(content), origin })
}
